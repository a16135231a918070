//! What a named piece has besides its moves: its promotions and its value.

use itertools::Itertools;

use super::Ground;
use crate::game::program::{Action, Contents, Piece, Program, Slot, Term};
use crate::game::{Rank, Side, Square};

/// What a cell that a piece attacks adds to its value, by the cells that must be empty on the way. These make a knight
/// worth about 300 on 8×8, and a rook 470.
const WORTH_OF_AN_ATTACK: [i32; 6] = [58, 40, 28, 20, 14, 10];

pub(super) fn amend(ground: &Ground<'_>, program: &mut Program) {
    let valued = |piece: &Piece| Piece {
        value: if piece.value > 0 { piece.value } else { usual_value(ground, program, piece.rank) },
        ..piece.clone()
    };
    program.pieces = ground.rules.pieces.iter().map(valued).sorted_by_key(|it| (it.is_royal, it.value)).collect();
    for side in Side::BOTH {
        let actions = std::mem::take(&mut program.actions[side]);
        program.actions[side] = actions.into_iter().flat_map(|action| with_promotions(ground, action)).collect();
    }
}

fn makes(action: &Action, rank: Rank) -> bool {
    action.from.is_some_and(|from| action.needs.allows(from) == Contents::just(Square::piece(action.side, rank)))
}

/// A piece that arrives on its far row has one action for each thing that it may become.
fn with_promotions(ground: &Ground<'_>, action: Action) -> Vec<Action> {
    let arrives = action.to().is_some_and(|to| ground.terrain.rows_to_go(action.side, to) == 0);
    let piece = ground.rules.pieces.iter().find(|it| arrives && !it.promotions.is_empty() && makes(&action, it.rank));
    let promoted = |&rank: &Rank| Action {
        becomes: Some(rank),
        ..action.clone().writing(Slot::Target, Term::Put(Square::piece(action.side, rank)))
    };
    piece.map_or_else(|| vec![action.clone()], |piece| piece.promotions.iter().map(promoted).collect())
}

fn usual_value(ground: &Ground<'_>, program: &Program, rank: Rank) -> i32 {
    let attacks = program.actions.x.iter().filter(|action| action.attacks() && makes(action, rank));
    let worth = attacks.filter_map(|action| WORTH_OF_AN_ATTACK.get(action.needs.cells_of(Contents::EMPTY).count()));
    (worth.sum::<i32>() / ground.start.solid_cells().count().max(1) as i32)
        .clamp(WORTH_OF_AN_ATTACK[0], Piece::MOST_VALUE)
}
