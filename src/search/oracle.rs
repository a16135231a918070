//! Perfect knowledge of a line game, in the terms of [`crate::game`].

use super::{Budget, Engine, LineSolver, State, TooLarge, with_width};
#[cfg(feature = "internals")]
use crate::game::Outcome;
use crate::game::{Board, Cell, LineGame, Side};

/// Answers for any board that has the marks and holes of the start, with either side to move. It searches on demand
/// and remembers, and all its answers share one budget.
pub struct Oracle(Box<dyn AnyWidth + Send>);

impl Oracle {
    /// Refuses at once a game that is far past the budget whichever side starts.
    pub fn new(game: &LineGame, budget: Budget) -> Result<Self, TooLarge> {
        with_width!(game, W => {
            let mut search = LineSolver::with_engine(Engine::<W>::new(game), budget);
            search.admit(State::START, Side::X).or_else(|_| search.admit(State::START, Side::O))?;
            Ok(Self(Box::new(search)))
        })
    }

    /// The outcome under perfect play.
    #[cfg(feature = "internals")]
    pub fn value(&mut self, board: &Board, turn: Side) -> Result<Outcome, TooLarge> {
        self.0.value_of(board, turn)
    }

    /// The moves that `hard` may play, in reading order: they keep the value, take an immediate win, and avoid an
    /// immediate loss where one can be avoided. None once the game is over.
    pub fn good_moves(&mut self, board: &Board, turn: Side) -> Result<Vec<Cell>, TooLarge> {
        self.0.good_cells(board, turn)
    }
}

trait AnyWidth {
    #[cfg(feature = "internals")]
    fn value_of(&mut self, board: &Board, turn: Side) -> Result<Outcome, TooLarge>;
    fn good_cells(&mut self, board: &Board, turn: Side) -> Result<Vec<Cell>, TooLarge>;
}

impl<const W: usize> AnyWidth for LineSolver<W> {
    #[cfg(feature = "internals")]
    fn value_of(&mut self, board: &Board, turn: Side) -> Result<Outcome, TooLarge> {
        self.outcome(self.engine.state(board), turn)
    }

    fn good_cells(&mut self, board: &Board, turn: Side) -> Result<Vec<Cell>, TooLarge> {
        let state = self.engine.state(board);
        if self.engine.maker(state).is_some() {
            return Ok(Vec::new());
        }
        let moves = self.good_moves(state, turn)?;
        Ok(self.engine.cells_of(moves))
    }
}
