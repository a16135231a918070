//! Whether a game is over, and how. One file a primitive.

pub(super) mod connect;
pub(super) mod line;
mod quiet;
mod reach;
mod stuck;

use std::cmp::Ordering;

use super::{Award, Board, Condition, End, Game, Outcome, Position, Side};

impl Game {
    /// The first end that holds now that `mover` has had its turn.
    pub fn end_after(&self, position: &Position, mover: Side) -> Option<End> {
        self.rules
            .all_ends()
            .enumerate()
            .find(|&(number, end)| self.holds(number, end, position, mover))
            .map(|(_, end)| end)
    }

    fn holds(&self, number: usize, end: End, position: &Position, mover: Side) -> bool {
        match end.when {
            Condition::Line { .. } => line::holds(self.lines(number), &position.board, mover),
            Condition::Connect => connect::holds(&self.terrain, &position.board, mover),
            Condition::Reach => reach::holds(&self.terrain, &position.board, mover),
            Condition::Stuck => stuck::holds(self, position, mover),
            Condition::Quiet { plies, .. } => quiet::holds(position, plies),
            Condition::Repetition { times } => {
                position.history.count(&position.board, position.turn) + 1 >= times.into()
            }
        }
    }
}

impl End {
    pub fn outcome(self, board: &Board, mover: Side) -> Outcome {
        self.result.outcome(board, if self.when.speaks_of_mover() { mover } else { !mover })
    }
}

impl Award {
    /// The outcome when this is given to `side`.
    pub fn outcome(self, board: &Board, side: Side) -> Outcome {
        let lead = || board.pieces(side).count().cmp(&board.pieces(!side).count());
        let standing = match self {
            Award::Win => Ordering::Greater,
            Award::Lose => Ordering::Less,
            Award::Draw => Ordering::Equal,
            Award::Most => lead(),
            Award::Fewest => lead().reverse(),
        };
        match standing {
            Ordering::Greater => Outcome::Won(side),
            Ordering::Less => Outcome::Won(!side),
            Ordering::Equal => Outcome::Draw,
        }
    }
}
