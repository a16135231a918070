//! `jump`: a piece leaps a neighbouring enemy onto the empty cell behind, and takes it.

use std::any::Any;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Figure, MoveEntry, MovePrimitive, flags};
use crate::game::program::{Action, Contents, Guard, Motion, Slot, Target, Term};
use crate::game::{Cell, Game, Heading, Rank, Side, Square};
use crate::rules::{Course, Ground, Misfit, Phrases, directions};

/// leaps and takes a neighbouring enemy
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Jump {
    /// the ways to go, as the mover sees them; by default `all`. `lines` follows the winning lines.
    #[schemars(length(min = 1), extend("examples" = [["forward", "sideways"]]))]
    directions: Option<Vec<Course>>,
    /// the piece must jump on while it can.
    chain: Option<bool>,
    /// no other move is legal while such a move exists.
    forced: Option<bool>,
}

impl Jump {
    pub const NAME: &str = "jump";

    fn is_chained_and_forced(&self) -> [bool; 2] {
        [self.chain, self.forced].map(Option::unwrap_or_default)
    }
}

impl MovePrimitive for Jump {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn courses(&self) -> Vec<Course> {
        directions::courses(self.directions.as_deref())
    }

    fn misfit(&self, ground: &Ground<'_>, _: usize) -> Option<Misfit> {
        directions::misfit(ground, &self.courses(), Self::NAME, 2)
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, from: Cell, _: Option<Rank>) -> Vec<Action> {
        let (courses, [continues, is_forced]) = (self.courses(), self.is_chained_and_forced());
        // A chain follows any jump, even one that is not itself chained.
        let chains = ground.rules.each::<Jump>().any(|jump| jump.chain == Some(true));
        let leap = |heading: Heading| {
            let over = directions::step(ground, &courses, side, from, heading)?;
            let to = directions::step(ground, &courses, side, over, heading)?;
            let action = Action::carrying(side, from, Target::Cell(to), Motion::Leap)
                .needing(over, Contents::of(!side))
                .needing(to, Contents::EMPTY)
                .writing(Slot::Cell(over), Term::Put(Square::Empty));
            let goes_on = if chains { Guard::ALWAYS } else { Guard::NEVER };
            Some(Action { priority: is_forced.into(), continues, goes_on, ..action })
        };
        Heading::ALL.into_iter().filter_map(leap).collect()
    }

    fn signature(&self) -> Vec<String> {
        directions::signature(&self.courses()).chain(flags([(self.chain, "chain"), (self.forced, "forced")])).collect()
    }

    fn noun(&self) -> Option<&'static str> {
        Some("jumps")
    }

    /// What all the jumps have in common is said once, after the last.
    fn sentence(&self, say: &dyn Phrases, game: &Game, alike: &[&MoveEntry], place: usize) -> String {
        let jumps = alike.iter().filter_map(|entry| (&*entry.action as &dyn Any).downcast_ref());
        let (are_alike, [chain, forced]) =
            (jumps.map(Jump::is_chained_and_forced).all_equal(), self.is_chained_and_forced());
        let key = if place > 0 && are_alike { say.closer("how-jump-too", "how-jump") } else { "how-jump" };
        let is_last = !are_alike || place + 1 == alike.len();
        let sentence = say.those(&[(true, key), (is_last && chain, "how-chain"), (is_last && forced, "how-forced")]);
        directions::fill(&sentence, say, game, &self.courses())
    }

    /// In a direction that the piece really has.
    fn figure(&self) -> Option<Figure> {
        Some(Figure::cells(match self.courses().first() {
            Some(Course::ForwardDiagonal | Course::Diagonal) => [".../.o./x..", "..x/.../..."],
            Some(Course::BackwardDiagonal) => ["x../.o./...", ".../.../..x"],
            Some(Course::Forward) => ["./o/x", "x/./."],
            Some(Course::Backward) => ["x/o/.", "././x"],
            _ => ["xo.", "..x"],
        }))
    }
}
