//! The classic encoding: two radios a cell, and `:checked ~` chains that read them.

mod compile;
mod replay;
mod spell;
mod trigger;

pub use compile::{Replies, Selectors};
pub use spell::SelectorRules;
