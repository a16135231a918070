//! Checks one document against the schema, and flattens it to dotted keys that remember their places.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::advice::{
    choices, example, example_entry, expected, holds_tables, required, unknown_key_help, unknown_option_help,
};
use super::input::Inputs;
use super::keys::SCHEMA;
use super::problem::{Document, TextPlace, quoted};
use super::{BuiltIn, Problem, Source, suggest, syntax};

#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub value: Value,
    pub place: TextPlace,
    /// In a list of tables, the place of each entry and option, by keys such as `rules.moves[0].onto`.
    parts: BTreeMap<String, TextPlace>,
}

impl Setting {
    /// The place of the option that `key` names; failing that, of its entry; failing that, of the whole value.
    pub fn place_of(&self, key: &str) -> &TextPlace {
        let entry = key.split_inclusive(']').next().unwrap_or(key);
        self.parts.get(key).or(self.parts.get(entry)).unwrap_or(&self.place)
    }
}

/// By dotted key.
pub(super) type Settings = BTreeMap<String, Setting>;

impl BuiltIn {
    pub(super) fn settings(&'static self) -> Result<Settings, Problem> {
        read_file(Source::BuiltIn(self).read(&Inputs::default())?)
    }
}

pub(super) fn read_file(document: Document) -> Result<Settings, Problem> {
    let document = Arc::new(document);
    let table = DeTable::parse(&document.text).map_err(|error| syntax::problem(&document, &error))?;
    let mut reader = SettingsReader { document: &document, offset: 0, settings: Settings::new() };
    reader.table("", table.get_ref(), &SCHEMA)?;
    Ok(reader.settings)
}

/// Reads the argument of one `--set`.
pub(super) fn read_set(argument: &str) -> Result<Settings, Problem> {
    let document = TextPlace::argument("--set", argument).document;
    let mut reader = SettingsReader { document: &document, offset: 0, settings: Settings::new() };
    let Some((dotted, text)) = argument.split_once('=').filter(|(key, _)| !key.trim().is_empty()) else {
        let help = "write KEY=VALUE without spaces, such as --set board.rows=4";
        return Err(reader.place(0..argument.len()).problem("--set needs a key and a value", help));
    };
    let (mut key, mut schema, mut at) = (String::new(), &*SCHEMA, 0);
    for name in dotted.split('.') {
        (key, schema) = child(&key, name.trim(), schema, &reader.place(at..at + name.len()))?;
        at += name.len() + 1;
    }
    if holds_tables(schema) {
        return read_set_list(dotted, &key, text, schema);
    }
    reader.offset = argument.len() - text.trim_start().len();
    reader.value(&key, &loose_value(text.trim(), schema), schema)?;
    Ok(reader.settings)
}

/// A list of tables gets back its quotes and brackets, and any slip is shown in that form.
fn read_set_list(dotted: &str, key: &str, text: &str, schema: &Value) -> Result<Settings, Problem> {
    let list = syntax::with_quotes(text.trim());
    let list = if list.starts_with('[') { list } else { format!("[{list}]") };
    let document = TextPlace::argument("--set", &format!("{dotted}={list}")).document;
    let mut reader = SettingsReader { document: &document, offset: dotted.len() + 1, settings: Settings::new() };
    let value = DeValue::parse(&list).map_err(|error| {
        let help =
            format!("put the whole argument in quotes, such as --set '{key}=[{}]'", example_entry(&schema["items"]));
        reader.place(error.span().unwrap_or_default()).problem(syntax::invalid(error.message()), help)
    })?;
    reader.value(key, &value, schema)?;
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

struct SettingsReader<'a> {
    document: &'a Arc<Document>,
    /// Where in the document the parsed text begins.
    offset: usize,
    settings: Settings,
}

impl SettingsReader<'_> {
    fn place(&self, span: Range<usize>) -> TextPlace {
        TextPlace::new(self.document, span.start + self.offset..span.end + self.offset)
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
            // This table alone says something by being there.
            DeValue::Table(table) if key == "record" && table.is_empty() => {
                let (value, place) = (Map::new().into(), self.place(value.span()));
                self.settings.insert(key.into(), Setting { value, place, parts: BTreeMap::new() });
                Ok(())
            }
            DeValue::Table(table) if schema["type"] == "object" => self.table(key, table, schema),
            _ => {
                let (place, parts) = (self.place(value.span()), self.parts(key, value.get_ref()));
                self.settings.insert(key.into(), Setting { value: self.leaf(key, value, schema)?, place, parts });
                Ok(())
            }
        }
    }

    fn parts(&self, key: &str, list: &DeValue) -> BTreeMap<String, TextPlace> {
        let mut parts = BTreeMap::new();
        for (number, entry) in list.as_array().into_iter().flatten().enumerate() {
            parts.insert(format!("{key}[{number}]"), self.place(entry.span()));
            for (name, value) in entry.get_ref().as_table().into_iter().flatten() {
                let place = self.place(name.span().start..value.span().end.max(name.span().end));
                parts.insert(format!("{key}[{number}].{}", name.get_ref()), place);
            }
        }
        parts
    }

    /// One table of the list `key`.
    fn entry(&self, key: &str, entry: &Spanned<DeValue>, schema: &Value) -> Result<Value, Problem> {
        let place = self.place(entry.span());
        let Some(table) = entry.get_ref().as_table() else {
            let help = format!("write it in braces, such as {}", example_entry(schema));
            return Err(place.problem(format!("each entry of `{key}` must be a table"), help));
        };
        let mut options = Map::new();
        for (name, value) in table.iter().sorted_by_key(|(name, _)| name.span().start) {
            let (place, name) = (self.place(name.span()), name.get_ref().as_ref());
            let Some(option) = schema["properties"].get(name) else {
                let message = format!("unknown key {} in an entry of `{key}`", quoted(name));
                return Err(place.problem(message, unknown_option_help(name, schema)));
            };
            options.insert(name.into(), self.leaf(name, value, option)?);
        }
        match required(schema).find(|&name| !options.contains_key(name)) {
            Some(name) => {
                let option = &schema["properties"][name];
                let help = match &choices(option)[..] {
                    [] => format!("add `{name}`, such as {name} = {}", option["examples"][0]),
                    choices => format!("add `{name}`, and {}", suggest::one_of(choices)),
                };
                Err(place.problem(format!("this entry of `{key}` has no `{name}`"), help))
            }
            None => Ok(options.into()),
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
                let read = if holds_tables(schema) { Self::entry } else { Self::leaf };
                items.iter().map(|item| read(self, key, item, &schema["items"])).collect()
            }
            (DeValue::Array(items), "array") if holds_tables(schema) && !items.is_empty() => {
                let most = *bounds("minItems", "maxItems").end();
                let message = format!("`{key}` has {} entries, and the limit is {most}", items.len());
                Err(self.place(items[most as usize].span()).problem(message, "join or remove some of them"))
            }
            _ => Err(wrong()),
        }
    }
}

fn check_text(key: &str, text: &str, schema: &Value, place: &TextPlace) -> Result<(), Problem> {
    let choices = choices(schema);
    if !choices.is_empty() && !choices.contains(&text) {
        return Err(place.problem(format!("`{key}` cannot be {}", quoted(text)), suggest::help(text, &choices)));
    }
    if let Some(most) = schema["maxLength"].as_u64().filter(|&most| text.chars().count() as u64 > most) {
        return Err(place.problem(format!("`{key}` is too long"), format!("shorten it to {most} characters")));
    }
    // A picture has line breaks, and its own reader.
    let is_a_picture =
        [".start", ".links", ".before", ".after", ".unless", ".shows"].iter().any(|it| key.ends_with(it));
    let is_prose = matches!(key, "about" | "record.moves" | "record.caption");
    let is_barred = |&(_, symbol): &(usize, char)| symbol.is_control() && !(is_prose && symbol.is_ascii_whitespace());
    match text.char_indices().find(is_barred).filter(|_| !is_a_picture || key.starts_with("text.")) {
        Some((at, control)) => Err(place.within(text, at..at + control.len_utf8()).problem(
            format!("`{key}` holds the control character U+{:04X}", u32::from(control)),
            "keep the text on one line, without tabs; write paths with /, since \\ starts an escape",
        )),
        None => Ok(()),
    }
}

/// The dotted key and the schema of `name` in the table `parent`.
fn child<'a>(parent: &str, name: &str, schema: &'a Value, place: &TextPlace) -> Result<(String, &'a Value), Problem> {
    let key = dotted(parent, name);
    // Some tables hold tables that the user names.
    let named = Some(&schema["additionalProperties"]).filter(|schema| schema.is_object());
    let is_a_name = (1..=24).contains(&name.chars().count()) && name.chars().all(|it| it.is_alphabetic() || it == '-');
    match schema["properties"].get(name).or(named) {
        Some(_) if named.is_some() && !is_a_name => {
            Err(place.problem(format!("{} cannot be a name", quoted(name)), "use up to 24 letters and hyphens"))
        }
        Some(schema) => Ok((key, schema)),
        None => Err(place.problem(format!("unknown key {}", quoted(&key)), unknown_key_help(parent, name, schema))),
    }
}

fn dotted(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.into() } else { format!("{parent}.{name}") }
}
