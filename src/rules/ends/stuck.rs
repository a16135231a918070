//! `stuck`: the side to move has no move. Where it may pass, neither side has.

use std::any::Any;

use schemars::JsonSchema;
use serde::Deserialize;

use super::EndPrimitive;
use super::mate::Mate;
use crate::game::program::{Guard, Program};
use crate::game::{Award, Game, Side};
use crate::rules::{Ground, Phrases};

/// the side to move has no move
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Stuck {}

impl Stuck {
    pub const NAME: &str = "stuck";

    /// The last word of its messages. To be stuck has several meanings.
    fn topic(game: &Game) -> &'static str {
        match game.program.passes {
            _ if game.program.royal().is_some() => "stalemate",
            _ if game.only_fills() => "full",
            _ if game.program.sowing.is_some() => "sown",
            _ if game.traits.is_solitary => "no-move",
            _ if !game.traits.is_plain
                && game.program.endings.iter().all(|it| !it.is_a_blockade() || it.worth() == 0) =>
            {
                "blocked"
            }
            true => "blocked",
            false => "stuck",
        }
    }
}

impl EndPrimitive for Stuck {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn is_made(&self) -> bool {
        false
    }

    fn guard(&self, _: &Ground<'_>, program: &Program, mover: Side) -> Guard {
        let is_stuck = |side: Side| Guard::unless(Guard::CanMove(side));
        is_stuck(!mover).and(if program.passes { is_stuck(mover) } else { Guard::ALWAYS })
    }

    fn forestalls(&self, other: &dyn Any, comes_first: bool) -> Option<&'static str> {
        (comes_first && Mate::is(other)).then_some("list `mate` before `stuck`")
    }

    fn outline(&self) -> String {
        "having no move".into()
    }

    fn title(&self, text: &dyn Fn(&str) -> String) -> String {
        text("title-stuck")
    }

    fn goal(&self, say: &dyn Phrases, game: &Game, result: Award) -> Option<&'static str> {
        let takes = game.traits.takes_pieces;
        match result {
            _ if game.traits.is_solitary => None,
            Award::Lose if game.traits.only_shares => Some("goal-last"),
            Award::Win if game.traits.only_shares => Some("goal-last-loses"),
            Award::Lose if !game.rings().is_empty() => Some("goal-loop"),
            Award::Lose if game.traits.always_takes => Some(say.closer("goal-last", "goal-take")),
            Award::Lose => Some(if takes { "goal-take" } else { "goal-block" }),
            Award::Win => {
                Some(if takes { "goal-give" } else { "goal-stuck" }).filter(|&key| say.closer(key, "when-stuck") == key)
            }
            _ => None,
        }
    }

    fn condition(&self, say: &dyn Phrases, game: &Game, number: usize) -> String {
        // "You" must be somebody.
        let topic = if game.program.endings[number].worth() != 0 && game.program.royal().is_none() {
            "stuck"
        } else {
            Self::topic(game)
        };
        let runs_out =
            game.traits.is_plain && game.traits.takes_pieces && !game.program.passes && !game.traits.always_takes;
        say.text(match topic {
            "stuck" if runs_out => {
                say.closer(if game.may_be_blocked() { "when-gone-or-stuck" } else { "when-gone" }, "when-stuck")
            }
            "stuck" | "no-move" => "when-stuck",
            "sown" => "when-sown",
            "stalemate" => "when-stalemate",
            "blocked" if game.may_fill() => say.closer("when-full-or-blocked", "when-blocked"),
            "blocked" => "when-blocked",
            _ => "when-full",
        })
    }

    fn reason(&self, _: &dyn Phrases, game: &Game, _: Award) -> String {
        format!("end-{}", Self::topic(game))
    }
}
