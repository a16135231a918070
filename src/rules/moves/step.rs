//! `step`: a piece moves to a neighbouring cell, and takes an enemy that stands there.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{MoveEntry, MovePrimitive};
use crate::game::program::{Action, Contents, Motion, Target};
use crate::game::{Cell, Game, Heading, Rank, Side};
use crate::rules::{Course, Ground, Misfit, Phrases, directions};

/// moves to a neighbouring cell
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Step {
    /// the ways to go, as the mover sees them; by default `all`. `lines` follows the winning lines.
    #[schemars(length(min = 1), extend("examples" = [["forward", "sideways"]]))]
    directions: Option<Vec<Course>>,
    /// what may stand on the target; by default it is `empty`. An enemy there is taken.
    onto: Option<Onto>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Onto {
    Empty,
    Enemy,
    Any,
}

impl Step {
    pub const NAME: &str = "step";

    /// The word for its target, and what `side` may find there.
    fn onto(&self, side: Side) -> (&'static str, Contents) {
        match self.onto.unwrap_or(Onto::Empty) {
            Onto::Empty => ("empty", Contents::EMPTY),
            Onto::Enemy => ("enemy", Contents::of(!side)),
            Onto::Any => ("any", !Contents::of(side)),
        }
    }
}

impl MovePrimitive for Step {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn courses(&self) -> Vec<Course> {
        directions::courses(self.directions.as_deref())
    }

    fn misfit(&self, ground: &Ground<'_>, _: usize) -> Option<Misfit> {
        directions::misfit(ground, &self.courses(), Self::NAME, 1)
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, from: Cell, _: Option<Rank>) -> Vec<Action> {
        let courses = self.courses();
        let targets =
            Heading::ALL.into_iter().filter_map(|heading| directions::step(ground, &courses, side, from, heading));
        targets
            .map(|to| Action::carrying(side, from, Target::Cell(to), Motion::Step).needing(to, self.onto(side).1))
            .collect()
    }

    fn signature(&self) -> Vec<String> {
        directions::signature(&self.courses()).chain([self.onto(Side::X).0.into()]).collect()
    }

    fn noun(&self) -> Option<&'static str> {
        Some("steps")
    }

    fn sentence(&self, say: &dyn Phrases, game: &Game, alike: &[&MoveEntry], place: usize) -> String {
        let sentence =
            directions::fill(&say.text(&format!("how-step-{}", self.onto(Side::X).0)), say, game, &self.courses());
        let is_the_same_piece = place > 0 && alike[place - 1].by == alike[place].by;
        let piece = say.closer("piece-again", alike[place].piece());
        if is_the_same_piece { sentence.replace("{piece}", &say.text(piece)) } else { sentence }
    }
}
