//! What the opponents that do not search may play, straight from the rules. Pages are checked against this.

use super::features::Foresight;
use crate::game::{Game, Move, Position, Side};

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
        None => return Foresight::of(game).sound_moves(game, position),
    };
    preferred.unwrap_or(legal)
}
