//! The turns and reflections that leave a game as it is.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::program::Image;
use super::{Board, Cell, Game, Grid, Heading, Line, LineGame, Square};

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

    /// Those that put the cells of `grid` in different orders. The identity comes first.
    fn all(grid: Grid) -> impl Iterator<Item = Symmetry> {
        iproduct!([false, true], [false, true], [false, true])
            .map(|(transpose, flip_rows, flip_columns)| Symmetry { flip_rows, flip_columns, transpose })
            .filter(move |symmetry| !symmetry.transpose || grid.rows == grid.columns)
            .unique_by(move |symmetry| grid.cells().map(|cell| symmetry.apply(grid, cell)).collect_vec())
    }

    /// The symmetries that keep the start position, the lines and gravity. The identity comes first.
    pub fn of(game: &LineGame) -> Vec<Symmetry> {
        let keeps = |it: &Symmetry| {
            it.keeps(&game.start)
                && it.keeps_supports(game.grid(), |cell| game.support(cell))
                && it.keeps_lines(game.grid(), game.lines())
        };
        Self::all(game.grid()).filter(keeps).collect()
    }

    /// The symmetries that keep the holes and every move and end, whatever the start. The identity comes first.
    pub fn of_rules(game: &Game) -> Vec<Symmetry> {
        Self::all(game.grid()).filter(|symmetry| symmetry.keeps_rules(game)).collect()
    }

    pub fn keeps(self, board: &Board) -> bool {
        board.grid().cells().all(|cell| board[self.apply(board.grid(), cell)] == board[cell])
    }

    fn keeps_supports(self, grid: Grid, support: impl Fn(Cell) -> Option<Cell>) -> bool {
        grid.cells().all(|cell| support(self.apply(grid, cell)) == support(cell).map(|below| self.apply(grid, below)))
    }

    fn keeps_lines(self, grid: Grid, lines: &[Line]) -> bool {
        let under = |map: &dyn Fn(Cell) -> Cell| -> BTreeSet<[BTreeSet<Cell>; 2]> {
            let image = |cells: &Vec<Cell>| cells.iter().map(|&cell| map(cell)).collect();
            lines.iter().map(|line| [&line.cells, &line.flanks].map(image)).collect()
        };
        under(&|cell| self.apply(grid, cell)) == under(&|cell| cell)
    }

    fn keeps_rules(self, game: &Game) -> bool {
        let (grid, terrain) = (game.grid(), &game.terrain);
        let image = |cell: Cell| self.apply(grid, cell);
        let links = |cell: Cell| Heading::ALL.into_iter().filter_map(move |it| terrain.neighbour(cell, it));
        let keeps_links = |cell: Cell| links(image(cell)).sorted().eq(links(cell).map(image).sorted());
        grid.cells().all(|cell| {
            (game.start[image(cell)] == Square::Hole) == (game.start[cell] == Square::Hole) && keeps_links(cell)
        }) && Image { program: &game.program, cell: &image, exchanges_sides: false }.keeps_all()
    }
}
