//! What `build`, `check` and `inspect` say of a compiled game.

use itertools::Itertools;

use super::output::grouped;
use crate::count::counted;
use crate::encode::{Encoding, Logic};
use crate::game::Side;
use crate::page;
use crate::spec::{self, Spec};

/// One line on how a page works, one on how a puzzle is won, and its [`omissions`].
pub fn summary(spec: &Spec, logic: &Logic) -> String {
    let encoding = match &logic.encoding {
        Encoding::Selectors(_) => "selectors".into(),
        Encoding::Circuit(machine) => {
            format!("a circuit of {} gates, for up to {} plies", grouped(machine.proof.gates), machine.limit())
        }
    };
    let win = describe_win(spec, logic).map(|win| format!("{}: {win}.", spec.name));
    let hard = logic.policy.describe().filter(|_| win.is_none()).map(|hard| format!("; {hard}")).unwrap_or_default();
    [format!("{}: {encoding}{hard}.", spec.name)].into_iter().chain(win).chain(omissions(spec, logic)).join("\n")
}

/// A line for each file of the theme, and each part of the panel, that the page goes without.
pub fn omissions(spec: &Spec, logic: &Logic) -> Vec<String> {
    let parts = logic.explanation.iter().flat_map(|explanation| explanation.notes());
    let notes = page::notes(spec).into_iter().chain(parts.map(|part| format!("the panel leaves out {part}")));
    notes.map(|note| format!("{}: note: {note}.", spec.name)).collect()
}

/// A sentence without its full stop.
fn describe_win(spec: &Spec, logic: &Logic) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let (puzzle, win) = logic.play.puzzle.zip(logic.win.as_ref())?;
    let start = spec.game.start(Side::X);
    let mut names = win.keys.iter().map(|&key| spec::written(&spec.game, &start, key));
    let keys = match win.keys.len() {
        1 => format!("only by {}", names.join("")),
        ..=MOST_NAMED => format!("by {}", names.join(" or ")),
        count => format!("by any of {count} first moves"),
    };
    let sooner = if win.shortest < puzzle.moves { format!(", and can win in {}", win.shortest) } else { String::new() };
    Some(format!("x is proven to win in {}, {keys}{sooner}", counted(puzzle.moves, "move")))
}
