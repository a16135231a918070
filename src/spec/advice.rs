//! What the schema says about a key, and what to tell someone who got it wrong.

use itertools::Itertools;
use serde_json::Value;

use super::keys::SCHEMA;
use super::suggest;

pub(super) fn choices(schema: &Value) -> Vec<&str> {
    schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn properties(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    schema["properties"].as_object().into_iter().flatten().map(|(name, schema)| (name.as_str(), schema))
}

pub(super) fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

pub(super) fn holds_tables(schema: &Value) -> bool {
    schema["items"]["type"] == "object"
}

pub(super) fn example_entry(schema: &Value) -> String {
    let options = required(schema).map(|name| format!("{name} = {}", schema["examples"][0][name]));
    format!("{{ {} }}", options.format(", "))
}

pub(super) fn expected(schema: &Value) -> String {
    match schema["type"].as_str().unwrap_or_default() {
        "boolean" => "true or false".into(),
        "integer" if schema["maximum"].is_null() => format!("a whole number of at least {}", schema["minimum"]),
        "integer" => format!("a whole number from {} to {}", schema["minimum"], schema["maximum"]),
        "array" if holds_tables(schema) && schema["minItems"].is_null() => "a list of tables".into(),
        "array" if holds_tables(schema) => "a list of one or more tables".into(),
        "array" if schema["maxItems"].is_null() => "a list of one or more names".into(),
        "array" => format!("a list of {} texts", schema["maxItems"]),
        "object" => "a table".into(),
        _ => "text".into(),
    }
}

pub(super) fn example(key: &str, schema: &Value) -> String {
    let name = key.rsplit('.').next().unwrap_or(key);
    match schema["type"].as_str().unwrap_or_default() {
        "boolean" => format!("write it without quotes, such as {name} = true"),
        "integer" => format!("write a number in that range without quotes, such as {name} = 4"),
        "array" if holds_tables(schema) => {
            format!("write {name} = [{}], or head each entry with [[{key}]]", example_entry(&schema["items"]))
        }
        "array" if schema["examples"][0].is_array() => {
            format!("write, for example, {name} = {}", schema["examples"][0])
        }
        "array" if schema["maxItems"].is_null() => {
            format!("write, for example, {name} = {:?}", choices(&schema["items"]))
        }
        "array" => format!("write, for example, {name} = [\"A\", \"B\"]"),
        "object" if schema["examples"][0].is_object() => {
            let entries = schema["examples"][0].as_object().into_iter().flatten();
            format!(
                "write, for example, {name} = {{ {} }}",
                entries.map(|(name, it)| format!("{name} = {it}")).join(", ")
            )
        }
        "object" if schema["additionalProperties"].is_object() => {
            let keys = properties(&schema["additionalProperties"]).map(|(name, _)| name).join(", ");
            format!("for each one, write [{key}.NAME] and, below it, any of: {keys}")
        }
        "object" => {
            format!("write [{key}] and, below it, any of: {}", properties(schema).map(|(name, _)| name).join(", "))
        }
        _ if choices(schema).is_empty() => "write it in \"quotes\"".into(),
        _ => suggest::one_of(&choices(schema)),
    }
}

/// Each key's table and name. Messages come last, so that `start` outside [board] is taken for the picture.
pub(super) fn every_key() -> impl Iterator<Item = (&'static str, &'static str)> {
    let tables = [("", &*SCHEMA)].into_iter().chain(properties(&SCHEMA).sorted_by_key(|&(table, _)| table == "text"));
    tables.flat_map(|(table, schema)| properties(schema).map(move |(name, _)| (table, name)))
}

/// Whether a key of one table is easily put in the other. Elsewhere the same word means something else:
/// `rules.pieces` is no slip for `theme.pieces`.
fn are_related(one: &str, other: &str) -> bool {
    let describes_the_game = |table| matches!(table, "board" | "rules" | "play");
    one.is_empty() || other.is_empty() || describes_the_game(one) && describes_the_game(other)
}

pub(super) fn unknown_key_help(parent: &str, name: &str, schema: &Value) -> String {
    let here = properties(schema).map(|(name, _)| name).collect_vec();
    if holds_tables(schema) {
        return format!("a list is replaced whole, such as --set '{parent}=[{}]'", example_entry(&schema["items"]));
    }
    if here.is_empty() {
        return format!("`{parent}` has no keys of its own");
    }
    if matches!(name, "size" | "dimensions") && are_related(parent, "board") {
        return "give the size as two keys under [board], such as columns = 7 and rows = 6".into();
    }
    let name = match name {
        "width" | "cols" => "columns",
        "height" => "rows",
        "length" | "connect" | "win" => "line",
        name => name,
    };
    let related = every_key().filter(|&(table, _)| are_related(parent, table)).collect_vec();
    let elsewhere = |name: &str| related.iter().copied().find(|&(_, known)| known == name);
    let nearby = suggest::nearest(name, here.iter().copied()).map(|name| (parent, name));
    // Above the first table, a key can be both misplaced and misspelt.
    let strays = related.iter().filter(|&&(table, _)| parent.is_empty() && table != "text").map(|&(_, name)| name);
    let guess = (nearby.filter(|&(_, near)| near == name))
        .or_else(|| elsewhere(name).filter(|&(table, _)| table != "text" || nearby.is_none()))
        .or(nearby)
        .or_else(|| elsewhere(suggest::nearest(name, strays)?));
    match guess {
        Some((table, name)) if table == parent => format!("did you mean `{name}`?"),
        Some(("", name)) => format!("did you mean `{name}`? In a file, it goes above the first [table]"),
        Some((table, name)) => format!("did you mean `{table}.{name}`? In a file, it goes under [{table}]"),
        None => match list_with_option(name).filter(|_| are_related(parent, "rules")) {
            Some(list) => format!("`{name}` goes inside an entry of `rules.{list}`"),
            None => suggest::one_of(&here),
        },
    }
}

fn list_with_option(name: &str) -> Option<&'static str> {
    let mut lists = properties(&SCHEMA["properties"]["rules"]);
    lists.find(|(_, list)| list["items"]["properties"].get(name).is_some()).map(|(list, _)| list)
}

/// Under `[[rules.moves]]`, every key up to the next heading falls into that entry.
pub(super) fn unknown_option_help(name: &str, entry: &Value) -> String {
    let here = properties(entry).map(|(name, _)| name).collect_vec();
    let outside = every_key().find(|&(table, known)| known == name && matches!(table, "board" | "rules"));
    match (name, list_with_option(name), outside) {
        ("line", ..) if here.contains(&"length") => "did you mean `length`?".into(),
        ("moves", ..) if here.contains(&"plies") => "did you mean `plies`?".into(),
        ("directions", ..) if here.contains(&"length") => {
            "remove it: an end has no directions, and a `line` counts across, down and along the diagonals".into()
        }
        (_, Some(list), _) => format!("`{name}` is an option of `rules.{list}`; here, {}", suggest::one_of(&here)),
        (.., Some((table, _))) => format!("did you mean `{table}.{name}`? In a file, it goes directly under [{table}]"),
        _ => suggest::help(name, &here),
    }
}
