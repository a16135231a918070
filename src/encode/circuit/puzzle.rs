//! A puzzle's circuit: the count of moves left, and a walk against every attempt to find where the defence is weak.
//!
//! A build answers those positions in a book. `check` walks the finished page again, and must find none. The computer
//! of a puzzle has fixed luck, so its reply depends on the position alone. One that holds out longest with more time to
//! go does so with less, and so a position is walked again only with more.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::wiring::{PLAY, Topic, Wiring};
use super::{Machine, Session};
use crate::game::{Attempt, Game, Move, Position, Puzzle, Side};
use crate::gates::{Expr, Graph};
use crate::opponent::answers::{Answers, timeless};
use crate::opponent::solver::{Budget, Defender, Progress, TooLarge};
use crate::spec::Opponent;

/// As many as a page may hold to be perfect.
const MOST_ANSWERS: usize = 3_000;
/// What one position of the walk counts as against the budget, for each thousand terms of the circuit.
const COST: u64 = 16;

/// The turns that `x` has yet to finish, given a flag for a ply that ends one. A pass after the last makes it −1.
pub(super) fn moves_left(graph: &mut Graph<Wiring>, puzzle: Puzzle, ends_a_turn: Expr) -> Expr {
    let left = graph.state("moves-left", puzzle.moves.into());
    let counted = (graph.previous(left) - ends_a_turn).at_least(-1).at_most(i32::from(puzzle.moves));
    let wiring = Wiring::new(Topic::Verdicts, PLAY).note("The moves that x has left in which to solve the puzzle.");
    graph.assign(wiring, [(left, counted)]);
    graph.expose(left);
    left.get()
}

struct Walk<'a, 'g> {
    game: &'a Game,
    defender: &'a mut Defender<'g>,
    /// The most turns that `x` has had left in each position.
    seen: FxHashMap<Position, u16>,
    answers: Answers,
    most: usize,
    progress: Progress<'a>,
}

impl Machine {
    /// The answers that the computer lacks to hold out as long as possible in every attempt.
    pub fn missing_defences(
        &self,
        puzzle: Puzzle,
        defender: &mut Defender<'_>,
        budget: Budget,
        progress: Progress<'_>,
    ) -> Result<Answers, TooLarge> {
        let most = (budget.positions / (COST * self.size().div_ceil(1_000) as u64)) as usize;
        let (seen, answers) = Default::default();
        let mut walk = Walk { game: &self.game, defender, seen, answers, most, progress };
        walk.visit(&Session::start(self, Opponent::Hard, Side::X, 0), &puzzle.start(&self.game))?;
        Ok(walk.answers)
    }
}

impl Walk<'_, '_> {
    fn visit(&mut self, page: &Session<'_>, attempt: &Attempt) -> Result<(), TooLarge> {
        let moves = match attempt.position.turn {
            Side::X => self.defender.attacks(attempt)?,
            Side::O => vec![self.defend(page, attempt)?],
        };
        for legal in moves {
            let next = attempt.after(self.game, legal);
            if !self.defender.is_settled(&next)? && self.is_new(&next) {
                let mut page = page.clone();
                page.impose(legal);
                self.visit(&page, &next)?;
            }
        }
        Ok(())
    }

    fn is_new(&mut self, attempt: &Attempt) -> bool {
        let position = timeless(&attempt.position);
        let is_new = self.seen.get(&position).is_none_or(|&left| left < attempt.left);
        if is_new {
            self.seen.insert(position, attempt.left);
        }
        is_new
    }

    /// The page's own reply if that is good enough, and otherwise the one that it likes best among those that are.
    fn defend(&mut self, page: &Session<'_>, attempt: &Attempt) -> Result<Move, TooLarge> {
        self.answers.positions += 1;
        (self.progress)(self.answers.positions as u64, self.most as u64);
        if self.answers.positions > self.most {
            return Err(TooLarge::Reach { limit: self.most });
        }
        let (own, legal) = (page.suggestion(), self.game.moves(&attempt.position));
        if legal.contains(&own) && self.defender.longest(attempt, &[own])?.is_some() {
            return Ok(own);
        }
        let scores = page.scores().into_iter().into_grouping_map().max();
        let ranked = legal.into_iter().sorted_by_key(|reply| Reverse(scores.get(reply))).collect_vec();
        let answer = self.defender.longest(attempt, &ranked)?.expect("some reply holds out longest");
        let position = timeless(&attempt.position);
        self.answers.entries.retain(|(known, _)| *known != position);
        self.answers.entries.push((position, answer));
        if self.answers.entries.len() > MOST_ANSWERS {
            return Err(TooLarge::Rules { limit: MOST_ANSWERS });
        }
        Ok(answer)
    }
}
