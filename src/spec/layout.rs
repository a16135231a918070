//! `board.layout`: starts that fit a board of any size.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::game::{Board, Grid, Side, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Layout {
    #[default]
    Empty,
    Rows,
    Centre,
    Checkered,
}

impl Layout {
    pub fn board(self, grid: Grid) -> Board {
        let Grid { rows, columns, .. } = grid;
        // The side whose `depth` nearest rows include `row`.
        let at_home = |row: i32, depth: i32| match depth.max(1) {
            depth if row >= rows - depth => Some(Side::X),
            depth => (row < depth).then_some(Side::O),
        };
        Board::from_fn(grid, |cell| {
            let (row, column) = (grid.row(cell), grid.column(cell));
            let owner = match self {
                Layout::Empty => None,
                // One row each where two would leave none free.
                Layout::Rows => at_home(row, ((rows - 1) / 2).min(2)),
                Layout::Centre => match (rows / 2 - row, columns / 2 - column) {
                    (0, 0) | (1, 1) => Some(Side::O),
                    (0, 1) | (1, 0) => Some(Side::X),
                    _ => None,
                },
                // All but the two or three middle rows, on the cells with the colour of a1.
                Layout::Checkered => at_home(row, (rows - 2) / 2).filter(|_| grid.is_dark(cell)),
            };
            owner.map_or(Square::Empty, Square::Mark)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layouts_fit_their_board() {
        let cases = [
            (Layout::Rows, 5, 2, "oo/oo/../xx/xx"),
            (Layout::Rows, 4, 2, "oo/../../xx"),
            (Layout::Centre, 4, 4, "..../.ox./.xo./...."),
            (Layout::Centre, 3, 5, ".ox../.xo../....."),
            (Layout::Checkered, 6, 4, ".o.o/o.o./..../..../.x.x/x.x."),
        ];
        for (layout, rows, columns, picture) in cases {
            assert_eq!(layout.board(Grid::new(rows, columns)).to_string(), picture);
        }
    }
}
