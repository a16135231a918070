//! A game's ends in words: as its goal, as rules, and as the reason for a verdict.

use itertools::Itertools;

use super::Words;
use super::rules::Paragraph;
use crate::game::{Award, Side};
use crate::rules::{End, EndScope, Phrases, for_side};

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
    /// The line under the title. A puzzle still sets its task.
    pub fn description(&self) -> String {
        match (self.description, self.record) {
            (Some(own), _) => self.task().into_iter().chain([own.into()]).join(" "),
            (None, Some(record)) => self.outline(record),
            (None, None) => self.goal(),
        }
    }

    /// The rules in a line.
    fn goal(&self) -> String {
        let ends = self.rules.all_ends();
        let row = |result: Award| ends.iter().position(|end| end.when.is_a_row() && end.result == result);
        let both = row(Award::Win).zip(row(Award::Lose));
        let decisive = ends.iter().position(|end| end.result != Award::Draw);
        let number = both.map(|(wins, _)| wins).or(decisive).unwrap_or(0);
        let (chief, key) = (&ends[number], self.goal_key(&ends[number]));
        let key = key.filter(|_| chief.scope == EndScope::default());
        let goal = key.map_or_else(|| self.ending(number, chief), |key| chief.when.fill(self, self.game, key));
        // A goal in the game file's own words is the whole goal.
        let has_own_goal = key.is_some_and(|key| self.closer("goal-but", key) == key);
        let but = both.filter(|_| !has_own_goal);
        let but = but.map(|(_, loses)| ends[loses].when.fill(self, self.game, "goal-but"));
        let wraps =
            self.game.terrain.topology.wrap.then_some(if chief.when.is_a_row() { "goal-wrap" } else { "how-wrap" });
        let is_called = self.limit.is_a_rule || self.messages.is_own("limit");
        let limit = (self.game.as_line().is_some() && self.is_cut_short() && is_called).then_some("limit");
        let more = wraps.into_iter().chain(limit).map(|key| self.text(key));
        self.task().into_iter().chain([goal]).chain(but).chain(more).filter(|text| !text.is_empty()).join(" ")
    }

    fn goal_key(&self, end: &End) -> Option<&'static str> {
        match end.result {
            Award::Most if self.has_points() => Some("goal-points"),
            Award::Fewest if self.has_points() => None,
            Award::Most if self.game.traits.turns_pieces => Some("goal-flips"),
            Award::Most => Some("goal-most"),
            Award::Fewest => Some("goal-fewest"),
            result => end.when.goal(self, self.game, result),
        }
    }

    fn has_points(&self) -> bool {
        self.game.program.points(Side::X).is_some()
    }

    fn sentence(&self, when: &str, result: &str) -> String {
        let by_points = format!("{result}-points");
        let result = if self.has_points() && self.messages.has(&by_points) { &by_points } else { result };
        self.text("how-ending").replace("{result}", &self.text(result)).replace("{when}", when)
    }

    fn ending(&self, number: usize, end: &End) -> String {
        if let Some(own) = &end.scope.says {
            return self.own(own);
        }
        let sentence = self.sentence(&end.when.condition(self, self.game, number), result_key(end.result));
        for_side(self, end.scope.side, [sentence].into_iter().chain(end.when.places(self)).join(" "))
    }

    /// A sentence for each way in which the game can end. A picture ends its paragraph.
    pub(super) fn endings(&self) -> Vec<Paragraph> {
        let own = self.text("how-end");
        if !own.is_empty() {
            return vec![Paragraph { text: own, figure: None }];
        }
        let program = &self.game.program;
        let called = if self.limit.is_a_rule { result_key(program.at_the_limit()) } else { "result-unfinished" };
        let limit = self.is_cut_short().then(|| self.sentence(&self.text("when-limit"), called));
        let ends = self.rules.all_ends().into_iter().enumerate();
        let ends = ends.filter(|(number, _)| self.game.may_end_by(&program.endings[*number], self.limit.plies));
        let figure = |end: &End| end.when.figure().filter(|_| end.scope.says.is_none());
        let sentences = ends.map(|(number, end)| Paragraph { text: self.ending(number, &end), figure: figure(&end) });
        let sentences = sentences.chain(limit.map(|text| Paragraph { text, figure: None }));
        let join = |one: Paragraph, next: Paragraph| match one.figure {
            None => Ok(Paragraph { text: format!("{} {}", one.text, next.text).trim().into(), ..next }),
            Some(_) => Err((one, next)),
        };
        sentences.coalesce(join).collect()
    }

    pub fn reasons(&self) -> Vec<Reason> {
        let ends = self.rules.all_ends();
        let reason = |(place, mover)| Reason { number: place + 1, mover, text: self.reason(ends.get(place), mover) };
        (0..=ends.len()).cartesian_product(Side::BOTH).map(reason).collect()
    }

    /// What replaces the reason for being stuck where more is given: the end's number, what is given, and the text.
    pub fn closer_reasons(&self) -> Vec<(usize, Given, String)> {
        let (game, traits) = (self.game, self.game.traits);
        if !traits.is_plain {
            return Vec::new();
        }
        let place = game.program.endings.iter().take_while(|ending| !ending.is_a_blockade()).count();
        let usual = self.rules.all_ends()[place].when.reason(self, game, Award::Draw);
        let says = |key: &str| self.closer(key, &usual) != usual;
        let gone = Side::BOTH
            .into_iter()
            .filter(|_| (traits.takes_pieces || traits.turns_pieces) && !traits.names_pieces && says("end-gone"));
        let gone = gone.map(|side| (Given::NoPieces(side), self.text("end-gone").replace("{side}", &self.name(side))));
        let full = (game.may_fill() && says("end-full")).then(|| (Given::FullBoard, self.text("end-full")));
        gone.chain(full).map(|(given, text)| (place + 1, given, text)).collect()
    }

    /// Why a page stops at its limit.
    pub fn limit_reason(&self) -> String {
        self.text(match self.play.puzzle {
            Some(_) => "end-puzzle",
            None if self.limit.is_a_rule => "end-limit",
            None => self.closer("end-unfinished", "end-limit"),
        })
    }

    /// `None` stands for the move limit.
    fn reason(&self, end: Option<&End>, mover: Side) -> String {
        let Some(End { when, result, .. }) = end else { return self.limit_reason() };
        let (key, side) = (when.reason(self, self.game, *result), if when.is_made() { mover } else { !mover });
        let key = if self.game.traits.is_solitary && *result == Award::Win { "end-solitary".into() } else { key };
        when.fill(self, self.game, &key).replace("{side}", &self.name(side))
    }

    /// In a line game the verdict is enough to tell the reason. `None` stands for a draw.
    pub fn line_reason(&self, winner: Option<Side>) -> String {
        let ends = self.rules.all_ends();
        match winner {
            Some(side) => self.reason(ends.first(), if ends[0].result == Award::Lose { !side } else { side }),
            None => self.reason(ends.last().filter(|_| !self.is_cut_short()), Side::X),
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
