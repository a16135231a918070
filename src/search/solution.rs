//! A position's value, that of each of its moves, and the best line, by whichever method fits the game.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::exact::{self, Exact};
use super::key::Keys;
use super::{Budget, Census, Progress, Tablebase, TooLarge, Value, census, lookahead};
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
    let (census, exact) = match exact::remainder(game, position) {
        Some(rest) => {
            let census = census::of_line_game(&rest, position.turn, budget, progress)?;
            // The search keeps to positions that have just been counted.
            (census, exact::by_search(&rest, position, Budget { positions: u64::MAX })?)
        }
        None => {
            let table = Tablebase::new(game, std::slice::from_ref(position), budget, progress)?;
            (table.census(), exact::by_table(table))
        }
    };
    Ok(Solution { census: Some(census), ..from_values(game, position, exact)? })
}

/// Solves a position without counting it, or where that is too much, looks for a short forced win.
pub fn analyse(game: &Game, position: &Position, budget: Budget, progress: Progress<'_>) -> Result<Solution, TooLarge> {
    let solved = exact::new(game, position, budget, progress).and_then(|exact| from_values(game, position, exact));
    solved.or_else(|_| lookahead::solve(game, position, budget, progress))
}

/// As [`analyse`], with the counts where they fit the budget too.
pub fn analyse_and_count(
    game: &Game,
    position: &Position,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Solution, TooLarge> {
    // Only a line game can be solved without visiting every position.
    let settle_for_less = if game.as_line().is_some() { analyse } else { lookahead::solve };
    solve(game, position, budget, progress).or_else(|_| settle_for_less(game, position, budget, progress))
}

fn from_values(game: &Game, root: &Position, mut value_of: Exact<'_>) -> Result<Solution, TooLarge> {
    let value = value_of(root)?;
    let mut move_values = |position: &Position| -> Result<Vec<(Move, Value)>, TooLarge> {
        let with_value = |legal: Move| {
            let next = game.play(position, legal);
            Ok((legal, value_of(&next)?.before(&next, position.turn)))
        };
        game.moves(position).into_iter().map(with_value).try_collect()
    };
    let moves = move_values(root)?;
    let (keys, mut seen) = (Keys::new(game, std::slice::from_ref(root)), FxHashSet::default());
    let (mut position, mut line) = (root.clone(), Vec::new());
    while seen.insert(keys.key(&position)) {
        let Some((best, _)) = move_values(&position)?.into_iter().rev().max_by_key(|&(_, value)| value) else { break };
        position = game.play(&position, best);
        line.push(best);
    }
    Ok(Solution { value, moves, horizon: None, line, census: None })
}
