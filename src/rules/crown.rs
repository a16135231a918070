//! `crown`: a piece that arrives on its far row is a king, and one that was not a king before must stop there.

use super::Ground;
use crate::game::program::{Action, Contents, Guard, Pattern, Program, Slot, Term, Write};
use crate::game::{Cell, Rank, Side, Square};

pub(super) fn amend(ground: &Ground<'_>, program: &mut Program) {
    for side in Side::BOTH {
        let far_row = ground.terrain.far_row(side);
        let brings_a_piece =
            |it: &Action, to: Cell| it.arrival(to).value(Square::Mark(side), Square::Empty).owner() == Some(side);
        let arrives = |it: &&mut Action| it.targets().iter().any(|&to| far_row.contains(&to) && brings_a_piece(it, to));
        for action in program.actions[side].iter_mut().filter(arrives) {
            let was_a_king = Pattern::new(action.from.map(|from| (from, Contents::ranked(Rank::King))));
            action.goes_on = action.goes_on.clone().and(Guard::Shows(vec![was_a_king]));
            action.writes.push(Write { slot: Slot::TargetIn(far_row.clone()), value: Term::Put(Square::King(side)) });
        }
    }
}
