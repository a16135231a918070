//! Walks a composed circuit against every reply and every throw of its luck, to find where it is not perfect.
//!
//! A build answers those positions in a book. `check` walks the finished page again, and must find none.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::log::Log;
use super::{Machine, Session};
use crate::game::{Position, Side};
use crate::opponent::answers::{Answers, good_moves, timeless};
use crate::opponent::features::Feature;
use crate::search::{Budget, Progress, Tablebase, TooLarge};
use crate::spec::Opponent;

/// What one position of the walk counts as against the budget, for each thousand terms of the circuit.
const COST: u64 = 4;

impl Machine {
    /// The features that its gates show, in order.
    pub fn features(&self) -> Vec<Feature> {
        let considered = Side::BOTH.into_iter().flat_map(|side| &self.parts.considered[side]);
        considered.flat_map(|it| &it.features).map(|(feature, _)| *feature).sorted().dedup().collect()
    }

    /// Solves the game from each start that the page offers.
    pub fn tablebase(&self, budget: Budget, progress: Progress<'_>) -> Result<Tablebase<'_>, TooLarge> {
        let roots = self.log.play.first.sides().iter().map(|&first| self.game.start(first)).collect_vec();
        Tablebase::new(&self.game, &roots, budget, progress)
    }

    /// The answers that `hard` lacks to be perfect.
    pub fn missing_answers(&self, tablebase: &Tablebase<'_>, budget: Budget) -> Result<Answers, TooLarge> {
        let (game, play) = (&self.game, &self.log.play);
        let level = if play.offers(Opponent::Hard) { Opponent::Hard } else { Opponent::Watch };
        let most = (budget.positions / (COST * self.size().div_ceil(1_000) as u64)) as usize;
        let (mut answers, mut seen) = (Answers::default(), FxHashSet::default());
        for (&computer, &first) in iproduct!(Log::computer_sides(play), play.first.sides()) {
            let mut pending: Vec<(Session<'_>, Position)> =
                vec![(Session::start(self, level, first, 0), game.start(first))];
            while let Some((page, position)) = pending.pop() {
                let mut moves = game.moves(&position);
                if position.turn == computer && !moves.is_empty() {
                    answers.positions += 1;
                    let good = good_moves(game, tablebase, &position);
                    moves = page.possible_replies();
                    if !moves.iter().all(|reply| good.contains(reply)) {
                        let best = page
                            .scores()
                            .into_iter()
                            .filter(|(legal, _)| good.contains(legal))
                            .max_by_key(|&(_, score)| score);
                        moves = vec![best.map_or(good[0], |(legal, _)| legal)];
                        answers.entries.push((timeless(&position), moves[0]));
                    }
                }
                for legal in moves {
                    let next = game.play(&position, legal);
                    if next.outcome.is_none() && seen.insert((computer, timeless(&next))) {
                        let mut page = page.clone();
                        page.impose(legal);
                        pending.push((page, next));
                    }
                }
                if answers.entries.len() > Answers::MOST {
                    return Err(TooLarge::Rules { limit: Answers::MOST });
                } else if seen.len() > most {
                    return Err(TooLarge::Reach { limit: most });
                }
            }
        }
        Ok(answers)
    }
}
