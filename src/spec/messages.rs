//! `language` and `[text]`: every word of a page.

use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;

use super::keys::GameFile;
use super::layers::Layers;
use super::{Pieces, Problem, Theme};
use crate::game::{BySide, Game, Side};

type Table = BTreeMap<String, String>;

/// In characters, both as written and with its placeholders filled.
pub(super) const LONGEST: usize = 2000;

const LANGUAGES: [(&str, &str); 8] = [
    ("en", include_str!("../../templates/text/en.toml")),
    ("es", include_str!("../../templates/text/es.toml")),
    ("fr", include_str!("../../templates/text/fr.toml")),
    ("de", include_str!("../../templates/text/de.toml")),
    ("pt", include_str!("../../templates/text/pt.toml")),
    ("zh", include_str!("../../templates/text/zh.toml")),
    ("ja", include_str!("../../templates/text/ja.toml")),
    ("ko", include_str!("../../templates/text/ko.toml")),
];

/// Keys that game files may still use, each with the key that it sets.
pub(super) const RENAMED: [(&str, &str); 1] = [("goal-surakarta", "goal-loop")];

/// The messages of one page, as plain text that still needs escaping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Messages {
    table: Table,
    /// The same with its placeholders unfilled.
    written: Table,
    /// The value of `{n}`, where the game has one line.
    length: Option<String>,
    /// The keys that the game file sets.
    own: BTreeSet<String>,
}

impl Messages {
    /// The message with `{x}`, `{o}` and `{n}` filled in; `{moves}` is left to the page. `x` and `o` name the sides.
    ///
    /// # Panics
    /// If `key` is not in `templates/text/en.toml`. Keys come from our own code, never from the user.
    pub fn get(&self, key: &str) -> &str {
        self.table.get(key).unwrap_or_else(|| panic!("there is no message called {key}"))
    }

    /// The message for sides that go by these names.
    pub fn naming(&self, key: &str, names: &BySide<String>) -> String {
        let written = self.written.get(key).unwrap_or_else(|| panic!("there is no message called {key}"));
        fill(written, &[("{x}", &names.x), ("{o}", &names.o), ("{n}", self.length.as_deref().unwrap_or("{n}"))])
    }

    /// What the page calls the piece of this name: a message if there is one, or else the name itself.
    pub fn piece_name(&self, name: &str) -> String {
        self.table.get(&format!("name-{name}")).cloned().unwrap_or_else(|| name.into())
    }

    /// What the page says as a stage of this name begins: a message if there is one, or else the name itself.
    pub fn stage(&self, name: &str) -> String {
        self.table.get(&format!("stage-{name}")).cloned().unwrap_or_else(|| name.into())
    }

    pub fn has(&self, key: &str) -> bool {
        self.written.contains_key(key)
    }

    pub fn is_own(&self, key: &str) -> bool {
        self.own.contains(key)
    }

    pub(super) fn resolve(
        language: &str,
        overrides: &Table,
        game: &Game,
        theme: &Theme,
        layers: &Layers,
    ) -> Result<Self, Problem> {
        let mut table = index_text(language).table;
        let renamed = RENAMED.iter().filter_map(|&(old, new)| Some((new.to_owned(), overrides.get(old)?.clone())));
        let overrides: Table = renamed.chain(overrides.clone()).collect();
        table.extend(overrides.clone());
        let names = BySide::from_fn(|side| side_name(side, &table, game, theme));
        let mut messages = Self {
            table: Side::BOTH.map(|side| (side.to_string(), names[side].clone())).into(),
            written: table,
            length: game.as_line().map(|game| game.rules.length.to_string()),
            own: overrides.into_keys().collect(),
        };
        for (key, message) in messages.written.iter().filter(|(key, _)| !matches!(key.as_str(), "x" | "o")) {
            let filled = messages.naming(key, &names);
            if filled.chars().count() > LONGEST {
                return Err(too_long(key, message, &filled, layers));
            }
            messages.table.insert(key.clone(), filled);
        }
        Ok(messages)
    }
}

/// Points at the message if it is the user's, and otherwise at the name that made it so long.
fn too_long(key: &str, written: &str, filled: &str, layers: &Layers) -> Problem {
    let key = format!("text.{key}");
    let name = if written.contains("{x}") { "text.x" } else { "text.o" };
    layers.problem(
        if layers.is_set_by_user(&key) { &key } else { name },
        format!("`{key}` has {} characters once its placeholders are filled", filled.chars().count()),
        format!("shorten it, or the names of the sides, so that it comes to {LONGEST} or fewer"),
    )
}

/// Whether some message would be false once the seats traded colours, as `o = "Robot"` or `won-x = "Black wins"` would.
pub(super) fn speaks_of_seats(text: &Table) -> bool {
    text.iter().any(|(key, message)| {
        let is_about_a_seat = key == "you" || key.ends_with("-x") || key.ends_with("-o");
        let follows_the_names = message.contains("{x}") || message.contains("{o}");
        matches!(key.as_str(), "x" | "o" | "how-forward") || is_about_a_seat && !follows_the_names
    })
}

pub(super) fn tags() -> [&'static str; LANGUAGES.len()] {
    LANGUAGES.map(|(tag, _)| tag)
}

/// A language's messages apart from any game, for a folder's index page.
pub fn index_text(language: &str) -> Messages {
    let mut table = english();
    table.extend(built_in(language).map(parse).unwrap_or_default());
    Messages { written: table.clone(), table, length: None, own: BTreeSet::new() }
}

fn built_in(language: &str) -> Option<&'static str> {
    let primary = language.split('-').next().unwrap_or_default();
    LANGUAGES.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(primary)).map(|&(_, text)| text)
}

pub(super) fn english() -> Table {
    parse(LANGUAGES[0].1)
}

fn parse(text: &str) -> Table {
    toml::from_str(text).expect("the built-in messages are tables of strings")
}

fn side_name(side: Side, table: &Table, game: &Game, theme: &Theme) -> String {
    if let Some(name) = table.get(&side.to_string()).or(theme.marks.as_ref().map(|marks| &marks[side])) {
        return name.clone();
    }
    let keys = match theme.pieces {
        _ if game.traits.only_shares => BySide { x: "player-1", o: "player-2" },
        _ if !theme.images.is_empty() && !game.traits.names_pieces => BySide { x: "player-1", o: "player-2" },
        Pieces::Marks => return side.to_string().to_uppercase(),
        _ if theme.colors != BySide::default() => BySide { x: "player-1", o: "player-2" },
        Pieces::Stones => BySide { x: "black", o: "white" },
        Pieces::Figures => BySide { x: "white", o: "black" },
        Pieces::Discs => BySide { x: "red", o: "yellow" },
        Pieces::Counters => BySide { x: "red", o: "blue" },
    };
    table[keys[side]].clone()
}

/// One pass, so that a side called `{o}` stays as it is written.
fn fill(message: &str, values: &[(&str, &str)]) -> String {
    let (mut filled, mut rest) = (String::new(), message);
    while let Some(at) = rest.find('{') {
        let (written, value) = values.iter().find(|(name, _)| rest[at..].starts_with(name)).unwrap_or(&("{", "{"));
        filled.extend([&rest[..at], value]);
        rest = &rest[at + written.len()..];
    }
    filled + rest
}

/// Other braces are plain text, but these can only be slips.
pub(super) fn check_placeholders(file: &GameFile, layers: &Layers) -> Result<(), Problem> {
    let slip = iproduct!(&file.text, ["{X}", "{O}", "{N}"]).find(|((_, message), slip)| message.contains(slip));
    let Some(((key, _), slip)) = slip else { return Ok(()) };
    let help = format!("did you mean `{}`?", slip.to_lowercase());
    Err(layers.problem(&format!("text.{key}"), format!("there is no placeholder `{slip}`"), help))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn every_language_has_the_same_keys_and_placeholders() {
        let outline = |table: Table| {
            let names =
                |text: &str| text.split('{').skip(1).filter_map(|rest| rest.split('}').next()).sorted().join(" ");
            table.into_iter().map(|(key, text)| format!("{key}: {}", names(&text))).collect_vec()
        };
        for (tag, text) in LANGUAGES {
            let (own, english) = (outline(parse(text)), outline(english()));
            let differences = own.iter().chain(&english).filter(|line| own.contains(line) != english.contains(line));
            assert_eq!(differences.collect_vec(), [""; 0], "{tag}.toml differs from en.toml");
        }
    }

    #[test]
    fn placeholders_are_filled_once() {
        assert_eq!(fill("{{x}} {o} {moves} {", &[("{x}", "{o}"), ("{o}", "é")]), "{{o}} é {moves} {");
    }
}
