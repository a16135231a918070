//! The ways to go from a cell.

use super::{Shape, Side};

/// One step to a neighbouring cell, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Heading {
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
}

impl Heading {
    pub const ALL: [Heading; 8] = {
        use Heading::*;
        [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft]
    };

    /// In rows and columns.
    pub fn step(self) -> (i32, i32) {
        [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)][self as usize]
    }

    /// The one that takes this step.
    pub fn of(step: (i32, i32)) -> Option<Heading> {
        Self::ALL.into_iter().find(|heading| heading.step() == step)
    }

    pub fn reversed(self) -> Heading {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// 1 toward the far row of `side`, −1 away from it, and 0 along a row.
    pub fn advance(self, side: Side) -> i32 {
        if side == Side::X { -self.step().0 } else { self.step().0 }
    }

    /// Whether it crosses an edge of the cell, rather than a corner.
    pub fn crosses_an_edge(self, shape: Shape) -> bool {
        match shape {
            Shape::Square => self.step().0 == 0 || self.step().1 == 0,
            Shape::Hex => self.exists_on(shape),
        }
    }

    /// Each row of hexagons lies half a cell right of the one above, so two of the eight lead to no neighbour.
    pub fn exists_on(self, shape: Shape) -> bool {
        shape == Shape::Square || !matches!(self, Heading::UpLeft | Heading::DownRight)
    }
}
