//! Exact answers about small games: how many positions they have, who wins, and by which moves.

mod bits;
mod budget;
mod census;
mod engine;
mod estimate;
mod oracle;
mod search;
mod sequences;

pub(super) use bits::{Bits, with_width};
pub use budget::{Budget, Progress, TooLarge};
#[cfg(feature = "internals")]
pub use census::Solution;
pub use census::{Tally, solve};
pub(super) use engine::{Engine, State};
pub use oracle::Oracle;
pub(super) use search::Search;
pub use sequences::sequences;
