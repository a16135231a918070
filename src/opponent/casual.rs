//! What `medium` may play, straight from the rules. Pages are checked against this.

use crate::game::{Game, Move, Position, Side, Square};

pub fn medium_moves(game: &Game, position: &Position) -> Vec<Move> {
    let (board, mover, legal) = (&position.board, position.turn, game.moves(position));
    let those = |wanted: &dyn Fn(&Move) -> bool| {
        Some(legal.iter().copied().filter(wanted).collect::<Vec<Move>>()).filter(|moves| !moves.is_empty())
    };
    let preferred = match game {
        Game::Line(line) if line.rules.misere => those(&|candidate| !line.completes(board, mover, candidate.to)),
        Game::Line(line) => {
            let completing = |side: Side| those(&|candidate| line.completes(board, side, candidate.to));
            completing(mover).or_else(|| completing(!mover))
        }
        Game::Surakarta(_) => those(&|candidate| board[candidate.to] != Square::Empty),
    };
    preferred.unwrap_or(legal)
}
