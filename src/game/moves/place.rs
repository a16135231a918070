//! `place`: a piece goes on an empty cell.

use super::flips;
use crate::game::{Board, Cell, Game, Side, Square};

pub(super) fn targets<'a>(game: &'a Game, board: &'a Board, side: Side) -> impl Iterator<Item = Cell> + 'a {
    let must_flip = game.rules.flips();
    board.cells_with(Square::Empty).filter(move |&cell| {
        game.terrain.support(cell).is_none_or(|below| board[below] != Square::Empty)
            && (!must_flip || flips::bracketed(game, board, side, cell).next().is_some())
    })
}
