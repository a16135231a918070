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
use crate::opponent::scoring::{LineScore, Quick, Ranking, Rows, Scorer, Sheet, Skill};
use crate::opponent::weights::Weights;
use crate::search::BitboardSolver;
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
struct Table {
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

    fn any<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| choices[self.rng.u32(..choices.len() as u32) as usize])
    }

    fn table(&mut self) -> Table {
        let board = self.game.start.clone();
        Table { sheet: self.scorer.sheet(&board), board, mover: Side::BOTH[self.rng.u32(..2) as usize] }
    }

    /// The moves of the top tier, from the best.
    fn choices(&self, table: &Table) -> Vec<Cell> {
        let ranked = self.scorer.ranked(&table.sheet, table.mover);
        let tier = ranked.first().map(|&(_, score)| Ranking::tier(score));
        ranked.iter().filter(|each| Some(Ranking::tier(each.1)) == tier).map(|each| each.0).collect()
    }

    /// The practice plays both sides. Returns the first mover's share of the points.
    fn play_alone(&mut self, practice: &mut Practice) -> f64 {
        let mut table = self.table();
        for (ply, seat) in [Seat::First, Seat::Second].into_iter().cycle().take(LONGEST_PLAYOUT).enumerate() {
            let choices = self.choices(&table);
            let features = |&cell: &Cell| self.scorer.features(&table.sheet, table.mover, cell);
            let cell = match choices[..] {
                [_, _, ..] if ply >= OPENING => {
                    let offers = choices.iter().take(FAVOURITES + OUTSIDERS).map(features).collect_vec();
                    Some(choices[practice.choose(seat, &offers)])
                }
                _ => self.any(&choices[..OPENING_BREADTH.min(choices.len())]),
            };
            let Some(cell) = cell else { break };
            if let Some(share) = self.play(&mut table, cell) {
                return if seat == Seat::First { share } else { 1.0 - share };
            }
        }
        0.5
    }

    /// Makes a move. Returns the mover's share of the points, if that ends the game with a line.
    fn play(&mut self, table: &mut Table, cell: Cell) -> Option<f64> {
        let makes_line = self.game.completes(&table.board, table.mover, cell);
        table.board[cell] = Square::Mark(table.mover);
        self.scorer.place(&mut table.sheet, table.mover, cell);
        table.mover = !table.mover;
        makes_line.then_some(f64::from(!self.game.rules.misere))
    }

    /// `None` once the solver has run out of steps.
    fn judge(&mut self, table: &Table, choices: &[Cell]) -> Option<Sample> {
        let worths = match &mut self.exact {
            Some(exact) => solved(exact, table, choices)?,
            None => self.played_out(table, choices),
        };
        let features = |cell: Cell| self.scorer.features(&table.sheet, table.mover, cell);
        Some(worths.into_iter().map(|(cell, worth)| Candidate { features: features(cell), worth }).collect())
    }

    fn played_out(&mut self, table: &Table, choices: &[Cell]) -> Vec<(Cell, f64)> {
        let (favourites, rest) = choices.split_at(FAVOURITES.min(choices.len()));
        let outsiders = (0..OUTSIDERS).filter_map(|_| self.any(&rest[..rest.len().min(3 * FAVOURITES)])).collect_vec();
        let worth = |&cell: &Cell| {
            (cell, (0..PLAYOUTS).map(|_| self.playout(table.clone(), cell)).sum::<f64>() / PLAYOUTS as f64)
        };
        favourites.iter().chain(&outsiders).unique().map(worth).collect()
    }

    /// The mover's share of the points after `first`.
    fn playout(&mut self, mut table: Table, first: Cell) -> f64 {
        let (side, mut next) = (table.mover, Some(first));
        for _ in 0..LONGEST_PLAYOUT {
            let Some(cell) = next else { break };
            if let Some(share) = self.play(&mut table, cell) {
                return if table.mover == side { 1.0 - share } else { share };
            }
            next = self.any(&self.scorer.within(&table.sheet, table.mover, &Skill::HARD, PLAYOUT_SLACK));
        }
        0.5
    }
}

/// Marks the moves that keep the best result.
fn solved(exact: &mut BitboardSolver, table: &Table, choices: &[Cell]) -> Option<Vec<(Cell, f64)>> {
    let (bitboard, marks) = (exact.bitboard, exact.bitboard.marks(&table.board, table.mover));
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
        let (mut table, mut met) = (self.table(), Vec::new());
        for ply in 0..LONGEST_PLAYOUT {
            let (choices, is_opening) = (self.choices(&table), ply < OPENING);
            if choices.len() > 1 && !is_opening {
                met.push((table.clone(), choices.clone()));
            }
            let slips = self.rng.u32(..SLIP_EVERY) == 0;
            let breadth = if is_opening {
                OPENING_BREADTH
            } else if slips {
                FAVOURITES
            } else {
                1
            };
            let Some(cell) = self.any(&choices[..breadth.min(choices.len())]) else { break };
            if self.play(&mut table, cell).is_some() {
                break;
            }
        }
        // From the end backwards, each search finds the last one's work in the table.
        self.exact.iter_mut().for_each(|exact| exact.allow(STEPS));
        met.iter().rev().map_while(|(table, choices)| self.judge(table, choices)).collect()
    }

    fn practise(&mut self, practice: &mut Practice) -> f64 {
        let Some(quick) = &self.quick else { return self.play_alone(practice) };
        let seat = if self.rng.bool() { Seat::First } else { Seat::Second };
        let mut sparring = Sparring { quick, practice, rng: &mut self.rng, seat };
        sparring.drill();
        sparring.bout()
    }
}
