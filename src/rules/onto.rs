//! `onto`: what may stand on the target of a move.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::game::Side;
use crate::game::program::Contents;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Onto {
    Empty,
    Enemy,
    Any,
}

impl Onto {
    /// In a weights file, and at the end of a message's key.
    pub fn word(self) -> &'static str {
        ["empty", "enemy", "any"][self as usize]
    }

    /// What `side` may find there.
    pub fn contents(self, side: Side) -> Contents {
        match self {
            Onto::Empty => Contents::EMPTY,
            Onto::Enemy => Contents::of(!side),
            Onto::Any => !Contents::of(side),
        }
    }
}
