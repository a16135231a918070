//! `connect`: a chain of the mover's pieces, each sharing an edge with the next, joins its two edges of the board.

use crate::game::{Board, Cell, Side, Terrain};

pub(super) fn holds(terrain: &Terrain, board: &Board, mover: Side) -> bool {
    let on_the_first_edge = board.pieces(mover).filter(|&cell| terrain.on_edges(mover, cell)[0]);
    group(terrain, board, on_the_first_edge).into_iter().any(|cell| terrain.on_edges(mover, cell)[1])
}

/// `pieces`, and every piece of their side that a chain joins to one of them.
pub fn group(terrain: &Terrain, board: &Board, pieces: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut found: Vec<Cell> = pieces.into_iter().collect();
    let mut next = 0;
    while let Some(&cell) = found.get(next) {
        for neighbour in terrain.touching(cell) {
            if board[neighbour].owner() == board[cell].owner() && !found.contains(&neighbour) {
                found.push(neighbour);
            }
        }
        next += 1;
    }
    found
}
