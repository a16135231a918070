//! `step`: one route for each direction. The write to the new cell replaces an enemy, so a capture needs nothing more.

use super::super::pattern::{Fact, Pattern};
use super::{Precedence, Route};
use crate::game::{Cell, Game, Onto, Side, Step};

pub(super) fn routes(game: &Game, rule: usize, step: &Step, side: Side, from: Cell) -> Vec<Route> {
    let landing = match step.onto {
        Onto::Empty => Fact::Empty,
        Onto::Enemy => Fact::Owned(!side),
        Onto::Any => Fact::NotOwned(side),
    };
    let route = |(_, to)| {
        let needs = Pattern::new([(from, Fact::Owned(side)), (to, landing)]);
        Route { side, from: Some(from), over: None, to, needs, precedence: Precedence::default() }
    };
    game.steps(rule, side, from).map(route).collect()
}
