//! What a puzzle adds to a circuit: the count of moves left, and a way for its defence to be walked.

use super::Session;
use super::wiring::{PLAY, Topic, Wiring};
use crate::game::{Move, Position, Puzzle};
use crate::gates::{Expr, Graph};
use crate::opponent::attempts::Replying;

/// The turns that `x` has yet to finish, given a flag for a ply that ends one. A pass after the last makes it −1.
pub(super) fn moves_left(graph: &mut Graph<Wiring>, puzzle: Puzzle, ends_a_turn: Expr) -> Expr {
    let left = graph.state("moves-left", puzzle.moves.into());
    let counted = (graph.previous(left) - ends_a_turn).at_least(-1).at_most(i32::from(puzzle.moves));
    let wiring = Wiring::new(Topic::Verdicts, PLAY).note("The moves that x has left in which to solve the puzzle.");
    graph.assign(wiring, [(left, counted)]);
    graph.expose(left);
    left.get()
}

impl Replying for Session<'_> {
    fn size(&self) -> usize {
        self.machine.size()
    }

    fn after(&self, legal: Move) -> Self {
        let mut next = self.clone();
        next.impose(legal);
        next
    }

    fn reply_in(&self, _: &Position) -> Option<Move> {
        Some(self.suggestion())
    }

    fn likings(&self) -> Vec<(Move, i32)> {
        self.scores()
    }
}
