//! A typed graph of integer gates that Rust can evaluate, prove and print as `calc()`.
//!
//! It models what CSS does with custom properties. An element starts from its parent's values, the [`Block`]s that
//! apply to it assign new ones, and a later block beats an earlier one. Nothing here knows of games.

mod expr;
mod graph;
mod print;
mod range;
mod settle;

pub use expr::{Expr, Var};
pub use graph::{Block, Circuit, Gates};
pub use range::{OutOfRange, Proof};
pub use settle::Values;
