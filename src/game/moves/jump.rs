//! `jump`: a piece leaps a neighbouring enemy onto the empty cell behind, and takes it.

use crate::game::{Board, Cell, Game, Heading, Move, Square};

/// Where move rule number `rule` takes the piece on `from`.
pub(super) fn targets<'a>(
    game: &'a Game,
    board: &'a Board,
    from: Cell,
    rule: usize,
) -> impl Iterator<Item = Cell> + 'a {
    board[from].owner().into_iter().flat_map(move |side| {
        let is_open =
            move |&(over, to): &(Cell, Cell)| board[over].owner() == Some(!side) && board[to] == Square::Empty;
        game.leaps(rule, side, from).filter(is_open).map(|(_, to)| to)
    })
}

/// The piece that a legal move leaps. Only a jump goes two cells in a line and lands on an empty one.
pub(super) fn victim(game: &Game, board: &Board, legal: Move) -> Option<Cell> {
    let from = legal.from.filter(|_| board[legal.to] == Square::Empty && game.rules.jumps().next().is_some())?;
    Heading::ALL.into_iter().find_map(|heading| {
        game.terrain.neighbour(from, heading).filter(|&over| game.terrain.neighbour(over, heading) == Some(legal.to))
    })
}
