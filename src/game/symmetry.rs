//! The turns and reflections that leave a game as it is.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Board, Cell, Condition, Game, Grid, Heading, Line, LineGame, Side, Square};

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

    /// Rings need no test, since every turn and reflection keeps them.
    fn keeps_rules(self, game: &Game) -> bool {
        let (grid, terrain, rules) = (game.grid(), &game.terrain, &game.rules);
        let image = |cell: Cell| self.apply(grid, cell);
        let keeps = |test: &dyn Fn(Cell) -> bool| grid.cells().all(|cell| test(image(cell)) == test(cell));
        let keeps_links = |links: &dyn Fn(Cell) -> BTreeSet<Cell>| {
            grid.cells().all(|cell| links(image(cell)) == links(cell).into_iter().map(image).collect())
        };
        let has_end = |when: Condition| rules.ends.iter().any(|end| end.when == when);
        let keeps_side = |side: Side| {
            let keeps_steps = |rule: usize| {
                keeps_links(&|from| game.steps(rule, side, from).map(|(_, to)| to).collect())
                    && keeps_links(&|from| game.leaps(rule, side, from).map(|(_, to)| to).collect())
            };
            (0..rules.moves.len()).all(keeps_steps)
                && (!rules.crown && !has_end(Condition::Reach) || keeps(&|cell| terrain.is_far_row(side, cell)))
        };
        keeps(&|cell| game.start[cell] == Square::Hole)
            && keeps_links(&|cell| Heading::ALL.into_iter().filter_map(|it| terrain.neighbour(cell, it)).collect())
            && self.keeps_supports(grid, |cell| terrain.support(cell))
            && (0..rules.ends.len()).all(|end| self.keeps_lines(grid, game.lines(end)))
            && !(self.transpose && has_end(Condition::Connect))
            && Side::BOTH.into_iter().all(keeps_side)
    }
}
