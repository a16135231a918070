//! Games won, or lost, by a row of marks.
//!
//! The rules compile to data: the lines, and which cell supports which. Holes, wrapping and gravity need no code
//! past that step.

use itertools::Itertools;

use super::{Board, Cell, Direction, Grid, Outcome, Side, Square, Tracks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineRules {
    /// Marks in a row that end the game; at least 1.
    pub length: usize,
    pub exact: bool,
    pub misere: bool,
    pub gravity: bool,
    pub wrap: bool,
}

/// Cells that end the game when one side holds them all.
#[derive(Clone, Debug)]
pub struct Line {
    /// In order along `direction`.
    pub cells: Vec<Cell>,
    /// Cells that the same side must not hold. Empty unless the length is exact.
    pub flanks: Vec<Cell>,
    pub direction: Direction,
}

impl Line {
    pub fn is_made_by(&self, side: Side, board: &Board) -> bool {
        let held = |cell: &Cell| board[*cell] == Square::Mark(side);
        self.cells.iter().all(held) && !self.flanks.iter().any(held)
    }

    /// Whether a mark of `side` on `cell` would make this line.
    fn is_completed_by(&self, side: Side, cell: Cell, board: &Board) -> bool {
        let held = |other: &Cell| *other == cell || board[*other] == Square::Mark(side);
        self.cells.iter().all(held) && !self.flanks.iter().any(held)
    }
}

#[derive(Clone, Debug)]
pub struct LineGame {
    pub rules: LineRules,
    pub start: Board,
    tracks: Vec<Tracks>,
    lines: Vec<Line>,
    lines_through: Vec<Vec<usize>>,
    supports: Vec<Option<Cell>>,
}

impl LineGame {
    pub fn new(start: Board, rules: LineRules) -> Self {
        let grid = start.grid();
        let directions: &[Direction] = match (grid.rows, grid.columns) {
            (1, _) => &[Direction::Across],
            (_, 1) => &[Direction::Down],
            _ => &Direction::ALL,
        };
        let mut tracks = directions.iter().map(|&direction| Tracks::new(grid, direction, rules.wrap)).collect_vec();
        let lines = tracks
            .iter()
            .flat_map(|tracks| lines_along(tracks, &start, rules))
            .unique_by(|line| [&line.cells, &line.flanks].map(|cells| cells.iter().copied().sorted().collect_vec()))
            .collect_vec();
        tracks.retain(|tracks| lines.iter().any(|line| line.direction == tracks.direction));
        let mut lines_through = vec![Vec::new(); grid.area()];
        for (number, line) in lines.iter().enumerate() {
            line.cells.iter().for_each(|cell| lines_through[cell.index()].push(number));
        }
        let support = |cell: Cell| {
            let below = (grid.row(cell) + 1..grid.rows).filter_map(|row| grid.cell(row, grid.column(cell)));
            below.filter(|_| rules.gravity && start[cell] != Square::Hole).find(|&below| start[below] != Square::Hole)
        };
        let supports = grid.cells().map(support).collect();
        Self { rules, start, tracks, lines, lines_through, supports }
    }

    /// The same game with `side` in the place of `o`, which is the side that rule lists play.
    pub fn with_as_o(&self, side: Side) -> Self {
        if side == Side::O { self.clone() } else { Self::new(self.start.with_sides_swapped(), self.rules) }
    }

    pub fn grid(&self) -> Grid {
        self.start.grid()
    }

    /// The tracks of each direction that has a line.
    pub fn tracks(&self) -> &[Tracks] {
        &self.tracks
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn lines_through(&self, cell: Cell) -> impl Iterator<Item = &Line> {
        self.lines_through[cell.index()].iter().map(|&number| &self.lines[number])
    }

    /// The cell that must be filled before `cell` can be. Marks fall past holes, so a column has one way in.
    pub fn support(&self, cell: Cell) -> Option<Cell> {
        self.supports[cell.index()]
    }

    /// The cell that `cell` supports.
    pub fn above(&self, cell: Cell) -> Option<Cell> {
        let grid = self.grid();
        let higher = (0..grid.row(cell)).rev().filter_map(|row| grid.cell(row, grid.column(cell)));
        higher.take_while(|_| self.rules.gravity).find(|&higher| self.support(higher) == Some(cell))
    }

    pub fn is_playable(&self, board: &Board, cell: Cell) -> bool {
        board[cell] == Square::Empty && self.support(cell).is_none_or(|below| board[below] != Square::Empty)
    }

    pub fn playable<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Cell> + Clone + 'a {
        self.grid().cells().filter(move |&cell| self.is_playable(board, cell))
    }

    /// Whether a mark of `side` on `cell` would make a line.
    pub fn completes(&self, board: &Board, side: Side, cell: Cell) -> bool {
        self.lines_through(cell).any(|line| line.is_completed_by(side, cell, board))
    }

    /// The outcome when `maker` has made a line.
    pub fn outcome_of_line(&self, maker: Side) -> Outcome {
        Outcome::Won(if self.rules.misere { !maker } else { maker })
    }

    /// Judges a board from scratch.
    pub fn outcome(&self, board: &Board) -> Option<Outcome> {
        let maker = Side::BOTH.into_iter().find(|&side| self.lines.iter().any(|line| line.is_made_by(side, board)));
        maker.map(|side| self.outcome_of_line(side)).or_else(|| drawn_if_full(board))
    }

    /// Judges a board on which only the mark on `cell` can have ended the game.
    pub(super) fn outcome_after(&self, board: &Board, side: Side, cell: Cell) -> Option<Outcome> {
        self.completes(board, side, cell).then(|| self.outcome_of_line(side)).or_else(|| drawn_if_full(board))
    }
}

fn drawn_if_full(board: &Board) -> Option<Outcome> {
    board.cells_with(Square::Empty).next().is_none().then_some(Outcome::Draw)
}

fn lines_along(tracks: &Tracks, start: &Board, rules: LineRules) -> Vec<Line> {
    let windows = tracks.windows(rules.length);
    let lines = tracks.tracks.iter().cartesian_product(&windows).filter_map(|(track, window)| {
        let solid = |slot: &usize| track.cells[*slot].filter(|&cell| start[cell] != Square::Hole);
        Some(Line {
            cells: window.slots.iter().map(solid).collect::<Option<_>>()?,
            flanks: window.flanks.iter().filter(|_| rules.exact).filter_map(solid).collect(),
            direction: tracks.direction,
        })
    });
    lines.collect()
}
