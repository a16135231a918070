//! Which layer of a policy decides, and the moves that it then allows by the plain rules. Pages are checked against this.

use super::{Claim, Layer, Policy, skill};
use crate::game::{Game, Move, Position, Side};
use crate::opponent::casual;
use crate::opponent::scoring::Scorer;
use crate::search::{Budget, Solver, TooLarge, line_solver};
use crate::spec::Opponent;

/// One level of a policy.
pub struct AllowedMoves<'a> {
    policy: &'a Policy,
    game: &'a Game,
    level: Opponent,
    /// Present when the level plays by a proven list.
    solver: Option<Box<dyn Solver>>,
    /// Present when the policy has the score of a line game.
    scorer: Option<Scorer<'a>>,
}

impl Policy {
    /// The first layer that has an answer for `level`, and the replies that it knows by heart. Every layer below the
    /// tactics takes care of them too, so they decide only for a level that may use nothing else.
    pub(super) fn decide(&self, level: Opponent, position: &Position) -> (&Layer, Vec<Move>) {
        // Only `o` has a book or a plan, and `watch` goes without them so that its games vary.
        let recalls = level == Opponent::Hard && position.turn == Side::O;
        for layer in &self.layers {
            let known = match layer {
                Layer::Answers(answers) if level.plays_hard() => answers.to(position).into_iter().collect(),
                Layer::Plan(plan) if recalls => plan.replies(&position.board),
                Layer::Book(book) if recalls => book.replies(&position.board),
                Layer::LookAhead(_) if level == Opponent::Hard => return (layer, Vec::new()),
                Layer::Rules(_) | Layer::Table(_) if level.plays_hard() => return (layer, Vec::new()),
                Layer::Threats(score) if level.plays_hard() || score.ranking().is_ladder => return (layer, Vec::new()),
                Layer::Openings(openings) if level.plays_hard() => openings.replies(position),
                Layer::Features(_) | Layer::Exchanges => return (layer, Vec::new()),
                _ => continue,
            };
            if !known.is_empty() {
                return (layer, known);
            }
        }
        (&Layer::Tactics, Vec::new())
    }

    pub fn allowed<'a>(&'a self, game: &'a Game, level: Opponent, budget: Budget) -> AllowedMoves<'a> {
        let (solver, scorer) = match (game.as_line(), self.last()) {
            (Some(line), Layer::Threats(score)) => (None, Some(Scorer::new(line, score.clone()))),
            (Some(line), _) if self.claim == Claim::Perfect && level.plays_hard() => {
                (Some(line_solver(line, budget)), None)
            }
            _ => (None, None),
        };
        AllowedMoves { policy: self, game, level, solver, scorer }
    }
}

impl AllowedMoves<'_> {
    pub fn expects_perfect_play(&self) -> bool {
        self.solver.is_some()
    }

    pub fn at(&mut self, position: &Position) -> Result<Vec<Move>, TooLarge> {
        let (game, (layer, known)) = (self.game, self.policy.decide(self.level, position));
        Ok(match (layer, &mut self.solver, &mut self.scorer) {
            // A walk holds the answers to the solver, and the move that they make may be one that only it can justify.
            (Layer::Answers(_) | Layer::Openings(_), ..) => known,
            (_, Some(solver), _) => solver.good_moves(position, self.policy.pace)?,
            // A book or a plan serves only some seeds, and the rest play by the score.
            (Layer::Plan(_) | Layer::Book(_) | Layer::Threats(_), _, Some(scorer)) => {
                let (sheet, sound) = (scorer.sheet(&position.board), casual::medium_moves(game, position));
                let scored = scorer.best(&sheet, position.turn, &skill(self.level)).into_iter().map(Move::place);
                scored.chain(known).filter(|reply| sound.contains(reply)).collect()
            }
            // It sees a check coming, but not whether that mates.
            _ if matches!(self.policy.last(), Layer::Exchanges) => game.moves(position),
            _ if matches!(self.level, Opponent::Easy | Opponent::Friend) => game.moves(position),
            _ => casual::medium_moves(game, position),
        })
    }
}
