//! Fits the weights of a linear score to an expert's judgement, by softmax regression.
//!
//! The model plays each move with a chance that grows as e to the power of its score. The fit raises the logarithm of
//! the expected worth of that move, which for moves marked good or bad is the chance of a good one.
//! Only the four operations and square roots are used, so every machine finds the same weights.

use itertools::{Itertools, izip};

use super::weights::{LARGEST, Weights};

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

/// Samples in which all moves are worth the same teach nothing, and are passed over.
pub fn fit(names: &[String], samples: &[Sample], seed: u64) -> Weights {
    let mut samples = samples.iter().filter(|moves| !moves.iter().map(|each| each.worth).all_equal()).collect_vec();
    let spreads = spreads(names.len(), &samples);
    let mut rng = fastrand::Rng::with_seed(seed);
    let [mut weights, mut mean, mut square] = std::array::from_fn(|_| vec![0.0; names.len()]);
    let decay = DECAY / samples.len() as f64;
    for pass in 0..PASSES {
        let stride = FIRST_STRIDE * (PASSES - pass) as f64 / PASSES as f64;
        // `shuffle` draws numbers as wide as a pointer, and so differs between machines.
        samples.sort_by_cached_key(|_| rng.u32(..));
        for batch in samples.chunks(BATCH) {
            let mut slopes = vec![0.0; names.len()];
            batch.iter().for_each(|sample| add_slopes(sample, &weights, &mut slopes));
            for (weight, slope, mean, square, spread) in izip!(&mut weights, slopes, &mut mean, &mut square, &spreads) {
                let slope = slope / batch.len() as f64 - decay * *weight;
                *mean = MEMORY.0 * *mean + (1.0 - MEMORY.0) * slope;
                *square = MEMORY.1 * *square + (1.0 - MEMORY.1) * slope * slope;
                *weight += stride * *mean / (square.sqrt() + 1e-9) / spread;
            }
        }
    }
    let whole = |weight: f64| ((weight * POINTS).round() as i32).clamp(-LARGEST, LARGEST);
    Weights(names.iter().cloned().zip(weights.into_iter().map(whole)).collect())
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

fn add_slopes(sample: &Sample, weights: &[f64], slopes: &mut [f64]) {
    let score =
        |each: &Candidate| izip!(&each.features, weights).map(|(&value, weight)| f64::from(value) * weight).sum();
    let scores: Vec<f64> = sample.iter().map(score).collect();
    let top = scores.iter().copied().fold(f64::MIN, f64::max);
    let odds = scores.iter().map(|score| exp(score - top)).collect_vec();
    let total: f64 = odds.iter().sum();
    let earned: f64 = izip!(sample, &odds).map(|(each, odds)| each.worth * odds).sum();
    for (each, odds) in izip!(sample, odds) {
        let pull = odds * (each.worth / earned - 1.0 / total);
        izip!(&mut *slopes, &each.features).for_each(|(slope, &value)| *slope += pull * f64::from(value));
    }
}

/// e to a power of at most 0, as (1 + power / 1024)¹⁰²⁴, and never quite 0. The library's differs between machines.
fn exp(power: f64) -> f64 {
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
        let weights = fit(&["good", "bad", "idle"].map(String::from), &samples, 1);
        let [good, bad, idle] = ["good", "bad", "idle"].map(|name| f64::from(weights.of(name)));
        assert!((good / bad + 2.0).abs() < 0.3 && good > 0.0 && idle.abs() < good / 10.0, "{weights:?}");
    }
}
