//! The moves that a policy allows, worked out from the plain rules. Pages are checked against this.

use super::{Claim, Layer, Policy, skill};
use crate::game::{Game, Move, Position};
use crate::opponent::casual;
use crate::opponent::scoring::Scorer;
use crate::search::{Budget, Oracle, TooLarge};
use crate::spec::Opponent;

/// One level of a policy.
pub struct AllowedMoves<'a> {
    policy: &'a Policy,
    game: &'a Game,
    level: Opponent,
    /// Present when the level claims to be perfect.
    oracle: Option<Oracle>,
    /// Present when the level plays by the score of a line game.
    scorer: Option<Scorer<'a>>,
}

impl Policy {
    pub fn allowed_moves<'a>(
        &'a self,
        game: &'a Game,
        level: Opponent,
        budget: Budget,
    ) -> Result<AllowedMoves<'a>, TooLarge> {
        let solved = game.as_line().filter(|_| self.claim == Claim::Perfect && level.plays_hard());
        let oracle = solved.map(|line| Oracle::new(line, budget)).transpose()?;
        let scorer = match (self.last(), game.as_line()) {
            (Layer::Threats(line_score), Some(line)) if level.plays_hard() || line_score.ranking().is_ladder => {
                Some(Scorer::new(line, line_score.clone()))
            }
            _ => None,
        };
        Ok(AllowedMoves { policy: self, game, level, oracle, scorer })
    }
}

impl AllowedMoves<'_> {
    pub fn expects_perfect_play(&self) -> bool {
        self.oracle.is_some()
    }

    pub fn allowed(&mut self, position: &Position) -> Result<Vec<Move>, TooLarge> {
        let (game, board) = (self.game, &position.board);
        // A walk holds the answers to the solver, and the move that they make may be one that only it can justify.
        if let Some(answer) = self.policy.answers().filter(|_| self.level.plays_hard()).and_then(|it| it.to(position)) {
            return Ok(vec![answer]);
        }
        let cells = match (self.level, &mut self.oracle, &mut self.scorer) {
            (level, _, Some(scorer)) => {
                let sheet = scorer.sheet(board);
                let mut cells = scorer.best(&sheet, position.turn, &skill(level));
                cells.extend(self.policy.recalled(game, level, position).into_iter().flat_map(|(cells, _)| cells));
                let sound = casual::medium_moves(game, position);
                cells.into_iter().filter(|&cell| sound.contains(&Move::place(cell))).collect()
            }
            (Opponent::Easy | Opponent::Friend, ..) => return Ok(game.moves(position)),
            (Opponent::Medium, ..) => return Ok(casual::medium_moves(game, position)),
            (_, Some(oracle), _) => oracle.good_moves(board, position.turn)?,
            _ => return Ok(casual::medium_moves(game, position)),
        };
        Ok(cells.into_iter().map(Move::place).collect())
    }
}
