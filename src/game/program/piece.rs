//! Pieces that have names, and the rights that they lose by moving.

use crate::game::{Cell, Rank, Side, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub name: String,
    /// Always a [`Rank::Named`].
    pub rank: Rank,
    /// To the computer, in hundredths of a pawn.
    pub value: i32,
    /// No move may leave it attacked. A side has one at most.
    pub is_royal: bool,
    /// What it may become on its far row, in the order in which a page offers them.
    pub promotions: Vec<Rank>,
}

impl Piece {
    /// No value is greater, so that the computer's scores fit their gates.
    pub const MOST_VALUE: i32 = 1_500;

    pub fn letter(&self) -> char {
        Square::piece(Side::O, self.rank).symbol()
    }

    /// Algebraic notation writes a piece that can be promoted without its letter.
    pub fn is_unlettered(&self) -> bool {
        !self.promotions.is_empty()
    }
}

/// Holds until a move leaves or lands on one of its cells, on which these pieces must stand at the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Right {
    pub side: Side,
    pub pieces: [(Cell, Square); 2],
}

impl Right {
    pub fn cells(&self) -> [Cell; 2] {
        self.pieces.map(|(cell, _)| cell)
    }
}
