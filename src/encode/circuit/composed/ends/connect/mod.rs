//! `connect`. Where pieces are only ever added, each holds the label of its group, and a move costs one gate a cell.
//! Elsewhere a flood from one edge finds the chain afresh.

mod distance;
mod groups;

use itertools::Itertools;

pub(in super::super) use distance::{Distances, bridges_from};
pub(in super::super) use groups::Groups;

use super::super::Wires;
use crate::encode::circuit::wiring::Wiring;
use crate::game::{Cell, Side};
use crate::gates::{Expr, Gates};

pub(super) fn holds(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, groups: Option<&Groups>, mover: Side) -> Expr {
    let Some(groups) = groups else {
        let on_the_far_edge = |(cell, _): &(Cell, Expr)| wires.game.terrain.on_edges(mover, *cell)[1];
        let reached = wires.game.grid().cells().zip(flood(gates, wires, mover, 0));
        return Expr::any(reached.filter(on_the_far_edge).map(|(_, reached)| reached));
    };
    groups.has_just_joined()
}

pub(super) fn lit(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, groups: Option<&Groups>, mover: Side) -> Vec<Expr> {
    let Some(groups) = groups else {
        let [first, second] = [0, 1].map(|edge| flood(gates, wires, mover, edge));
        return first.into_iter().zip(second).map(|(first, second)| first * second).collect();
    };
    wires.game.grid().cells().map(|cell| groups.joins_both_edges(cell)).collect()
}

/// For each cell, 1 if a chain of `side` joins it to its first or second edge.
///
/// A sweep down the board and one back up follow a chain through any one bend. A shortest chain bends back at most
/// once in two pieces, and holds at most two cells in three.
fn flood(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side, edge: usize) -> Vec<Expr> {
    let (game, cells) = (wires.game, wires.game.grid().cells().collect_vec());
    let most_pieces = match game.rules.placing() {
        Some((placing, _)) if placing.flips || placing.supply.is_none() => cells.len(),
        _ => game.start.pieces(side).count() + usize::from(game.rules.supply().unwrap_or(0)),
    };
    let longest = most_pieces.min(cells.len() * 2 / 3 + game.grid().rows as usize);
    let on_the_edge =
        |&cell: &Cell| wires.pieces.owned(side, cell) * i32::from(game.terrain.on_edges(side, cell)[edge]);
    let mut reached = cells.iter().map(on_the_edge).collect_vec();
    let inner = cells.iter().filter(|&&cell| !game.terrain.on_edges(side, cell)[edge]).collect_vec();
    for _ in 0..longest / 2 {
        for &&cell in inner.iter().chain(inner.iter().rev()) {
            let beside = Expr::any(game.terrain.touching(cell).map(|neighbour| reached[neighbour.index()].clone()));
            reached[cell.index()] = gates.bind("flood#", wires.pieces.owned(side, cell) * beside);
        }
    }
    reached
}
