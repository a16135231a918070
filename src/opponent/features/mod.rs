//! The opponent of every game that is not a line game: a weighted sum of the features of a move.
//!
//! Each primitive offers features that gates can compute. This module names them, weighs them, and says what the
//! result may be held to.

mod appraisal;
mod expert;
mod feature;
mod foresight;
mod usual;

pub use expert::Expert;
pub use feature::{Feature, Zone};
pub use foresight::Foresight;

use super::scoring::{Number, Skill};
use super::tier::Tiers;
use super::weights::Weights;
use crate::game::Game;
use usual::Aims;

/// A move's merit, the sum of its weighted features, counts up to this either way.
const MOST_MERIT: i32 = 750;
/// How many times `hard` counts the merit, against noise of up to about 1,000. So it takes a move that is 8 points
/// better every time, and chance picks among those that are nearer.
pub const SHARPEST: i32 = 128;
const MEDIUM_SHARPNESS: i32 = 4;
/// What a capture adds for `medium`, which is more than any merit does at its level.
const GREED: i32 = 50_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoring {
    weighing: Weighing,
    aims: Aims,
    /// How many times `easy` counts the merit, out of [`SHARPEST`].
    easy: i32,
    is_plain: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Weighing {
    /// From what the ends reward.
    Usual,
    Fitted(Weights),
    /// Every feature, so that weights can be fitted to them.
    Survey,
}

/// What the chosen opponent makes of a score.
pub struct Level<N> {
    tier: N,
    sharpness: N,
    greed: N,
}

impl Scoring {
    /// Noise can lift a move past one that scores this much more.
    pub const SLACK: i32 = 995;

    pub fn usual(game: &Game) -> Self {
        // Tactics alone set `medium` far above `easy` where captures are free, and hardly at all where pieces flip.
        // Along rings both can keep out of reach, so a capture seldom comes up.
        let traits = game.traits;
        let has_free_captures = traits.takes_pieces && !traits.finds_targets && traits.top_priority == 0;
        let easy = match (traits.turns_pieces, has_free_captures) {
            (true, _) => 1,
            (false, false) => 2,
            (false, true) => MEDIUM_SHARPNESS,
        };
        Self { weighing: Weighing::Usual, aims: Aims::of(game), easy, is_plain: traits.is_plain }
    }

    pub fn fitted(game: &Game, weights: Weights) -> Self {
        Self { weighing: Weighing::Fitted(weights), ..Self::usual(game) }
    }

    pub fn survey(game: &Game) -> Self {
        Self { weighing: Weighing::Survey, ..Self::usual(game) }
    }

    pub fn weight(&self, feature: Feature) -> i32 {
        match &self.weighing {
            Weighing::Usual => self.aims.weight(feature),
            Weighing::Fitted(_) if feature == Feature::Opens => self.aims.weight(feature),
            Weighing::Fitted(weights) => weights.of(&feature.to_string()),
            Weighing::Survey => (feature != Feature::Opens).into(),
        }
    }

    /// For a game that has no value fitted.
    pub fn usual_value(&self) -> Weights {
        self.aims.value()
    }

    /// Whether the feature needs gates.
    pub fn reads(&self, feature: Feature) -> bool {
        feature == Feature::Takes || self.weight(feature) != 0
    }

    pub fn shows_features(&self) -> bool {
        self.weighing == Weighing::Survey
    }

    pub fn level<N: Number>(&self, skill: &Skill<N>, bind: &mut impl FnMut(&str, N) -> N) -> Level<N> {
        let Skill { tactics, judgement } = skill.clone();
        let sharpness = tactics.clone() * (MEDIUM_SHARPNESS - self.easy)
            + judgement.clone() * (SHARPEST - MEDIUM_SHARPNESS)
            + self.easy;
        let greed = tactics.clone() * judgement.not() * (GREED * self.aims.weight(Feature::Takes).signum().max(0));
        Level {
            tier: bind("tier-size", tactics * Tiers::FEATURES.step),
            sharpness: bind("sharpness", sharpness),
            greed: bind("greed", greed),
        }
    }

    pub fn merit<N: Number>(&self, features: &[(Feature, N)]) -> N {
        let merit = N::total(features.iter().map(|(feature, value)| value.clone() * self.weight(*feature)));
        merit.lesser(MOST_MERIT.into()).greater((-MOST_MERIT).into())
    }

    /// The score of a legal move, before noise.
    pub fn score<N: Number>(&self, tier: &N, features: &[(Feature, N)], level: &Level<N>) -> N {
        let is_a_gain = |feature: Feature| matches!(feature, Feature::Takes | Feature::Gains);
        let takes =
            N::total(features.iter().filter(|(feature, _)| is_a_gain(*feature)).map(|(_, value)| value.clone()));
        // A plain move takes one piece at most.
        let takes = if self.is_plain { takes } else { takes.lesser(1.into()).greater(0.into()) };
        level.tier.clone() * tier.clone()
            + self.merit(features) * level.sharpness.clone()
            + takes * level.greed.clone()
            + Tiers::FEATURES.floor
    }
}
