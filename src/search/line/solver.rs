//! The value of a position, by a memoised search that asks one yes-or-no question at a time.
//!
//! With three values, "at least a draw?" and "a win?" settle everything, and each stops at the first move that says yes.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::estimate::{self, Manner};
use crate::game::{BySide, LineGame, Move, Outcome, Position, Side};
use crate::search::budget::reserve;
use crate::search::value::Bounds;
use crate::search::{Bits, Budget, Engine, Pace, Solver, State, TooLarge, Value};

/// For the side to move.
const LOSS: i8 = -1;
const DRAW: i8 = 0;
const WIN: i8 = 1;

const TRIES_PER_POSITION: u64 = 3;
/// The positions of a search that nobody waits for.
const BRIEF_SEARCH: u64 = 20_000;

/// What can be said of a position without trying its moves.
enum Glance<const W: usize> {
    Settled(bool),
    Open { key: State<W>, moves: Bits<W> },
}

pub struct LineSolver<const W: usize> {
    pub engine: Engine<W>,
    /// The slots, most promising first.
    pub order: Vec<usize>,
    known: BySide<FxHashMap<State<W>, Bounds>>,
    plies_to_win: BySide<FxHashMap<State<W>, u16>>,
    /// Moves tried. Most end in an answer that is not stored, so the tables alone would not bound the time.
    tried: u64,
    budget: Budget,
}

impl<const W: usize> LineSolver<W> {
    /// Refuses at once a game that is far past the budget from one of `roots`.
    pub fn new(game: &LineGame, roots: &[Position], budget: Budget) -> Result<Self, TooLarge> {
        let mut search = Self::with_engine(Engine::new(game), budget);
        roots.iter().try_for_each(|root| search.admit(search.engine.state(&root.board), root.turn))?;
        Ok(search)
    }

    /// Admits a position whose estimate fits the budget, or whose value a brief search finds all the same. The
    /// estimate cannot see that a large game is over quickly under good play.
    fn admit(&mut self, state: State<W>, turn: Side) -> Result<(), TooLarge> {
        let budget = self.budget;
        if estimate::admit(&self.engine, state, turn, Manner::Sensible, budget).is_ok() {
            return Ok(());
        }
        self.budget.positions = budget.positions.min(self.spent() + BRIEF_SEARCH);
        let found = self.outcome(state, turn);
        self.budget = budget;
        found.map(drop).map_err(|_| budget.exceeded())
    }

    pub fn with_engine(engine: Engine<W>, budget: Budget) -> Self {
        let mut order =
            engine.all.slots().sorted_by_cached_key(|&slot| Reverse(engine.lines_through(slot))).collect_vec();
        if engine.misere {
            order.reverse();
        }
        Self { engine, order, known: BySide::default(), plies_to_win: BySide::default(), tried: 0, budget }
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
        Ok(match self.worth(state, turn)? {
            WIN => Outcome::Won(turn),
            LOSS => Outcome::Won(!turn),
            _ => Outcome::Draw,
        })
    }

    /// The moves that `hard` may play in an unfinished position.
    pub fn good_slots(&mut self, state: State<W>, turn: Side, pace: Pace) -> Result<Bits<W>, TooLarge> {
        match (pace == Pace::Strict).then(|| self.outcome(state, turn)).transpose()? {
            Some(Outcome::Won(winner)) => Ok(self.timed(state, turn, winner)?.into_iter().map(|it| it.0).collect()),
            _ => self.at_a_free_pace(state, turn),
        }
    }

    fn at_a_free_pace(&mut self, state: State<W>, turn: Side) -> Result<Bits<W>, TooLarge> {
        let playable = self.engine.playable(state);
        let wins = self.engine.winning(state, turn, playable);
        if !wins.is_empty() {
            return Ok(wins);
        }
        let safe = self.engine.safe(state, turn, playable);
        if safe.len() <= 1 { Ok(safe.or(playable)) } else { self.keeping_value(state, turn, safe) }
    }

    /// The winner's quickest moves or the loser's slowest, each with the plies that are then left, itself included.
    fn timed(&mut self, state: State<W>, turn: Side, winner: Side) -> Result<Vec<(usize, u16)>, TooLarge> {
        let (ending, mut timed) = (self.engine.completing(state, turn), Vec::new());
        for slot in self.at_a_free_pace(state, turn)?.slots() {
            let rest = if ending.has(slot) { 0 } else { self.plies_left(state.with(turn, slot), !turn, winner)? };
            timed.push((slot, 1 + rest));
        }
        Ok(timed.into_iter().min_set_by_key(|&(_, plies)| if turn == winner { plies } else { u16::MAX - plies }))
    }

    /// The length of the rest of an unfinished game that `winner` wins, against the longest defence.
    fn plies_left(&mut self, state: State<W>, turn: Side, winner: Side) -> Result<u16, TooLarge> {
        let key = self.engine.images(state).least();
        if let Some(&plies) = self.plies_to_win[turn].get(&key) {
            return Ok(plies);
        }
        let plies = self.timed(state, turn, winner)?.first().map_or(0, |it| it.1);
        self.check_budget()?;
        self.plies_to_win[turn].insert(key, plies);
        Ok(plies)
    }

    /// Those of `moves`, none of which makes a line, that keep the value.
    fn keeping_value(&mut self, state: State<W>, turn: Side, moves: Bits<W>) -> Result<Bits<W>, TooLarge> {
        let value = self.worth(state, turn)?;
        let mut kept = Bits::NONE;
        for slot in moves.slots() {
            if value == LOSS || self.move_reaches(state, turn, slot, value)? {
                kept |= Bits::only(slot);
            }
        }
        Ok(kept)
    }

    fn worth(&mut self, state: State<W>, turn: Side) -> Result<i8, TooLarge> {
        if self.reaches(state, turn, WIN)? {
            return Ok(WIN);
        }
        Ok(if self.reaches(state, turn, DRAW)? { DRAW } else { LOSS })
    }

    fn move_reaches(&mut self, state: State<W>, turn: Side, slot: usize, goal: i8) -> Result<bool, TooLarge> {
        Ok(!self.reaches(state.with(turn, slot), !turn, WIN - goal)?)
    }

    /// Whether `turn` can get at least `goal`, a draw or a win, from a position without a line.
    fn reaches(&mut self, state: State<W>, turn: Side, goal: i8) -> Result<bool, TooLarge> {
        let (key, moves) = match self.glance(state, turn, goal) {
            Glance::Settled(reached) => return Ok(reached),
            Glance::Open { key, moves } => (key, moves),
        };
        let mut reached = false;
        for rank in 0..self.order.len() {
            let slot = self.order[rank];
            if !reached && moves.has(slot) {
                self.tried += 1;
                self.check_budget()?;
                reached = self.move_reaches(state, turn, slot, goal)?;
            }
        }
        self.remember(key, turn, goal, reached)?;
        Ok(reached)
    }

    /// Not inlined, so that its bitboards stay out of the frames of a recursion that can be 676 deep.
    #[inline(never)]
    fn glance(&self, state: State<W>, turn: Side, goal: i8) -> Glance<W> {
        let engine = &self.engine;
        // The side that must make a line for a win to be gained, or a draw to be missed.
        let maker = if (goal == WIN) != engine.misere { turn } else { !turn };
        let playable = engine.playable(state);
        if playable.is_empty() || !engine.has_hope(state, maker) {
            return Glance::Settled(goal == DRAW);
        }
        if !engine.winning(state, turn, playable).is_empty() {
            return Glance::Settled(true);
        }
        let moves = engine.safe(state, turn, playable);
        if moves.is_empty() {
            return Glance::Settled(false);
        }
        let key = engine.images(state).least();
        let known = self.known[turn].get(&key).and_then(|bounds| bounds.reaches(goal));
        known.map_or(Glance::Open { key, moves }, Glance::Settled)
    }

    #[inline(never)]
    fn remember(&mut self, key: State<W>, turn: Side, goal: i8, reached: bool) -> Result<(), TooLarge> {
        reserve(&mut self.known[turn], 1)?;
        self.known[turn].entry(key).or_insert(Bounds::UNKNOWN).learn(goal, reached);
        Ok(())
    }

    fn spent(&self) -> u64 {
        self.visited().max(self.tried / TRIES_PER_POSITION) * self.engine.weight()
    }

    fn check_budget(&self) -> Result<(), TooLarge> {
        if self.spent() <= self.budget.positions { Ok(()) } else { Err(self.budget.exceeded()) }
    }
}

impl<const W: usize> Solver for LineSolver<W> {
    fn value(&mut self, position: &Position) -> Result<Value, TooLarge> {
        let (state, turn) = (self.engine.state(&position.board), position.turn);
        let outcome = self.outcome(state, turn)?;
        let plies = match outcome {
            Outcome::Won(winner) if position.outcome.is_none() => self.plies_left(state, turn, winner)?,
            _ => 0,
        };
        Ok(Value::of(outcome, plies.into(), turn))
    }

    fn good_moves(&mut self, position: &Position, pace: Pace) -> Result<Vec<Move>, TooLarge> {
        let state = self.engine.state(&position.board);
        let slots = if position.outcome.is_some() { Bits::NONE } else { self.good_slots(state, position.turn, pace)? };
        Ok(self.engine.cells_of(slots).into_iter().map(Move::place).collect())
    }
}
