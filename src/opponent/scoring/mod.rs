//! The score of a move in a line game too large to solve.
//!
//! A score is a *tier*, for what must come first, plus a *merit*: the sum of the move's features, each times a fitted
//! weight. There are two sets of features. [`Windows`] looks at the whole board afresh, and knows what gravity means.
//! [`Rows`] looks along one track at a time, so that a large board need only update the four that a move changes.
//! The formulas are written once, over any [`Number`]: on `i32` they play matches, and on expressions they become gates.

mod number;
mod ranking;
mod rows;
mod scorer;
mod windows;

pub use number::Number;
pub use ranking::{LUCK_PRIME, Ranking, Skill, code, noise};
pub use rows::Rows;
pub use scorer::{LineScore, Scorer, Sheet};
pub use windows::quick::Quick;
pub use windows::{OfferedMove, Windows};

/// A score must fit a custom property, which keeps six digits.
pub const GATE_LIMIT: i32 = 999_999;
