//! Which turns of events can come about, so that a page speaks of no others. Every answer errs on the side of yes.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::program::{Action, Contents, Ending, Guard, Pattern};
use super::{Award, Game, Position, Shape, Side, Square, blockade};

/// A board of at most so many cells is played out, as far as so many positions.
const MOST_CELLS: usize = 16;
const MOST_POSITIONS: usize = 20_000;

impl Game {
    /// Whether an ending can decide a game of at most so many plies. A game file is refused for a goal that cannot.
    pub fn may_end_by(&self, ending: &Ending, limit: u16) -> bool {
        match ending.holds.x {
            _ if !self.traits.is_plain && !ending.is_a_blockade() => true,
            _ if !self.traits.is_plain => ending.award != Award::Draw || !self.is_joined_when_full(),
            Guard::AtLeast(_, plies) => plies <= limit.min(self.longest().unwrap_or(limit)),
            // It takes a move and its reverse to come back.
            Guard::Repeated(times) => 2 * (times - 1) <= limit && self.longest().is_none(),
            _ if !ending.is_a_blockade() => true,
            _ if self.only_fills()
                && (self.start.count(Square::Empty) > limit.into() || self.is_joined_when_full()) =>
            {
                false
            }
            _ => {
                let is_stuck = |next: &Position, mover| {
                    next.outcome.is_some() && self.ending(next, mover).is_some_and(Ending::is_a_blockade)
                };
                (self.traits.takes_pieces || self.may_be_blocked()) && self.happens(is_stuck)
            }
        }
    }

    /// Whether the game can end at all, if only being stuck ends it.
    pub fn may_get_stuck(&self) -> bool {
        let hemmed_in = Side::BOTH.into_iter().filter(|&side| blockade::is_possible(self, side));
        self.longest().is_some()
            || !self.traits.is_plain
            || self.traits.turns_pieces
            || self.program.all_actions().any(|action| self.may_take(action))
            || hemmed_in.count() > usize::from(self.program.passes)
    }

    pub fn may_pass(&self) -> bool {
        self.program.passes && !self.only_fills() && self.happens(|next, _| next.passed)
    }

    /// Whether the board is full exactly when nobody can move.
    pub fn only_fills(&self) -> bool {
        self.traits.only_adds_pieces() && !self.traits.has_hands
    }

    pub fn may_fill(&self) -> bool {
        self.traits.is_plain
            && self.traits.places
            && self.reserve(Side::X) + self.reserve(Side::O) >= self.start.count(Square::Empty)
    }

    /// Whether a side that has pieces can be left without a move. Not if its foremost can always advance, friend or foe.
    pub fn may_be_blocked(&self) -> bool {
        let to_go = |side: Side, cell| self.terrain.rows_to_go(side, cell);
        let advances = |(side, from)| {
            let is_free = |action: &Action, to| {
                let known = Pattern::new([(from, Contents::of(side)), (to, !Contents::of(side))]);
                action.when == Guard::ALWAYS && action.needs.given(&known) == Some(Pattern::default())
            };
            let mut actions = self.actions_from(side, Some(from)).iter();
            actions.any(|it| it.to().is_some_and(|to| to_go(side, to) < to_go(side, from) && is_free(it, to)))
        };
        let mut stands = iproduct!(Side::BOTH, self.start.solid_cells()).filter(|&(side, cell)| to_go(side, cell) > 0);
        !self.traits.is_plain
            || self.traits.places
            || !self.program.endings.iter().any(Ending::is_a_race)
            || !stands.all(advances)
    }

    /// The Hex theorem: on a full rhombus of hexagons, one side has joined its edges.
    fn is_joined_when_full(&self) -> bool {
        let mut earlier = self.program.endings.iter().take_while(|ending| !ending.is_a_blockade());
        self.terrain.topology.shape == Shape::Hex
            && self.start.count(Square::Hole) == 0
            && earlier.any(|ending| matches!(ending.holds.x, Guard::Connected(..)))
    }

    /// Whether some move of some game leads to a position that `is_meant`, which is also told who moved.
    fn happens(&self, is_meant: impl Fn(&Position, Side) -> bool) -> bool {
        if self.grid().area() > MOST_CELLS {
            return true;
        }
        let (mut pending, mut seen) = (Side::BOTH.map(|first| self.start(first)).to_vec(), FxHashSet::default());
        let clocks = self.program.counters.iter().positions(|counter| counter.is_a_clock()).collect_vec();
        while let Some(position) = pending.pop() {
            for legal in self.moves(&position) {
                let next = self.play(&position, legal);
                if is_meant(&next, position.turn) || seen.len() > MOST_POSITIONS {
                    return true;
                }
                let mut next = next.timeless();
                clocks.iter().for_each(|&clock| next.counters[clock] = 0);
                if next.outcome.is_none() && seen.insert(next.clone()) {
                    pending.push(next);
                }
            }
        }
        false
    }
}
