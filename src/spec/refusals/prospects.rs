//! The most that each side could ever have, from the program: where its pieces may stand, and what they may do.

use crate::game::program::{Action, Contents};
use crate::game::{Board, Cell, Game, Side, Square};

pub(super) fn may_stand(game: &Game, side: Side, cell: Cell) -> bool {
    game.possible(cell).meets(Contents::of(side))
}

/// The actions of entry number `rule` of the moves whose piece may ever stand ready, where that is one of `pieces`.
pub(super) fn actions(game: &Game, rule: usize, pieces: Contents) -> impl Iterator<Item = &Action> + Clone {
    let is_ready = move |action: &Action, from: Cell| game.possible(from).meets(action.needs.allows(from) & pieces);
    game.program
        .all_actions()
        .filter(move |it| it.origins >> rule & 1 == 1 && it.from.is_none_or(|from| is_ready(it, from)))
}

/// Whether an enemy could ever stand where `action` would take it.
pub(super) fn may_take(game: &Game, action: &Action) -> bool {
    action.victims().any(|cell| may_stand(game, !action.side, cell))
}

/// A board with a piece of `side` wherever one may ever stand.
pub(super) fn everywhere(game: &Game, side: Side) -> Board {
    Board::from_fn(game.grid(), |cell| if may_stand(game, side, cell) { Square::Mark(side) } else { Square::Empty })
}
