//! What must come before any merit in the score of a move.

use super::scoring::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    Loses,
    /// The other side could then win at once.
    Threatened,
    /// Nothing is seen against it.
    Sound,
    StopsFork,
    Forks,
    /// Leaves the other side too little ever to win.
    Secures,
    Blocks,
    Wins,
}

/// The tiers that one kind of score tells apart, from the lowest. Merit and noise stay within half a `step`.
pub struct Tiers {
    pub order: &'static [Tier],
    pub step: i32,
    /// The score of a legal move of the lowest tier and no merit. It keeps every legal move above 0.
    pub floor: i32,
}

impl Tiers {
    pub const LINES: Self = {
        use Tier::*;
        Self { order: &[Threatened, Sound, StopsFork, Forks, Secures, Blocks, Wins], step: 50_000, floor: 20_000 }
    };
    pub const FEATURES: Self =
        Self { order: &[Tier::Loses, Tier::Threatened, Tier::Sound, Tier::Wins], step: 200_000, floor: 100_000 };

    /// Its place in the order, from 0.
    #[inline]
    pub const fn rank(&self, tier: Tier) -> i32 {
        let mut rank = 0;
        while (self.order[rank] as u8) < tier as u8 {
            rank += 1;
        }
        rank as i32
    }

    /// What the tier adds to a score where `flag` is 1.
    #[inline]
    pub fn when<N: Number>(&self, tier: Tier, flag: N) -> N {
        flag * (self.rank(tier) * self.step)
    }

    pub const fn least_score(&self, tier: Tier) -> i32 {
        self.rank(tier) * self.step + self.floor - self.step / 2
    }

    /// The least score of the tier of `score`, which may be less than any move has.
    pub fn least_beside<N: Number>(&self, score: N) -> N {
        let lowest = self.floor - self.step / 2;
        (score + -lowest).quotient(self.step) * self.step + lowest
    }

    pub fn of(&self, score: i32) -> Tier {
        *self.order.iter().rfind(|&&tier| score >= self.least_score(tier)).unwrap_or(&self.order[0])
    }
}
