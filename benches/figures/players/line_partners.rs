//! The opponents that `hard` is measured against. None shares any code with it.

use cssttt::internals::game::{Board, BySide, Cell, Line, LineGame, Side, Square};
use itertools::Itertools;

#[derive(Clone, Copy, Debug)]
pub enum LinePartner {
    /// Adds up a fixed worth for every window through a cell.
    TupleTable,
    /// Keeps one sum for attack and one for defence, and plays the largest of either.
    TwoSums,
    /// Searches this many plies, and scores the windows of the result.
    Search(u32),
}

impl LinePartner {
    pub fn name(self) -> String {
        match self {
            LinePartner::TupleTable => "tuple table".into(),
            LinePartner::TwoSums => "two sums".into(),
            LinePartner::Search(plies) => format!("{plies}-ply search"),
        }
    }

    /// The moves that it likes best.
    pub fn best(self, game: &LineGame, board: &Board, me: Side) -> Vec<Cell> {
        let playable = game.playable(board);
        match self {
            LinePartner::TupleTable => {
                let sums = sums(game, board, me, [7, 35, 800, 15_000, 800_000], [0, 15, 400, 1_800, 100_000]);
                playable.max_set_by_key(|cell| sums[cell.index()].0 + sums[cell.index()].1)
            }
            LinePartner::TwoSums => {
                let sums = sums(game, board, me, [0, 220, 420, 2_100, 20_000], [0, 200, 400, 2_000, 10_000]);
                playable.max_set_by_key(|cell| {
                    let (own, other) = sums[cell.index()];
                    (own.max(other), own.min(other))
                })
            }
            LinePartner::Search(plies) => Search::new(game, board).best(me, plies),
        }
    }
}

fn marks(line: &Line, board: &Board, me: Side) -> (usize, usize) {
    let count = |side: Side| line.cells.iter().filter(|&&cell| board[cell] == Square::Mark(side)).count();
    (count(me), count(!me))
}

/// For each cell, the worth of the windows that only one side has entered, by that side's number of marks.
fn sums(game: &LineGame, board: &Board, me: Side, own: [i32; 5], other: [i32; 5]) -> Vec<(i32, i32)> {
    let mut sums = vec![(0, 0); board.grid().area()];
    for line in game.lines() {
        let (attack, defence) = match marks(line, board, me) {
            (mine, 0) => (own[mine], 0),
            (0, theirs) => (0, other[theirs]),
            _ => continue,
        };
        for cell in &line.cells {
            sums[cell.index()].0 += attack;
            sums[cell.index()].1 += defence;
        }
    }
    sums
}

/// Alpha-beta under gravity, with the marks in each line kept up to date.
struct Search<'g> {
    game: &'g LineGame,
    board: Board,
    through: Vec<Vec<usize>>,
    marks: Vec<BySide<usize>>,
    /// The worth of the windows to `x`.
    balance: i32,
    /// From the middle outwards, which makes for early cuts.
    cells: Vec<Cell>,
}

impl<'g> Search<'g> {
    const WIN: i32 = 1_000_000;

    fn new(game: &'g LineGame, board: &Board) -> Self {
        let (grid, lines) = (game.grid(), game.lines());
        let through = grid.cells().map(|cell| lines.iter().positions(|line| line.cells.contains(&cell)).collect());
        let marks = lines.iter().map(|line| marks(line, board, Side::X)).map(|(x, o)| BySide { x, o }).collect_vec();
        let balance = marks.iter().map(Self::worth).sum();
        let cells =
            board.cells_with(Square::Empty).sorted_by_key(|&cell| (2 * grid.column(cell) + 1 - grid.columns).abs());
        Self { game, board: board.clone(), through: through.collect(), marks, balance, cells: cells.collect() }
    }

    fn worth(marks: &BySide<usize>) -> i32 {
        let worth = |marks: usize| [0, 1, 10, 50][marks.min(3)];
        if marks.x == 0 || marks.o == 0 { worth(marks.x) - worth(marks.o) } else { 0 }
    }

    /// Puts a mark on `cell` or takes it off, and says whether it is in a line.
    fn toggle(&mut self, side: Side, cell: Cell) -> bool {
        let is_put = self.board[cell] == Square::Empty;
        self.board[cell] = if is_put { Square::Mark(side) } else { Square::Empty };
        let mut is_line = false;
        for &line in &self.through[cell.index()] {
            let marks = &mut self.marks[line];
            self.balance -= Self::worth(marks);
            marks[side] = if is_put { marks[side] + 1 } else { marks[side] - 1 };
            self.balance += Self::worth(marks);
            is_line |= marks[side] == self.game.rules.length;
        }
        is_line
    }

    /// The value of a move to its maker: exact between the bounds, and a sooner win is worth more.
    fn value(&mut self, side: Side, cell: Cell, plies: u32, low: i32, high: i32) -> i32 {
        let value = if self.toggle(side, cell) {
            Self::WIN + plies as i32
        } else if plies == 1 {
            if side == Side::X { self.balance } else { -self.balance }
        } else {
            let mut worst = None;
            for place in 0..self.cells.len() {
                let (reply, ceiling) = (self.cells[place], worst.unwrap_or(high).min(high));
                if ceiling > low && self.game.is_playable(&self.board, reply) {
                    let value = -self.value(!side, reply, plies - 1, -ceiling, -low);
                    worst = Some(worst.map_or(value, |worst: i32| worst.min(value)));
                }
            }
            worst.unwrap_or(0)
        };
        self.toggle(side, cell);
        value
    }

    fn best(mut self, me: Side, plies: u32) -> Vec<Cell> {
        let moves = self.cells.iter().copied().filter(|&cell| self.game.is_playable(&self.board, cell)).collect_vec();
        let mut top = -2 * Self::WIN;
        moves.into_iter().max_set_by_key(|&cell| {
            let value = self.value(me, cell, plies, top - 1, 2 * Self::WIN);
            top = top.max(value);
            value
        })
    }
}
