//! What the opponents that do not search may play, straight from the rules. Pages are checked against this.

use itertools::Itertools;

use crate::game::{Board, Cell, Game, Move, Position, Side, Square};

pub fn medium_moves(game: &Game, position: &Position) -> Vec<Move> {
    let (board, mover, legal) = (&position.board, position.turn, game.moves(position));
    let those = |wanted: &dyn Fn(&Move) -> bool| {
        Some(legal.iter().copied().filter(wanted).collect::<Vec<Move>>()).filter(|moves| !moves.is_empty())
    };
    let preferred = match game.as_line() {
        Some(line) if line.rules.misere => those(&|candidate| !line.completes(board, mover, candidate.to)),
        Some(line) => {
            let completing = |side: Side| those(&|candidate| line.completes(board, side, candidate.to));
            completing(mover).or_else(|| completing(!mover))
        }
        None => those(&|candidate| board[candidate.to] != Square::Empty),
    };
    preferred.unwrap_or(legal)
}

/// What `hard` may play in Surakarta. Its choice among captures is left free, as a page can misjudge one.
pub fn careful_moves(game: &Game, position: &Position) -> Vec<Move> {
    let moves = medium_moves(game, position);
    if moves.iter().any(|each| position.board[each.to] != Square::Empty) {
        return moves;
    }
    moves.into_iter().max_set_by_key(|&step| care(game, position, step))
}

/// 0 if the other side could take the piece after this move. Otherwise 2, or 3 if it could have before.
pub fn care(game: &Game, position: &Position, legal: Move) -> i32 {
    let can_take = |board: &Board, point: Option<Cell>| {
        game.moves(&game.position(board.clone(), !position.turn)).iter().any(|reply| Some(reply.to) == point)
    };
    match can_take(&game.play(position, legal).board, Some(legal.to)) {
        true => 0,
        false => 2 + i32::from(can_take(&position.board, legal.from)),
    }
}
