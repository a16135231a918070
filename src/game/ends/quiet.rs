//! `quiet`: enough plies have passed without a capture. A flip is a capture, and a pass is no ply.

use crate::game::Position;

pub(super) fn holds(position: &Position, plies: u16) -> bool {
    position.quiet >= plies
}
