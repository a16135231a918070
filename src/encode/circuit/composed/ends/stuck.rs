//! `stuck`, one move ahead. Whether it holds now falls out of working out the turn.

use super::super::Wires;
use super::super::computer::Measure;
use super::super::moves::Route;
use crate::encode::circuit::wiring::Wiring;
use crate::game::Side;
use crate::gates::{Expr, Gates};

/// The number of moves that one side has, as a move of either side would change it.
pub(in super::super) struct Mobility {
    side: Side,
    placing: Measure,
    moving: Measure,
}

impl Mobility {
    pub fn new(wires: &Wires<'_>, side: Side) -> Self {
        let measure = |name: &'static str, places: bool| {
            let routes = wires.routes[side].iter().filter(|route| route.from.is_none() == places);
            Measure::new(name, routes.map(|route| route.needs.clone()))
        };
        Self { side, placing: measure("places", true), moving: measure("moves", false) }
    }

    /// Flips and loops are not counted, and no move is taken to be forced.
    pub fn after(&mut self, gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, route: &Route) -> Expr {
        let placing = wires.is_placing_with(wires.hands[self.side].get() - i32::from(route.side == self.side));
        placing.clone() * self.placing.after(gates, &wires.pieces, route)
            + placing.negated() * self.moving.after(gates, &wires.pieces, route)
    }
}

/// 1 if taking or flipping `captured` pieces leaves the side after `mover` stuck, for want of any piece. Where moves
/// are too involved to count, this is all that the computer sees.
pub(in super::super) fn would_wipe_out(wires: &Wires<'_>, mover: Side, captured: Expr) -> Expr {
    let rules = &wires.game.rules;
    let could_place = wires.is_placing(!mover) * i32::from(!rules.flips());
    // With nothing left to flip, a side that only places is stuck too.
    let passing_helps = rules.pass && (rules.moves_pieces() || !rules.flips());
    (captured - wires.counts[!mover]).reaches(0) * could_place.negated() * i32::from(!passing_helps)
}
