//! Ways of playing on from a position: one game to its end, or every game at once.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::game::{Game, Limit, Move, Position};

/// A move as a search plays it: only the history of the search's root counts towards a repetition.
///
/// That loses nothing. The quickest win meets no position twice, and a repetition is a draw like any endless play.
pub fn step(game: &Game, position: &Position, legal: Move) -> Position {
    Position { history: position.history.clone(), ..game.play(position, legal) }
}

/// Plays the moves that `choose` gives, until the game is over or it gives none.
pub fn play_out(
    game: &Game,
    mut position: Position,
    limit: Limit,
    mut choose: impl FnMut(&Position) -> Option<Move>,
) -> Position {
    while let Some(legal) = position.outcome.is_none().then(|| choose(&position)).flatten() {
        position = game.play_within(&position, legal, limit);
    }
    position
}

/// One of `choices` by chance, the same on 32-bit and 64-bit machines.
pub fn pick<T: Copy>(choices: &[T], rng: &mut fastrand::Rng) -> Option<T> {
    (!choices.is_empty()).then(|| choices[rng.u32(..choices.len() as u32) as usize])
}

/// A walk against every reply. It holds the states still to visit, and visits one state for each key.
pub struct Walk<K, S> {
    pub seen: FxHashSet<K>,
    pub pending: VecDeque<S>,
}

impl<K: Eq + Hash, S> Walk<K, S> {
    pub fn new(roots: impl IntoIterator<Item = (K, S)>) -> Self {
        let mut walk = Self { seen: FxHashSet::default(), pending: VecDeque::new() };
        roots.into_iter().for_each(|(key, state)| walk.reach(key, || state));
        walk
    }

    /// The state is made only if its key is new, since it may hold a whole page.
    pub fn reach(&mut self, key: K, state: impl FnOnce() -> S) {
        self.pending.extend(self.seen.insert(key).then(state));
    }

    /// The next state depth first, which keeps fewest in memory.
    pub fn deepest(&mut self) -> Option<S> {
        self.pending.pop_back()
    }

    /// The next state breadth first.
    pub fn nearest(&mut self) -> Option<S> {
        self.pending.pop_front()
    }
}
