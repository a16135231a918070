//! What the commands say of a puzzle.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::count::counted;
use crate::encode::Logic;
use crate::search::Win;
use crate::spec::Spec;

/// A sentence without its full stop.
pub fn describe(spec: &Spec, logic: &Logic) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let (puzzle, win) = logic.play.puzzle.zip(logic.win.as_ref())?;
    let keys = match win.keys.len() {
        1 => format!("only by {}", keys(spec, win).join("")),
        ..=MOST_NAMED => format!("by {}", keys(spec, win).join(" or ")),
        count => format!("by any of {count} first moves"),
    };
    let sooner = if win.shortest < puzzle.moves { format!(", and can win in {}", win.shortest) } else { String::new() };
    Some(format!("x is proven to win in {}, {keys}{sooner}", counted(puzzle.moves, "move")))
}

/// `null` for a game that is no puzzle.
pub fn json(spec: &Spec, logic: &Logic) -> Value {
    let Some((puzzle, win)) = logic.play.puzzle.zip(logic.win.as_ref()) else { return Value::Null };
    json!({
        "win_in": puzzle.moves,
        "shortest": win.shortest,
        "first_moves": keys(spec, win),
    })
}

fn keys(spec: &Spec, win: &Win) -> Vec<String> {
    win.keys.iter().map(|key| key.name(spec.game.grid())).collect_vec()
}
