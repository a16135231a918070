//! The computer's play as a decision list: the first rule that fires gives the reply. The computer is always `o`.

mod draft;
mod generalise;
mod group;
mod improve;
mod mend;
mod minimise;
mod pattern;
mod proof;
mod prune;
mod rule;
mod search;
mod table;
mod tactics;

pub use minimise::minimise;
pub use rule::{ReplyRule, RuleList, RuleReason};
#[cfg(feature = "internals")]
pub use table::MAX_ROWS;
pub use table::table;
pub use tactics::tactics;
