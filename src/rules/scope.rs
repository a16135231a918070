//! The keys that any move can have: whose it is, when and where it may be made, and what comes next.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Ground, Misfit, Phrases};
use crate::game::program::{Action, Guard, MOST_CELLS, Region};
use crate::game::{Cell, Side, Square};

/// The name of the stage that begins a turn.
pub const AGAIN: &str = "again";

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct Scope {
    /// The one side that has this rule; by default both.
    pub side: Option<Side>,
    /// The stage of a turn in which it is made; by default at the turn's beginning.
    #[schemars(length(min = 1, max = 40), extend("examples" = ["take"]))]
    pub stage: Option<String>,
    /// The stage in which the same side then moves, if it can. `again` begins a new turn.
    #[schemars(length(min = 1, max = 40), extend("examples" = ["again"]))]
    pub then: Option<String>,
    /// The only cells on which it may end.
    #[schemars(length(max = 1000), extend("examples" = ["a1 b2"]))]
    pub on: Option<String>,
    /// The cells on which it may not end.
    #[schemars(length(max = 1000), extend("examples" = ["a1 b2"]))]
    pub off: Option<String>,
    /// It is open only to a side that has no more pieces than this.
    #[schemars(range(min = 0, max = MOST_CELLS))]
    pub down_to: Option<u16>,
    /// Its sentence in "How to play", or the key of a message.
    #[schemars(length(max = 1000))]
    pub says: Option<String>,
}

/// The cells on which something may happen.
pub(super) struct Area {
    on: Option<Region>,
    off: Region,
}

impl Area {
    pub fn read(ground: &Ground<'_>, on: Option<&str>, off: Option<&str>) -> Result<Self, Misfit> {
        let read = |key: &'static str, names: Option<&str>| {
            names.map(|it| cells(ground, it).map_err(|it| it.at(key))).transpose()
        };
        Ok(Self { on: read("on", on)?, off: read("off", off)?.unwrap_or_default() })
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.on.as_ref().is_none_or(|on| on.contains(&cell)) && !self.off.contains(&cell)
    }
}

fn names(list: &str) -> impl Iterator<Item = String> {
    list.split(|it: char| it.is_whitespace() || it == ',').filter(|it| !it.is_empty()).map(str::to_lowercase)
}

/// The cells of a list such as `a1 b2`.
pub(super) fn cells(ground: &Ground<'_>, list: &str) -> Result<Region, Misfit> {
    let (start, grid) = (ground.start, ground.start.grid());
    let cell = |name: String| {
        grid.cells().find(|&cell| grid.name(cell) == name && start[cell] != Square::Hole).ok_or_else(|| {
            let help =
                format!("name cells from a1 to {}{}, with spaces between them", grid.file(grid.columns - 1), grid.rows);
            Misfit::new(&super::SIZE, format!("there is no cell `{name:.20}` on this board"), help)
        })
    };
    names(list).map(cell).collect()
}

/// Those of a signature's words that are there, each after its key.
pub(super) fn words<const N: usize>(values: [(&str, Option<String>); N]) -> impl Iterator<Item = String> {
    values.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value?.split_whitespace().join(""))))
}

/// The sentences on where a rule holds.
pub(super) fn places(say: &dyn Phrases, on: Option<&str>, off: Option<&str>) -> Vec<String> {
    let sentence = |(key, list): (&str, Option<&str>)| Some(say.text(key).replace("{cells}", &names(list?).join(", ")));
    [("how-on", on), ("how-off", off)].into_iter().filter_map(sentence).collect()
}

/// The sentence on what comes after a move.
pub(super) fn sequel(say: &dyn Phrases, then: Option<&str>) -> Option<String> {
    then.map(|name| {
        if name == AGAIN { say.text("how-again") } else { say.text("how-then").replace("{stage}", &say.stage(name)) }
    })
}

/// A rule of one side, or of both.
pub fn for_side(say: &dyn Phrases, side: Option<Side>, rule: String) -> String {
    let Some(side) = side else { return rule };
    say.text("how-side").replace("{side}", &say.unseated(&side.to_string())).replace("{rule}", &rule)
}

impl Scope {
    pub fn is_for(&self, side: Side) -> bool {
        self.side.is_none_or(|own| own == side)
    }

    /// Whether one side could have both rules to choose from at once.
    pub fn meets(&self, other: &Scope) -> bool {
        self.stage == other.stage && other.side.is_none_or(|side| self.is_for(side))
    }

    pub(super) fn area(&self, ground: &Ground<'_>) -> Result<Area, Misfit> {
        Area::read(ground, self.on.as_deref(), self.off.as_deref())
    }

    pub(super) fn narrow(&self, ground: &Ground<'_>, action: Action) -> Action {
        let is_few = self.down_to.map_or(Guard::ALWAYS, |most| Guard::Fewer(action.side, None, most + 1));
        let [stage, then] = [&self.stage, &self.then].map(|name| ground.rules.stage_number(name.as_deref()));
        let then = then.or(ground.rules.is_solitary.then_some(0));
        Action { when: action.when.clone().and(is_few), stage: stage.unwrap_or(0), then, ..action }
    }

    pub(super) fn signature(&self) -> impl Iterator<Item = String> {
        let Self { side, stage, then, on, off, down_to, .. } = self.clone();
        let (side, down_to) = (side.map(|it| it.to_string()), down_to.map(|it| it.to_string()));
        words([("side", side), ("stage", stage), ("then", then), ("on", on), ("off", off), ("down-to", down_to)])
    }

    /// The author's own words, or else the move's `sentence` with all that narrows it.
    pub fn sentence(&self, say: &dyn Phrases, sentence: String) -> String {
        if let Some(own) = &self.says {
            return say.own(own);
        }
        let few = self.down_to.map(|count| say.text("how-down-to").replace("{count}", &count.to_string()));
        let places = places(say, self.on.as_deref(), self.off.as_deref());
        let rule = [sentence].into_iter().chain(places).chain(few).chain(sequel(say, self.then.as_deref())).join(" ");
        let staged =
            |name: &String| say.text("how-stage").replace("{stage}", &say.stage(name)).replace("{rule}", &rule);
        for_side(say, self.side, self.stage.as_ref().map_or(rule.clone(), staged))
    }
}
