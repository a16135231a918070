//! Judges the moves of any game better than a page can, so that weights can be fitted to it: an alpha-beta search on the
//! plain rules, deepened while a count of steps allows, with pending captures played out.

use itertools::Itertools;

use super::appraisal::Appraiser;
use super::usual::PIECE;
use crate::game::{Game, Move, Outcome, Position, Side};

/// No deeper search starts once a position has taken this many.
const STEPS: u32 = 1_200;
const WON: i32 = 1_000_000;
/// A move that is this much worse than the best is worth nothing.
const MARGIN: i32 = PIECE / 2;
/// The most captures in a row that are played out past the search's depth.
const LONGEST_EXCHANGE: i32 = 6;
const MISJUDGEMENT: i32 = PIECE / 4;

pub struct Expert<'g> {
    game: &'g Game,
    appraiser: Appraiser<'g>,
    steps: u32,
}

impl<'g> Expert<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self { game, appraiser: Appraiser::new(game), steps: 0 }
    }

    /// Each legal move with its worth: 1 for the best, and less down to 0.
    pub fn judge(&mut self, position: &Position) -> Vec<(Move, f64)> {
        let mut valued = self.game.moves(position).into_iter().map(|legal| (legal, 0)).collect_vec();
        self.steps = 0;
        for depth in 0..20 {
            let mut best = -2 * WON;
            for (legal, value) in &mut valued {
                let next = self.game.play(position, *legal);
                *value = self.value_for(position.turn, &next, depth, (best - MARGIN, 2 * WON));
                best = best.max(*value);
            }
            valued.sort_by_key(|&(_, value)| -value);
            if self.steps > STEPS / 4 || best.abs() > WON / 2 {
                break;
            }
        }
        let best = valued.first().map_or(0, |&(_, value)| value);
        let closeness = |value: i32| f64::from((value - best + MARGIN).max(0)) / f64::from(MARGIN);
        valued.into_iter().map(|(legal, value)| (legal, closeness(value) * closeness(value))).collect()
    }

    /// A casual player's move: it looks no further than the captures that follow, and misjudges a little.
    pub fn glance(&mut self, position: &Position, rng: &mut fastrand::Rng) -> Option<Move> {
        let mut best = -WON;
        self.steps = 0;
        let valued = self.game.moves(position).into_iter().map(|legal| {
            let next = self.game.play(position, legal);
            let value = self.value_for(position.turn, &next, 0, (best - MISJUDGEMENT, 2 * WON));
            best = best.max(value);
            (value + rng.i32(0..MISJUDGEMENT), legal)
        });
        valued.max().map(|(_, legal)| legal)
    }

    fn value_for(&mut self, side: Side, position: &Position, depth: i32, (floor, ceiling): (i32, i32)) -> i32 {
        match position.turn == side {
            // A jump that goes on is no deeper.
            true => self.value(position, depth + i32::from(position.held.is_some()), (floor, ceiling)),
            false => -self.value(position, depth, (-ceiling, -floor)),
        }
    }

    /// For the side to move, exact if it lies between the bounds.
    fn value(&mut self, position: &Position, depth: i32, (floor, ceiling): (i32, i32)) -> i32 {
        let (game, mover) = (self.game, position.turn);
        self.steps += 1;
        match position.outcome {
            Some(Outcome::Draw | Outcome::Unfinished) => return 0,
            Some(Outcome::Won(winner)) => return if winner == mover { WON } else { -WON },
            None if depth <= -LONGEST_EXCHANGE || depth <= 0 && !game.traits.takes_pieces => {
                return self.appraiser.appraise(position);
            }
            None => {}
        }
        let takes = |legal: &Move| game.captures(position, *legal);
        let (mut moves, quiet): (Vec<Move>, Vec<Move>) = game.moves(position).into_iter().partition(takes);
        let mut best = if depth <= 0 && !quiet.is_empty() { self.appraiser.appraise(position) } else { -WON };
        moves.extend(quiet.into_iter().filter(|_| depth > 0));
        for legal in moves {
            if best >= ceiling {
                break;
            }
            best = best.max(self.value_for(mover, &game.play(position, legal), depth - 1, (floor.max(best), ceiling)));
        }
        best
    }
}
