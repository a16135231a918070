//! How a page's computer plays: a stack of layers, of which the first with an answer decides.
//!
//! `easy` uses none of them, `medium` the tactics alone, and `hard` all. The encodings emit the layers, and `check` and
//! `inspect` ask the policy what it allows and why.

mod examine;
mod explain;

pub use examine::Examiner;

use super::features::Scoring;
use super::rule_list::{ReplyRule, RuleList};
use super::scoring::{Judge, Weights};
use super::solver::TooLarge;
use crate::count::HumanCount;
use crate::game::{BySide, Game};

#[derive(Clone, Debug)]
pub enum Layer {
    /// What follows from the rules one move ahead, such as a win or a block.
    Tactics,
    /// A proven list for each side, in whose rules `o` means the mover. That of `x` is empty unless it is watched.
    Rules(BySide<RuleList>),
    /// One rule for each position.
    Table(Vec<ReplyRule>),
    /// The evaluation function of line games.
    Threats(Judge),
    /// A score from the features that a game's primitives offer.
    Features(Scoring),
}

/// What can be said of `hard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The page offers neither `hard` nor `watch`.
    Absent,
    Perfect,
    /// With the limit that kept it from being perfect, if that was tried.
    Evaluation(Option<TooLarge>),
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub layers: Vec<Layer>,
    pub claim: Claim,
}

impl Policy {
    pub fn perfect(layer: Layer) -> Self {
        Self { layers: vec![Layer::Tactics, layer], claim: Claim::Perfect }
    }

    /// The policy that needs no search.
    pub fn scoring(game: &Game, claim: Claim) -> Self {
        let threats = game.as_line().map(|line| Layer::Threats(Judge::new(line.rules, Weights::for_rules(line.rules))));
        Self { layers: vec![Layer::Tactics, threats.unwrap_or_else(|| Layer::Features(Scoring::usual(game)))], claim }
    }

    /// The layer that always has an answer.
    pub fn last(&self) -> &Layer {
        self.layers.last().unwrap_or(&Layer::Tactics)
    }

    /// The value of `hard` in the JSON of `inspect`.
    pub fn kind(&self) -> Option<&'static str> {
        match self.claim {
            Claim::Absent => None,
            Claim::Perfect => Some("perfect"),
            Claim::Evaluation(_) => Some("evaluation"),
        }
    }

    pub fn describe(&self) -> Option<String> {
        Some(match (self.claim, self.last()) {
            (Claim::Absent, _) => return None,
            (Claim::Perfect, Layer::Rules(lists)) => format!(
                "hard is perfect: {} rules, proven on the {} positions they reach",
                HumanCount(lists.o.rules.len() as u64),
                HumanCount(lists.o.positions as u64)
            ),
            (Claim::Perfect, Layer::Table(rows)) => {
                format!("hard is perfect: one rule for each of {} positions", HumanCount(rows.len() as u64))
            }
            (Claim::Perfect, _) => "hard is perfect".into(),
            (Claim::Evaluation(Some(reason)), _) => format!("hard is an evaluation function, as {reason}"),
            (Claim::Evaluation(None), _) => "hard is an evaluation function".into(),
        })
    }
}
