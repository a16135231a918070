//! Exact answers about small games: how many positions they have, who wins, and by which moves.
//!
//! Line games have bitboards ([`engine`]) and a pruned search ([`search`]). Any small game has a [`Tablebase`], and a
//! game of any size has [`ForcedWins`]. [`solution`] chooses among them.

pub mod bitboard;
mod bitboard_solver;
mod bits;
mod budget;
mod census;
mod defence;
mod engine;
mod estimate;
mod exact;
mod forced;
mod graph;
mod key;
mod lookahead;
mod oracle;
mod sampling;
mod search;
mod sequences;
mod solution;
mod tablebase;
mod threats;
mod tree;
mod value;

pub use bitboard_solver::BitboardSolver;
pub(crate) use bits::{Bits, with_width};
pub use budget::{Budget, Progress, TooLarge};
pub use census::{Census, Tally};
pub use defence::{NoWin, PuzzleSolver, Win};
pub(crate) use engine::{Engine, State};
pub use forced::{Clock, ForcedWins};
pub use oracle::Oracle;
pub(crate) use search::LineSolver;
pub use sequences::sequences;
pub use solution::{Solution, analyse, analyse_and_count, solve};
pub use tablebase::Tablebase;
pub use tree::{Branch, TreeNode, tree};
pub use value::Value;
