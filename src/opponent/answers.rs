//! Perfect play in a small game of any kind: the score as it is, and an answer for each position where it could go wrong.

use itertools::Itertools;

use crate::game::{Game, Move, Position};
use crate::search::{Tablebase, Value};

#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// Each position is [`timeless`].
    pub entries: Vec<(Position, Move)>,
    /// The positions with the computer to move that it can then reach, whatever its luck.
    pub positions: usize,
}

impl Answers {
    /// A page of this many takes about 25 KB more, compressed.
    pub const MOST: usize = 3_000;

    pub fn to(&self, position: &Position) -> Option<Move> {
        let position = timeless(position);
        self.entries.iter().find(|(known, _)| *known == position).map(|&(_, answer)| answer)
    }
}

/// The position without what has no bearing on further play.
pub fn timeless(position: &Position) -> Position {
    position.timeless()
}

/// The moves that a perfect player may make: they keep the result, take a win at once, and put off a loss at once.
/// Where play could go round in circles, a win must also get nearer with each.
pub fn good_moves(game: &Game, tablebase: &Tablebase<'_>, position: &Position) -> Vec<Move> {
    let must_end = game.longest().is_some() || game.run_of_returns.is_some();
    let as_good_as = |value: Value| match value {
        Value::Win(plies) if must_end => Value::Win(plies.min(2)),
        Value::Loss(plies) => Value::Loss(plies.min(3)),
        other => other,
    };
    let best = tablebase.move_values(position).into_iter().max_set_by_key(|&(_, value)| as_good_as(value));
    best.into_iter().map(|(legal, _)| legal).collect()
}
