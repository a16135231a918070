//! A moment of a game, and the moves between moments.

use super::{Board, BySide, Cell, Grid, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Won(Side),
    Draw,
}

/// A mark placed on `to`, or a piece carried there from `from`. Each jump of a chain is a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    pub from: Option<Cell>,
    pub to: Cell,
}

impl Move {
    pub fn place(to: Cell) -> Self {
        Self { from: None, to }
    }

    pub fn carry(from: Cell, to: Cell) -> Self {
        Self { from: Some(from), to }
    }

    /// `b2`, or `a2-b3` for a piece that moves.
    pub fn name(self, grid: Grid) -> String {
        match self.from {
            Some(from) => format!("{}-{}", grid.name(from), grid.name(self.to)),
            None => grid.name(self.to),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub board: Board,
    pub turn: Side,
    /// Pieces still to place, where a supply is given.
    pub hand: BySide<u16>,
    /// The piece that must go on jumping.
    pub jumping: Option<Cell>,
    /// Whether `turn` moves because the other side cannot.
    pub passed: bool,
    /// Plies played since the start position.
    pub plies: u16,
    /// Plies since the last capture. It stops counting where no end waits any longer.
    pub quiet: u16,
    /// `None` while the game goes on.
    pub outcome: Option<Outcome>,
}
