//! The opponents that `hard` is measured against. None shares any code with it.

use cssttt::internals::game::{Board, Cell, Line, LineGame, Side, Square};
use itertools::Itertools;

#[derive(Clone, Copy, Debug)]
pub enum Partner {
    /// Adds up a fixed worth for every window through a cell.
    TupleTable,
    /// Keeps one sum for attack and one for defence, and plays the largest of either.
    TwoSums,
    /// Looks at its move and the reply, and scores the windows of the result.
    TwoPly,
}

impl Partner {
    pub fn name(self) -> &'static str {
        match self {
            Partner::TupleTable => "tuple table",
            Partner::TwoSums => "two sums",
            Partner::TwoPly => "two-ply search",
        }
    }

    pub fn of(game: &LineGame) -> &'static [Partner] {
        if game.rules.gravity { &[Partner::TwoPly] } else { &[Partner::TupleTable, Partner::TwoSums] }
    }

    /// The moves that it likes best.
    pub fn best(self, game: &LineGame, board: &Board, me: Side) -> Vec<Cell> {
        let playable = game.playable(board);
        match self {
            Partner::TupleTable => {
                let sums = sums(game, board, me, [7, 35, 800, 15_000, 800_000], [0, 15, 400, 1_800, 100_000]);
                playable.max_set_by_key(|cell| sums[cell.index()].0 + sums[cell.index()].1)
            }
            Partner::TwoSums => {
                let sums = sums(game, board, me, [0, 220, 420, 2_100, 20_000], [0, 200, 400, 2_000, 10_000]);
                playable.max_set_by_key(|cell| {
                    let (own, other) = sums[cell.index()];
                    (own.max(other), own.min(other))
                })
            }
            Partner::TwoPly => playable.max_set_by_key(|&cell| after_reply(game, board, me, cell)),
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

fn after_reply(game: &LineGame, board: &Board, me: Side, cell: Cell) -> i32 {
    const WIN: i32 = 1_000_000;
    if game.completes(board, me, cell) {
        return WIN;
    }
    let mut board = board.clone();
    board[cell] = Square::Mark(me);
    let score = |reply: Cell| {
        if game.completes(&board, !me, reply) {
            return -WIN;
        }
        let mut board = board.clone();
        board[reply] = Square::Mark(!me);
        let worth = |marks: usize| [0, 1, 10, 50][marks.min(3)];
        let window = |line: &Line| match marks(line, &board, me) {
            (mine, 0) => worth(mine),
            (0, theirs) => -worth(theirs),
            _ => 0,
        };
        game.lines().iter().map(window).sum()
    };
    game.playable(&board).map(score).min().unwrap_or(0)
}
