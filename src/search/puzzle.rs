//! What the solver knows of a puzzle: how it is won, and which replies hold out longest.

use itertools::Itertools;

use super::line::threats;
use super::{Budget, Clock, ForcedWins, TooLarge};
use crate::game::{Attempt, Game, LineGame, Move, Position, Puzzle, Side};

/// The search for a win that is too long for the puzzle gets this fraction of the budget, since it only words a refusal.
const AFTERTHOUGHT: u64 = 4;

/// The win, as proven.
#[derive(Clone, Debug)]
pub struct Win {
    /// The fewest turns of `x` that are sure to win.
    pub shortest: u16,
    /// Every first move that wins in time.
    pub keys: Vec<Move>,
    /// The quickest win, against a defence that holds out longest.
    pub line: Vec<Move>,
}

/// Why there is no puzzle.
#[derive(Clone, Copy, Debug)]
pub enum NoWin {
    /// The shortest win takes this many turns.
    Longer(u16),
    /// There is none in this many turns, which is as far as the search went.
    Within(u16),
    Unknown(TooLarge),
}

impl From<TooLarge> for NoWin {
    fn from(reason: TooLarge) -> Self {
        NoWin::Unknown(reason)
    }
}

pub struct PuzzleSolver<'a> {
    pub game: &'a Game,
    puzzle: Puzzle,
    wins: ForcedWins<'a>,
}

impl<'a> PuzzleSolver<'a> {
    pub fn new(game: &'a Game, puzzle: Puzzle, budget: Budget) -> Self {
        Self { game, puzzle, wins: ForcedWins::new(game, &game.start(Side::X), Side::X, Clock::Turns, budget) }
    }

    pub fn start(&self) -> Attempt {
        self.puzzle.start(self.game)
    }

    /// How many of the budget's positions have been used.
    pub fn spent(&self) -> u64 {
        self.wins.spent()
    }

    pub fn prove(&mut self) -> Result<Win, NoWin> {
        let start = self.start();
        let Some(shortest) = self.wins.shortest(&start.position, start.left)? else {
            return Err(self.look_further(&start.position));
        };
        Ok(Win { shortest, keys: self.winning_moves(&start)?, line: self.line(|_, _| None)? })
    }

    /// The quickest win against `reply`, which is given the moves so far. Where it has none, `o` holds out longest.
    pub fn line(&mut self, reply: impl Fn(&[Move], &Position) -> Option<Move>) -> Result<Vec<Move>, TooLarge> {
        let (mut attempt, mut line) = (self.start(), Vec::new());
        while attempt.position.outcome.is_none() {
            let position = &attempt.position;
            let given = (position.turn == Side::O).then(|| reply(&line, position)).flatten();
            let legal = given.map_or_else(|| self.best_move(&position.timeless(), attempt.left), Ok)?;
            attempt = attempt.after(self.game, legal);
            line.push(legal);
        }
        Ok(line)
    }

    fn best_move(&mut self, position: &Position, left: u16) -> Result<Move, TooLarge> {
        let time = self.wins.shortest(position, left)?.expect("the puzzle is proven");
        // The search leaves out defences that make no difference.
        Ok(self.wins.best_move(position, time)?.unwrap_or_else(|| self.game.moves(position)[0]))
    }

    fn look_further(&mut self, start: &Position) -> NoWin {
        self.wins.budget.positions = self.wins.spent().saturating_add(self.wins.budget.positions / AFTERTHOUGHT);
        for turns in self.puzzle.moves + 1..=Puzzle::MOST_MOVES {
            match self.wins.wins_within(start, turns) {
                Ok(true) => return NoWin::Longer(turns),
                Ok(false) => {}
                Err(_) => return NoWin::Within(turns - 1),
            }
        }
        NoWin::Within(Puzzle::MOST_MOVES)
    }

    /// The moves of `x` after which it is still sure to win in time.
    pub fn winning_moves(&mut self, attempt: &Attempt) -> Result<Vec<Move>, TooLarge> {
        let (position, left) = (&attempt.position.timeless(), attempt.left);
        // The solver counts a turn when it begins.
        let time = left - u16::from(position.held.is_some());
        let wins = |legal: Move| Ok(self.wins.wins_after(position, legal, time)?.then_some(legal));
        self.game.moves(position).into_iter().map(wins).flatten_ok().collect()
    }

    /// Whether no reply outlasts this one: it escapes if any can, and otherwise loses as late as any.
    pub fn holds_out(&mut self, attempt: &Attempt, reply: Move) -> Result<bool, TooLarge> {
        let Attempt { position, left, .. } = attempt;
        let to_outlast = self.wins.shortest(position, *left)?.map_or(Some(*left), |turns| turns.checked_sub(1));
        to_outlast.map_or(Ok(true), |turns| Ok(!self.wins.wins_after(position, reply, turns)?))
    }

    /// The moves of `x` that can lead to a position that is not [`PuzzleSolver::is_settled`].
    pub fn attacks(&mut self, attempt: &Attempt) -> Result<Vec<Move>, TooLarge> {
        let Attempt { position, left, .. } = attempt;
        Ok(match self.free_placing() {
            // A mark on no line that can be finished in time leaves x as far from a win as it was.
            Some(line) if *left == 3 && !self.wins.wins_within(position, 2)? => {
                threats::candidates(line, position, Side::X, 3).into_iter().map(Move::place).collect()
            }
            _ => self.game.moves(position),
        })
    }

    /// Whether, from here on, any computer that takes a win and otherwise blocks one defends as well as can be.
    /// To ask counts against the budget, which so bounds any walk.
    pub fn is_settled(&mut self, attempt: &Attempt) -> Result<bool, TooLarge> {
        let Attempt { position, left, .. } = attempt;
        self.wins.spend()?;
        Ok(match (position.turn, left) {
            _ if position.outcome.is_some() => true,
            (Side::X, 1) => !self.puzzle.awaits_reply,
            (Side::O, 1) => self.free_placing().is_some(),
            (Side::O, 2) if self.free_placing().is_some() => {
                !self.wins.wins_within(&Position { turn: Side::X, ..position.clone() }, 2)?
            }
            _ => false,
        })
    }

    /// The game, if no mark of `o` can ever help `x`. Large boards are of this kind, and need the shortcuts.
    fn free_placing(&self) -> Option<&'a LineGame> {
        self.game.as_line().filter(|line| !line.rules.gravity && !line.rules.misere)
    }
}
