//! `reach`: one pattern for each cell of the far row.

use super::super::Wires;
use super::super::pattern::{Fact, Pattern};
use crate::game::{Cell, Game, Side};
use crate::gates::Expr;

pub(in super::super) fn patterns(game: &Game, side: Side) -> Vec<Pattern> {
    let far_row = game.grid().cells().filter(|&cell| game.terrain.is_far_row(side, cell));
    far_row.map(|cell| Pattern::new([(cell, Fact::Owned(side))])).collect()
}

pub(super) fn lit(wires: &Wires<'_>, side: Side) -> Vec<Expr> {
    let lit = |cell: Cell| wires.pieces.owned(side, cell) * i32::from(wires.game.terrain.is_far_row(side, cell));
    wires.game.grid().cells().map(lit).collect()
}
