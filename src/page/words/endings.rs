//! A game's ends in words: as its goal, as rules, and as the reason for a verdict.

use itertools::Itertools;

use super::{Words, possible};
use crate::game::{Award, Condition, End, Rank, Side};

/// Why a game ended, if end `number` decided after a move of `mover`. The move limit follows the last end.
pub struct Reason {
    pub number: usize,
    pub mover: Side,
    pub text: String,
}

/// What a player would sooner name as the reason why nobody can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    NoPieces(Side),
    FullBoard,
}

impl Words<'_> {
    /// The rules in a line.
    pub fn goal(&self) -> String {
        let rules = &self.game.rules;
        let line =
            |result| rules.all_ends().find(|end| matches!(end.when, Condition::Line { .. }) && end.result == result);
        let both = line(Award::Win).zip(line(Award::Lose));
        let decisive = rules.ends.iter().copied().find(|end| end.result != Award::Draw);
        let chief = both.map(|(wins, _)| wins).or(decisive).or(rules.all_ends().next());
        let goal = chief.map(|end| self.goal_key(end).map_or_else(|| self.ending(end), |key| self.filled(end, &key)));
        // A goal in the game file's own words is the whole goal.
        let has_own_goal =
            chief.and_then(|end| self.goal_key(end)).is_some_and(|key| self.closer("goal-but", &key) == key);
        let but = both
            .filter(|_| !has_own_goal && self.messages.speaks("goal-but"))
            .map(|(_, end)| self.filled(end, "goal-but"));
        let is_about_rows = chief.is_some_and(|end| matches!(end.when, Condition::Line { .. }));
        let wraps = self.game.terrain.topology.wrap.then_some(if is_about_rows { "goal-wrap" } else { "how-wrap" });
        let is_called = self.limit.is_a_rule || self.messages.is_own("limit");
        let limit = (self.game.as_line().is_some() && self.is_cut_short() && is_called).then_some("limit");
        let more = wraps.into_iter().chain(limit).map(|key| self.text(key));
        self.task().into_iter().chain(goal).chain(but).chain(more).filter(|text| !text.is_empty()).join(" ")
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
            (Condition::Stuck, Award::Lose) if possible::always_captures(self.game) => {
                self.closer("goal-last", "goal-take")
            }
            (Condition::Stuck, Award::Lose) if rules.takes_pieces() => "goal-take",
            (Condition::Stuck, Award::Lose) => "goal-block",
            (Condition::Stuck, Award::Win) => {
                let key = if rules.takes_pieces() { "goal-give" } else { "goal-stuck" };
                return (self.closer(key, "when-stuck") == key).then(|| key.into());
            }
            (_, Award::Most) if rules.flips() => "goal-flips",
            (_, Award::Most) => "goal-most",
            (_, Award::Fewest) => "goal-fewest",
            _ => return None,
        };
        Some(key.into())
    }

    /// A message with the particulars of `end` filled in.
    fn filled(&self, end: End, key: &str) -> String {
        let text = self.text(key);
        match end.when {
            Condition::Line { length, .. } => text.replace("{n}", &length.to_string()),
            Condition::Repetition { times } => text.replace("{count}", &times.to_string()),
            Condition::Quiet { plies, by } => {
                // Players count the moves of one side.
                let (span, count) =
                    if plies % 2 == 0 && plies > 2 { ("span-each", plies / 2) } else { ("span-all", plies) };
                text.replace("{count}", &plies.to_string())
                    .replace("{span}", &self.text(span).replace("{count}", &count.to_string()))
                    .replace("{event}", &self.restarts(by).unwrap_or_else(|| self.text("event-capture")))
            }
            _ => text,
        }
    }

    /// What starts the count of quiet moves again, if anything can.
    fn restarts(&self, quiet: Option<Rank>) -> Option<String> {
        let rules = &self.game.rules;
        let capture = (rules.takes_pieces() || rules.flips()).then(|| self.text("event-capture"));
        let moved = quiet.map(|rank| self.text(if rank == Rank::King { "event-men" } else { "event-kings" }));
        let either =
            |one: String, other: String| self.text("event-either").replace("{event}", &one).replace("{other}", &other);
        capture.into_iter().chain(moved).reduce(either)
    }

    /// The last word of the keys about `when`. To be stuck has three meanings.
    fn topic(&self, when: Condition) -> &'static str {
        match when {
            Condition::Line { .. } => "line",
            Condition::Connect => "connect",
            Condition::Reach => "reach",
            Condition::Quiet { .. } => "quiet",
            Condition::Repetition { .. } => "repetition",
            Condition::Stuck if possible::only_fills(self.game) => "full",
            Condition::Stuck if self.game.rules.pass => "blocked",
            Condition::Stuck => "stuck",
        }
    }

    fn sentence(&self, when: &str, result: &str) -> String {
        self.text("how-ending").replace("{result}", &self.text(result)).replace("{when}", when)
    }

    fn ending(&self, end: End) -> String {
        let (game, usual) = (self.game, format!("when-{}", self.topic(end.when)));
        // "You" must be somebody.
        let is_about_you = matches!(end.result, Award::Win | Award::Lose);
        let longer = game.rules.all_ends().take_while(|&other| other != end).find_map(|other| match other.when {
            Condition::Line { length, exact: false } if other.result != end.result => Some(length),
            _ => None,
        });
        let key = match end.when {
            Condition::Line { exact: true, .. } => "when-line-exact",
            Condition::Line { .. } if longer.is_some() => self.closer("when-line-short", &usual),
            Condition::Stuck if is_about_you || usual == "when-stuck" => {
                let runs_out = game.rules.takes_pieces() && !game.rules.pass && !possible::always_captures(game);
                let gone = if possible::gets_blocked(game) { "when-gone-or-stuck" } else { "when-gone" };
                if runs_out { self.closer(gone, "when-stuck") } else { "when-stuck" }
            }
            Condition::Stuck if usual == "when-blocked" && possible::fills(game) => {
                self.closer("when-full-or-blocked", &usual)
            }
            Condition::Quiet { by, .. } if !is_about_you => {
                self.closer(if self.restarts(by).is_some() { "when-quiet-plain" } else { "when-lasted" }, &usual)
            }
            _ => &usual,
        };
        // The edges belong to the colours, whoever plays them.
        let when = if end.when == Condition::Connect { self.messages.get(key).into() } else { self.filled(end, key) };
        let when = longer.map_or(when.clone(), |length| when.replace("{count}", &length.to_string()));
        self.sentence(&when, result_key(end.result))
    }

    /// A sentence for each way in which the game can end.
    pub(super) fn endings(&self) -> String {
        let own = self.text("how-end");
        if !own.is_empty() {
            return own;
        }
        let rules = &self.game.rules;
        let called = if self.limit.is_a_rule { result_key(rules.at_the_limit()) } else { "result-unfinished" };
        let limit = self.is_cut_short().then(|| self.sentence(&self.text("when-limit"), called));
        let ends = rules.all_ends().filter(|end| possible::decides(self.game, end.when, self.limit.plies));
        ends.map(|end| self.ending(end)).chain(limit).join(" ")
    }

    pub fn reasons(&self) -> Vec<Reason> {
        let ends = self.game.rules.all_ends().map(Some).chain([None]).zip(1..);
        let reason = |((end, number), mover)| Reason { number, mover, text: self.reason(end, mover) };
        ends.collect_vec().into_iter().cartesian_product(Side::BOTH).map(reason).collect()
    }

    /// What replaces the reason of the `stuck` end where more is given: the end's number, what is given, and the text.
    pub fn closer_reasons(&self) -> Vec<(usize, Given, String)> {
        let (rules, usual) = (&self.game.rules, format!("end-{}", self.topic(Condition::Stuck)));
        let number = 1 + rules.all_ends().take_while(|end| end.when != Condition::Stuck).count();
        let says = |key: &str| self.closer(key, &usual) != usual && self.messages.speaks(key);
        let gone = Side::BOTH.into_iter().filter(|_| (rules.takes_pieces() || rules.flips()) && says("end-gone"));
        let gone = gone.map(|side| (Given::NoPieces(side), self.text("end-gone").replace("{side}", &self.name(side))));
        let full = (possible::fills(self.game) && says("end-full")).then(|| (Given::FullBoard, self.text("end-full")));
        gone.chain(full).map(|(given, text)| (number, given, text)).collect()
    }

    /// Why a page stops at its limit.
    pub fn limit_reason(&self) -> String {
        self.optional(match self.play.puzzle {
            Some(_) => "end-puzzle",
            None if self.limit.is_a_rule => "end-limit",
            None => self.closer("end-unfinished", "end-limit"),
        })
    }

    /// `None` stands for the move limit.
    fn reason(&self, end: Option<End>, mover: Side) -> String {
        let Some(end) = end else { return self.limit_reason() };
        let usual = format!("end-{}", self.topic(end.when));
        let key = match (end.when, end.result) {
            (Condition::Line { .. }, Award::Lose) => "end-line-loses",
            (Condition::Quiet { by, .. }, _) if self.restarts(by).is_none() => self.closer("end-lasted", &usual),
            _ => &usual,
        };
        let side = if end.when.speaks_of_mover() { mover } else { !mover };
        if self.messages.speaks(key) {
            self.filled(end, key).replace("{side}", &self.name(side))
        } else {
            String::new()
        }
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

fn result_key(result: Award) -> &'static str {
    match result {
        Award::Win => "result-win",
        Award::Lose => "result-lose",
        Award::Draw => "result-draw",
        Award::Most => "result-most",
        Award::Fewest => "result-fewest",
    }
}
