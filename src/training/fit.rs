//! Fits the weights of a linear score to an expert's judgement, by softmax regression.
//!
//! The model plays each move with a chance that grows as e to the power of its score. The fit raises the logarithm of
//! the expected worth of that move, which for moves marked good or bad is the chance of a good one.
//! Only the four operations and square roots are used, so every machine finds the same weights.

use itertools::{Itertools, izip};

use crate::opponent::weights::{LARGEST, Weights};

/// The points of a score that make a move e times as likely.
pub const POINTS: f64 = 16.0;

const PASSES: usize = 40;
const BATCH: usize = 64;
const FIRST_STRIDE: f64 = 0.04;
/// The pull of each weight towards 0, which keeps a rare feature from running away.
const DECAY: f64 = 1.0;
/// How much of its running means Adam keeps at each step: of the slope, and of its square.
const MEMORY: (f64, f64) = (0.9, 0.99);

#[derive(Clone, Debug)]
pub struct Candidate {
    /// In the order of the names.
    pub features: Vec<i32>,
    /// From 0 to 1: 1 for a best move and 0 for the rest, or the share of the points that the move earns.
    pub worth: f64,
}

/// The moves of one position.
pub type Sample = Vec<Candidate>;

/// Weights that climb a slope by Adam's rule (Kingma and Ba, 2015).
#[derive(Clone, Debug)]
pub struct Descent {
    pub weights: Vec<f64>,
    mean: Vec<f64>,
    square: Vec<f64>,
    spreads: Vec<f64>,
}

impl Descent {
    /// A feature with a greater spread takes shorter steps.
    pub fn new(spreads: Vec<f64>) -> Self {
        let [weights, mean, square] = std::array::from_fn(|_| vec![0.0; spreads.len()]);
        Self { weights, mean, square, spreads }
    }

    /// From the same weights, for a slope of another size.
    pub fn afresh(self) -> Self {
        Self { weights: self.weights, ..Self::new(self.spreads) }
    }

    pub fn step(&mut self, slopes: impl Iterator<Item = f64>, stride: f64) {
        let Self { weights, mean, square, spreads } = self;
        for (weight, slope, mean, square, spread) in izip!(weights, slopes, mean, square, &*spreads) {
            *mean = MEMORY.0 * *mean + (1.0 - MEMORY.0) * slope;
            *square = MEMORY.1 * *square + (1.0 - MEMORY.1) * slope * slope;
            *weight += stride * *mean / (square.sqrt() + 1e-9) / spread;
        }
    }

    pub fn rounded(&self, names: &[String]) -> Weights {
        self.rounded_to(names, POINTS)
    }

    pub fn rounded_to(&self, names: &[String], points: f64) -> Weights {
        let whole = |weight: &f64| ((weight * points).round() as i32).clamp(-LARGEST, LARGEST);
        Weights(names.iter().cloned().zip(self.weights.iter().map(whole)).collect())
    }
}

/// Samples in which all moves are worth the same teach nothing, and are passed over.
pub fn fit(features: usize, samples: &[Sample], seed: u64) -> Descent {
    let mut samples = samples.iter().filter(|moves| !moves.iter().map(|each| each.worth).all_equal()).collect_vec();
    let (mut descent, mut rng) = (Descent::new(spreads(features, &samples)), fastrand::Rng::with_seed(seed));
    let decay = DECAY / samples.len() as f64;
    for pass in 0..PASSES {
        let stride = FIRST_STRIDE * (PASSES - pass) as f64 / PASSES as f64;
        // `shuffle` draws numbers as wide as a pointer, and so differs between machines.
        samples.sort_by_cached_key(|_| rng.u32(..));
        for batch in samples.chunks(BATCH) {
            let mut slopes = vec![0.0; features];
            batch.iter().for_each(|sample| add_slopes(sample, &descent.weights, 1.0, &mut slopes));
            for (slope, weight) in izip!(&mut slopes, &descent.weights) {
                *slope = *slope / batch.len() as f64 - decay * weight;
            }
            descent.step(slopes.into_iter(), stride);
        }
    }
    descent
}

/// How far each feature tends to differ between the moves of a position, and at least 1.
fn spreads(features: usize, samples: &[&Sample]) -> Vec<f64> {
    let spread = |feature: usize| {
        let range = |moves: &&Sample| moves.iter().map(|each| each.features[feature]).minmax().into_option();
        let total: f64 = samples.iter().filter_map(range).map(|(low, high)| f64::from(high - low)).sum();
        (total / samples.len() as f64).max(1.0)
    };
    (0..features).map(spread).collect()
}

/// How likely each move is beside the likeliest, where the scores count `sharpness` times.
pub fn odds<'f>(moves: impl Iterator<Item = &'f Vec<i32>>, weights: &[f64], sharpness: f64) -> Vec<f64> {
    let score = |features: &Vec<i32>| izip!(features, weights).map(|(&value, weight)| f64::from(value) * weight).sum();
    let scores: Vec<f64> = moves.map(score).collect();
    let top = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter().map(|score| exp((score - top) * sharpness)).collect()
}

pub fn add_slopes(sample: &Sample, weights: &[f64], times: f64, slopes: &mut [f64]) {
    let odds = odds(sample.iter().map(|each| &each.features), weights, 1.0);
    let total: f64 = odds.iter().sum();
    let earned: f64 = izip!(sample, &odds).map(|(each, odds)| each.worth * odds).sum();
    for (each, odds) in izip!(sample, odds) {
        let pull = times * odds * (each.worth / earned - 1.0 / total);
        izip!(&mut *slopes, &each.features).for_each(|(slope, &value)| *slope += pull * f64::from(value));
    }
}

/// e to a power of at most 0, as (1 + power / 1024)¹⁰²⁴, and never quite 0. The library's differs between machines.
pub fn exp(power: f64) -> f64 {
    (0..10).fold(1.0 + power.max(-200.0) / 1024.0, |value, _| value * value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_weights_behind_an_experts_choices() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut sample = || {
            let moves = (0..5).map(|_| [rng.i32(0..4), rng.i32(0..4), rng.i32(0..4)]).collect_vec();
            let merit = |features: &[i32; 3]| 2 * features[0] - features[1];
            let best = moves.iter().map(merit).max();
            let marked =
                |each: &[i32; 3]| Candidate { features: each.to_vec(), worth: f64::from(Some(merit(each)) == best) };
            moves.iter().map(marked).collect()
        };
        let samples: Vec<Sample> = (0..1000).map(|_| sample()).collect();
        let weights = fit(3, &samples, 1).rounded(&["good", "bad", "idle"].map(String::from));
        let [good, bad, idle] = ["good", "bad", "idle"].map(|name| f64::from(weights.of(name)));
        assert!((good / bad + 2.0).abs() < 0.3 && good > 0.0 && idle.abs() < good / 10.0, "{weights:?}");
    }
}
