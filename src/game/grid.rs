//! Cells and their names.

use schemars::JsonSchema;
use serde::Deserialize;

/// A cell's place in reading order: 0 is the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub u16);

impl Cell {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Where row 1 is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Numbering {
    #[default]
    Bottom,
    Top,
}

/// The size of a board. Rows count from the top and columns from the left, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub rows: i32,
    pub columns: i32,
    pub numbering: Numbering,
}

impl Grid {
    /// Files are single letters.
    pub const MAX_SIDE: i32 = 26;

    pub const fn new(rows: i32, columns: i32) -> Self {
        Self { rows, columns, numbering: Numbering::Bottom }
    }

    /// Columns first, as in 7×6.
    pub fn size(self) -> String {
        format!("{}×{}", self.columns, self.rows)
    }

    pub fn area(self) -> usize {
        (self.rows * self.columns) as usize
    }

    /// Whether a person needs coordinates to find a cell, and a browser needs care to stay quick.
    pub fn is_large(self) -> bool {
        self.area() > 49
    }

    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.area() as u16).map(Cell)
    }

    pub fn cell(self, row: i32, column: i32) -> Option<Cell> {
        let inside = (0..self.rows).contains(&row) && (0..self.columns).contains(&column);
        inside.then(|| Cell((row * self.columns + column) as u16))
    }

    pub fn row(self, cell: Cell) -> i32 {
        i32::from(cell.0) / self.columns
    }

    pub fn column(self, cell: Cell) -> i32 {
        i32::from(cell.0) % self.columns
    }

    pub fn nearest_corner(self, cell: Cell) -> Cell {
        let nearest = |place: i32, size: i32| if 2 * place < size { 0 } else { size - 1 };
        Cell((nearest(self.row(cell), self.rows) * self.columns + nearest(self.column(cell), self.columns)) as u16)
    }

    pub fn file(self, column: i32) -> char {
        char::from(b'a' + column as u8)
    }

    /// The number in the names of a row's cells.
    pub fn rank(self, row: i32) -> i32 {
        match self.numbering {
            Numbering::Bottom => self.height(row),
            Numbering::Top => row + 1,
        }
    }

    /// 1 for the bottom row, however the rows are numbered.
    pub fn height(self, row: i32) -> i32 {
        self.rows - row
    }

    /// Whether a chequered board has a dark square there, as it has at the bottom left.
    pub fn is_dark(self, cell: Cell) -> bool {
        (self.height(self.row(cell)) + self.column(cell)) % 2 == 1
    }

    /// File and rank, such as `a1`.
    pub fn name(self, cell: Cell) -> String {
        format!("{}{}", self.file(self.column(cell)), self.rank(self.row(cell)))
    }
}
