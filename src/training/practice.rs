//! Improves a score by the results of whole games, with the policy gradient of Williams (1992).
//!
//! An expert's verdicts say which moves are sound, but not which of them are easy to follow up, or set a trap. Results do.
//! The score plays by chance, favouring high scores. When a game goes better than usual, the features of the moves that
//! it chose gain weight against those of the moves that it passed over.

use itertools::izip;

use super::fit::{Descent, Sample, add_slopes, odds};

/// Games between two steps of the weights.
const BATCH: u64 = 128;
const FIRST_STRIDE: f64 = 0.04;
/// How much of a game's result goes into the running mean of results.
const ADAPTATION: f64 = 0.002;
/// What a drill counts for, beside the result of a game.
const DRILL: f64 = 0.7;
/// An imitator plays by this share of the weights, and so more loosely.
const LOOSENESS: f64 = 0.4;

/// The features of each move on offer.
pub type Offers = [Vec<i32>];

/// Who moves first in a game, or second. A score may serve one better than the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    First,
    Second,
}

pub struct Practice {
    pub descent: Descent,
    slopes: Vec<f64>,
    /// By seat: how the weights would have to change to make this game's choices likelier.
    trails: [Vec<f64>; 2],
    /// The share of the points that the first seat usually takes, when the score has that seat and when it has the other.
    usual: [f64; 2],
    played: u64,
    games: u64,
    rng: fastrand::Rng,
}

impl Practice {
    /// It will play `games` games.
    pub fn new(descent: Descent, games: u64, seed: u64) -> Self {
        let [slopes, first, second] = std::array::from_fn(|_| vec![0.0; descent.weights.len()]);
        let rng = fastrand::Rng::with_seed(seed);
        Self { descent, slopes, trails: [first, second], usual: [0.5; 2], played: 0, games, rng }
    }

    pub fn chances(&self, offers: &Offers) -> Vec<f64> {
        self.chances_at(offers, 1.0)
    }

    fn chances_at(&self, offers: &Offers, sharpness: f64) -> Vec<f64> {
        let odds = odds(offers.iter(), &self.descent.weights, sharpness);
        let total: f64 = odds.iter().sum();
        odds.into_iter().map(|odds| odds / total).collect()
    }

    fn draw(&mut self, chances: &[f64]) -> usize {
        let mut left = self.rng.f64();
        let spent = |chance: &f64| {
            left -= chance;
            left < 0.0
        };
        chances.iter().position(spent).unwrap_or(chances.len() - 1)
    }

    /// Picks a move, and will learn from the result.
    pub fn choose(&mut self, seat: Seat, offers: &Offers) -> usize {
        let chances = self.chances(offers);
        let chosen = self.draw(&chances);
        for (place, (features, chance)) in izip!(offers, chances).enumerate() {
            let pull = f64::from(place == chosen) - chance;
            izip!(&mut self.trails[seat as usize], features).for_each(|(sum, &value)| *sum += pull * f64::from(value));
        }
        chosen
    }

    /// Picks a move for an opponent, and learns nothing.
    pub fn imitate(&mut self, offers: &Offers) -> usize {
        self.draw(&self.chances_at(offers, LOOSENESS))
    }

    /// Learns at once from moves whose worth is known.
    pub fn drill(&mut self, sample: &Sample) {
        add_slopes(sample, &self.descent.weights, DRILL, &mut self.slopes);
    }

    /// Ends a game in which the first seat took this share of the points.
    pub fn conclude(&mut self, points: f64) {
        for (trail, usual, sign) in izip!(&mut self.trails, &mut self.usual, [1.0, -1.0]) {
            if trail.iter().any(|&sum| sum != 0.0) {
                let surprise = points - *usual;
                izip!(&mut self.slopes, trail).for_each(|(slope, sum)| *slope += sign * surprise * std::mem::take(sum));
                *usual += ADAPTATION * surprise;
            }
        }
        self.played += 1;
        if self.played.is_multiple_of(BATCH) {
            let stride = FIRST_STRIDE * (self.games - self.played) as f64 / self.games as f64;
            self.descent.step(self.slopes.iter_mut().map(std::mem::take), stride);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_seat_learns_what_wins_for_it() {
        let mut practice = Practice::new(Descent::new(vec![1.0; 2]), 10_000, 1);
        for _ in 0..10_000 {
            // Each seat has one good move, which only its own feature marks.
            let first = practice.choose(Seat::First, &[vec![0, 0], vec![1, 0]]);
            let second = practice.choose(Seat::Second, &[vec![0, 0], vec![0, -1]]);
            practice.conclude((1.0 + first as f64 - second as f64) / 2.0);
        }
        let weights = &practice.descent.weights;
        assert!(weights[0] > 1.0 && weights[1] < -1.0, "{weights:?}");
    }
}
