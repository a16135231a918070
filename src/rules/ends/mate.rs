//! `mate`: the royal piece of the side to move is attacked, and no move saves it.

use std::any::Any;

use schemars::JsonSchema;
use serde::Deserialize;

use super::EndPrimitive;
use crate::game::program::{Guard, Program};
use crate::game::{Award, Game, Side};
use crate::rules::{Ground, Misfit, Phrases, Suits};

/// the royal piece of the side to move is attacked, and no move saves it
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Mate {}

impl Mate {
    pub const NAME: &str = "mate";

    pub(super) fn is(end: &dyn Any) -> bool {
        end.is::<Self>()
    }
}

impl EndPrimitive for Mate {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn suits(&self) -> Suits {
        Suits::Named
    }

    fn is_made(&self) -> bool {
        false
    }

    fn misfit(&self, ground: &Ground<'_>) -> Option<Misfit> {
        let help = "remove this end, or give one piece `royal = true`";
        let has_royal = ground.rules.pieces.iter().any(|piece| piece.is_royal);
        (!has_royal).then(|| Misfit::new(&["rules.pieces"], "only a royal piece can be mated, and there is none", help))
    }

    fn guard(&self, _: &Ground<'_>, _: &Program, mover: Side) -> Guard {
        Guard::InCheck(!mover).and(Guard::unless(Guard::CanMove(!mover)))
    }

    fn outline(&self) -> String {
        "checkmate".into()
    }

    fn title(&self, text: &dyn Fn(&str) -> String) -> String {
        text("title-mate")
    }

    fn goal(&self, _: &dyn Phrases, _: &Game, result: Award) -> Option<&'static str> {
        (result == Award::Lose).then_some("goal-mate")
    }

    fn fill(&self, say: &dyn Phrases, game: &Game, key: &str) -> String {
        let royal = game.program.royal().map(|piece| say.piece_name(&piece.name));
        say.text(key).replace("{name}", &royal.unwrap_or_default())
    }
}
