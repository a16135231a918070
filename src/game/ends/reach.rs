//! `reach`: the mover has a piece on the far row.

use crate::game::{Board, Side, Terrain};

pub(super) fn holds(terrain: &Terrain, board: &Board, mover: Side) -> bool {
    board.pieces(mover).any(|cell| terrain.is_far_row(mover, cell))
}
