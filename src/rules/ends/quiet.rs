//! `quiet`: enough plies have passed without a capture. A flip is a capture, and a pass is no ply.

use std::any::Any;

use schemars::JsonSchema;
use serde::Deserialize;

use super::EndPrimitive;
use crate::game::program::{Contents, Counter, Ending, Guard, Program};
use crate::game::{Award, BySide, Game, Limit, Rank, Side};
use crate::rules::{Ground, Misfit, Phrases, Rules};

/// nothing has been taken for so long
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Quiet {
    /// how many moves without a capture, counting both sides.
    #[schemars(range(min = 1, max = Limit::MOST_PLIES), extend("examples" = [50]))]
    plies: u16,
    /// only these pieces make quiet moves, so a move of any other starts the count again.
    by: Option<Rank>,
    /// the name of a piece whose every move starts the count again.
    except: Option<String>,
}

impl Quiet {
    pub const NAME: &str = "quiet";

    /// What starts the count again, if anything can.
    fn restarts(&self, say: &dyn Phrases, game: &Game) -> Option<String> {
        let capture = (game.traits.takes_pieces || game.traits.turns_pieces).then(|| say.text("event-capture"));
        let moved = self.by.map(|rank| say.text(if rank == Rank::King { "event-men" } else { "event-kings" }));
        let named = self.except.iter().map(|name| say.text("event-named").replace("{name}", &say.piece_name(name)));
        let either =
            |one: String, other: String| say.text("event-either").replace("{event}", &one).replace("{other}", &other);
        capture.into_iter().chain(moved).chain(named).reduce(either)
    }
}

impl EndPrimitive for Quiet {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn is_made(&self) -> bool {
        false
    }

    fn misfit(&self, ground: &Ground<'_>) -> Option<Misfit> {
        let is_ranked = self.by.is_some() && !ground.rules.pieces.is_empty();
        let ranked = || Misfit::new(&[], "named pieces are neither men nor kings", "name one in `except`").at("by");
        ground.rules.unknown(&self.except).map(|misfit| misfit.at("except")).or(is_ranked.then(ranked))
    }

    fn counter(&self, rules: &Rules) -> Option<Counter> {
        Some(Counter {
            name: Self::NAME.into(),
            start: 0,
            most: self.plies,
            step: BySide { x: 1, o: 1 },
            restarts_on_capture: true,
            restarted_by: self.by.map_or(rules.contents(&self.except), |rank| !Contents::ranked(rank)),
            hand_of: None,
            points_of: None,
        })
    }

    fn guard(&self, _: &Ground<'_>, program: &Program, _: Side) -> Guard {
        Guard::AtLeast(program.counters.len() - 1, self.plies)
    }

    fn forestalls(&self, other: &dyn Any, comes_first: bool) -> Option<&'static str> {
        let is_later = |other: &Self| other.plies > self.plies || other.plies == self.plies && comes_first;
        other.downcast_ref().is_some_and(is_later).then_some("keep only one `quiet` end")
    }

    /// Where pieces move, a count that is never reached is a harmless precaution.
    fn obstacle(&self, game: &Game, _: &Ending) -> Option<(String, &'static str)> {
        if game.program.all_actions().all(|action| action.always_takes() || action.must_bracket()) {
            return Some(("play can never be `quiet`: every move captures".into(), "add a move that does not"));
        }
        let longest = game.longest().filter(|&longest| longest < self.plies && !game.traits.moves_pieces)?;
        Some((
            format!("play can never be `quiet` for {} plies: no game lasts more than {longest}", self.plies),
            "lower `plies`",
        ))
    }

    /// `by` changes when a game is drawn, but not what a move is worth.
    fn signature(&self) -> Option<String> {
        Some(format!("quiet {}", self.plies))
    }

    fn outline(&self) -> String {
        format!("{} quiet plies", self.plies)
    }

    fn condition(&self, say: &dyn Phrases, game: &Game, number: usize) -> String {
        let plain = if self.restarts(say, game).is_some() { "when-quiet-plain" } else { "when-lasted" };
        let is_about_you = game.program.endings[number].worth() != 0;
        self.fill(say, game, if is_about_you { "when-quiet" } else { say.closer(plain, "when-quiet") })
    }

    fn reason(&self, say: &dyn Phrases, game: &Game, _: Award) -> String {
        if self.restarts(say, game).is_some() { "end-quiet" } else { say.closer("end-lasted", "end-quiet") }.into()
    }

    fn fill(&self, say: &dyn Phrases, game: &Game, key: &str) -> String {
        // Players count the moves of one side.
        let (span, count) = if self.plies.is_multiple_of(2) && self.plies > 2 {
            ("span-each", self.plies / 2)
        } else {
            ("span-all", self.plies)
        };
        say.text(key)
            .replace("{count}", &self.plies.to_string())
            .replace("{span}", &say.text(span).replace("{count}", &count.to_string()))
            .replace("{event}", &self.restarts(say, game).unwrap_or_else(|| say.text("event-capture")))
    }
}
