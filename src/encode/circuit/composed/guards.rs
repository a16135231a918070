//! Guards, as flags.

use super::super::log::number;
use super::super::wiring::Wiring;
use super::pieces::PieceGates;
use super::{Wires, scans};
use crate::game::Square;
use crate::game::program::{Action, Contents, Guard, Pattern};
use crate::gates::{Expr, Gates};

/// 1 if `guard` holds, given a flag for each of its [parts](Guard::parts).
pub(in super::super) fn join<'g>(guard: &'g Guard, part: &mut impl FnMut(&'g Guard) -> Expr) -> Expr {
    match guard {
        Guard::All(guards) => Expr::all(guards.iter().map(|guard| join(guard, part)).collect::<Vec<Expr>>()),
        Guard::Not(guard) => join(guard, part).not(),
        _ => part(guard),
    }
}

/// For a guard that asks only of the board and the counters, as those of actions do.
pub(super) fn holds(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, pieces: &PieceGates, guard: &Guard) -> Expr {
    join(guard, &mut |part| match part {
        Guard::Shows(patterns) => pieces.show_any(patterns),
        Guard::Finds(list) => Expr::any(list.iter().map(|scan| scans::finds(gates, wires, pieces, scan))),
        Guard::AtLeast(counter, value) => wires.counters[*counter].get().reaches((*value).into()),
        Guard::Fewer(side, None, count) => {
            gates.bind("few#", (wires.counts[*side].get() + wires.in_hand(*side)).reaches((*count).into()).not())
        }
        Guard::Fewer(side, Some(rank), count) => {
            let ranked =
                wires.cells_in_play().map(|cell| pieces.holds(cell, Contents::just(Square::piece(*side, *rank))));
            gates.bind("ranked#", Expr::sum(ranked)).reaches((*count).into()).not()
        }
        Guard::Trails(cell) => gates.bind("trails#", wires.trail.get().equals(number(*cell))),
        Guard::Holds(side, block) => wires.blocks.held[*side][*block].clone(),
        Guard::Live(block) => wires.blocks.live[*block].clone(),
        _ => unreachable!("only an ending asks {part:?}"),
    })
}

/// 1 if `action` is open, given that any piece that it lifts is its side's.
pub(super) fn is_open(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, action: &Action) -> Expr {
    let own = Pattern::new(action.from.map(|from| (from, Contents::of(action.side))));
    wires.pieces.show_given(&action.needs, &own).and(holds(gates, wires, &wires.pieces, &action.when))
}
