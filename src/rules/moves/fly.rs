//! `fly`: a piece goes to any empty cell.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{MoveEntry, MovePrimitive};
use crate::game::program::{Action, Contents, Motion, Target};
use crate::game::{Cell, Game, Rank, Side};
use crate::rules::{Ground, Misfit, Phrases};

/// goes to any empty cell
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Fly {}

impl Fly {
    pub const NAME: &str = "fly";
}

impl MovePrimitive for Fly {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn misfit(&self, _: &Ground<'_>, _: usize) -> Option<Misfit> {
        None
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, from: Cell, _: Option<Rank>) -> Vec<Action> {
        let land = |to: Cell| Action::carrying(side, from, Target::Cell(to), Motion::Step).needing(to, Contents::EMPTY);
        ground.start.solid_cells().filter(|&to| to != from).map(land).collect()
    }

    fn sentence(&self, say: &dyn Phrases, _: &Game, _: &[&MoveEntry], _: usize) -> String {
        say.text("how-fly")
    }
}
