//! Fits a game's weights in rounds: play by the weights so far, have an expert judge the positions met, and fit again.

use super::fit::{Sample, fit};
use super::solver::Progress;
use super::weights::Weights;

const ROUNDS: u64 = 4;

/// What one kind of game brings to tuning.
pub trait Teacher {
    fn feature_names(&self) -> Vec<String>;
    /// Plays on by these weights.
    fn adopt(&mut self, weights: &Weights);
    /// Plays one seeded game, and judges each of its positions in which there is a choice.
    fn study_game(&mut self) -> Vec<Sample>;
}

#[derive(Clone, Debug)]
pub struct Tuned {
    pub weights: Weights,
    /// The positions judged in which the choice of a move mattered.
    pub lessons: usize,
}

/// Judges about `positions` positions. A game without any counts as one.
pub fn tune(teacher: &mut dyn Teacher, positions: u64, seed: u64, progress: Progress<'_>) -> Tuned {
    let names = teacher.feature_names();
    let (mut samples, mut spent, mut weights) = (Vec::new(), 0, Weights::default());
    for round in 1..=ROUNDS {
        while spent < positions / ROUNDS * round {
            let studied = teacher.study_game();
            spent += studied.len().max(1) as u64;
            samples.extend(studied.into_iter().filter(|moves| moves.iter().any(|each| each.worth != moves[0].worth)));
            progress(spent.min(positions), positions);
        }
        weights = fit(&names, &samples, seed);
        teacher.adopt(&weights);
    }
    Tuned { weights, lessons: samples.len() }
}
