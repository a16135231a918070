//! What `build`, `check` and `inspect` say of a compiled game.

use itertools::Itertools;
use serde_json::{Value, json};

use super::drawing;
use super::output::grouped;
use crate::count::counted;
use crate::encode::{Encoding, Logic};
use crate::game::{Puzzle, Side};
use crate::page;
use crate::search::Win;
use crate::spec::{self, Record, Spec};

/// One line on how a page works, one on how a puzzle is won, and its [`omissions`].
pub fn summary(spec: &Spec, logic: &Logic) -> String {
    let encoding = match &logic.encoding {
        Encoding::Selectors(_) => "selectors".into(),
        Encoding::Circuit(machine) => {
            format!(
                "a circuit of {} gates, for up to {}",
                grouped(machine.proof.gates),
                drawing::plies(machine.limit().into())
            )
        }
    };
    let win = logic.puzzle().map(|(puzzle, win)| format!("{}: {}.", spec.name, describe_win(spec, puzzle, win)));
    let hard = logic.policy.describe().filter(|_| win.is_none()).map(|hard| format!("; {hard}")).unwrap_or_default();
    [format!("{}: {encoding}{hard}.", spec.name)].into_iter().chain(win).chain(omissions(spec, Some(logic))).join("\n")
}

/// One line on what a record holds, and one on each file of the theme that its page goes without.
pub fn record_summary(spec: &Spec, record: &Record) -> String {
    let variations = match record.line.variations() {
        0 => String::new(),
        count => format!(" and {}", counted(count as u64, "variation")),
    };
    let contents = match record.line.turns.len() {
        0 => "a diagram".into(),
        turns => format!("a record of {}{variations}", counted(turns as u64, "move")),
    };
    [format!("{}: {contents}.", spec.name)].into_iter().chain(omissions(spec, None)).join("\n")
}

/// A line for each file of the theme, and each part of the panel, that the page goes without.
pub fn omissions(spec: &Spec, logic: Option<&Logic>) -> Vec<String> {
    let parts = logic.into_iter().flat_map(|logic| &logic.explanation).flat_map(|explanation| explanation.notes());
    let notes = page::notes(spec).into_iter().chain(parts.map(|part| format!("the panel leaves out {part}")));
    notes.map(|note| format!("{}: note: {note}.", spec.name)).collect()
}

/// A sentence without its full stop.
pub fn describe_win(spec: &Spec, puzzle: Puzzle, win: &Win) -> String {
    const MOST_NAMED: usize = 4;
    let start = spec.game.start(Side::X);
    let mut names = win.keys.iter().map(|&key| spec::written(&spec.game, &start, key));
    let keys = match win.keys.len() {
        1 => format!("only by {}", names.join("")),
        ..=MOST_NAMED => format!("by {}", names.join(" or ")),
        count => format!("by any of {count} first moves"),
    };
    let sooner = if win.shortest < puzzle.moves { format!(", and can win in {}", win.shortest) } else { String::new() };
    format!("x is proven to win in {}, {keys}{sooner}", counted(puzzle.moves, "move"))
}

pub fn puzzle_facts(spec: &Spec, puzzle: Puzzle, win: &Win) -> Value {
    let [keys, line] =
        [&win.keys, &win.line].map(|moves| moves.iter().map(|it| it.name(spec.game.grid())).collect_vec());
    json!({ "win_in": puzzle.moves, "shortest": win.shortest, "first_moves": keys, "solution": line })
}
