//! Counts every position of a line game, a ply at a time, keeping one of each symmetric family and two plies in memory.

use rustc_hash::FxHashMap;

use super::budget::{REPORT_EVERY, reserve};
use super::line::estimate::{self, Manner};
use super::{Budget, Engine, Progress, State, TooLarge, with_width};
use crate::game::{LineGame, Outcome, Side};

/// Counts by result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub first_wins: u64,
    pub second_wins: u64,
    pub drawn: u64,
}

impl Tally {
    pub fn total(self) -> u64 {
        self.first_wins.saturating_add(self.second_wins).saturating_add(self.drawn)
    }

    pub(super) fn add(&mut self, outcome: Outcome, first: Side, count: u64) {
        let total = match outcome {
            Outcome::Won(side) if side == first => &mut self.first_wins,
            Outcome::Won(_) => &mut self.second_wins,
            Outcome::Draw | Outcome::Unfinished => &mut self.drawn,
        };
        *total = total.saturating_add(count);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// Every position that legal play reaches, the start and finished games included.
    pub positions: u64,
    /// The same by the fewest plies that reach them, from 0.
    pub positions_by_ply: Vec<u64>,
    /// Turns and reflections of a position counted once.
    pub positions_up_to_symmetry: u64,
    /// The positions in which the game is over.
    pub finished: Tally,
    /// Complete games, unless there are too many for 64 bits, or play can go round in circles.
    pub games: Option<Tally>,
}

pub(super) fn of_line_game(
    game: &LineGame,
    first: Side,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Census, TooLarge> {
    with_width!(game, W => count::<W>(game, first, budget, progress))
}

/// Each family of positions at one ply, with the number of move sequences that lead into it.
type Frontier<const W: usize> = FxHashMap<State<W>, u64>;

fn count<const W: usize>(
    game: &LineGame,
    first: Side,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Census, TooLarge> {
    let engine = Engine::<W>::new(game);
    estimate::admit(&engine, State::START, first, Manner::Legal, budget)?;
    let allowed = budget.positions / engine.weight();
    let (mut positions, mut families, mut positions_by_ply) = (0, 0, Vec::new());
    let (mut finished, mut games) = (Tally::default(), Tally::default());
    let (mut ply, mut turn) = (Frontier::from_iter([(State::START, 1)]), first);
    while !ply.is_empty() {
        let (mut next, before) = (Frontier::default(), positions);
        reserve(&mut next, ply.len())?;
        for (state, paths) in ply {
            let images = engine.images(state);
            positions += images.distinct();
            families += 1;
            if positions + next.len() as u64 > allowed {
                return Err(budget.exceeded());
            }
            if families % REPORT_EVERY == 0 {
                progress(positions, allowed);
            }
            let playable = engine.playable(state);
            let by_line = engine.maker(state).map(|maker| game.outcome_of_line(maker));
            if let Some(outcome) = by_line.or(playable.is_empty().then_some(Outcome::Draw)) {
                finished.add(outcome, first, images.distinct());
                games.add(outcome, first, paths);
                continue;
            }
            reserve(&mut next, engine.cells.len())?;
            for slot in playable.slots() {
                let total = next.entry(engine.images_after(&images, turn, slot).least()).or_default();
                *total = paths.saturating_add(*total);
            }
        }
        positions_by_ply.push(positions - before);
        (ply, turn) = (next, !turn);
    }
    progress(positions, allowed);

    let games = (games.total() < u64::MAX).then_some(games);
    Ok(Census { positions, positions_by_ply, positions_up_to_symmetry: families, finished, games })
}
