//! What the engine says that a page must show and may play.

use itertools::Itertools;

use super::playable::Playable;
use super::{bug, picture, unsolved};
use crate::encode::{Encoding, Logic};
use crate::game::{Game, Limit, Move, Outcome, Position, Side};
use crate::opponent::policy::AllowedMoves;
use crate::search::Budget;
use crate::spec::{Opponent, Problem};

pub struct Comparison<'a> {
    pub game: &'a Game,
    pub limit: Limit,
    pub allowed: AllowedMoves<'a>,
    pub opponent: Opponent,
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

impl<'a> Comparison<'a> {
    pub fn new(game: &'a Game, logic: &'a Logic, opponent: Opponent, budget: Budget) -> Self {
        let limit = if let Encoding::Circuit(machine) = &logic.encoding { machine.limit_rule() } else { Limit::NONE };
        Self { game, limit, allowed: logic.policy.allowed(game, opponent, budget), opponent }
    }

    /// The moves that `page` offers, if it agrees with `position` in everything.
    pub fn moves(&mut self, page: &impl Playable, position: &Position) -> Result<Vec<Move>, Problem> {
        let shown = page.shown();
        let turn = position.outcome.is_none().then_some(position.turn);
        let by_computer = match self.opponent {
            Opponent::Friend => false,
            Opponent::Watch => turn.is_some(),
            _ => turn == Some(Side::O),
        };
        let names = |moves: &[Move]| format!("[{}]", moves.iter().map(|each| each.name(self.game.grid())).join(" "));
        let fault = if shown.board != position.board {
            format!("it shows the board {}", shown.board)
        } else if (shown.turn, shown.outcome, shown.by_computer) != (turn, position.outcome, by_computer) {
            let [shown, due] =
                [(shown.turn, shown.outcome, shown.by_computer), (turn, position.outcome, by_computer)].map(status);
            format!("it shows {shown}, where the engine has {due}")
        } else if by_computer {
            let allowed = self.allowed.at(position).map_err(unsolved)?;
            if !shown.moves.is_empty() && shown.moves.iter().all(|reply| allowed.contains(reply)) {
                return Ok(shown.moves);
            }
            format!("it replies {}, where the engine allows {}", names(&shown.moves), names(&allowed))
        } else {
            let legal = self.game.moves(position);
            if shown.moves == legal {
                return Ok(legal);
            }
            format!("it offers {}, where the legal moves are {}", names(&shown.moves), names(&legal))
        };
        let (opponent, picture, culprit) = (self.opponent, picture(&position.board), page.culprit());
        Err(bug(format!("the page disagrees with the engine against `{opponent}`: {fault}\n\n{picture}\n\n{culprit}")))
    }
}
