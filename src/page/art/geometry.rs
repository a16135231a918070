//! Where the cells lie, and how much room a board takes. Lengths are in cells.

use std::fmt::{self, Display};

use super::Fittings;
use crate::game::{Grid, Shape};
use crate::spec::BoardStyle;

/// A decimal that is the same bytes on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hundredths(pub i32);

/// The distance between rows of regular hexagons that are one cell wide: √3 / 2.
const HEXAGON_PITCH: i32 = 87;
/// In pixels: the greatest cell, the usual greatest board, and what a board of many cells may grow to.
const LARGEST_CELL: i32 = 160;
const USUAL_SIZE: i32 = 620;
const LARGEST_SIZE: i32 = 780;
/// The cell, in pixels, for which a board grows past its usual size.
const ROOMY_CELL: i32 = 62;
/// Outside the band of coordinates lies a lip, which keeps them off the board's edge.
const LIPS_IN_A_BAND: i32 = 5;
/// Beside each row of pits stand its counts, and at each end a store.
const COUNT_ROOM: i32 = 45;
const STORE_ROOM: i32 = 115;

pub struct Geometry {
    /// From one row to the next.
    pub pitch: Hundredths,
    /// How far each row lies right of the one above.
    shift: i32,
    /// The box round the cells.
    pub width: Hundredths,
    pub height: Hundredths,
    /// The margin round the cells that belongs to the board, and the band in it that holds the coordinates.
    pub rim: Hundredths,
    pub band: Hundredths,
    /// The room to the left and right of the cells. A slanted rim needs more than its width.
    pub side: Hundredths,
    /// The width with the rim, and its ratio to the height.
    pub span: Hundredths,
    pub aspect: Hundredths,
    /// The default greatest width, in pixels.
    pub size: i32,
    /// Whether `--facing` is -1 at times, which mirrors every place through the board's centre.
    pub(super) turns: bool,
}

impl Geometry {
    pub fn new(grid: Grid, shape: Shape, board: BoardStyle, fittings: Fittings) -> Self {
        let shift = if shape == Shape::Hex { 50 } else { 0 };
        let pitch = if shape == Shape::Hex && !board.has_square_cells() { HEXAGON_PITCH } else { 100 };
        let (width, height) = (grid.columns * 100 + (grid.rows - 1) * shift, grid.rows * pitch);
        let plain = match board {
            BoardStyle::Tiles => 0,
            _ => 15,
        };
        let overhang = match (fittings.rings, shape) {
            (1.., _) => fittings.rings * 100 - 35,
            (_, Shape::Hex) => 30,
            _ if board == BoardStyle::Pits => COUNT_ROOM,
            _ => 14 * i32::from(fittings.edges),
        };
        // Letters keep their size on the screen, so they take more of a small cell.
        let band = if fittings.coordinates { ((width.max(height) + 2 * overhang) / 22).clamp(17, 80) } else { 0 };
        let rim = (overhang + band + band / LIPS_IN_A_BAND).max(plain);
        let side = match (shape, board) {
            (Shape::Hex, _) => rim * 3 / 2,
            (_, BoardStyle::Pits) => STORE_ROOM,
            _ => rim,
        };
        let span = width + 2 * side;
        Self {
            pitch: Hundredths(pitch),
            shift,
            width: Hundredths(width),
            height: Hundredths(height),
            rim: Hundredths(rim),
            band: Hundredths(band),
            side: Hundredths(side),
            span: Hundredths(span),
            aspect: Hundredths(span * 100 / (height + 2 * rim)),
            size: (span * ROOMY_CELL / 100).clamp(USUAL_SIZE, LARGEST_SIZE).min(span * LARGEST_CELL / 100),
            turns: false,
        }
    }

    /// From the cells to the outside of the band.
    pub fn band_end(&self) -> Hundredths {
        Hundredths(self.rim.0 - self.band.0 / LIPS_IN_A_BAND)
    }

    /// The angle by which the board leans, in degrees.
    pub fn slant(&self) -> &'static str {
        if self.pitch.0 == HEXAGON_PITCH { "30" } else { "26.6" }
    }

    /// `top` and `left` for a box of 1em on the cell at `row` and `column`, in any box with the board at its centre.
    pub fn place(&self, row: &str, column: &str) -> String {
        let top = Hundredths((self.height.0 + 100 - self.pitch.0) / 2);
        let offset = |cells: String, less: Hundredths| match self.turns {
            true => {
                format!("calc(50% - .5em + {} * 1em)", self.faced(format!("{cells} - {}", Hundredths(less.0 - 50))))
            }
            false => format!("calc(50% + ({cells} - {less}) * 1em)"),
        };
        format!(
            "top: {};\n  left: {};",
            offset(self.down(row), top),
            offset(self.across(row, column), self.width.half())
        )
    }

    /// The same for a known cell, in the box round the cells.
    pub fn corner(&self, row: i32, column: i32) -> String {
        let offset = |at: i32, extent: Hundredths| match (self.turns, (extent.0 - 100) / 2) {
            (true, middle) => format!("calc({}em + {}em * var(--facing))", Hundredths(middle), Hundredths(at - middle)),
            (false, _) => format!("{}em", Hundredths(at)),
        };
        let top = row * self.pitch.0 - (100 - self.pitch.0) / 2;
        format!("top: {}; left: {};", offset(top, self.height), offset(column * 100 + row * self.shift, self.width))
    }

    /// A distance on the board as one on the screen, as a term of a `calc()`.
    pub fn faced(&self, distance: impl Display) -> String {
        if self.turns { format!("({distance}) * var(--facing)") } else { distance.to_string() }
    }

    /// How far so many rows reach down, as a term of a `calc()`.
    pub fn down(&self, rows: &str) -> String {
        if self.pitch.0 == 100 { rows.into() } else { format!("{rows} * {}", self.pitch) }
    }

    /// How far so many rows and columns reach to the right.
    pub fn across(&self, rows: &str, columns: &str) -> String {
        if self.shift == 0 { columns.into() } else { format!("{columns} + {rows} / 2") }
    }
}

impl Hundredths {
    pub fn half(self) -> Self {
        Self(self.0 / 2)
    }
}

impl Display for Hundredths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{}.{:02}", self.0.abs() / 100, self.0.abs() % 100);
        match digits.trim_end_matches('0').trim_end_matches('.') {
            "0" => f.write_str("0"),
            digits => write!(f, "{}{}", if self.0 < 0 { "-" } else { "" }, digits.trim_start_matches('0')),
        }
    }
}
