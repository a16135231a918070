//! `double-step`: from its second row, a piece goes two empty cells straight ahead.

use schemars::JsonSchema;
use serde::Deserialize;

use super::slide::Slide;
use super::{MoveEntry, MovePrimitive, following};
use crate::game::program::{Action, Motion, Target};
use crate::game::{Cell, Game, Heading, Rank, Side};
use crate::rules::{Ground, Misfit, Phrases, SIZE, Suits};

/// from its side's second row, goes two empty cells straight ahead
#[derive(Debug, Deserialize, JsonSchema)]
pub struct DoubleStep {}

impl DoubleStep {
    pub const NAME: &str = "double-step";
    /// On fewer it would end on the far row.
    const LEAST_ROWS: i32 = 5;

    /// The cell that it passes and its target, if `side` can make it from there.
    pub(super) fn route(ground: &Ground<'_>, side: Side, from: Cell) -> Option<[Cell; 2]> {
        let mut ahead = ground.terrain.ray(from, if side == Side::X { Heading::Up } else { Heading::Down });
        Some([ahead.next()?, ahead.next()?]).filter(|_| ground.terrain.rows_to_go(!side, from) == 1)
    }
}

impl MovePrimitive for DoubleStep {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn suits(&self) -> Suits {
        Suits::Named
    }

    fn misfit(&self, ground: &Ground<'_>, number: usize) -> Option<Misfit> {
        let moves = &ground.rules.moves;
        if ground.start.grid().rows < Self::LEAST_ROWS {
            let message = format!("a `{}` needs a board of {} rows or more", Self::NAME, Self::LEAST_ROWS);
            return Some(Misfit::new(&SIZE, message, "list this piece's `moves` without it"));
        }
        let slides = moves.iter().any(|it| it.by == moves[number].by && it.action.name() == Slide::NAME);
        slides.then(|| {
            Misfit::new(&[], format!("a piece that slides cannot have a `{}`", Self::NAME), "remove one of the two")
        })
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, from: Cell, _: Option<Rank>) -> Vec<Action> {
        let action = |[passed, to]: [Cell; 2]| Action {
            trail: Some(passed),
            ..Action::carrying(side, from, Target::Cell(to), Motion::Step).through([passed, to])
        };
        Self::route(ground, side, from).map(action).into_iter().collect()
    }

    fn sentence(&self, say: &dyn Phrases, _: &Game, alike: &[&MoveEntry], place: usize) -> String {
        following(say.text("how-double-step"), say, alike, place)
    }
}
