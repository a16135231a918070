//! The turns and reflections that leave a line game as it is.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Cell, Grid, LineGame};

/// Mirrors first, then swaps rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub flip_rows: bool,
    pub flip_columns: bool,
    pub transpose: bool,
}

impl Symmetry {
    pub fn apply(self, grid: Grid, cell: Cell) -> Cell {
        let row = if self.flip_rows { grid.rows - 1 - grid.row(cell) } else { grid.row(cell) };
        let column = if self.flip_columns { grid.columns - 1 - grid.column(cell) } else { grid.column(cell) };
        let (row, column) = if self.transpose { (column, row) } else { (row, column) };
        Cell((row * grid.columns + column) as u16)
    }

    /// The symmetries that keep the start position, the lines and gravity. The identity comes first.
    pub fn of(game: &LineGame) -> Vec<Symmetry> {
        let grid = game.grid();
        let lines_under = |symmetry: Symmetry| -> BTreeSet<[Vec<Cell>; 2]> {
            let image = |cells: &Vec<Cell>| cells.iter().map(|&cell| symmetry.apply(grid, cell)).sorted().collect();
            game.lines().iter().map(|line| [&line.cells, &line.flanks].map(image)).collect()
        };
        let keeps_cell = |symmetry: Symmetry, cell: Cell| {
            let image = symmetry.apply(grid, cell);
            game.start[image] == game.start[cell]
                && game.support(image) == game.support(cell).map(|below| symmetry.apply(grid, below))
        };
        let candidates = iproduct!([false, true], [false, true], [false, true])
            .map(|(transpose, flip_rows, flip_columns)| Symmetry { flip_rows, flip_columns, transpose })
            .filter(|symmetry| !symmetry.transpose || grid.rows == grid.columns)
            .unique_by(|symmetry| grid.cells().map(|cell| symmetry.apply(grid, cell)).collect_vec())
            .collect_vec();
        let lines = lines_under(candidates[0]);
        candidates
            .into_iter()
            .filter(|&symmetry| grid.cells().all(|cell| keeps_cell(symmetry, cell)) && lines_under(symmetry) == lines)
            .collect()
    }
}
