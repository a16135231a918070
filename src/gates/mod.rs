//! A typed graph of integer gates that Rust can evaluate, check, optimise and print as `calc()`.
//!
//! It models what CSS does with custom properties. An element starts from its parent's values, and the [`Block`]s
//! that apply to it assign new ones. Nothing here knows of games.

mod batch;
mod check;
mod evaluate;
mod expr;
mod flat;
mod graph;
mod optimise;
mod print;
mod range;
#[cfg(test)]
mod tests;

pub use batch::{Batch, LANES, Slice};
pub use check::Flaw;
pub use evaluate::Values;
pub use expr::{Expr, Var};
pub use graph::{Block, Gates, Graph, Placement, Test};
pub use range::MAX_TERMS;
pub use range::Proof;
