//! How much room a board takes, as pieces of CSS. Lengths without a unit are in cells.

use super::Look;
use crate::game::Grid;

pub struct Geometry {
    /// The margin round the cells that belongs to the board.
    pub rim: String,
    /// How far the coordinates reach in from the rim.
    pub inset: &'static str,
    pub coordinates: bool,
    /// The width with the rim, and its ratio to the height.
    pub span: String,
    pub aspect: String,
    /// The default greatest width, in pixels.
    pub size: i32,
    /// From the far side of the cells to the edge of the rim.
    pub outside: String,
    /// The height with the rim, in hundredths of the width.
    pub height_percent: i32,
}

impl Geometry {
    pub fn new(look: Look, grid: Grid) -> Self {
        let coordinates = look == Look::Stones || look == Look::Marks && grid.is_large();
        // In hundredths of a cell, so that the output is the same bytes everywhere.
        let (rim, cell_pixels) = match look {
            Look::Marks => (if coordinates { 70 } else { 0 }, 110),
            Look::Stones => (60, 52),
            Look::Discs => (15, 76),
            Look::Surakarta => (180, 62),
        };
        let (span, height) = (grid.columns * 100 + 2 * rim, grid.rows * 100 + 2 * rim);
        Self {
            rim: decimal(rim),
            inset: if look == Look::Stones { ".1" } else { "0" },
            coordinates,
            span: decimal(span),
            aspect: decimal(span * 100 / height),
            size: (span * cell_pixels / 100)
                .min(380.max(span * 55 / 100).max(if look == Look::Marks { 0 } else { 600 }))
                .min(760),
            outside: past(&decimal(rim), "100%", '+'),
            height_percent: height * 100 / span,
        }
    }

    /// `length` past the rim.
    pub fn beyond(&self, length: &str) -> String {
        past(&self.rim, length, '+')
    }

    /// The same as a negative inset.
    pub fn hanging(&self, length: &str) -> String {
        past(&self.rim, &format!("-{length}"), '-')
    }
}

fn past(rim: &str, length: &str, sign: char) -> String {
    if rim == "0" { length.into() } else { format!("calc({length} {sign} var(--cell) * {rim})") }
}

pub(super) fn decimal(hundredths: i32) -> String {
    let digits = format!("{}.{:02}", hundredths / 100, hundredths % 100);
    match digits.trim_end_matches('0').trim_end_matches('.') {
        "0" => "0".into(),
        digits => digits.trim_start_matches('0').into(),
    }
}
