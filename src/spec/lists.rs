//! `rules.moves` and `rules.ends`: from an entry's keys to the primitive that they name.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Problem;
use super::layers::Layers;
use crate::game::{Award, Rank};
use crate::rules::{self, End, EndScope, Kind, MoveEntry, Scope};

pub(super) const MOVES: &str = "rules.moves";
pub(super) const ENDS: &str = "rules.ends";
pub(super) const EFFECTS: &str = "rules.effects";
pub(super) const MOST_MOVE_RULES: usize = 16;
pub(super) const MOST_ENDS: usize = 8;

const CHECKED: &str = "the schema has checked its keys";

#[derive(Clone, Deserialize)]
pub(super) struct MoveKeys(pub Value);

#[derive(Clone, Deserialize)]
pub(super) struct EndKeys(pub Value);

impl JsonSchema for MoveKeys {
    fn schema_name() -> Cow<'static, str> {
        "MoveKeys".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let by = described::<Rank>(
            generator,
            "The pieces that may make this move; by default all. With `place`, the pieces that it puts down.",
        );
        entry_schema::<Scope, _>(generator, rules::MOVES, "action", ("by", by), json!({ "action": "step" }))
    }
}

impl JsonSchema for EndKeys {
    fn schema_name() -> Cow<'static, str> {
        "EndKeys".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let about = "For the mover, or where the end is not its doing for the side to move. `most` and `fewest` give the \
                     game to the side with more or fewer pieces.";
        let result = described::<Award>(generator, about);
        entry_schema::<EndScope, _>(
            generator,
            rules::ENDS,
            "when",
            ("result", result),
            json!({ "when": "stuck", "result": "lose" }),
        )
    }
}

fn described<T: JsonSchema>(generator: &mut SchemaGenerator, about: &str) -> Value {
    let mut schema = generator.subschema_for::<T>().to_value();
    schema["description"] = about.into();
    schema
}

/// One table with the options of all the `kinds`, the key `tag` that names one, the key that they have in `common`, and
/// those of their scope `S`.
fn entry_schema<S: JsonSchema, P: ?Sized>(
    generator: &mut SchemaGenerator,
    kinds: &[Kind<P>],
    tag: &str,
    common: (&str, Value),
    example: Value,
) -> Schema {
    let schemas = kinds.iter().map(|kind| (kind.name, (kind.schema)(generator).to_value())).collect_vec();
    let about = |schema: &Value| schema["description"].as_str().unwrap_or_default().to_owned();
    let mut properties = Map::new();
    for (option, schema) in schemas.iter().flat_map(|(_, schema)| schema["properties"].as_object()).flatten() {
        let mut schema = schema.clone();
        schema["description"] = format!("For {}: {}", owners(kinds, option), about(&schema)).into();
        properties.insert(option.clone(), schema);
    }
    let meanings = schemas.iter().map(|(name, schema)| format!("`{name}`: {}.", about(schema))).join(" ");
    properties.insert(
        tag.into(),
        json!({ "type": "string", "enum": kinds.iter().map(|it| it.name).collect_vec(), "description": meanings }),
    );
    properties.insert(common.0.into(), common.1);
    properties.extend(S::json_schema(generator).to_value()["properties"].as_object().cloned().unwrap_or_default());
    json_schema!({ "type": "object", "properties": properties, "required": [tag], "additionalProperties": false, "examples": [example] })
}

fn options<P: ?Sized>(kind: &Kind<P>) -> Value {
    (kind.schema)(&mut SchemaGenerator::default()).to_value()
}

/// The kinds that have `option`, as a message lists them.
fn owners<P: ?Sized>(kinds: &[Kind<P>], option: &str) -> String {
    kinds
        .iter()
        .filter(|kind| options(kind)["properties"].get(option).is_some())
        .map(|kind| format!("`{}`", kind.name))
        .join(" and ")
}

/// The key of an option of entry `number` in `list`.
pub(super) fn option_key(list: &str, number: usize, option: &str) -> String {
    format!("{list}[{number}].{option}")
}

pub(super) fn entry_key(list: &str, number: usize) -> String {
    format!("{list}[{number}]")
}

pub(super) fn moves(list: &str, entries: &[MoveKeys], layers: &Layers) -> Result<Vec<MoveEntry>, Problem> {
    let entry = |(number, MoveKeys(keys)): (usize, &MoveKeys)| {
        let action = Entry { list, number, keys, layers }.read::<Scope, _>(rules::MOVES, ["action", "by"], "move")?;
        Ok(MoveEntry {
            action,
            by: Rank::deserialize(&keys["by"]).ok(),
            scope: Scope::deserialize(keys).expect(CHECKED),
        })
    };
    entries.iter().enumerate().map(entry).collect()
}

pub(super) fn ends(entries: &[EndKeys], layers: &Layers) -> Result<Vec<End>, Problem> {
    let end = |(number, EndKeys(keys)): (usize, &EndKeys)| {
        let entry = Entry { list: ENDS, number, keys, layers };
        let when = entry.read::<EndScope, _>(rules::ENDS, ["when", "result"], "end")?;
        let scope = EndScope::deserialize(keys).expect(CHECKED);
        match (Award::deserialize(&keys["result"]).ok(), when.only_draws()) {
            (None | Some(Award::Draw), true) => Ok(End { when, result: Award::Draw, scope }),
            (Some(result), false) => Ok(End { when, result, scope }),
            (Some(_), true) => {
                Err(entry.problem("result", format!("a `{}` is always a draw", when.name()), "remove `result`".into()))
            }
            (None, false) => {
                let help = "add `result`, and use one of: win, lose, draw, most, fewest";
                Err(entry.problem("result", format!("this entry of `{ENDS}` has no `result`"), help.into()))
            }
        }
    };
    entries.iter().enumerate().map(end).collect()
}

/// An entry, and where it was written.
struct Entry<'a> {
    list: &'a str,
    number: usize,
    keys: &'a Value,
    layers: &'a Layers,
}

impl Entry<'_> {
    fn problem(&self, option: &str, message: String, help: String) -> Problem {
        self.layers.problem(&option_key(self.list, self.number, option), message, help)
    }

    /// The first of the `common` keys names its kind. The schema has checked each value, but not whose option it is.
    fn read<S: JsonSchema, P: ?Sized>(
        &self,
        kinds: &[Kind<P>],
        common: [&str; 2],
        noun: &str,
    ) -> Result<Arc<P>, Problem> {
        let kind = kinds.iter().find(|kind| self.keys[common[0]] == kind.name).expect("the schema lists the kinds");
        let (name, schema) = (kind.name, options(kind));
        let scope = S::json_schema(&mut SchemaGenerator::default()).to_value();
        let is_common = |key: &str| common.contains(&key) || scope["properties"].get(key).is_some();
        let mut given = self.keys.as_object().into_iter().flat_map(Map::keys).filter(|key| !is_common(key));
        if let Some(option) = given.find(|option| schema["properties"].get(option).is_none()) {
            let help = format!("remove it: it belongs to {}", owners(kinds, option));
            return Err(self.problem(option, format!("`{name}` has no option `{option}`"), help));
        }
        if let Some(option) = super::advice::required(&schema).find(|option| self.keys.get(option).is_none()) {
            let help = format!("add, for example, {option} = {}", schema["properties"][option]["examples"][0]);
            return Err(self.problem(option, format!("a `{name}` {noun} needs `{option}`"), help));
        }
        Ok((kind.read)(self.keys.clone()))
    }
}
