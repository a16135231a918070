//! `step`: a piece moves to a neighbouring cell, and takes an enemy that stands there.

use crate::game::{Board, Cell, Game, Onto};

/// Where move rule number `rule` takes the piece on `from`.
pub(super) fn targets<'a>(
    game: &'a Game,
    board: &'a Board,
    from: Cell,
    rule: usize,
    onto: Onto,
) -> impl Iterator<Item = Cell> + 'a {
    board[from].owner().into_iter().flat_map(move |side| {
        game.steps(rule, side, from).map(|(_, to)| to).filter(move |&to| match board[to].owner() {
            None => onto != Onto::Enemy,
            Some(owner) => owner != side && onto != Onto::Empty,
        })
    })
}
