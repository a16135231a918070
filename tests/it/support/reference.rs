//! What the opponents promise, spelt out with the plain rules.

use cssttt::internals::game::{Board, Cell, Grid, LineGame, Side, Square};
use itertools::Itertools;

use crate::plain_negamax::PlainNegamax;

/// From a picture such as `x../.o./..#`.
pub fn board(picture: &str) -> Board {
    let rows = picture.split('/').map(str::as_bytes).collect_vec();
    let squares = rows.concat();
    let grid = Grid::new(rows.len() as i32, rows[0].len() as i32);
    Board::from_fn(grid, |cell| match squares[cell.index()] {
        b'x' => Square::Mark(Side::X),
        b'o' => Square::Mark(Side::O),
        b'#' => Square::Hole,
        _ => Square::Empty,
    })
}

pub fn after(board: &Board, side: Side, cell: Cell) -> Board {
    let mut next = board.clone();
    next[cell] = Square::Mark(side);
    next
}

/// The moves that keep the value of an unfinished position.
pub fn best_moves(game: &LineGame, plain: &mut PlainNegamax, board: &Board, turn: Side) -> Vec<Cell> {
    let value = plain.value(board, turn);
    game.playable(board).filter(|&cell| plain.value(&after(board, turn, cell), !turn) == value).collect()
}

/// The promise of `hard`, spelt out with the plain rules.
pub fn hard_moves(game: &LineGame, plain: &mut PlainNegamax, board: &Board, turn: Side) -> Vec<Cell> {
    let wins = |board: &Board, side, cell| !game.rules.misere && game.completes(board, side, cell);
    let loses_at_once = |cell: Cell| {
        let next = after(board, turn, cell);
        (game.rules.misere && game.completes(board, turn, cell))
            || game.playable(&next).any(|answer| wins(&next, !turn, answer))
    };
    let best = best_moves(game, plain, board, turn);
    let winning = best.iter().copied().filter(|&cell| wins(board, turn, cell)).collect_vec();
    let lasting = best.iter().copied().filter(|&cell| !loses_at_once(cell)).collect_vec();
    [winning, lasting, best].into_iter().find(|moves| !moves.is_empty()).expect("some move keeps the value")
}
