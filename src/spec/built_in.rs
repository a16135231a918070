//! The games inside the binary. Each is an ordinary game file under `games/`.

use super::input::Inputs;
use super::layers::Layers;
use super::problem::quoted;
use super::shape::{self, Settings};
use super::{Problem, Source, suggest};

#[derive(Debug, PartialEq, Eq)]
pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../../games/", $name, ".toml")) }),*]
    };
}

const ALL: &[BuiltIn] = embed![
    "tic-tac-toe",
    "misere",
    "four-by-four",
    "five-by-five",
    "connect-four",
    "gomoku",
    "gomoku-19",
    "three-mens-morris",
    "reversi",
    "hex",
    "breakthrough",
    "checkers",
    "surakarta"
];

/// From the simplest game to the largest.
pub fn built_ins() -> &'static [BuiltIn] {
    ALL
}

impl BuiltIn {
    pub(super) const DEFAULT: &'static BuiltIn = &ALL[0];

    pub(super) fn names() -> Vec<&'static str> {
        ALL.iter().map(|built_in| built_in.name).collect()
    }

    pub(super) fn settings(&'static self) -> Result<Settings, Problem> {
        shape::read_file(Source::BuiltIn(self).read(&Inputs::default())?)
    }

    pub(super) fn named(name: &str) -> Result<&'static BuiltIn, Problem> {
        ALL.iter().find(|built_in| built_in.name == name).ok_or_else(|| {
            Problem::new(
                format!("there is no built-in game called {}", quoted(name)),
                suggest::help(name, &Self::names()),
            )
        })
    }
}

/// A commented game file that builds the same page as the built-in: its own keys are set, and the rest are examples.
pub fn starter(built_in: &str) -> Result<String, Problem> {
    let layers = Layers::read(&Source::built_in(built_in)?, &[])?;
    let mut table = String::new();
    let mut text = String::new();
    let mut lines = include_str!("starter.toml").lines();
    while let Some(line) = lines.next() {
        if let Some(name) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            table = format!("{name}.");
        }
        let key = line.strip_prefix("# ").and_then(|example| example.split_once(" = ")).map(|(key, _)| key);
        text += &match key.map(|key| (key, layers.place(&format!("{table}{key}")))) {
            Some(("extends", _)) => format!("extends = \"{built_in}\"\n"),
            Some((key, Some(place))) => {
                // The rest of an example of several lines goes too.
                if line.ends_with('[') || line.ends_with("\"\"\"") {
                    lines.find(|line| matches!(*line, "# ]" | "# \"\"\""));
                }
                format!("{key} = {}\n", place.text())
            }
            _ => format!("{line}\n"),
        };
    }
    Ok(text)
}
