//! What the engine says that a page must show and may play.

use itertools::Itertools;

use super::subject::Subject;
use super::{bug, picture};
use crate::encode::{Encoding, Logic};
use crate::game::{Game, Limit, Move, Outcome, Position, Side};
use crate::opponent::policy::AllowedMoves;
use crate::search::{Budget, TooLarge};
use crate::spec::{Opponent, Problem};

pub struct Referee<'a> {
    game: &'a Game,
    limit: Limit,
    examiner: AllowedMoves<'a>,
    pub opponent: Opponent,
}

pub(super) fn unsolved(reason: TooLarge) -> Problem {
    Problem::new(format!("cannot check perfect play: {reason}"), "Raise --max-positions.")
}

fn status((turn, outcome, by_computer): (Option<Side>, Option<Outcome>, bool)) -> String {
    match (turn, outcome) {
        (_, Some(Outcome::Won(side))) => format!("a win for {side}"),
        (_, Some(Outcome::Draw)) => "a draw".into(),
        (_, Some(Outcome::Unfinished)) => "an unfinished game".into(),
        (Some(side), None) => format!("{} to move as {side}", if by_computer { "the computer" } else { "a person" }),
        (None, None) => "neither a turn nor a verdict".into(),
    }
}

impl<'a> Referee<'a> {
    pub fn new(game: &'a Game, logic: &'a Logic, opponent: Opponent, budget: Budget) -> Result<Self, Problem> {
        let examiner = logic.policy.allowed_moves(game, opponent, budget).map_err(unsolved)?;
        let limit = if let Encoding::Circuit(machine) = &logic.encoding { machine.limit_rule() } else { Limit::NONE };
        Ok(Self { game, limit, examiner, opponent })
    }

    pub fn expects_perfect_play(&self) -> bool {
        self.examiner.expects_perfect_play()
    }

    pub fn play(&self, position: &Position, legal: Move) -> Position {
        self.game.play_within(position, legal, self.limit)
    }

    /// The moves that `page` offers, if it agrees with `position` in everything.
    pub fn judge(&mut self, page: &impl Subject, position: &Position) -> Result<Vec<Move>, Problem> {
        let sight = page.sight();
        let turn = position.outcome.is_none().then_some(position.turn);
        let by_computer = match self.opponent {
            Opponent::Friend => false,
            Opponent::Watch => turn.is_some(),
            _ => turn == Some(Side::O),
        };
        let names = |moves: &[Move]| format!("[{}]", moves.iter().map(|each| each.name(self.game.grid())).join(" "));
        let fault = if sight.board != position.board {
            format!("it shows the board {}", sight.board)
        } else if (sight.turn, sight.outcome, sight.by_computer) != (turn, position.outcome, by_computer) {
            let [shown, due] =
                [(sight.turn, sight.outcome, sight.by_computer), (turn, position.outcome, by_computer)].map(status);
            format!("it shows {shown}, where the engine has {due}")
        } else if by_computer {
            let played = names(&sight.moves);
            let (grid, allowed) = (self.game.grid(), self.examiner.allowed(position).map_err(unsolved)?);
            if !sight.moves.is_empty() && sight.moves.iter().all(|reply| allowed.contains(reply)) {
                return Ok(sight.moves);
            }
            format!(
                "it replies {played}, where the engine allows [{}]",
                allowed.iter().map(|each| each.name(grid)).join(" ")
            )
        } else {
            let legal = self.game.moves(position);
            if sight.moves == legal {
                return Ok(legal);
            }
            format!("it offers {}, where the legal moves are {}", names(&sight.moves), names(&legal))
        };
        let (opponent, picture, culprit) = (self.opponent, picture(&position.board), page.culprit());
        Err(bug(format!("the page disagrees with the engine against `{opponent}`: {fault}\n\n{picture}\n\n{culprit}")))
    }
}
