//! Fits a game's weights in rounds: play by the weights so far, have an expert judge the positions met, and fit again.
//! Then lets them practise in whole games. [`value`] fits what a tree judges positions by.

mod circuit;
mod fit;
mod line;
mod practice;
pub mod value;

#[cfg(feature = "internals")]
pub use line::can_force;

use crate::encode;
use crate::opponent::weights::Weights;
use crate::search::Progress;
use crate::spec::{Problem, Spec};
use circuit::CircuitTraining;
use fit::{Sample, fit};
use line::LineTraining;
use practice::Practice;

const ROUNDS: u64 = 4;
/// Games of practice after which the training takes up the new weights.
const GAMES_A_TERM: u64 = 2_000;
/// For the progress bar: about this many games take as long as one position.
const GAMES_A_POSITION: u64 = 10;

/// What one kind of game brings to tuning.
pub trait Training {
    fn feature_names(&self) -> Vec<String>;
    /// Plays on by these weights.
    fn adopt(&mut self, weights: &Weights);
    /// Plays one seeded game, and judges each of its positions in which there is a choice.
    fn study_game(&mut self) -> Vec<Sample>;
    /// Plays one seeded game of practice. Returns the first mover's share of the points.
    fn practise(&mut self, practice: &mut Practice) -> f64;
}

pub fn of(spec: &Spec, seed: u64) -> Result<Box<dyn Training + '_>, Problem> {
    Ok(match spec.game.as_line() {
        Some(line) => Box::new(LineTraining::new(line, seed)),
        None => Box::new(CircuitTraining::new(&spec.game, encode::feature_circuit(spec)?, seed)),
    })
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// About how many to judge. A game without any counts as one.
    pub positions: u64,
    pub games: u64,
    pub seed: u64,
}

#[derive(Clone, Debug)]
pub struct Tuned {
    pub weights: Weights,
    /// The positions judged in which the choice of a move mattered.
    pub lessons: usize,
}

pub fn tune(
    training: &mut dyn Training,
    Schedule { positions, games, seed }: Schedule,
    progress: Progress<'_>,
) -> Tuned {
    let (names, all) = (training.feature_names(), positions.saturating_add(games / GAMES_A_POSITION));
    let (mut samples, mut spent, mut descent) = (Vec::new(), 0, fit(names.len(), &[], seed));
    for round in 1..=ROUNDS {
        while spent < positions / ROUNDS * round {
            let studied = training.study_game();
            spent += studied.len().max(1) as u64;
            samples.extend(studied.into_iter().filter(|moves| moves.iter().any(|each| each.worth != moves[0].worth)));
            progress(spent.min(positions), all);
        }
        descent = fit(names.len(), &samples, seed);
        training.adopt(&descent.rounded(&names));
    }
    let mut practice = Practice::new(descent.afresh(), games, seed);
    for game in 1..=games {
        let points = training.practise(&mut practice);
        practice.conclude(points);
        if game.is_multiple_of(GAMES_A_TERM) {
            training.adopt(&practice.descent.rounded(&names));
        }
        progress(positions.saturating_add(game / GAMES_A_POSITION), all);
    }
    Tuned { weights: practice.descent.rounded(&names), lessons: samples.len() }
}
