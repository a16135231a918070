//! What a position or a move is worth under perfect play.

use std::cmp::Ordering;

use crate::game::{Outcome, Position, Side};

/// For the side to move, with the plies until the game ends if the winner hurries and the loser holds out.
/// Each jump of a chain is a ply, and a pass is none. A better value is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Win(u32),
    /// Also play that goes on for ever.
    Draw,
    Loss(u32),
}

impl Value {
    /// The value for `side` of an `outcome` that is `plies` away.
    pub fn of(outcome: Outcome, plies: u32, side: Side) -> Self {
        match outcome {
            Outcome::Won(winner) if winner == side => Value::Win(plies),
            Outcome::Won(_) => Value::Loss(plies),
            Outcome::Draw | Outcome::Unfinished => Value::Draw,
        }
    }

    /// The outcome, if this is the value for `side`.
    pub fn outcome(self, side: Side) -> Outcome {
        match self {
            Value::Win(_) => Outcome::Won(side),
            Value::Draw => Outcome::Draw,
            Value::Loss(_) => Outcome::Won(!side),
        }
    }

    pub fn plies(self) -> Option<u32> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            Value::Draw => None,
        }
    }

    /// What it is worth to `mover` to move to `next`, a position with this value. It counts that move.
    pub fn before(self, next: &Position, mover: Side) -> Self {
        Self::of(self.outcome(next.turn), self.plies().unwrap_or(0) + 1, mover)
    }
}

/// What a search has learnt of a position by asking "is it worth at least this much?".
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    least: i8,
    most: i8,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { least: i8::MIN, most: i8::MAX };

    #[inline]
    pub fn reaches(self, goal: i8) -> Option<bool> {
        (self.least >= goal || self.most < goal).then_some(self.least >= goal)
    }

    #[inline]
    pub fn learn(&mut self, goal: i8, is_reached: bool) {
        if is_reached { self.least = goal } else { self.most = goal - 1 }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |value: &Value| match *value {
            Value::Win(plies) => (1, -i64::from(plies)),
            Value::Draw => (0, 0),
            Value::Loss(plies) => (-1, i64::from(plies)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
