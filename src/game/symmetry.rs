//! The turns and reflections that leave a game as it is.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::program::Image;
use super::{Board, Cell, Game, Grid, Line, LineGame, Side, Square};

/// Mirrors first, then swaps rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub flip_rows: bool,
    pub flip_columns: bool,
    pub transpose: bool,
}

impl Symmetry {
    /// The board as the other side sees it, but for left and right.
    pub const UPSIDE_DOWN: Self = Self { flip_rows: true, flip_columns: false, transpose: false };

    /// Rows become columns.
    pub const DIAGONAL: Self = Self { flip_rows: false, flip_columns: false, transpose: true };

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
        let tried = if game.program.blocks.is_empty() && game.program.sowing.is_none() { usize::MAX } else { 1 };
        Self::all(game.grid()).take(tried).filter(|symmetry| symmetry.keeps_rules(game, false)).collect()
    }

    /// One that takes each side's game to the other's: its rules, the cells that its pieces can reach, and its first
    /// edge. It takes no ring to another, as a capture's heading would have to turn with it, and it moves
    /// no cell at all in a game that is not plain.
    pub fn between_sides(game: &Game) -> Option<Symmetry> {
        let (grid, program) = (game.grid(), &game.program);
        let serves = |it: &Symmetry| {
            let first_edge = |side: Side| program.edges(side).into_iter().flat_map(|edges| edges[0].iter().copied());
            grid.cells().all(|cell| game.possible(it.apply(grid, cell)) == game.possible(cell).turned())
                && first_edge(Side::O).map(|cell| it.apply(grid, cell)).sorted().eq(first_edge(Side::X).sorted())
                && it.keeps_rules(game, true)
        };
        let tried = match game.traits.is_plain {
            true if !game.traits.finds_targets => usize::MAX,
            _ => usize::from(game.traits.is_plain || game.traits.is_even),
        };
        Self::all(grid).take(tried).find(serves)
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

    fn keeps_rules(self, game: &Game, exchanges_sides: bool) -> bool {
        let (grid, terrain) = (game.grid(), &game.terrain);
        let image = |cell: Cell| self.apply(grid, cell);
        let links = |cell: Cell| terrain.around(cell);
        let keeps_links = |cell: Cell| links(image(cell)).sorted().eq(links(cell).map(image).sorted());
        grid.cells().all(|cell| {
            (game.start[image(cell)] == Square::Hole) == (game.start[cell] == Square::Hole) && keeps_links(cell)
        }) && Image { program: &game.program, cell: &image, exchanges_sides }.keeps_all()
    }
}
