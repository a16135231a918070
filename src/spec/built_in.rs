//! The games inside the binary. Each is an ordinary game file under `games/`.

use std::path::Path;

use super::input::has_extension;
use super::problem::quoted;
use super::{Problem, suggest};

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
    "nim",
    "three-mens-morris",
    "peg-solitaire",
    "mancala",
    "dots-and-boxes",
    "nine-mens-morris",
    "ultimate-tic-tac-toe",
    "reversi",
    "hex",
    "breakthrough",
    "checkers",
    "surakarta",
    "chess"
];

/// From the simplest game to the largest.
pub fn built_ins() -> &'static [BuiltIn] {
    ALL
}

impl BuiltIn {
    pub(super) const DEFAULT: &'static BuiltIn = &ALL[0];

    /// The name of the game that a file of records is of, if its extension says.
    pub(super) fn recorded_in(path: &Path) -> Option<&'static str> {
        [("pgn", "chess"), ("pdn", "checkers")].into_iter().find(|it| has_extension(path, it.0)).map(|it| it.1)
    }

    pub(super) fn names() -> Vec<&'static str> {
        ALL.iter().map(|built_in| built_in.name).collect()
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
