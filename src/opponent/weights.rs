//! The weights of a score, by the names of its features, and the file that holds them.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::signature::Signature;

/// No weight is larger, either way, so that a score keeps to the digits of a gate.
pub const LARGEST: i32 = 999;

/// A feature that is not named weighs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Weights(pub BTreeMap<String, i32>);

impl Weights {
    pub fn of(&self, feature: &str) -> i32 {
        self.0.get(feature).copied().unwrap_or(0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn negated(&self) -> Weights {
        Weights(self.0.iter().map(|(feature, weight)| (feature.clone(), -weight)).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct WeightsFile {
    pub game: Signature,
    pub weights: Weights,
    /// For the tree. Without it, the game's usual value serves.
    #[serde(default, skip_serializing_if = "Weights::is_empty")]
    pub value: Weights,
}

/// Why a file's weights cannot be used. Each reads on from the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error("is not a weights file: at line {line}, {fault}")]
    Malformed { line: usize, fault: String },
    #[error("was fitted to {0}")]
    OtherGame(String),
    #[error("weighs `{0}`, which is not a feature of this game")]
    UnknownFeature(String),
    #[error("gives `{0}` a weight beyond {LARGEST}, either way")]
    TooHeavy(String),
}

impl WeightsFile {
    pub fn parse(text: &str) -> Result<Self, Unfit> {
        toml::from_str(text).map_err(|error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
            Unfit::Malformed { line: before.split('\n').count(), fault: error.message().into() }
        })
    }

    /// The same file, if it suits a game with this signature, these features of a move and these aspects of a position.
    pub fn suiting(self, wanted: Signature, features: &[String], aspects: &[String]) -> Result<Self, Unfit> {
        if self.game != wanted {
            return Err(Unfit::OtherGame(difference(&self.game, &wanted)));
        }
        let named = [(&self.weights, features), (&self.value, aspects)];
        for (known, (feature, weight)) in
            named.iter().flat_map(|(weights, known)| weights.0.iter().map(move |it| (known, it)))
        {
            if !known.contains(feature) {
                return Err(Unfit::UnknownFeature(feature.clone()));
            } else if !(-LARGEST..=LARGEST).contains(weight) {
                return Err(Unfit::TooHeavy(feature.clone()));
            }
        }
        Ok(self)
    }
}

/// Only what differs, since whole signatures are too long to compare by eye.
fn difference(found: &Signature, wanted: &Signature) -> String {
    let beyond = |one: &str, other: &str| {
        let extra = one.split(", ").filter(|rule| !other.split(", ").contains(rule));
        extra.map(|rule| format!("`{rule}`")).join(" and ")
    };
    let (theirs, ours) = (beyond(&found.rules, &wanted.rules), beyond(&wanted.rules, &found.rules));
    match (theirs.as_str(), ours.as_str()) {
        _ if found.board != wanted.board && [found, wanted].iter().any(|it| it.board.contains('/')) => {
            "another board or start position".into()
        }
        _ if found.board != wanted.board => format!("another board: {}, and this one is {}", found.board, wanted.board),
        ("", "") => "the same rules in another order".into(),
        ("", _) => format!("other rules: it lacks {ours}"),
        (_, "") => format!("other rules: this game lacks {theirs}"),
        _ => format!("other rules: it has {theirs}, and this game has {ours}"),
    }
}

impl fmt::Display for WeightsFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Weights of the computer's score, made by `cssttt tune` for this board and these rules alone.")?;
        writeln!(
            f,
            "# A move scores the sum of its features, each times its weight. A position's value is such a sum too.\n"
        )?;
        f.write_str(&toml::to_string(self).map_err(|_| fmt::Error)?)
    }
}
