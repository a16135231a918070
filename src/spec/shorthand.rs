//! `rules.kind`, `line`, `exact` and `misere`: short ways to write the two lists.

use itertools::Itertools;
use serde_json::json;

use super::keys::RuleKeys;
use super::layers::Layers;
use super::lists::{EFFECTS, ENDS, EndKeys, MOVES, MoveKeys};
use super::shape::Settings;
use super::{BuiltIn, Problem, built_ins};

const KIND: &str = "rules.kind";
const LINE_KIND: &str = "line";
pub(super) const LINE: &str = "rules.line";
const EXACT: &str = "rules.exact";
const MISERE: &str = "rules.misere";

/// `line`, and each built-in that lists its own moves.
pub(super) fn kinds() -> Vec<&'static str> {
    // The schema is made from this, so it cannot check these files yet.
    let lists_moves = |built_in: &&BuiltIn| {
        built_in
            .text
            .parse::<toml::Table>()
            .is_ok_and(|file| file.get("rules").is_some_and(|it| it.get("moves").is_some()))
    };
    [LINE_KIND].into_iter().chain(built_ins().iter().filter(lists_moves).map(|built_in| built_in.name)).collect()
}

/// Whether a key is among those that make one kind of game differ from another.
fn belongs_to_a_kind(key: &str) -> bool {
    key.starts_with("board.") || key.starts_with("rules.") || matches!(key, "theme.pieces" | "theme.board")
}

/// Where the user names a kind, replaces what the earlier layers say of another.
pub(super) fn expand_kind(built_in: &mut Settings, users: &mut [Settings]) -> Result<(), Problem> {
    let Some(last) = users.iter().rposition(|layer| layer.contains_key(KIND)) else { return Ok(()) };
    for earlier in &mut users[..last] {
        earlier.retain(|key, _| {
            ![MOVES, EFFECTS, ENDS, "rules.opening", "rules.pass", "rules.crown"].contains(&key.as_str())
        });
    }
    let (layer, kind) = (&users[last], &users[last][KIND]);
    if layer.contains_key(MOVES) {
        let message = format!("`{KIND}` is shorthand for the moves, so it cannot apply beside `{MOVES}`");
        return Err(kind.place.problem(message, format!("remove `{KIND}`; `extends` names a game to start from")));
    }
    let borrowed = match kind.value.as_str().unwrap_or(LINE_KIND) {
        LINE_KIND if !built_in.contains_key(MOVES) => return Ok(()),
        LINE_KIND => Settings::new(),
        name => BuiltIn::named(name)?.settings()?,
    };
    built_in.retain(|key, _| !belongs_to_a_kind(key));
    built_in.extend(borrowed.into_iter().filter(|(key, _)| belongs_to_a_kind(key)));
    Ok(())
}

/// The moves of a game that lists none.
pub(super) fn moves() -> Vec<MoveKeys> {
    vec![MoveKeys(json!({ "action": "place" }))]
}

/// The `listed` ends, or else three in a row, as changed by the shorthand of any later layer.
pub(super) fn ends(keys: &RuleKeys, layers: &Layers) -> Result<Vec<EndKeys>, Problem> {
    let three_in_a_row = EndKeys(json!({ "when": "line", "length": 3, "result": "win" }));
    let mut ends = keys.ends.clone().unwrap_or_else(|| vec![three_in_a_row]);
    let applies = |key: &str| layers.layer(key).is_some() && layers.layer(key) >= layers.layer(ENDS);
    let Some(key) = [LINE, EXACT, MISERE].into_iter().filter(|key| applies(key)).min_by_key(|key| layers.layer(key))
    else {
        return Ok(ends);
    };
    let refuse = |reason: &str| {
        let help = format!(
            "remove it, and say it in `{ENDS}`, such as {{ when = \"line\", length = 4, exact = true, result = \"lose\" }}"
        );
        Err(layers.problem(key, format!("`{key}` is shorthand for a `line` end, so it cannot apply {reason}"), help))
    };
    if layers.layer(key) == layers.layer(ENDS) {
        return refuse(&format!("beside `{ENDS}`"));
    }
    match ends.iter_mut().filter(|end| end.0["when"] == "line").at_most_one() {
        Ok(Some(EndKeys(end))) => {
            let result = keys.misere.map(|misere| json!(if misere { "lose" } else { "win" }));
            let changes = [
                (LINE, "length", keys.line.map(|it| json!(it))),
                (EXACT, "exact", keys.exact.map(|it| json!(it))),
                (MISERE, "result", result),
            ];
            for (_, option, value) in changes.into_iter().filter(|(key, ..)| applies(key)) {
                end[option] = value.unwrap_or_default();
            }
        }
        Ok(_) => return refuse("to a game that has none"),
        Err(_) => return refuse("to a game that has several"),
    }
    Ok(ends)
}
