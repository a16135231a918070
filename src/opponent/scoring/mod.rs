//! The evaluation function for line games too large to solve.
//!
//! Along each row, column and diagonal, [`Judge::along`] finds what a mark on each cell would threaten.
//! [`Judge::score`] adds up a cell's four directions, so threats that cross count as one stronger threat.
//! The formulas are written once, over any [`Number`]: on `i32` they play matches, and on expressions they become gates.

mod formula;
mod number;
mod prospect;
mod scorer;
mod weights;

pub use formula::{Judge, Skill};
pub use number::Number;
pub use prospect::{Prospect, Standing};
pub use scorer::Scorer;
pub use weights::Weights;
