//! The exact value of any position that follows from a root, by whichever method fits the game.

use itertools::Itertools;

use super::line::estimate::{self, Manner};
use super::{Budget, Engine, LineSolver, Progress, State, Tablebase, TooLarge, Value, step, with_width};
use crate::game::{Game, Limit, LineGame, Move, Position};

/// The search of a line game visits few of its positions, so it is tried on up to this many times the budget. That a
/// position is won at once is no help, since its other moves need values too.
const PRUNING: u64 = 1_000;

/// How much the length of a game matters to a perfect player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// It takes a win at once and puts off a loss at once. Otherwise any move that keeps the result will do.
    Free,
    /// It wins soonest and loses latest. That is best however many plies are left, if running out favours nobody.
    Strict,
}

impl Pace {
    pub fn of(game: &Game, limit: Limit) -> Self {
        if game.longest().is_some_and(|plies| plies <= limit.plies) { Pace::Free } else { Pace::Strict }
    }
}

pub trait Solver {
    /// For the side to move.
    fn value(&mut self, position: &Position) -> Result<Value, TooLarge>;

    /// The moves that a perfect player may make, in order.
    fn good_moves(&mut self, position: &Position, pace: Pace) -> Result<Vec<Move>, TooLarge>;
}

/// A game far past the budget is refused at once.
pub(super) fn new<'a>(
    game: &'a Game,
    root: &Position,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Box<dyn Solver + 'a>, TooLarge> {
    let Some(rest) = remainder(game, root) else {
        return Ok(Box::new(Tablebase::new(game, std::slice::from_ref(root), budget, progress)?));
    };
    let generous = Budget { positions: budget.positions.saturating_mul(PRUNING) };
    with_width!(rest, W => estimate::admit(&Engine::<W>::new(&rest), State::START, root.turn, Manner::Legal, generous))
        .map_err(|_| budget.exceeded())?;
    Ok(line_solver(&rest, budget))
}

/// It answers on demand for any board that has the marks and holes of the start. All its answers share one budget.
pub fn line_solver(game: &LineGame, budget: Budget) -> Box<dyn Solver> {
    with_width!(game, W => Box::new(LineSolver::with_engine(Engine::<W>::new(game), budget)))
}

/// The fast path: a line game that starts from `position`, so that only its empty cells need bits.
pub(super) fn remainder(game: &Game, position: &Position) -> Option<LineGame> {
    game.as_line().map(|game| LineGame::new(position.board.clone(), game.rules))
}

/// Each legal move in order, with its value for the side that makes it.
pub(super) fn move_values<E>(
    game: &Game,
    position: &Position,
    mut value: impl FnMut(&Position) -> Result<Value, E>,
) -> Result<Vec<(Move, Value)>, E> {
    let with_value = |legal: Move| {
        let next = step(game, position, legal);
        Ok((legal, value(&next)?.before(&next, position.turn)))
    };
    game.moves(position).into_iter().map(with_value).try_collect()
}
