//! A position's value, that of each of its moves, and the best line, by whichever method fits the game.

use rustc_hash::FxHashSet;

use super::key::Keys;
use super::{
    Budget, Census, Progress, Solver, Tablebase, TooLarge, Value, census, deepening, line_solver, solver, step,
};
use crate::game::{Game, Move, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// For the side to move.
    pub value: Value,
    /// The legal moves whose value is known, in order. That is all of them unless there is a `horizon`.
    pub moves: Vec<(Move, Value)>,
    /// With the other legal moves, neither side can force a win within this many plies.
    pub horizon: Option<u32>,
    /// Perfect play to the end, or until a position or its mirror image comes round again.
    pub line: Vec<Move>,
    /// Unless there are too many positions to count.
    pub census: Option<Census>,
}

impl Solution {
    /// Every move that is known to keep the outcome, however long it takes.
    pub fn keeping_moves(&self) -> Vec<Move> {
        let keeps = |value: Value| std::mem::discriminant(&value) == std::mem::discriminant(&self.value);
        self.moves.iter().filter(|&&(_, value)| keeps(value)).map(|&(legal, _)| legal).collect()
    }
}

/// Solves a position whose whole remainder fits the budget, and counts it.
pub fn solve(game: &Game, position: &Position, budget: Budget, progress: Progress<'_>) -> Result<Solution, TooLarge> {
    let (census, solver): (_, Box<dyn Solver>) = match solver::remainder(game, position) {
        Some(rest) => {
            // The search keeps to positions that have just been counted.
            let unbounded = Budget { positions: u64::MAX };
            (census::of_line_game(&rest, position.turn, budget, progress)?, line_solver(&rest, unbounded))
        }
        None => {
            let table = Tablebase::new(game, std::slice::from_ref(position), budget, progress)?;
            (table.census(), Box::new(table))
        }
    };
    Ok(Solution { census: Some(census), ..from_values(game, position, solver)? })
}

/// Solves a position without counting it, or where that is too much, looks for a short forced win.
pub fn analyse(game: &Game, position: &Position, budget: Budget, progress: Progress<'_>) -> Result<Solution, TooLarge> {
    let solved = solver::new(game, position, budget, progress).and_then(|solver| from_values(game, position, solver));
    solved.or_else(|_| deepening::solve(game, position, budget, progress))
}

/// As [`analyse`], with the counts where they fit the budget too.
pub fn analyse_and_count(
    game: &Game,
    position: &Position,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Solution, TooLarge> {
    // Only a line game can be solved without visiting every position.
    let settle_for_less = if game.as_line().is_some() { analyse } else { deepening::solve };
    solve(game, position, budget, progress).or_else(|_| settle_for_less(game, position, budget, progress))
}

fn from_values(game: &Game, root: &Position, mut solver: Box<dyn Solver + '_>) -> Result<Solution, TooLarge> {
    let value = solver.value(root)?;
    let mut move_values = |position: &Position| solver::move_values(game, position, |next| solver.value(next));
    let moves = move_values(root)?;
    let (keys, mut seen) = (Keys::new(game, std::slice::from_ref(root)), FxHashSet::default());
    let (mut position, mut line) = (root.clone(), Vec::new());
    while seen.insert(keys.key(&position)) {
        let Some((best, _)) = move_values(&position)?.into_iter().rev().max_by_key(|&(_, value)| value) else { break };
        position = step(game, &position, best);
        line.push(best);
    }
    Ok(Solution { value, moves, horizon: None, line, census: None })
}
