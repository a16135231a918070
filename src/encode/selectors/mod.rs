//! The classic encoding: two radios a cell, and `:checked ~` chains that read them.

mod compile;
mod emit;
pub mod explain;
pub(super) mod puzzle;
mod replay;
mod trigger;

pub use compile::Selectors;
pub use emit::SelectorRules;
