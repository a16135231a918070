//! Judges the moves of a line game better than a page can, so that a score can be fitted to it.
//!
//! A game that fits a bitboard is searched exactly from each position. Any other is judged by playouts: the score as it
//! stands plays on against itself, and a move is worth the share of the points that it then earns.

mod sparring;

#[cfg(feature = "internals")]
pub use sparring::can_force;

use itertools::Itertools;

use super::Training;
use super::fit::{Candidate, Sample};
use super::practice::{Practice, Seat};
use crate::game::{Board, Cell, LineGame, Side, Square};
use crate::opponent::scoring::{LineScore, Quick, Rows, Scorer, Sheet, Skill};
use crate::opponent::tier::Tiers;
use crate::opponent::weights::Weights;
use crate::search::{BitboardSolver, pick};
use sparring::Sparring;

/// The solver's steps for one game. The opening that they do not reach is left out.
const STEPS: u64 = 400_000;
/// Playouts judge this many of the score's favourite moves, and a few others.
const FAVOURITES: usize = 6;
const OUTSIDERS: usize = 2;
const PLAYOUTS: usize = 8;
/// Wider than on a page, so that playouts from one position differ.
const PLAYOUT_SLACK: i32 = 8;
/// A playout is drawn after this many moves.
const LONGEST_PLAYOUT: usize = 60;
/// A game opens with this many moves, each taken by chance from so many favourites.
const OPENING: usize = 4;
const OPENING_BREADTH: usize = 24;
/// One move in this many is a slip, so that the samples hold more than the positions of good play.
const SLIP_EVERY: u32 = 5;

#[derive(Clone)]
struct Scored {
    board: Board,
    sheet: Sheet,
    mover: Side,
}

pub struct LineTraining<'g> {
    game: &'g LineGame,
    exact: Option<BitboardSolver>,
    scorer: Scorer<'g>,
    /// Under gravity, on a board that fits a bitboard.
    quick: Option<Quick>,
    rng: fastrand::Rng,
}

impl<'g> LineTraining<'g> {
    pub fn new(game: &'g LineGame, seed: u64) -> Self {
        let weights = if game.rules.misere { Rows::naive_weights().negated() } else { Rows::naive_weights() };
        let scorer = Scorer::new(game, LineScore::new(game, &weights, false));
        let quick = match &scorer.line_score {
            LineScore::Windows(windows) if game.rules.gravity => Quick::new(*windows.clone()),
            _ => None,
        };
        Self { game, exact: BitboardSolver::new(game), scorer, quick, rng: fastrand::Rng::with_seed(seed) }
    }

    fn scored(&mut self) -> Scored {
        let board = self.game.start.clone();
        Scored { sheet: self.scorer.sheet(&board), board, mover: Side::BOTH[self.rng.u32(..2) as usize] }
    }

    /// The moves of the top tier, from the best.
    fn choices(&self, scored: &Scored) -> Vec<Cell> {
        let ranked = self.scorer.ranked(&scored.sheet, scored.mover);
        let tier = ranked.first().map(|&(_, score)| Tiers::LINES.of(score));
        ranked.iter().filter(|each| Some(Tiers::LINES.of(each.1)) == tier).map(|each| each.0).collect()
    }

    /// Plays on by the moves that `choose` gives for each ply. Returns the share of the points of the side to move.
    fn play_out(
        &mut self,
        mut scored: Scored,
        mut choose: impl FnMut(&mut Self, &Scored, usize) -> Option<Cell>,
    ) -> f64 {
        for ply in 0.. {
            let Some(cell) = choose(self, &scored, ply) else { break };
            if self.game.completes(&scored.board, scored.mover, cell) {
                return f64::from(ply.is_multiple_of(2) != self.game.rules.misere);
            }
            scored.board[cell] = Square::Mark(scored.mover);
            self.scorer.place(&mut scored.sheet, scored.mover, cell);
            scored.mover = !scored.mover;
        }
        0.5
    }

    /// The score in practice plays both sides. Returns the first mover's share of the points.
    fn play_alone(&mut self, practice: &mut Practice) -> f64 {
        let scored = self.scored();
        self.play_out(scored, |this, scored, ply| {
            let choices = this.choices(scored);
            if ply == LONGEST_PLAYOUT {
                return None;
            } else if choices.len() < 2 || ply < OPENING {
                return pick(&choices[..OPENING_BREADTH.min(choices.len())], &mut this.rng);
            }
            let features = |&cell: &Cell| this.scorer.features(&scored.sheet, scored.mover, cell);
            let offers = choices.iter().take(FAVOURITES + OUTSIDERS).map(features).collect_vec();
            Some(choices[practice.choose([Seat::First, Seat::Second][ply % 2], &offers)])
        })
    }

    /// `None` once the solver has run out of steps.
    fn sample(&mut self, scored: &Scored, choices: &[Cell]) -> Option<Sample> {
        let worths = match &mut self.exact {
            Some(exact) => solved(exact, scored, choices)?,
            None => self.played_out(scored, choices),
        };
        let features = |cell: Cell| self.scorer.features(&scored.sheet, scored.mover, cell);
        Some(worths.into_iter().map(|(cell, worth)| Candidate { features: features(cell), worth }).collect())
    }

    fn played_out(&mut self, scored: &Scored, choices: &[Cell]) -> Vec<(Cell, f64)> {
        let (favourites, rest) = choices.split_at(FAVOURITES.min(choices.len()));
        let outsiders =
            (0..OUTSIDERS).filter_map(|_| pick(&rest[..rest.len().min(3 * FAVOURITES)], &mut self.rng)).collect_vec();
        let worth = |&cell: &Cell| {
            (cell, (0..PLAYOUTS).map(|_| self.playout(scored.clone(), cell)).sum::<f64>() / PLAYOUTS as f64)
        };
        favourites.iter().chain(&outsiders).unique().map(worth).collect()
    }

    /// The mover's share of the points after `first`.
    fn playout(&mut self, scored: Scored, first: Cell) -> f64 {
        self.play_out(scored, |this, scored, ply| match ply {
            0 => Some(first),
            _ => pick(&this.scorer.within(&scored.sheet, scored.mover, &Skill::HARD, PLAYOUT_SLACK), &mut this.rng)
                .filter(|_| ply < LONGEST_PLAYOUT),
        })
    }
}

/// Marks the moves that keep the best result.
fn solved(exact: &mut BitboardSolver, scored: &Scored, choices: &[Cell]) -> Option<Vec<(Cell, f64)>> {
    let (bitboard, marks) = (exact.bitboard, exact.bitboard.marks(&scored.board, scored.mover));
    if bitboard.wins(marks) != 0 {
        return Some(Vec::new());
    }
    let value = exact.value(marks)?;
    let mut keeps = |cell: Cell| Some(value < 0 || !exact.reaches(marks.after(bitboard.bit(cell)), 1 - value)?);
    choices.iter().map(|&cell| Some((cell, f64::from(keeps(cell)?)))).collect()
}

impl Training for LineTraining<'_> {
    fn feature_names(&self) -> Vec<String> {
        self.scorer.line_score.feature_names()
    }

    fn adopt(&mut self, weights: &Weights) {
        self.scorer = Scorer::new(self.game, LineScore::new(self.game, weights, false));
    }

    fn study_game(&mut self) -> Vec<Sample> {
        let (scored, mut met) = (self.scored(), Vec::new());
        self.play_out(scored, |this, scored, ply| {
            let choices = this.choices(scored);
            if ply == LONGEST_PLAYOUT {
                return None;
            } else if choices.len() > 1 && ply >= OPENING {
                met.push((scored.clone(), choices.clone()));
            }
            let usual = if this.rng.u32(..SLIP_EVERY) == 0 { FAVOURITES } else { 1 };
            let breadth = if ply < OPENING { OPENING_BREADTH } else { usual };
            pick(&choices[..breadth.min(choices.len())], &mut this.rng)
        });
        // From the end backwards, each search finds the last one's work in the table.
        self.exact.iter_mut().for_each(|exact| exact.allow(STEPS));
        met.iter().rev().map_while(|(scored, choices)| self.sample(scored, choices)).collect()
    }

    fn practise(&mut self, practice: &mut Practice) -> f64 {
        let Some(quick) = &self.quick else { return self.play_alone(practice) };
        let seat = if self.rng.bool() { Seat::First } else { Seat::Second };
        let mut sparring = Sparring { quick, practice, rng: &mut self.rng, seat };
        sparring.drill();
        sparring.bout()
    }
}
