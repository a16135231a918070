//! The ways to go from a cell: as the board sees them, and as a game file names them.

use schemars::JsonSchema;
use serde::Deserialize;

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

/// Some headings, from the point of view of the side that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Course {
    Forward,
    Backward,
    Sideways,
    ForwardDiagonal,
    BackwardDiagonal,
    Orthogonal,
    Diagonal,
    All,
    // Along the winning lines, which differ from cell to cell.
    Lines,
}

impl Course {
    /// Never for [`Course::Lines`], which only a game can answer.
    pub fn includes(self, heading: Heading, side: Side, shape: Shape) -> bool {
        let (advance, straight) = (heading.advance(side), heading.crosses_an_edge(shape));
        heading.exists_on(shape)
            && match self {
                Course::Forward => straight && advance == 1,
                Course::Backward => straight && advance == -1,
                Course::Sideways => advance == 0,
                Course::ForwardDiagonal => !straight && advance == 1,
                Course::BackwardDiagonal => !straight && advance == -1,
                Course::Orthogonal => straight,
                Course::Diagonal => !straight,
                Course::All => true,
                Course::Lines => false,
            }
    }
}
