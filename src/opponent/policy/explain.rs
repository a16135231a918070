//! Why a policy played a move. What is said of a win or a loss comes from the plain rules, not from what gates can see.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Claim, Layer, Policy, skill};
use crate::game::{Game, Move, Outcome, Position, Side};
use crate::opponent::ahead::{MOST_VALUE, Tried};
use crate::opponent::casual;
use crate::opponent::features::Scoring;
use crate::opponent::scoring::{LineScore, Rows};
use crate::opponent::tier::{Tier, Tiers};
use crate::spec::{Opponent, written};

impl Policy {
    /// The moves among which chance picked `reply`, and a reason that holds for each. The `scores`, and the
    /// moves that each seed's tree tries, are the page's own.
    pub fn explain(
        &self,
        game: &Game,
        level: Opponent,
        position: &Position,
        reply: Move,
        (scores, trees): (&BTreeMap<Move, i32>, &[Vec<Tried>]),
    ) -> (Vec<Move>, String) {
        let by_score = |tiers: Tiers, slack: i32| {
            let top = scores.values().copied().max().unwrap_or(0);
            let near = scores.keys().copied().filter(|each| scores[each] >= top - slack).collect_vec();
            let otherwise = match near.len() {
                1 => "It scores best, looking one move ahead.",
                _ => "Chance picks the move that scores best, or one close behind.",
            };
            let why = reason(game, position, &near, tiers.of(top), otherwise);
            (near, why)
        };
        let (layer, known) = self.decide(level, position);
        // The opening move has no tree.
        let layer =
            if matches!(layer, Layer::LookAhead(_)) && trees.iter().all(Vec::is_empty) { self.last() } else { layer };
        let (moves, why) = match (layer, game.as_line()) {
            (Layer::LookAhead(_), _) => return by_tree(game, position, trees, scores),
            (Layer::Answers(_), _) if self.claim == Claim::Perfect => {
                (known, "Its book has this reply, which keeps the best result.")
            }
            (Layer::Answers(_), _) => (known, "Its book has this reply, which holds out longest."),
            (Layer::Plan(_), _) => (known, "It follows its plan, which wins against every reply."),
            (Layer::Book(_), _) => {
                (known, "Its book has this reply for the seeds that need it. Others go by the score.")
            }
            (Layer::Threats(LineScore::Rows(_)), Some(line))
                if level > Opponent::Easy && position.board == line.start && Rows::opening(line).is_some() =>
            {
                (vec![reply], "It opens in the centre.")
            }
            (Layer::Threats(score), _) => {
                return by_score(Tiers::LINES, score.slack(&skill(level), position.board.marks()));
            }
            (Layer::Openings(_), _) => (known, "Chance picks among the moves of its openings."),
            (Layer::Exchanges, _) => return by_score(Tiers::FEATURES, 0),
            (Layer::Features(_), _) => return by_score(Tiers::FEATURES, Scoring::SLACK),
            (Layer::Rules(lists), Some(line)) if position.turn == Side::O => {
                let rule = lists.o.choose(line, &position.board);
                return (vec![reply], rule.map_or("No rule fires.".into(), |rule| rule.why(game.grid())));
            }
            (Layer::Rules(_) | Layer::Table(_), _) => {
                (vec![reply], "It is the first rule of the proven list that fires.")
            }
            (Layer::Tactics, line) => {
                let (legal, sound) = (game.moves(position), casual::medium_moves(game, position));
                let why = if wins(game, position, reply) { "It wins." } else { "It blocks a win." };
                match line {
                    _ if level == Opponent::Easy || sound == legal => (legal, "Chance decides."),
                    Some(line) if line.rules.misere => (sound, "Chance picks among the moves that make no row."),
                    // A list has its wins and blocks in a fixed order.
                    _ if matches!(self.last(), Layer::Rules(_)) => (vec![reply], why),
                    _ => (sound, why),
                }
            }
        };
        (moves, why.into())
    }
}

fn by_tree(
    game: &Game,
    position: &Position,
    trees: &[Vec<Tried>],
    scores: &BTreeMap<Move, i32>,
) -> (Vec<Move>, String) {
    // Of equals, a page plays the first.
    let chosen = trees.iter().filter_map(|tried| tried.iter().rev().max_by_key(|it| it.value)).collect_vec();
    let near = chosen.iter().map(|it| it.legal).unique().collect_vec();
    let tiers = if game.as_line().is_some() { Tiers::LINES } else { Tiers::FEATURES };
    let tier = tiers.of(scores.values().copied().max().unwrap_or(0));
    let otherwise = match (trees.iter().flatten().unique_by(|it| it.legal).count(), near.len()) {
        _ if chosen.iter().all(|it| it.value > MOST_VALUE) => "Every answer that it tried leads to its win.",
        (1, _) => "It sees no other sound move.",
        (_, 1) => "Of the moves that it tried, this stands up best to the answers.",
        _ => "Chance picks among the moves that stood up best to the answers that it tried.",
    };
    let why = reason(game, position, &near, tier, otherwise);
    (near, why)
}

fn wins(game: &Game, position: &Position, legal: Move) -> bool {
    game.play(position, legal).outcome == Some(Outcome::Won(position.turn))
}

/// For `near`, the moves that score best or so nearly that chance may pick them.
fn reason(game: &Game, position: &Position, near: &[Move], tier: Tier, otherwise: &str) -> String {
    let gives_a_win = |legal: &Move| {
        let next = game.play(position, *legal);
        next.outcome == Some(Outcome::Won(!position.turn))
            || next.turn != position.turn && game.moves(&next).into_iter().any(|answer| wins(game, &next, answer))
    };
    let why = match tier {
        Tier::Wins if near.iter().all(|&legal| wins(game, position, legal)) => "It wins.",
        Tier::Blocks => "It blocks a win.",
        Tier::Secures => "It leaves the other side too few rows ever to win.",
        Tier::Forks => "It makes a double threat, with two rows at once.",
        Tier::StopsFork => "It takes a cell where the other side could make a double threat.",
        _ => otherwise,
    };
    let mut losing =
        near.iter().filter(|legal| gives_a_win(legal)).map(|legal| written(game, position, *legal)).peekable();
    match losing.peek() {
        None => why.into(),
        Some(_) if game.moves(position).iter().all(gives_a_win) => format!("{why} Every move lets the other side win."),
        Some(_) => format!("{why} It misses that {} lets the other side win.", losing.join(" or ")),
    }
}
