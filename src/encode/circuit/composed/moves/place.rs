//! `place`: the cell is empty, and under gravity the one below it is not.

use super::super::pattern::{Fact, Pattern};
use super::{Precedence, Route};
use crate::game::{Cell, Game, Side};

pub(super) fn route(game: &Game, side: Side, to: Cell) -> Route {
    let support = game.terrain.support(to).map(|below| (below, Fact::Filled));
    let needs = Pattern::new([(to, Fact::Empty)].into_iter().chain(support));
    Route { side, from: None, over: None, to, needs, precedence: Precedence::default() }
}
