//! Why a policy played a move.

use std::collections::BTreeMap;

use super::{Claim, Layer, Policy, skill};
use crate::game::{Game, Move, Position, Side};
use crate::opponent::casual;
use crate::opponent::features::Scoring;
use crate::spec::Opponent;

impl Policy {
    /// The moves among which chance picked `reply`, and the reason in words. `scores` are the page's own.
    pub fn explain(
        &self,
        game: &Game,
        level: Opponent,
        position: &Position,
        reply: Move,
        scores: &BTreeMap<Move, i32>,
    ) -> (Vec<Move>, String) {
        let (legal, sound) = (game.moves(position), casual::medium_moves(game, position));
        let score = scores.get(&reply).copied().unwrap_or_default();
        let near_the_top = |slack: i32| {
            let floor = scores.values().max().map_or(0, |top| top - slack);
            scores.iter().filter(|&(_, &score)| score >= floor).map(|(&each, _)| each).collect()
        };
        if let Some((cells, why)) = self.recalled(game, level, position) {
            return (cells.into_iter().map(Move::place).collect(), why.into());
        }
        if let Some(answer) = self.answers().filter(|_| level.plays_hard()).and_then(|answers| answers.to(position)) {
            let merit = if self.claim == Claim::Perfect { "keeps the best result" } else { "holds out longest" };
            return (vec![answer], format!("Its book has this reply, which {merit}."));
        }
        match (self.last(), game.as_line()) {
            (Layer::Threats(line_score), Some(line)) if level.plays_hard() || line_score.ranking().is_ladder => {
                let ranking = line_score.ranking();
                (
                    near_the_top(line_score.slack(&skill(level), position.board.marks())),
                    ranking.reason(score, line.rules.gravity).into(),
                )
            }
            (_, line) if level == Opponent::Easy || level == Opponent::Medium && sound == legal && line.is_some() => {
                (legal, "Chance decides.".into())
            }
            (_, Some(line)) if level == Opponent::Medium && line.rules.misere => {
                (sound, "Chance picks among the moves that make no row.".into())
            }
            (Layer::Rules(lists), Some(line)) if position.turn == Side::O => {
                let rule = lists.o.choose(line, &position.board);
                (vec![reply], rule.map_or("No rule fires.".into(), |rule| rule.why(game.grid())))
            }
            (Layer::Rules(_) | Layer::Table(_), _) => {
                (vec![reply], "It is the first rule of the proven list that fires.".into())
            }
            (Layer::Threats(_), _) if level == Opponent::Medium => (sound, "It wins, or else blocks a win.".into()),
            _ => (near_the_top(Scoring::SLACK), Scoring::reason(score).into()),
        }
    }
}
