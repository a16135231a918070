//! Short forced wins in a game of any kind and size, by a search that looks only so far.
//!
//! It tries every defence, and every attack that could matter, so "no win within that time" is as certain as a win.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::budget::reserve;
use super::key::{Key, Keys};
use super::line::threats;
use super::value::Bounds;
use super::{Budget, TooLarge, step};
use crate::game::{Game, Move, Outcome, Position, Side};

/// What a length of time counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The moves of both sides. Each jump of a chain is one, and a pass is none.
    Plies,
    /// The winner's own turns, as in "win in three". A pass is one, and so is a whole chain.
    Turns,
}

/// Answers for any position that follows from one root, and remembers. All its answers share one budget.
pub struct ForcedWins<'a> {
    game: &'a Game,
    winner: Side,
    clock: Clock,
    keys: Keys,
    /// A win is worth minus the time that it takes.
    known: FxHashMap<Key, Bounds>,
    /// How much each move has settled for each side, so that the best of them are tried first.
    merits: FxHashMap<(Side, Move), u64>,
    spent: u64,
    pub(super) budget: Budget,
}

impl<'a> ForcedWins<'a> {
    /// No question may look further, which bounds the depth of the recursion.
    pub const LONGEST: u16 = 120;

    pub fn new(game: &'a Game, root: &Position, winner: Side, clock: Clock, budget: Budget) -> Self {
        let keys = Keys::new(game, std::slice::from_ref(root));
        Self { game, winner, clock, keys, known: FxHashMap::default(), merits: FxHashMap::default(), spent: 0, budget }
    }

    /// The least time in which the winner is sure to win, whoever is to move, if that is `limit` or less.
    pub fn shortest(&mut self, position: &Position, limit: u16) -> Result<Option<u16>, TooLarge> {
        for time in 0..=limit.min(Self::LONGEST) {
            if self.wins_within(position, time)? {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }

    /// Whether the winner is sure to win within `time`, that move included, once `legal` is played.
    pub fn wins_after(&mut self, position: &Position, legal: Move, time: u16) -> Result<bool, TooLarge> {
        self.spend()?;
        let next = step(self.game, position, legal);
        let taken = match self.clock {
            Clock::Plies => 1,
            Clock::Turns if position.turn == self.winner => u16::from(position.held.is_none()),
            Clock::Turns => u16::from(next.passed),
        };
        time.checked_sub(taken).map_or(Ok(false), |left| self.wins_within(&next, left))
    }

    /// The winner's quickest move, or the loser's longest defence, where the shortest win takes exactly `time`.
    pub fn best_move(&mut self, position: &Position, time: u16) -> Result<Option<Move>, TooLarge> {
        let moves = self.candidates(position, time);
        for &legal in &moves {
            let is_best = match time.checked_sub(1) {
                _ if position.turn == self.winner => self.wins_after(position, legal, time)?,
                Some(sooner) => !self.wins_after(position, legal, sooner)?,
                None => true,
            };
            if is_best {
                return Ok(Some(legal));
            }
        }
        Ok(None)
    }

    /// Whether the winner is sure to win within `time`, whoever is to move.
    pub fn wins_within(&mut self, position: &Position, time: u16) -> Result<bool, TooLarge> {
        if position.outcome.is_some() || time == 0 && self.clock == Clock::Plies {
            return Ok(position.outcome == Some(Outcome::Won(self.winner)));
        }
        let is_attacking = position.turn == self.winner;
        if time == 0 && is_attacking && position.held.is_none() {
            return Ok(false);
        }
        let (key, goal) = (self.keys.key(position), -(time as i8));
        if let Some(wins) = self.known.get(&key).and_then(|bounds| bounds.reaches(goal)) {
            return Ok(wins);
        }
        let moves = self.candidates(position, time);
        // One win settles it for the attacker, and one escape for the defender.
        let mut wins = !is_attacking && !moves.is_empty();
        for legal in moves {
            if self.wins_after(position, legal, time)? == is_attacking {
                *self.merits.entry((position.turn, legal)).or_default() += u64::from(time + 1).pow(2);
                wins = is_attacking;
                break;
            }
        }
        reserve(&mut self.known, 1)?;
        self.known.entry(key).or_insert(Bounds::UNKNOWN).learn(goal, wins);
        Ok(wins)
    }

    /// The moves worth trying, likeliest first. None where the winner cannot be in time.
    fn candidates(&self, position: &Position, time: u16) -> Vec<Move> {
        match self.game.as_line().filter(|game| !game.rules.misere) {
            Some(game) => {
                let marks = if self.clock == Clock::Turns {
                    time
                } else {
                    (time + u16::from(position.turn == self.winner)) / 2
                };
                threats::candidates(game, position, self.winner, marks.into()).into_iter().map(Move::place).collect()
            }
            None => {
                let merit = |legal: &Move| std::cmp::Reverse(self.merits.get(&(position.turn, *legal)).copied());
                self.game.moves(position).into_iter().sorted_by_cached_key(merit).collect()
            }
        }
    }

    /// How many of the budget's positions have been used.
    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// The plain rules take longer over a move the larger the board is.
    pub(super) fn spend(&mut self) -> Result<(), TooLarge> {
        self.spent += 2 + self.game.grid().area() as u64 / 16;
        if self.spent <= self.budget.positions { Ok(()) } else { Err(self.budget.exceeded()) }
    }
}
