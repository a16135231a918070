//! `cssttt inspect`: the groups of the sheet, or one position.

mod position;
mod reach;
mod reply;

use itertools::Itertools;
use serde_json::{Value, json};

use super::args::InspectArgs;
use super::games::Games;
use super::output::grouped;
use super::progress;
use super::summary::{puzzle_facts, record_summary, summary};
use crate::css::{Group, RuleCount};
use crate::encode::{Encoding, Logic};
use crate::page::{self, Subject};
use crate::spec::{Problem, Spec};
use position::PositionReport;

pub fn run(args: &InspectArgs) -> Result<(), Problem> {
    Games::locate(&args.game)?.answer(args.json, |spec| {
        if let Some(record) = &spec.record {
            if args.at.is_given() {
                let help = "Leave out --position and --moves, or ask `cssttt solve`.";
                return Err(spec.problem("record", "a record has no computer to inspect".into(), help.into()));
            }
            let facts = json!({ "name": spec.name, "encoding": "record" });
            return groups(args, &Subject::Record(record).sheet(spec), facts, record_summary(spec, record));
        }
        let situation = args.at.resolve(spec)?;
        let logic = progress::compile(spec, &args.game, args.exhaustive)?;
        if args.at.is_given() {
            let report = PositionReport::new(spec, &logic, &situation, args.game.budget());
            return Ok((report.json(), report.text()));
        }
        groups(args, &Subject::Game(&logic).sheet(spec), game_facts(spec, &logic), summary(spec, &logic))
    })
}

/// The group that was asked for, or else a table of them all under what is known of the page.
fn groups(args: &InspectArgs, sheet: &str, mut page: Value, summary: String) -> Result<(Value, String), Problem> {
    let groups = Group::all(sheet);
    if let Some(name) = &args.group {
        return one_group(&groups, name);
    }
    let groups = groups.iter().map(facts).collect_vec();
    let text = format!("{summary}\n\n{}", table(&groups));
    page["groups"] = groups.into();
    Ok((page, text))
}

fn facts(group: &Group<'_>) -> Value {
    let RuleCount { rules, selectors } = RuleCount::of(group.text);
    let minified = page::minified(group.text).len();
    json!({ "name": group.name, "rules": rules, "selectors": selectors, "bytes": group.text.len(), "minified_bytes": minified })
}

fn one_group(groups: &[Group<'_>], name: &str) -> Result<(Value, String), Problem> {
    let group = groups.iter().find(|group| group.name == name).ok_or_else(|| {
        let names = groups.iter().map(|group| group.name).join(", ");
        Problem::new(format!("this sheet has no group `{name}`"), format!("Its groups are {names}."))
    })?;
    let mut value = facts(group);
    value["css"] = group.text.into();
    Ok((value, group.text.into()))
}

fn table(groups: &[Value]) -> String {
    const COLUMNS: [&str; 4] = ["rules", "selectors", "bytes", "minified_bytes"];
    let row = |name: &str, cells: [String; 4]| {
        format!("{name:10}{}", cells.iter().map(|cell| format!("{cell:>11}")).join(""))
    };
    let count = |group: &Value, column: &str| group[column].as_u64().unwrap_or_default();
    let mut lines = vec![row("group", ["rules", "selectors", "bytes", "minified"].map(String::from))];
    lines.extend(groups.iter().map(|group| {
        row(group["name"].as_str().unwrap_or_default(), COLUMNS.map(|column| grouped(count(group, column))))
    }));
    lines.push(row(
        "total",
        COLUMNS.map(|column| grouped(groups.iter().map(|group| count(group, column)).sum::<u64>())),
    ));
    lines.join("\n")
}

fn game_facts(spec: &Spec, logic: &Logic) -> Value {
    let mut value = json!({ "name": spec.name, "encoding": logic.encoding_name(), "hard": logic.policy.kind() });
    value["proven"] = logic.policy.guarantees().iter().map(ToString::to_string).collect();
    value["puzzle"] = logic.puzzle().map_or(Value::Null, |(puzzle, win)| puzzle_facts(spec, puzzle, win));
    match &logic.encoding {
        Encoding::Selectors(selectors) => value["reply_selectors"] = selectors.replies.len().into(),
        Encoding::Circuit(machine) => {
            value["gates"] = machine.proof.gates.into();
            value["largest_gate"] = machine.proof.largest.into();
            value["max_moves"] = machine.limit().into();
        }
    }
    value
}
