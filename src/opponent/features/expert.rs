//! Judges the moves of any game better than a page can, so that weights can be fitted to it: an alpha-beta search on the
//! plain rules, deepened while a count of steps allows, with pending captures played out.

use itertools::Itertools;

use super::appraisal::Appraiser;
use super::usual::PIECE;
use crate::game::{Game, Move, Position};
use crate::search::{Branches, Minimax, WON};

/// No deeper search starts once a position has taken this many.
const STEPS: u32 = 300;
/// A move that is this much worse than the best is worth nothing.
const MARGIN: i32 = PIECE / 2;
/// The most captures in a row that are played out past the search's depth.
const LONGEST_EXCHANGE: i32 = 6;
const MISJUDGEMENT: i32 = PIECE / 4;

pub struct Expert<'g> {
    game: &'g Game,
    appraiser: Appraiser<'g>,
}

impl<'g> Expert<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self { game, appraiser: Appraiser::new(game) }
    }

    /// Each legal move with its worth: 1 for the best, and less down to 0.
    pub fn worths(&self, position: &Position) -> Vec<(Move, f64)> {
        let mut valued = self.game.moves(position).into_iter().map(|legal| (legal, 0)).collect_vec();
        let mut search = self.search();
        for depth in 0..20 {
            let mut best = -2 * WON;
            for (legal, value) in &mut valued {
                *value = search.value(position, *legal, depth, (best - MARGIN, 2 * WON));
                best = best.max(*value);
            }
            valued.sort_by_key(|&(_, value)| -value);
            if search.steps > STEPS || best.abs() > WON / 2 {
                break;
            }
        }
        let best = valued.first().map_or(0, |&(_, value)| value);
        let closeness = |value: i32| f64::from((value - best + MARGIN).max(0)) / f64::from(MARGIN);
        valued.into_iter().map(|(legal, value)| (legal, closeness(value) * closeness(value))).collect()
    }

    /// A casual player's move: it looks no further than the captures that follow, and misjudges a little.
    pub fn glance(&self, position: &Position, rng: &mut fastrand::Rng) -> Option<Move> {
        let mut best = -WON;
        let mut search = self.search();
        let valued = self.game.moves(position).into_iter().map(|legal| {
            let value = search.value(position, legal, 0, (best - MISJUDGEMENT, 2 * WON));
            best = best.max(value);
            (value + rng.i32(0..MISJUDGEMENT), legal)
        });
        valued.max().map(|(_, legal)| legal)
    }

    fn search(&self) -> Minimax<'g, impl FnMut(&Position, i32) -> Branches> {
        let game = self.game;
        let branches = move |position: &Position, depth: i32| {
            if depth <= -LONGEST_EXCHANGE || depth <= 0 && !game.traits.takes_pieces {
                return Branches { standing: Some(self.appraiser.appraise(position)), moves: Vec::new() };
            }
            let (mut moves, quiet): (Vec<Move>, Vec<Move>) =
                game.moves(position).into_iter().partition(|&legal| game.captures(position, legal));
            let standing = (depth <= 0 && !quiet.is_empty()).then(|| self.appraiser.appraise(position));
            moves.extend(quiet.into_iter().filter(|_| depth > 0));
            Branches { standing, moves }
        };
        Minimax { game, branches, steps: 0 }
    }
}
