//! Walks a composed circuit against every reply and every throw of its luck, to find where it is not perfect.
//!
//! A build answers those positions in a book. `check` walks the finished page again, and must find none.

use itertools::{Itertools, iproduct};

use super::log::Log;
use super::{Machine, Session};
use crate::game::program::Guard;
use crate::game::{Award, Game, Side};
use crate::opponent::answers::{Answers, Mending};
use crate::opponent::attempts::Replying;
use crate::opponent::features::Feature;
use crate::opponent::policy::Unproven;
use crate::search::{Budget, Pace, Progress, Solver, Tablebase, Value, Walk, step};
use crate::spec::Opponent;

/// What one position of the walk counts as against the budget, for each thousand terms of the circuit.
const COST: u64 = 4;

impl Machine {
    /// The features that its gates show, in order.
    pub fn features(&self) -> Vec<Feature> {
        let considered = Side::BOTH.into_iter().flat_map(|side| &self.parts.considered[side]);
        considered.flat_map(|it| &it.features).map(|(feature, _)| *feature).sorted().dedup().collect()
    }

    /// The answers that `hard` lacks to be perfect in the game as the page plays it, limit and all.
    pub fn missing_answers(&self, budget: Budget, progress: Progress<'_>) -> Result<Answers, Unproven> {
        let (game, play, limit) = (&self.game, &self.log.play, self.limit_rule());
        let (pace, repeats) = (Pace::of(game, limit), game.program.repetitions().is_some() && game.longest().is_none());
        let most = (budget.positions / (COST * self.size().div_ceil(1_000) as u64)) as usize;
        let mut mending = Mending::new(game, most, &|_, _| {});
        let has_clocks = !mending.answers.clocks.is_empty();
        if pace == Pace::Strict && limit.is_a_rule && game.program.at_the_limit() != Award::Draw {
            return Err(Unproven::LimitDecides);
        } else if repeats && has_clocks && !waiting_only_draws(game) {
            return Err(Unproven::RepetitionSpoils);
        }
        let roots = play.first.sides().iter().map(|&first| (first, game.start(first))).collect_vec();
        let mut solver = Tablebase::new(game, &roots.iter().map(|it| it.1.clone()).collect_vec(), budget, progress)?;
        let level = if play.offers(Opponent::Hard) { Opponent::Hard } else { Opponent::Watch };
        let mut walk = Walk::new(iproduct!(Log::computer_sides(play), roots).map(|(&computer, (first, root))| {
            ((computer, root.timeless()), (computer, Session::start(self, level, first, 0), root))
        }));
        // An entry is chosen where a position is first met, which should be while its clocks have time to spare.
        while let Some((computer, page, position)) = if has_clocks { walk.nearest() } else { walk.deepest() } {
            let mut moves = game.moves(&position);
            if position.turn == computer && !moves.is_empty() {
                let good = solver.good_moves(&position, pace)?;
                moves = mending.replies(
                    game,
                    &position,
                    page.possible_replies(),
                    || page.scores(),
                    |it| Ok(good.contains(&it)),
                )?;
                mending.answers.may_miss_a_repetition |= repeats && solver.value(&position)? < Value::Draw;
            }
            for (legal, next) in moves.into_iter().map(|legal| (legal, step(game, &position, legal))) {
                if next.outcome.is_none() {
                    walk.reach((computer, next.timeless()), || (computer, page.after(legal), next));
                }
            }
        }
        Ok(mending.answers)
    }
}

/// Whether a board that comes round again is never nearer to a win than it was, so that the quickest win repeats none.
fn waiting_only_draws(game: &Game) -> bool {
    let mut decisive = game.program.endings.iter().filter(|ending| ending.award != Award::Draw);
    game.run_of_returns.is_some() && !decisive.any(|ending| ending.asks(|part| matches!(part, Guard::AtLeast(..))))
}
