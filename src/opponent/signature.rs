//! A board and its rules, in words. What was found for one game serves every game with the same signature.
//!
//! Users' weights files hold these words, so they must not change.

use std::fmt::{self, Debug};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::game::{Action, Condition, End, Game, MoveRule, Shape, Square};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    pub board: String,
    pub rules: String,
}

impl Signature {
    pub fn of(game: &Game) -> Self {
        let (grid, topology, rules) = (game.grid(), game.terrain.topology, &game.rules);
        let board = match game.start.count(Square::Empty) == grid.area() {
            true => format!("{}x{}", grid.columns, grid.rows),
            false => game.start.to_string(),
        };
        let ways = [(topology.shape != Shape::Square, "hex"), (topology.wrap, "wrap"), (topology.gravity, "gravity")];
        let extras = flags([(rules.pass, "pass"), (rules.crown, "crown")]);
        let parts = rules
            .moves
            .iter()
            .map(move_words)
            .chain(rules.all_ends().filter(|end| !matches!(end.when, Condition::Repetition { .. })).map(end_words))
            .chain(extras);
        Self { board: [board].into_iter().chain(flags(ways)).join(" "), rules: { parts }.join(", ") }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.board, self.rules)
    }
}

fn flags<const N: usize>(flags: [(bool, &str); N]) -> Vec<String> {
    flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.into()).collect()
}

fn word(value: impl Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn move_words(rule: &MoveRule) -> String {
    let (action, details) = match &rule.action {
        Action::Place(place) => {
            ("place", [flags([(place.flips, "flips")]), place.supply.iter().map(word).collect()].concat())
        }
        Action::Step(step) => ("step", step.courses.iter().map(word).chain([word(step.onto)]).collect()),
        Action::Jump(jump) => {
            let options = flags([(jump.chain, "chain"), (jump.forced, "forced")]);
            ("jump", jump.courses.iter().map(word).chain(options).collect())
        }
        Action::Loop => ("loop", Vec::new()),
    };
    [action.into()].into_iter().chain(details).chain(rule.by.map(word)).join(" ")
}

fn end_words(end: End) -> String {
    let when = match end.when {
        Condition::Line { length, exact } => format!("line {length}{}", if exact { " exact" } else { "" }),
        Condition::Quiet { plies, .. } => format!("quiet {plies}"),
        other => word(other),
    };
    format!("{when} {}", word(end.result))
}
