//! Checks one document against the schema, and flattens it to dotted keys that remember their places.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::SCHEMA;
use super::problem::{Document, Place, quoted};
use super::{Problem, suggest, syntax};

#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub value: Value,
    pub place: Place,
}

/// By dotted key.
pub(super) type Settings = BTreeMap<String, Setting>;

pub(super) fn read_file(document: Document) -> Result<Settings, Problem> {
    let document = Arc::new(document);
    let table = DeTable::parse(&document.text).map_err(|error| syntax::problem(&document, &error))?;
    let mut reader = Reader { document: &document, offset: 0, settings: Settings::new() };
    reader.table("", table.get_ref(), &SCHEMA)?;
    Ok(reader.settings)
}

/// Reads the argument of one `--set`.
pub(super) fn read_set(argument: &str) -> Result<Settings, Problem> {
    let document = Arc::new(Document { name: "--set".into(), text: argument.into(), folder: PathBuf::new() });
    let mut reader = Reader { document: &document, offset: 0, settings: Settings::new() };
    let Some((dotted, text)) = argument.split_once('=').filter(|(key, _)| !key.trim().is_empty()) else {
        let help = "write KEY=VALUE without spaces, such as --set board.rows=4";
        return Err(reader.place(0..argument.len()).problem("--set needs a key and a value", help));
    };
    let (mut key, mut schema, mut at) = (String::new(), &*SCHEMA, 0);
    for name in dotted.split('.') {
        (key, schema) = child(&key, name.trim(), schema, &reader.place(at..at + name.len()))?;
        at += name.len() + 1;
    }
    reader.offset = argument.len() - text.trim_start().len();
    reader.value(&key, &loose_value(text.trim(), schema), schema)?;
    Ok(reader.settings)
}

/// Shells eat quotes, so a bare word is a string, and `a,b` or `[a, b]` is a list, wherever the key wants one.
fn loose_value<'a>(text: &'a str, schema: &Value) -> Spanned<DeValue<'a>> {
    let plain = |span: Range<usize>| Spanned::new(span.clone(), DeValue::String(text[span].trim().into()));
    match (DeValue::parse(text), schema["type"].as_str()) {
        (Ok(value), Some("string")) if value.get_ref().is_str() => value,
        (Ok(value), Some("array")) if value.get_ref().is_array() => value,
        (_, Some("string")) => plain(0..text.len()),
        (_, Some("array")) => {
            let inside = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
            let mut at = usize::from(inside.is_some());
            let items = inside.unwrap_or(text).split(',').map(|item| {
                let span = at..at + item.len();
                at = span.end + 1;
                DeValue::parse(item.trim())
                    .ok()
                    .map(Spanned::into_inner)
                    .filter(DeValue::is_str)
                    .map_or_else(|| plain(span.clone()), |string| Spanned::new(span.clone(), string))
            });
            Spanned::new(0..text.len(), DeValue::Array(items.collect()))
        }
        (parsed, _) => parsed.unwrap_or_else(|_| plain(0..text.len())),
    }
}

struct Reader<'a> {
    document: &'a Arc<Document>,
    /// Where in the document the parsed text begins.
    offset: usize,
    settings: Settings,
}

impl Reader<'_> {
    fn place(&self, span: Range<usize>) -> Place {
        Place::new(self.document, span.start + self.offset..span.end + self.offset)
    }

    fn table(&mut self, parent: &str, table: &DeTable, schema: &Value) -> Result<(), Problem> {
        for (name, value) in table.iter().sorted_by_key(|(name, _)| name.span().start) {
            let (key, schema) = child(parent, name.get_ref(), schema, &self.place(name.span()))?;
            self.value(&key, value, schema)?;
        }
        Ok(())
    }

    fn value(&mut self, key: &str, value: &Spanned<DeValue>, schema: &Value) -> Result<(), Problem> {
        match value.get_ref() {
            DeValue::Table(table) if schema["type"] == "object" => self.table(key, table, schema),
            _ => {
                let setting = Setting { value: self.leaf(key, value, schema)?, place: self.place(value.span()) };
                self.settings.insert(key.into(), setting);
                Ok(())
            }
        }
    }

    fn leaf(&self, key: &str, value: &Spanned<DeValue>, schema: &Value) -> Result<Value, Problem> {
        let place = self.place(value.span());
        let bounds =
            |least: &str, most: &str| schema[least].as_u64().unwrap_or(0)..=schema[most].as_u64().unwrap_or(u64::MAX);
        let wrong = || place.problem(format!("`{key}` must be {}", expected(schema)), example(key, schema));
        match (value.get_ref(), schema["type"].as_str().unwrap_or_default()) {
            (DeValue::Boolean(flag), "boolean") => Ok((*flag).into()),
            (DeValue::Integer(digits), "integer") => {
                let number = u64::from_str_radix(digits.as_str(), digits.radix()).ok();
                number.filter(|number| bounds("minimum", "maximum").contains(number)).map(Value::from).ok_or_else(wrong)
            }
            (DeValue::String(text), "string") => check_text(key, text, schema, &place).map(|()| text.as_ref().into()),
            (DeValue::Array(items), "array") if bounds("minItems", "maxItems").contains(&(items.len() as u64)) => {
                items.iter().map(|item| self.leaf(key, item, &schema["items"])).collect()
            }
            _ => Err(wrong()),
        }
    }
}

fn check_text(key: &str, text: &str, schema: &Value, place: &Place) -> Result<(), Problem> {
    let choices = choices(schema);
    if !choices.is_empty() && !choices.contains(&text) {
        return Err(place.problem(format!("`{key}` cannot be {}", quoted(text)), suggest::help(text, &choices)));
    }
    if let Some(most) = schema["maxLength"].as_u64().filter(|&most| text.chars().count() as u64 > most) {
        return Err(place.problem(format!("`{key}` is too long"), format!("shorten it to {most} characters")));
    }
    // A picture has line breaks, and its own reader.
    match text.char_indices().find(|(_, c)| c.is_control()).filter(|_| key != "board.start") {
        Some((at, control)) => Err(place.within(text, at..at + control.len_utf8()).problem(
            format!("`{key}` holds the control character U+{:04X}", u32::from(control)),
            "keep the text on one line, without tabs; write paths with /, since \\ starts an escape",
        )),
        None => Ok(()),
    }
}

fn choices(schema: &Value) -> Vec<&str> {
    schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn properties(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    schema["properties"].as_object().into_iter().flatten().map(|(name, schema)| (name.as_str(), schema))
}

fn expected(schema: &Value) -> String {
    match schema["type"].as_str().unwrap_or_default() {
        "boolean" => "true or false".into(),
        "integer" if schema["maximum"].is_null() => format!("a whole number of at least {}", schema["minimum"]),
        "integer" => format!("a whole number from {} to {}", schema["minimum"], schema["maximum"]),
        "array" if schema["maxItems"].is_null() => "a list of one or more names".into(),
        "array" => format!("a list of {} texts", schema["maxItems"]),
        "object" => "a table".into(),
        _ => "text".into(),
    }
}

fn example(key: &str, schema: &Value) -> String {
    let name = key.rsplit('.').next().unwrap_or(key);
    match schema["type"].as_str().unwrap_or_default() {
        "boolean" => format!("write it without quotes, such as {name} = true"),
        "integer" => format!("write a number in that range without quotes, such as {name} = 4"),
        "array" if schema["maxItems"].is_null() => {
            format!("write, for example, {name} = {:?}", choices(&schema["items"]))
        }
        "array" => format!("write, for example, {name} = [\"A\", \"B\"]"),
        "object" => {
            format!("write [{key}] and, below it, any of: {}", properties(schema).map(|(name, _)| name).join(", "))
        }
        _ if choices(schema).is_empty() => "write it in \"quotes\"".into(),
        _ => suggest::one_of(&choices(schema)),
    }
}

/// The dotted key and the schema of `name` in the table `parent`.
fn child<'a>(parent: &str, name: &str, schema: &'a Value, place: &Place) -> Result<(String, &'a Value), Problem> {
    let key = dotted(parent, name);
    match schema["properties"].get(name) {
        Some(schema) => Ok((key, schema)),
        None => Err(place.problem(format!("unknown key {}", quoted(&key)), unknown_key_help(parent, name, schema))),
    }
}

fn dotted(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.into() } else { format!("{parent}.{name}") }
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

fn unknown_key_help(parent: &str, name: &str, schema: &Value) -> String {
    let here = properties(schema).map(|(name, _)| name).collect_vec();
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
        None => suggest::one_of(&here),
    }
}
