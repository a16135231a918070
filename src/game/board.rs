//! What stands on each cell.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Index, IndexMut};

use itertools::Itertools;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::{Cell, Grid, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
pub enum Rank {
    #[serde(rename = "men")]
    Man,
    #[serde(rename = "kings")]
    King,
    /// One of the game's named pieces, by its small letter.
    #[serde(skip)]
    Named(u8),
}

/// A game file writes only the ranks without a name.
impl JsonSchema for Rank {
    fn schema_name() -> Cow<'static, str> {
        "Rank".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": ["men", "kings"] })
    }
}

impl Rank {
    /// The small letter of a named piece.
    pub fn letter(self) -> Option<char> {
        if let Rank::Named(letter) = self { Some(letter.into()) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Square {
    Empty,
    /// A man: any piece that has neither a crown nor a name.
    Mark(Side),
    King(Side),
    Named(Side, u8),
    /// So many pieces that belong to neither side. Only seeds come more than one to a cell.
    Shared(u8),
    Hole,
}

impl Square {
    pub fn piece(side: Side, rank: Rank) -> Square {
        match rank {
            Rank::Man => Square::Mark(side),
            Rank::King => Square::King(side),
            Rank::Named(letter) => Square::Named(side, letter),
        }
    }

    /// So many shared pieces, which may be none.
    pub fn heap(count: u8) -> Square {
        if count == 0 { Square::Empty } else { Square::Shared(count) }
    }

    pub fn shared(self) -> u8 {
        if let Square::Shared(count) = self { count } else { 0 }
    }

    /// The character that stands for this square in a picture. Ten shared pieces or more have none of their own.
    pub fn symbol(self) -> char {
        match self {
            Square::Empty => '.',
            Square::Mark(Side::X) => 'x',
            Square::Mark(Side::O) => 'o',
            Square::King(Side::X) => 'k',
            Square::King(Side::O) => 'q',
            Square::Named(Side::X, letter) => letter.to_ascii_uppercase().into(),
            Square::Named(Side::O, letter) => letter.into(),
            Square::Shared(count) => char::from_digit(count.into(), 10).unwrap_or('+'),
            Square::Hole => '#',
        }
    }

    pub fn owner(self) -> Option<Side> {
        match self {
            Square::Mark(side) | Square::King(side) | Square::Named(side, _) => Some(side),
            Square::Empty | Square::Shared(_) | Square::Hole => None,
        }
    }

    pub fn rank(self) -> Option<Rank> {
        match self {
            Square::Mark(_) => Some(Rank::Man),
            Square::King(_) => Some(Rank::King),
            Square::Named(_, letter) => Some(Rank::Named(letter)),
            Square::Empty | Square::Shared(_) | Square::Hole => None,
        }
    }

    /// The same piece, of the other side.
    pub fn turned(self) -> Square {
        match self {
            Square::Mark(side) => Square::Mark(!side),
            Square::King(side) => Square::King(!side),
            Square::Named(side, letter) => Square::Named(!side, letter),
            other => other,
        }
    }
}

/// As in a picture.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shared() {
            count @ 10.. => write!(f, "({count})"),
            _ => write!(f, "{}", self.symbol()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    grid: Grid,
    squares: Vec<Square>,
}

impl Board {
    pub fn from_fn(grid: Grid, square: impl FnMut(Cell) -> Square) -> Self {
        Self { grid, squares: grid.cells().map(square).collect() }
    }

    #[cfg_attr(not(feature = "internals"), allow(dead_code))]
    pub fn empty(grid: Grid) -> Self {
        Self::from_fn(grid, |_| Square::Empty)
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The cells that hold `square`, in reading order.
    pub fn cells_with(&self, square: Square) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.grid.cells().filter(move |&cell| self[cell] == square)
    }

    /// Every cell that is no hole.
    pub fn solid_cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.grid.cells().filter(move |&cell| self[cell] != Square::Hole)
    }

    /// The cells of the men and kings of `side`, in reading order.
    pub fn pieces(&self, side: Side) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.grid.cells().filter(move |&cell| self[cell].owner() == Some(side))
    }

    /// The pieces of both sides.
    pub fn marks(&self) -> usize {
        Side::BOTH.iter().map(|&side| self.pieces(side).count()).sum()
    }

    /// The pieces that belong to neither side.
    pub fn shared(&self) -> usize {
        self.squares.iter().map(|square| usize::from(square.shared())).sum()
    }

    pub fn count(&self, square: Square) -> usize {
        self.squares.iter().filter(|&&held| held == square).count()
    }

    /// The same board with every `x` an `o` and every `o` an `x`.
    pub fn with_sides_swapped(&self) -> Self {
        Self::from_fn(self.grid, |cell| self[cell].turned())
    }
}

impl Index<Cell> for Board {
    type Output = Square;

    fn index(&self, cell: Cell) -> &Square {
        &self.squares[cell.index()]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut Square {
        &mut self.squares[cell.index()]
    }
}

/// The one-line picture, such as `x../.o./..x`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.squares.chunks(self.grid.columns as usize);
        write!(f, "{}", rows.map(|row| row.iter().format("")).format("/"))
    }
}
