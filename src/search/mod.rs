//! Searches of a game's tree. Nothing here knows of opponents or pages.
//!
//! A [`Solver`] is exact, [`ForcedWins`] is exact as far as it looks, and [`Minimax`] guesses at its leaves. A [`Walk`]
//! meets every reply, and [`play_out`] follows one game. The folder `line` has the fast paths of line games.

mod budget;
mod census;
mod deepening;
mod forced;
mod forecast;
mod graph;
mod key;
mod line;
mod minimax;
mod play;
mod puzzle;
mod sequences;
mod solution;
mod solver;
mod tablebase;
mod tree;
mod value;

pub use budget::{Budget, Progress, TooLarge};
pub use census::{Census, Tally};
pub use forced::{Clock, ForcedWins};
pub use line::{BitboardSolver, bitboard};
pub(crate) use line::{Bits, Engine, LineSolver, State, with_width};
pub use minimax::{Branches, Minimax, WON};
pub use play::{Walk, pick, play_out, step};
pub use puzzle::{NoWin, PuzzleSolver, Win};
pub use sequences::sequences;
pub use solution::{Solution, analyse, analyse_and_count, solve};
pub use solver::{Pace, Solver, line_solver};
pub use tablebase::Tablebase;
pub use tree::{Branch, TreeNode, tree};
pub use value::Value;
