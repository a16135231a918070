//! `rules.moves` and `rules.ends`: the keys of an entry, and the primitive that they name.
//! The doc comments on the keys are what editors show.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::layers::Layers;
use super::refusals::MOST_CELLS;
use super::{Play, Problem};
use crate::game::{Action, Award, Condition, Course, End, Grid, Jump, MoveRule, Onto, Placing, Rank, Step};

pub(super) const MOVES: &str = "rules.moves";
pub(super) const ENDS: &str = "rules.ends";
pub(super) const MOST_MOVE_RULES: usize = 16;
pub(super) const MOST_ENDS: usize = 8;
const MOST_REPETITIONS: u16 = 9;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum ActionName {
    Place,
    Step,
    Jump,
    Loop,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("examples" = [{ "action": "step" }]))]
pub(super) struct MoveKeys {
    /// `place` puts a piece on an empty cell, `step` moves to a neighbouring cell, `jump` leaps and takes a neighbouring enemy, and `loop` takes an enemy by sliding round an arc.
    action: ActionName,
    /// The pieces that may make this move; by default all. With `place`, the pieces that it puts down.
    by: Option<Rank>,
    /// For `place`: the piece must bracket enemy pieces, which change sides.
    flips: Option<bool>,
    /// For `place`: the pieces in each hand. A side's other moves begin when its hand is empty.
    #[schemars(range(min = 1, max = MOST_CELLS))]
    supply: Option<u16>,
    /// For `step` and `jump`, as the mover sees them; by default `all`. `lines` follows the winning lines.
    #[schemars(length(min = 1), extend("examples" = [["forward", "sideways"]]))]
    directions: Option<Vec<Course>>,
    /// For `step`: what may stand on the target; by default it is `empty`. An enemy there is taken.
    onto: Option<Onto>,
    /// For `jump`: the piece must jump on while it can.
    chain: Option<bool>,
    /// For `jump`: no other move is legal while such a jump exists.
    forced: Option<bool>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum ConditionName {
    Line,
    Connect,
    Reach,
    Stuck,
    Quiet,
    Repetition,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("examples" = [{ "when": "stuck", "result": "lose" }]))]
pub(super) struct EndKeys {
    /// The mover has a `line`, can `connect` its edges or has a piece that can `reach` no further; or the side to move is `stuck`, or play has been `quiet`, or a position is a `repetition`.
    when: ConditionName,
    /// For the mover, or with `stuck` and `quiet` for the side to move. `most` and `fewest` give the game to the side with more or fewer pieces. A `repetition` is always a draw, and needs none.
    result: Option<Award>,
    /// For `line`: how many pieces in a row.
    #[schemars(range(min = 1, max = Grid::MAX_SIDE * Grid::MAX_SIDE))]
    length: Option<usize>,
    /// For `line`: a longer row does not count.
    exact: Option<bool>,
    /// For `quiet`: how many moves without a capture, counting both sides.
    #[schemars(range(min = 1, max = Play::MOST_MOVES))]
    plies: Option<u16>,
    /// For `quiet`: only these pieces make quiet moves, so a move of any other starts the count again.
    by: Option<Rank>,
    /// For `repetition`: how often the same position must have stood, with the same side to move.
    #[schemars(range(min = 2, max = MOST_REPETITIONS))]
    times: Option<u16>,
}

/// The key of an option of entry `number` in `list`.
pub(super) fn option_key(list: &str, number: usize, option: &str) -> String {
    format!("{list}[{number}].{option}")
}

pub(super) fn entry_key(list: &str, number: usize) -> String {
    format!("{list}[{number}]")
}

pub(super) fn moves(entries: &[MoveKeys], layers: &Layers) -> Result<Vec<MoveRule>, Problem> {
    entries.iter().enumerate().map(|(number, keys)| keys.rule(&Entry { list: MOVES, number, layers })).collect()
}

pub(super) fn ends(entries: &[EndKeys], layers: &Layers) -> Result<Vec<End>, Problem> {
    entries.iter().enumerate().map(|(number, keys)| keys.end(&Entry { list: ENDS, number, layers })).collect()
}

impl MoveKeys {
    fn rule(&self, entry: &Entry<'_>) -> Result<MoveRule, Problem> {
        let courses = self.directions.as_deref().unwrap_or(&[Course::All]).iter().copied().sorted().dedup().collect();
        let [flips, chain, forced] = [self.flips, self.chain, self.forced].map(Option::unwrap_or_default);
        let (name, action) = match self.action {
            ActionName::Place => ("place", Action::Place(Placing { flips, supply: self.supply })),
            ActionName::Step => ("step", Action::Step(Step { courses, onto: self.onto.unwrap_or_default() })),
            ActionName::Jump => ("jump", Action::Jump(Jump { courses, chain, forced })),
            ActionName::Loop => ("loop", Action::Loop),
        };
        entry.allow(name, "flips", self.flips.is_some(), &["place"])?;
        entry.allow(name, "supply", self.supply.is_some(), &["place"])?;
        entry.allow(name, "directions", self.directions.is_some(), &["step", "jump"])?;
        entry.allow(name, "onto", self.onto.is_some(), &["step"])?;
        entry.allow(name, "chain", self.chain.is_some(), &["jump"])?;
        entry.allow(name, "forced", self.forced.is_some(), &["jump"])?;
        Ok(MoveRule { action, by: self.by })
    }
}

impl EndKeys {
    fn end(&self, entry: &Entry<'_>) -> Result<End, Problem> {
        let exact = self.exact.unwrap_or(false);
        let (name, when) = match self.when {
            ConditionName::Line => {
                ("line", self.length.map(|length| Condition::Line { length, exact }).ok_or(("length", 4)))
            }
            ConditionName::Connect => ("connect", Ok(Condition::Connect)),
            ConditionName::Reach => ("reach", Ok(Condition::Reach)),
            ConditionName::Stuck => ("stuck", Ok(Condition::Stuck)),
            ConditionName::Quiet => {
                ("quiet", self.plies.map(|plies| Condition::Quiet { plies, by: self.by }).ok_or(("plies", 50)))
            }
            ConditionName::Repetition => {
                ("repetition", self.times.map(|times| Condition::Repetition { times }).ok_or(("times", 3)))
            }
        };
        entry.allow(name, "length", self.length.is_some(), &["line"])?;
        entry.allow(name, "exact", self.exact.is_some(), &["line"])?;
        entry.allow(name, "plies", self.plies.is_some(), &["quiet"])?;
        entry.allow(name, "by", self.by.is_some(), &["quiet"])?;
        entry.allow(name, "times", self.times.is_some(), &["repetition"])?;
        let when = when.map_err(|(option, example)| {
            entry.problem(
                option,
                format!("a `{name}` end needs `{option}`"),
                format!("add, for example, {option} = {example}"),
            )
        })?;
        match (when, self.result) {
            (Condition::Repetition { .. }, None | Some(Award::Draw)) => Ok(End { when, result: Award::Draw }),
            (Condition::Repetition { .. }, _) => {
                Err(entry.problem("result", "a `repetition` is always a draw".into(), "remove `result`".into()))
            }
            (_, Some(result)) => Ok(End { when, result }),
            (_, None) => Err(entry.problem(
                "result",
                format!("this entry of `{ENDS}` has no `result`"),
                "add `result`, and use one of: win, lose, draw, most, fewest".into(),
            )),
        }
    }
}

/// Where an entry was written.
struct Entry<'a> {
    list: &'a str,
    number: usize,
    layers: &'a Layers,
}

impl Entry<'_> {
    fn problem(&self, option: &str, message: String, help: String) -> Problem {
        self.layers.problem(&option_key(self.list, self.number, option), message, help)
    }

    /// Refuses an option that is given to the primitive `name` but belongs to other `owners`.
    fn allow(&self, name: &str, option: &str, is_given: bool, owners: &[&str]) -> Result<(), Problem> {
        if !is_given || owners.contains(&name) {
            return Ok(());
        }
        let help = format!("remove it: it belongs to `{}`", owners.join("` and `"));
        Err(self.problem(option, format!("`{name}` has no option `{option}`"), help))
    }
}
