//! The fast paths of games that are only marks in a row.

pub mod bitboard;
mod bitboard_solver;
mod bits;
mod engine;
pub(super) mod estimate;
mod solver;
pub(super) mod threats;

pub use bitboard_solver::BitboardSolver;
pub(crate) use bits::{Bits, with_width};
pub(crate) use engine::{Engine, State};
pub(crate) use solver::LineSolver;
