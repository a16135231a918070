//! Walks a puzzle's page against every attempt, to find where its computer gives in too soon.
//!
//! A build answers those positions. `check` walks the finished page again, and must find none. A puzzle has no chance,
//! so a reply depends on the position alone. One that holds out longest with more time to go does so with less, and so
//! a position is walked again only with more.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::answers::{Answers, timeless};
use crate::game::{Attempt, Move, Position, Side};
use crate::search::{Budget, Progress, PuzzleSolver, TooLarge};

/// What one position of the walk counts as against the budget, for each thousand of a page's size.
const COST: u64 = 16;
/// A walk gives up once it is on course for this many budgets, so that a hopeless one is refused early.
const HOPELESS: u64 = 2;
/// The course is reckoned as if so many more first moves were done, since the earliest meet nothing already known.
const HEAD_START: u64 = 3;

/// A page at some moment of an attempt.
pub trait Replying: Clone {
    /// A measure of the work in one reply: about the number of terms that it evaluates.
    fn size(&self) -> usize;
    fn after(&self, legal: Move) -> Self;
    fn reply_in(&self, position: &Position) -> Option<Move>;
    /// How much it likes each move, by which the walk chooses among equally long defences.
    fn likings(&self) -> Vec<(Move, i32)>;
}

/// The answers that `page`, at the start, lacks to hold out as long as possible in every attempt.
pub fn missing_answers(
    page: &impl Replying,
    defender: &mut PuzzleSolver<'_>,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Answers, TooLarge> {
    let most = (budget.positions / (COST * page.size().div_ceil(1_000) as u64)) as usize;
    let (start, (seen, answers)) = (defender.start(), Default::default());
    let (first_moves, spent_before) = (defender.attacks(&start)?, defender.spent());
    let mut walk = Walk { defender, seen, answers, most, progress };
    for (done, &legal) in (1..).zip(&first_moves) {
        walk.follow(page, &start, legal)?;
        let course = |so_far: u64| so_far * first_moves.len() as u64 / (done + HEAD_START) / HOPELESS;
        if course(walk.defender.spent() - spent_before) > budget.positions {
            return Err(budget.exceeded());
        } else if course(walk.answers.positions as u64) > most as u64 {
            return Err(TooLarge::Reach { limit: most });
        }
    }
    Ok(walk.answers)
}

struct Walk<'a, 'g> {
    defender: &'a mut PuzzleSolver<'g>,
    /// The most turns that `x` has had left in each position.
    seen: FxHashMap<Position, u16>,
    answers: Answers,
    most: usize,
    progress: Progress<'a>,
}

impl Walk<'_, '_> {
    /// Walks all that can come of `legal`.
    fn follow(&mut self, page: &impl Replying, before: &Attempt, legal: Move) -> Result<(), TooLarge> {
        let attempt = before.after(self.defender.game, legal);
        if self.defender.is_settled(&attempt)? || !self.is_new(&attempt) {
            return Ok(());
        }
        let page = page.after(legal);
        let moves = match attempt.position.turn {
            Side::X => self.defender.attacks(&attempt)?,
            Side::O => vec![self.defend(&page, &attempt)?],
        };
        moves.into_iter().try_for_each(|legal| self.follow(&page, &attempt, legal))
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
    fn defend(&mut self, page: &impl Replying, attempt: &Attempt) -> Result<Move, TooLarge> {
        self.answers.positions += 1;
        (self.progress)(self.answers.positions as u64, self.most as u64);
        if self.answers.positions > self.most {
            return Err(TooLarge::Reach { limit: self.most });
        }
        let legal = self.defender.game.moves(&attempt.position);
        let own = page.reply_in(&attempt.position).filter(|own| legal.contains(own));
        if let Some(own) = self.defender.longest(attempt, own.as_slice())? {
            return Ok(own);
        }
        let likings = page.likings().into_iter().into_grouping_map().max();
        let ranked = legal.into_iter().sorted_by_key(|reply| Reverse(likings.get(reply))).collect_vec();
        let answer = self.defender.longest(attempt, &ranked)?.expect("some reply holds out longest");
        let position = timeless(&attempt.position);
        self.answers.entries.retain(|(known, _)| *known != position);
        self.answers.entries.push((position, answer));
        if self.answers.entries.len() > Answers::MOST {
            return Err(TooLarge::Rules { limit: Answers::MOST });
        }
        Ok(answer)
    }
}
