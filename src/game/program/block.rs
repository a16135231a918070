//! The small boards that a large one is made of.

use super::Region;
use crate::game::{Board, Cell, Side, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// In reading order. A move that sends play here leaves its trail on the first.
    pub cells: Region,
    /// A side that fills one of these holds the block.
    pub lines: Vec<Region>,
}

impl Block {
    pub fn is_held(&self, board: &Board, side: Side) -> bool {
        self.lines.iter().any(|line| line.iter().all(|&cell| board[cell].owner() == Some(side)))
    }

    pub fn is_undecided(&self, board: &Board) -> bool {
        self.cells.iter().any(|&cell| board[cell] == Square::Empty)
            && !Side::BOTH.into_iter().any(|side| self.is_held(board, side))
    }

    pub fn corner(&self) -> Cell {
        self.cells[0]
    }
}
