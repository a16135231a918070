//! A board and its rules, in words. What was found for one game serves every game with the same signature.
//!
//! Users' weights files hold these words, so they must not change.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Game, Shape, Square};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    pub board: String,
    pub rules: String,
}

impl Signature {
    pub fn of(game: &Game) -> Self {
        let (grid, topology) = (game.grid(), game.terrain.topology);
        let cells = match game.start.count(Square::Empty) == grid.area() {
            true => format!("{}x{}", grid.columns, grid.rows),
            false => game.start.to_string(),
        };
        let ways = [(topology.shape == Shape::Hex, " hex"), (topology.wrap, " wrap"), (topology.gravity, " gravity")];
        let board = ways.into_iter().filter(|(applies, _)| *applies).fold(cells, |board, (_, word)| board + word);
        Self { board, rules: game.program.signature.clone() }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.board, self.rules)
    }
}
