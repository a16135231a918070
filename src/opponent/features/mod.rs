//! The opponent of every game that is not a line game: a weighted sum of the features of a move.
//!
//! Each primitive offers features that gates can compute. This module names them, weighs them, and says what the
//! result may be held to.

mod feature;
mod foresight;
mod usual;

use std::collections::BTreeMap;

pub use feature::{Feature, Zone};
pub use foresight::Foresight;

use super::scoring::{Number, Skill};
use crate::game::Game;

/// What the ends say of a move. A higher tier beats any features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    Loses,
    /// The other side could then win at once.
    Threatened,
    Sound,
    Wins,
}

impl Tier {
    pub const COUNT: i32 = 4;
}

/// A move's merit, the sum of its weighted features, counts up to this either way.
const MOST_MERIT: i32 = 3_000;
/// How many times `hard` counts the merit against noise of up to about 1,000. So it takes a move that is 32 points
/// better every time, and one that is 10 better three times in four.
const SHARPEST: i32 = 32;
const TIER: i32 = 200_000;
/// Keeps the score of a legal move above 0.
const FLOOR: i32 = TIER / 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// By the name of the feature. One that is absent gets no gates.
    weights: Weights,
    /// How many times `easy` and `medium` count the merit, out of [`SHARPEST`].
    pub easy: i32,
    pub medium: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Weights {
    /// From what the ends reward.
    Usual(usual::Aims),
    #[expect(dead_code, reason = "no game has fitted weights yet")]
    Fitted(BTreeMap<String, i32>),
    /// Every feature, so that weights can be fitted to them.
    Survey,
}

/// What the chosen opponent makes of a score.
pub struct Level<N> {
    tactics: N,
    sharpness: N,
}

impl Scoring {
    /// Noise can lift a move past one that scores this much more.
    pub const SLACK: i32 = 995;

    pub fn usual(game: &Game) -> Self {
        Self { weights: Weights::Usual(usual::Aims::of(game)), easy: 0, medium: 4 }
    }

    pub fn survey() -> Self {
        Self { weights: Weights::Survey, easy: 0, medium: 0 }
    }

    pub fn weight(&self, feature: Feature) -> i32 {
        match &self.weights {
            Weights::Usual(aims) => aims.weight(feature),
            Weights::Fitted(weights) => weights.get(&feature.to_string()).copied().unwrap_or(0),
            Weights::Survey => 1,
        }
    }

    pub fn shows_features(&self) -> bool {
        self.weights == Weights::Survey
    }

    pub fn level<N: Number>(&self, skill: &Skill<N>, bind: &mut impl FnMut(&str, N) -> N) -> Level<N> {
        let Skill { tactics, judgement } = skill.clone();
        let sharpness = tactics.clone() * (self.medium - self.easy) + judgement * (SHARPEST - self.medium) + self.easy;
        Level { tactics: bind("tier-size", tactics * TIER), sharpness: bind("sharpness", sharpness) }
    }

    /// The score of a legal move, before noise.
    pub fn score<N: Number>(&self, tier: &N, features: &[(Feature, N)], level: &Level<N>) -> N {
        let merit = N::total(features.iter().map(|(feature, value)| value.clone() * self.weight(*feature)));
        let merit = merit.lesser(MOST_MERIT.into()).greater((-MOST_MERIT).into());
        level.tactics.clone() * tier.clone() + merit * level.sharpness.clone() + FLOOR
    }

    /// Why `medium` or `hard` plays a move with this score.
    pub fn reason(score: i32) -> &'static str {
        const REASONS: [&str; Tier::COUNT as usize] = [
            "Every move loses.",
            "Every move lets the other side win.",
            "It scores best among the moves that show no loss.",
            "It wins.",
        ];
        REASONS[(score / TIER).clamp(0, Tier::COUNT - 1) as usize]
    }
}
