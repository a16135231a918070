//! The built-in, the files and `--set`, laid over each other.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};

use super::input::Inputs;
use super::keys::GameFile;
use super::problem::TextPlace;
use super::shape::{self, Setting, Settings};
use super::{BuiltIn, Problem, Source, extends, shorthand};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SettingsLayer {
    BuiltIn,
    /// A file that another extends has the lower number.
    File(usize),
    Set,
}

/// The last value of each dotted key, and where it came from.
///
/// A key may also name an entry of a list, or an option of one: `rules.moves[0]`, `rules.moves[0].onto`.
#[derive(Clone, Debug)]
pub(super) struct Layers {
    source: String,
    settings: BTreeMap<String, (SettingsLayer, Setting)>,
    /// The title of the extended file that last changed the rules.
    pub title_of_the_rules: Option<String>,
    /// Reads the game file and the files that its keys name.
    pub inputs: Inputs,
}

impl Layers {
    pub fn read(source: &Source, sets: &[String]) -> Result<Self, Problem> {
        let inputs = Inputs::default();
        let (name, usual, file) = match source {
            Source::BuiltIn(built_in) => (built_in.name.into(), *built_in, Settings::new()),
            _ => {
                let document = source.read(&inputs)?;
                (document.name.clone(), BuiltIn::DEFAULT, shape::read_file(document)?)
            }
        };
        let set: Settings = sets.iter().map(|argument| shape::read_set(argument)).flatten_ok().try_collect()?;
        let path = if let Source::File(path) = source { Some(path.as_path()) } else { None };
        let (base, mut users) = extends::chain(file, path, &set, &inputs)?;
        let has_rules = |settings: &&Settings| settings.keys().any(|key| key.starts_with("rules."));
        let title_of_the_rules =
            users[..users.len() - 1].iter().rfind(has_rules).and_then(|settings| settings.get("title"));
        let title_of_the_rules =
            title_of_the_rules.and_then(|title| title.value.as_str()).map(|title| title.trim().into());
        let names = (0..users.len()).map(SettingsLayer::File).chain([SettingsLayer::Set]);
        users.push(set);
        let mut built_in = base.unwrap_or(usual).settings()?;
        shorthand::expand_kind(&mut built_in, &mut users)?;
        let layers = [(SettingsLayer::BuiltIn, built_in)].into_iter().chain(names.zip(users));
        let settings =
            layers.flat_map(|(layer, settings)| settings.into_iter().map(move |(key, set)| (key, (layer, set))));
        let mut layers = Self { source: name, settings: BTreeMap::new(), title_of_the_rules, inputs };
        layers.settings.extend(settings);
        Ok(layers)
    }

    pub fn values(&self) -> GameFile {
        let mut tree = json!({});
        for (key, (_, setting)) in &self.settings {
            *key.split('.').fold(&mut tree, |table: &mut Value, name| &mut table[name]) = setting.value.clone();
        }
        serde_json::from_value(tree).expect("every value was checked against this type's own schema")
    }

    pub fn layer(&self, key: &str) -> Option<SettingsLayer> {
        self.settings.get(list_of(key)).map(|&(layer, _)| layer)
    }

    pub fn place(&self, key: &str) -> Option<&TextPlace> {
        self.settings.get(key).map(|(_, setting)| &setting.place)
    }

    /// The place of `value`, the text of `key`. Where escapes have moved its characters, it is a document of its own.
    pub fn text_place(&self, key: &str, value: &str) -> TextPlace {
        let place = self.place(key).expect("the key is set");
        match place.within(value, 0..value.len()) {
            found if found.text() == value => found,
            _ => TextPlace::argument(&format!("{key} in {}", place.document.name), value),
        }
    }

    /// As [`Layers::place`], for an entry of a list too.
    pub fn place_of(&self, key: &str) -> Option<&TextPlace> {
        self.settings.get(list_of(key)).map(|(_, setting)| setting.place_of(key))
    }

    /// The latest place where the user set `key` or a key under it.
    fn users_place(&self, key: &str) -> Option<&TextPlace> {
        let is_within =
            |other: &str| other.strip_prefix(list_of(key)).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let within =
            self.settings.iter().filter(|(other, (layer, _))| *layer > SettingsLayer::BuiltIn && is_within(other));
        within.map(|(_, set)| set).max_by_key(|(layer, _)| layer).map(|(_, setting)| setting.place_of(key))
    }

    /// Whether any layer has a key in the table `table`.
    pub fn has_any_under(&self, table: &str) -> bool {
        self.settings.keys().any(|key| key.strip_prefix(table).is_some_and(|rest| rest.starts_with('.')))
    }

    pub fn is_set_by_user(&self, key: &str) -> bool {
        self.users_place(key).is_some()
    }

    /// Whether the game's own file set `key`, rather than one that it extends, or `--set`.
    pub fn is_in_own_file(&self, key: &str) -> bool {
        self.place(key).is_some_and(|place| place.document.name == self.source)
    }

    /// The same, or else `--set` did.
    pub fn is_own(&self, key: &str) -> bool {
        self.is_in_own_file(key) || self.layer(key) == Some(SettingsLayer::Set)
    }

    pub fn problem(&self, key: &str, message: impl Into<String>, help: impl Into<String>) -> Problem {
        let named = |message: String| format!("{}: {message}", self.source);
        match self.users_place(key) {
            Some(place) if place.document.name == self.source => place.problem(message, help),
            // In a folder, one `--set` can suit every game but this one.
            Some(place) => place.problem(named(message.into()), help),
            None => Problem::new(named(message.into()), help),
        }
    }

    /// Which of some keys that contradict each other to point at: the first from the latest layer.
    pub fn culprit<'a>(&self, keys: &[&'a str]) -> &'a str {
        keys.iter().rev().max_by_key(|key| self.layer(key)).copied().unwrap_or_default()
    }
}

fn list_of(key: &str) -> &str {
    key.split('[').next().unwrap_or(key)
}
