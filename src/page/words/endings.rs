//! A game's ends in words: as its goal, as rules, and as the reason for a verdict.

use itertools::Itertools;

use super::Words;
use crate::game::{Award, Condition, End, Side};

/// Why a game ended, if end `number` decided after a move of `mover`. The move limit follows the last end.
pub struct Reason {
    pub number: usize,
    pub mover: Side,
    pub text: String,
}

impl Words<'_> {
    /// The rules in a line.
    pub fn goal(&self) -> String {
        let rules = &self.game.rules;
        let chief = rules.ends.iter().copied().find(|end| end.result != Award::Draw).or(rules.all_ends().next());
        let goal = chief.map(|end| self.goal_key(end).map_or_else(|| self.ending(end), |key| self.of(end, &key)));
        let is_about_rows = chief.is_some_and(|end| matches!(end.when, Condition::Line { .. }));
        let wraps = self.game.terrain.topology.wrap.then_some(if is_about_rows { "goal-wrap" } else { "how-wrap" });
        let limit = (self.game.as_line().is_some() && self.is_cut_short()).then_some("limit");
        let more = wraps.into_iter().chain(limit).map(|key| self.text(key));
        self.task().into_iter().chain(goal).chain(more).filter(|text| !text.is_empty()).join(" ")
    }

    fn goal_key(&self, end: End) -> Option<String> {
        let rules = &self.game.rules;
        let key = match (end.when, end.result) {
            (Condition::Line { exact, .. }, Award::Win | Award::Lose) => {
                let misere = if end.result == Award::Lose { "-misere" } else { "" };
                return Some(format!("goal{misere}{}", if exact { "-exact" } else { "" }));
            }
            (Condition::Connect, Award::Win) => "goal-connect",
            (Condition::Reach, Award::Win) => "goal-reach",
            (Condition::Stuck, Award::Lose) if rules.has_loops() => "goal-loop",
            (Condition::Stuck, Award::Lose) if rules.takes_pieces() => "goal-take",
            (Condition::Stuck, Award::Lose) => "goal-block",
            (_, Award::Most) if rules.flips() => "goal-flips",
            (_, Award::Most) => "goal-most",
            (_, Award::Fewest) => "goal-fewest",
            _ => return None,
        };
        Some(key.into())
    }

    /// A message with the number of `end` filled in.
    fn of(&self, end: End, key: &str) -> String {
        match end.when {
            Condition::Line { length, .. } => self.text(key).replace("{n}", &length.to_string()),
            Condition::Quiet { plies, .. } => self.text(key).replace("{count}", &plies.to_string()),
            _ => self.text(key),
        }
    }

    /// The last word of the keys about `when`. To be stuck has three meanings.
    fn topic(&self, when: Condition) -> &'static str {
        let rules = &self.game.rules;
        match when {
            Condition::Line { .. } => "line",
            Condition::Connect => "connect",
            Condition::Reach => "reach",
            Condition::Quiet { .. } => "quiet",
            Condition::Repetition { .. } => "repetition",
            Condition::Stuck if !rules.moves_pieces() && !rules.flips() && rules.supply().is_none() => "full",
            Condition::Stuck if rules.pass => "blocked",
            Condition::Stuck => "stuck",
        }
    }

    fn sentence(&self, when: &str, result: Award) -> String {
        let result = match result {
            Award::Win => "result-win",
            Award::Lose => "result-lose",
            Award::Draw => "result-draw",
            Award::Most => "result-most",
            Award::Fewest => "result-fewest",
        };
        self.text("how-ending").replace("{result}", &self.text(result)).replace("{when}", when)
    }

    fn ending(&self, end: End) -> String {
        let topic = match end.when {
            Condition::Line { exact: true, .. } => "line-exact",
            // "You" must be somebody.
            Condition::Stuck if matches!(end.result, Award::Win | Award::Lose) => "stuck",
            when => self.topic(when),
        };
        self.sentence(&self.of(end, &format!("when-{topic}")), end.result)
    }

    /// A sentence for each way to end.
    pub(super) fn endings(&self) -> String {
        let own = self.text("how-end");
        if !own.is_empty() {
            return own;
        }
        let rules = &self.game.rules;
        let limit = self.is_cut_short().then(|| self.sentence(&self.text("when-limit"), rules.at_the_limit()));
        rules.all_ends().map(|end| self.ending(end)).chain(limit).join(" ")
    }

    pub fn reasons(&self) -> Vec<Reason> {
        let ends = self.game.rules.all_ends().map(Some).chain([None]).zip(1..);
        let reason = |((end, number), mover)| Reason { number, mover, text: self.reason(end, mover) };
        ends.collect_vec().into_iter().cartesian_product(Side::BOTH).map(reason).collect()
    }

    /// `None` stands for the move limit.
    fn reason(&self, end: Option<End>, mover: Side) -> String {
        let Some(end) = end else {
            return self.optional(if self.play.puzzle.is_some() { "end-puzzle" } else { "end-limit" });
        };
        let loses = matches!((end.when, end.result), (Condition::Line { .. }, Award::Lose));
        let key = format!("end-{}{}", self.topic(end.when), if loses { "-loses" } else { "" });
        let side = if end.when.speaks_of_mover() { mover } else { !mover };
        if self.messages.speaks(&key) { self.of(end, &key).replace("{side}", &self.name(side)) } else { String::new() }
    }

    /// In a line game the verdict is enough to tell the reason. `None` stands for a draw.
    pub fn line_reason(&self, winner: Option<Side>) -> String {
        let (line, full) = (self.game.rules.all_ends().next(), self.game.rules.all_ends().next_back());
        match winner {
            Some(side) if line.is_some_and(|end| end.result == Award::Lose) => self.reason(line, !side),
            Some(side) => self.reason(line, side),
            None => self.reason(full.filter(|_| !self.is_cut_short()), Side::X),
        }
    }
}
