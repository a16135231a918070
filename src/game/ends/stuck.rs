//! `stuck`: the side to move has no move. Where it may pass, neither side has.

use crate::game::{Game, Position, Side};

pub(super) fn holds(game: &Game, position: &Position, mover: Side) -> bool {
    let goes_on = game.can_move(position, !mover) || game.rules.pass && game.can_move(position, mover);
    !goes_on
}
