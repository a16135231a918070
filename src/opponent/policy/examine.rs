//! The moves that a policy allows, worked out from the plain rules. Pages are checked against this.

use super::{Claim, Layer, Policy};
use crate::game::{Game, Move, Position};
use crate::opponent::casual;
use crate::opponent::scoring::Scorer;
use crate::opponent::solver::{Budget, Oracle, TooLarge};
use crate::spec::Opponent;

/// One level of a policy.
pub struct Examiner<'a> {
    policy: &'a Policy,
    game: &'a Game,
    level: Opponent,
    /// Present when the level claims to be perfect.
    oracle: Option<Oracle>,
}

impl Policy {
    pub fn examiner<'a>(&'a self, game: &'a Game, level: Opponent, budget: Budget) -> Result<Examiner<'a>, TooLarge> {
        let solved = game.as_line().filter(|_| self.claim == Claim::Perfect && level.plays_hard());
        let oracle = solved.map(|line| Oracle::new(line, budget)).transpose()?;
        Ok(Examiner { policy: self, game, level, oracle })
    }
}

impl Examiner<'_> {
    pub fn expects_perfect_play(&self) -> bool {
        self.oracle.is_some()
    }

    pub fn allowed(&mut self, position: &Position) -> Result<Vec<Move>, TooLarge> {
        let (game, board) = (self.game, &position.board);
        let cells = match (self.level, &mut self.oracle, self.policy.last(), game.as_line()) {
            (Opponent::Easy | Opponent::Friend, ..) => return Ok(game.moves(position)),
            (Opponent::Medium, ..) => return Ok(casual::medium_moves(game, position)),
            (_, Some(oracle), ..) => oracle.good_moves(board, position.turn)?,
            (_, None, Layer::Threats(judge), Some(line)) => {
                let sound = casual::medium_moves(game, position);
                let best = Scorer::new(line, *judge, board).best(position.turn);
                best.into_iter().filter(|&cell| sound.contains(&Move::place(cell))).collect()
            }
            _ => return Ok(casual::medium_moves(game, position)),
        };
        Ok(cells.into_iter().map(Move::place).collect())
    }
}
