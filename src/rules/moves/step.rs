//! `step`: a piece moves to a neighbouring cell, and takes an enemy that stands there.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{MoveEntry, MovePrimitive, following};
use crate::game::program::{Action, Motion, Target};
use crate::game::{Cell, Game, Heading, Rank, Side};
use crate::rules::onto::Onto;
use crate::rules::{Course, Ground, Misfit, Phrases, Suits, directions};

/// moves to a neighbouring cell
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Step {
    /// the ways to go, as the mover sees them; by default `all`. `lines` follows the winning lines.
    #[schemars(length(min = 1), extend("examples" = [["forward", "sideways"]]))]
    directions: Option<Vec<Course>>,
    /// what may stand on the target; by default `empty` for a `step`, and otherwise `any`. An enemy there is taken.
    onto: Option<Onto>,
}

impl Step {
    pub const NAME: &str = "step";

    fn onto(&self) -> Onto {
        self.onto.unwrap_or(Onto::Empty)
    }
}

impl MovePrimitive for Step {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn suits(&self) -> Suits {
        Suits::Both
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
            .map(|to| {
                Action::carrying(side, from, Target::Cell(to), Motion::Step).needing(to, self.onto().contents(side))
            })
            .collect()
    }

    fn signature(&self) -> Vec<String> {
        directions::signature(&self.courses()).chain([self.onto().word().into()]).collect()
    }

    fn noun(&self) -> Option<&'static str> {
        Some("steps")
    }

    fn sentence(&self, say: &dyn Phrases, game: &Game, alike: &[&MoveEntry], place: usize) -> String {
        let sentence = say.text(&format!("how-step-{}", self.onto().word()));
        following(directions::fill(&sentence, say, game, &self.courses()), say, alike, place)
    }
}
