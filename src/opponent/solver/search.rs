//! The value of a position, by a memoised search that asks one yes-or-no question at a time.
//!
//! With three values, "at least a draw?" and "a win?" settle everything, and each stops at the first move that says yes.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::budget::reserve;
use super::estimate::{self, Play};
use super::{Bits, Budget, Engine, State, TooLarge};
use crate::game::{BySide, LineGame, Outcome, Side};

/// For the side to move.
type Value = i8;
const LOSS: Value = -1;
const DRAW: Value = 0;
const WIN: Value = 1;

#[derive(Clone, Copy)]
struct Bounds {
    least: Value,
    most: Value,
}

pub struct Search<const W: usize> {
    pub engine: Engine<W>,
    /// The slots, most promising first.
    pub order: Vec<usize>,
    known: BySide<FxHashMap<State<W>, Bounds>>,
    plies_to_win: BySide<FxHashMap<State<W>, u16>>,
    budget: Budget,
}

impl<const W: usize> Search<W> {
    /// Refuses at once a game that is far past the budget.
    pub fn new(game: &LineGame, budget: Budget) -> Result<Self, TooLarge> {
        let engine = Engine::new(game);
        Side::BOTH.into_iter().try_for_each(|first| estimate::admit(&engine, first, Play::Sensible, budget))?;
        Ok(Self::with_engine(engine, budget))
    }

    pub(super) fn with_engine(engine: Engine<W>, budget: Budget) -> Self {
        let mut order =
            engine.all.slots().sorted_by_cached_key(|&slot| Reverse(engine.lines_through(slot))).collect_vec();
        if engine.misere {
            order.reverse();
        }
        Self { engine, order, known: BySide::default(), plies_to_win: BySide::default(), budget }
    }

    /// How many positions have been searched.
    pub fn visited(&self) -> u64 {
        Side::BOTH.iter().map(|&side| (self.known[side].len() + self.plies_to_win[side].len()) as u64).sum()
    }

    /// The outcome under perfect play. The game may be over.
    pub fn outcome(&mut self, state: State<W>, turn: Side) -> Result<Outcome, TooLarge> {
        if let Some(maker) = self.engine.maker(state) {
            return Ok(Outcome::Won(if self.engine.misere { !maker } else { maker }));
        }
        Ok(match self.value(state, turn)? {
            WIN => Outcome::Won(turn),
            LOSS => Outcome::Won(!turn),
            _ => Outcome::Draw,
        })
    }

    /// Every move that keeps the value of an unfinished position.
    pub(super) fn best_moves(&mut self, state: State<W>, turn: Side) -> Result<Bits<W>, TooLarge> {
        let playable = self.engine.playable(state);
        let wins = self.engine.winning(state, turn, playable);
        if self.value(state, turn)? == LOSS {
            return Ok(playable);
        }
        let others = if self.engine.misere { self.engine.safe(state, turn, playable) } else { playable - wins };
        Ok(wins | self.keeping_value(state, turn, others)?)
    }

    /// The moves that `hard` may play in an unfinished position.
    pub fn good_moves(&mut self, state: State<W>, turn: Side) -> Result<Bits<W>, TooLarge> {
        let playable = self.engine.playable(state);
        let wins = self.engine.winning(state, turn, playable);
        if !wins.is_empty() {
            return Ok(wins);
        }
        let safe = self.engine.safe(state, turn, playable);
        if safe.len() <= 1 { Ok(safe.or(playable)) } else { self.keeping_value(state, turn, safe) }
    }

    /// The good moves, narrowed to those that win soonest if the position is won.
    pub fn fastest_moves(&mut self, state: State<W>, turn: Side) -> Result<Bits<W>, TooLarge> {
        let good = self.good_moves(state, turn)?;
        if good.is_single() || good.meets(self.engine.completing(state, turn)) || self.value(state, turn)? != WIN {
            return Ok(good);
        }
        let timed = good.slots().map(|slot| Ok((slot, self.plies_left(state.with(turn, slot), !turn, turn)?)));
        let timed: Vec<_> = timed.collect::<Result<_, TooLarge>>()?;
        Ok(timed.into_iter().min_set_by_key(|&(_, plies)| plies).into_iter().map(|(slot, _)| slot).collect())
    }

    /// The length of the rest of an unfinished game that `winner` wins, against the longest defence.
    fn plies_left(&mut self, state: State<W>, turn: Side, winner: Side) -> Result<u16, TooLarge> {
        if let Some(&plies) = self.plies_to_win[turn].get(&state) {
            return Ok(plies);
        }
        let ending = self.engine.completing(state, turn);
        let mut lengths = Vec::new();
        for slot in self.good_moves(state, turn)?.slots() {
            let rest = if ending.has(slot) { 0 } else { self.plies_left(state.with(turn, slot), !turn, winner)? };
            lengths.push(1 + rest);
        }
        let plies = if turn == winner { lengths.into_iter().min() } else { lengths.into_iter().max() }.unwrap_or(0);
        self.check_budget()?;
        self.plies_to_win[turn].insert(state, plies);
        Ok(plies)
    }

    /// Those of `moves`, none of which makes a line, that keep the value.
    fn keeping_value(&mut self, state: State<W>, turn: Side, moves: Bits<W>) -> Result<Bits<W>, TooLarge> {
        let value = self.value(state, turn)?;
        let mut kept = Bits::NONE;
        for slot in moves.slots() {
            if value == LOSS || self.move_reaches(state, turn, slot, value)? {
                kept |= Bits::only(slot);
            }
        }
        Ok(kept)
    }

    fn value(&mut self, state: State<W>, turn: Side) -> Result<Value, TooLarge> {
        if self.reaches(state, turn, WIN)? {
            return Ok(WIN);
        }
        Ok(if self.reaches(state, turn, DRAW)? { DRAW } else { LOSS })
    }

    fn move_reaches(&mut self, state: State<W>, turn: Side, slot: usize, goal: Value) -> Result<bool, TooLarge> {
        Ok(!self.reaches(state.with(turn, slot), !turn, WIN - goal)?)
    }

    /// Whether `turn` can get at least `goal`, a draw or a win, from a position without a line.
    fn reaches(&mut self, state: State<W>, turn: Side, goal: Value) -> Result<bool, TooLarge> {
        let engine = &self.engine;
        // The side that must make a line for a win to be gained, or a draw to be missed.
        let maker = if (goal == WIN) != engine.misere { turn } else { !turn };
        let playable = engine.playable(state);
        if playable.is_empty() || !engine.has_hope(state, maker) {
            return Ok(goal == DRAW);
        }
        if !engine.winning(state, turn, playable).is_empty() {
            return Ok(true);
        }
        let safe = engine.safe(state, turn, playable);
        if safe.is_empty() {
            return Ok(false);
        }
        let key = engine.images(state).least();
        let mut bounds = self.known[turn].get(&key).copied().unwrap_or(Bounds { least: LOSS, most: WIN });
        if bounds.least >= goal || bounds.most < goal {
            return Ok(bounds.least >= goal);
        }
        let mut reached = false;
        for rank in 0..self.order.len() {
            let slot = self.order[rank];
            if safe.has(slot) && self.move_reaches(state, turn, slot, goal)? {
                reached = true;
                break;
            }
        }
        if reached {
            bounds.least = goal;
        } else {
            bounds.most = goal - 1;
        }
        self.check_budget()?;
        reserve(&mut self.known[turn], 1)?;
        self.known[turn].insert(key, bounds);
        Ok(reached)
    }

    fn check_budget(&self) -> Result<(), TooLarge> {
        if self.visited() * self.engine.weight() < self.budget.positions { Ok(()) } else { Err(self.budget.exceeded()) }
    }
}
