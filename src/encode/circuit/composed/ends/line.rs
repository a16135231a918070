//! `line`: one pattern for each line.

use itertools::Itertools;

use super::super::Wires;
use super::super::moves::Route;
use super::super::pattern::{Fact, Pattern};
use crate::encode::circuit::wiring::Wiring;
use crate::game::{Cell, Game, Line, Side};
use crate::gates::{Expr, Gates};

/// The lines of end number `end`, made by `side`.
pub(in super::super) fn patterns(game: &Game, end: usize, side: Side) -> Vec<Pattern> {
    let pattern = |line: &Line| {
        let flanks = line.flanks.iter().map(|&cell| (cell, Fact::NotOwned(side)));
        Pattern::new(line.cells.iter().map(|&cell| (cell, Fact::Owned(side))).chain(flanks))
    };
    game.lines(end).iter().map(pattern).collect()
}

pub(super) fn lit(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, end: usize, side: Side) -> Vec<Expr> {
    let made =
        patterns(wires.game, end, side).iter().map(|line| gates.bind("made#", wires.pieces.show(line))).collect_vec();
    let through = |cell: Cell| {
        let lines = wires.game.lines(end).iter().zip(&made).filter(|(line, _)| line.cells.contains(&cell));
        Expr::any(lines.map(|(_, made)| made.clone()))
    };
    wires.game.grid().cells().map(through).collect()
}

/// How far `side` has got with the lines through `cell` that the other side has not entered: the sum of the squares
/// of its pieces on them.
pub(in super::super) fn promise(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    end: usize,
    side: Side,
    cell: Cell,
) -> Expr {
    let worth = |line: &Line| {
        let count = |side: Side| Expr::sum(line.cells.iter().map(|&cell| wires.pieces.owned(side, cell)));
        let alone =
            gates.bind(format_args!("row-{side}#"), (count(side) - count(!side) * line.cells.len() as i32).at_least(0));
        alone.clone() * alone
    };
    let total = Expr::sum(wires.game.lines(end).iter().filter(|line| line.cells.contains(&cell)).map(worth));
    gates.bind(format_args!("rows-{side}#"), total)
}

/// As [`promise`], gained at the cell that `route` fills less that of the cell that it leaves.
pub(in super::super) fn gain(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, end: usize, route: &Route) -> Expr {
    let left = route.from.map_or(0.into(), |from| promise(gates, wires, end, route.side, from));
    promise(gates, wires, end, route.side, route.to) - left
}
