//! Chains between two edges. Where pieces are only ever added, each holds the label of its group, and a move costs one gate a cell.
//! Elsewhere a flood from one edge finds the chain afresh.

mod distance;
mod groups;

use itertools::Itertools;

pub(super) use distance::{Distances, bridges_from};
pub(super) use groups::Groups;

use super::Wires;
use crate::encode::circuit::wiring::Wiring;
use crate::game::program::Region;
use crate::game::{Cell, Side};
use crate::gates::{Expr, Gates};

pub(super) fn holds(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    groups: Option<&Groups>,
    mover: Side,
    [first, second]: &[Region; 2],
) -> Expr {
    let Some(groups) = groups else {
        let reached = flood(gates, wires, mover, first);
        return Expr::any(second.iter().map(|cell| reached[cell.index()].clone()));
    };
    groups.has_just_joined()
}

pub(super) fn lit(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    groups: Option<&Groups>,
    mover: Side,
    edges: &[Region; 2],
) -> Vec<Expr> {
    let Some(groups) = groups else {
        let [first, second] = edges.each_ref().map(|edge| flood(gates, wires, mover, edge));
        return first.into_iter().zip(second).map(|(first, second)| first * second).collect();
    };
    wires.game.grid().cells().map(|cell| groups.joins_both_edges(cell)).collect()
}

/// Whether `cell` lies on each of the edges that `side` must join.
fn on_edges(wires: &Wires<'_>, side: Side, cell: Cell) -> [bool; 2] {
    wires.game.program.edges(side).map_or([false; 2], |edges| edges.each_ref().map(|edge| edge.contains(&cell)))
}

/// For each cell, 1 if a chain of `side` joins it to `edge`.
///
/// A sweep down the board and one back up follow a chain through any one bend. A shortest chain bends back at most
/// once in two pieces, and holds at most two cells in three.
fn flood(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side, edge: &Region) -> Vec<Expr> {
    let (game, cells) = (wires.game, wires.game.grid().cells().collect_vec());
    let longest = game.most_pieces(side).min(cells.len() * 2 / 3 + game.grid().rows as usize);
    let on_the_edge = |cell: &Cell| wires.pieces.owned(side, *cell).only_if(edge.contains(cell));
    let mut reached = cells.iter().map(on_the_edge).collect_vec();
    let inner = cells.iter().filter(|cell| !edge.contains(cell)).collect_vec();
    for _ in 0..longest / 2 {
        for &&cell in inner.iter().chain(inner.iter().rev()) {
            let beside = Expr::any(game.terrain.touching(cell).map(|neighbour| reached[neighbour.index()].clone()));
            reached[cell.index()] = gates.bind("flood#", wires.pieces.owned(side, cell) * beside);
        }
    }
    reached
}
