//! `slide`: a piece goes any distance in a straight line, over empty cells.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{MoveEntry, MovePrimitive, following};
use crate::game::program::{Action, Motion, Target};
use crate::game::{Cell, Game, Heading, Rank, Side};
use crate::rules::onto::Onto;
use crate::rules::{Course, Ground, Misfit, Phrases, Suits, directions};

/// goes any distance in a straight line, over empty cells
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Slide {
    /// the ways to go, as the mover sees them; by default `all`. `lines` follows the winning lines.
    #[schemars(length(min = 1), extend("examples" = [["forward", "sideways"]]))]
    directions: Option<Vec<Course>>,
    /// what may stand on the target; by default `empty` for a `step`, and otherwise `any`. An enemy there is taken.
    onto: Option<Onto>,
}

impl Slide {
    pub const NAME: &str = "slide";

    fn onto(&self) -> Onto {
        self.onto.unwrap_or(Onto::Any)
    }
}

impl MovePrimitive for Slide {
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
        let headings =
            Heading::ALL.into_iter().filter(|&it| directions::step(ground, &courses, side, from, it).is_some());
        let rays = headings.map(|heading| ground.terrain.ray(from, heading));
        let stop = |to: Cell| {
            Action::carrying(side, from, Target::Cell(to), Motion::Step).needing(to, self.onto().contents(side))
        };
        rays.flat_map(|ray| ray.clone().enumerate().map(move |(passed, to)| stop(to).through(ray.clone().take(passed))))
            .collect()
    }

    fn signature(&self) -> Vec<String> {
        directions::signature(&self.courses()).chain([self.onto().word().into()]).collect()
    }

    fn sentence(&self, say: &dyn Phrases, game: &Game, alike: &[&MoveEntry], place: usize) -> String {
        let sentence = say.text(&format!("how-slide-{}", self.onto().word()));
        following(directions::fill(&sentence, say, game, &self.courses()), say, alike, place)
    }
}
