//! The value of any position that follows from a root, by whichever method fits the game.

use super::estimate::{self, Manner};
use super::{Budget, Engine, LineSolver, Progress, State, Tablebase, TooLarge, Value, with_width};
use crate::game::{Game, LineGame, Outcome, Position};

/// The search of a line game visits few of its positions, so it is tried on up to this many times the budget. That a
/// position is won at once is no help, since its other moves need values too.
const PRUNING: u64 = 1_000;

/// For the side to move.
pub(super) type Exact<'a> = Box<dyn FnMut(&Position) -> Result<Value, TooLarge> + 'a>;

pub(super) fn new<'a>(
    game: &'a Game,
    root: &Position,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Exact<'a>, TooLarge> {
    match remainder(game, root) {
        Some(rest) => by_search(&rest, root, budget),
        None => Tablebase::new(game, std::slice::from_ref(root), budget, progress).map(by_table),
    }
}

/// A line game that starts from `position`, so that only its empty cells need bits.
pub(super) fn remainder(game: &Game, position: &Position) -> Option<LineGame> {
    game.as_line().map(|game| LineGame::new(position.board.clone(), game.rules))
}

pub(super) fn by_table(table: Tablebase<'_>) -> Exact<'_> {
    Box::new(move |position| Ok(table.value(position).expect("it follows from the root")))
}

pub(super) fn by_search(rest: &LineGame, root: &Position, budget: Budget) -> Result<Exact<'static>, TooLarge> {
    with_width!(rest, W => {
        let mut search = LineSolver::with_engine(Engine::<W>::new(rest), budget);
        let generous = Budget { positions: budget.positions.saturating_mul(PRUNING) };
        estimate::admit(&search.engine, State::START, root.turn, Manner::Legal, generous).map_err(|_| budget.exceeded())?;
        Ok(Box::new(move |position| {
            let (state, turn) = (search.engine.state(&position.board), position.turn);
            let outcome = search.outcome(state, turn)?;
            let plies = match outcome {
                Outcome::Won(winner) if position.outcome.is_none() => search.plies_left(state, turn, winner)?,
                _ => 0,
            };
            Ok(Value::of(outcome, plies.into(), turn))
        }))
    })
}
