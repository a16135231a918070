//! The games inside the binary. Each is an ordinary game file under `games/`.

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

    /// PGN is a format for one game.
    pub(super) const OF_A_PGN: &'static str = "chess";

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
