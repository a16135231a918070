//! Random games played by OpenSpiel 2.0.2 (Apache-2.0), from the folder that `CSSTTT_DATA` names.
//!
//! Only tests whose names hold `outside_data` may read them, since the scripts skip those without the folder.

use std::path::Path;

use cssttt::internals::game::{Game, Move, Position};
use serde_json::Value;

pub struct Record {
    /// The name of a built-in.
    pub game: String,
    /// A picture.
    pub start: String,
    /// `won-x`, `won-o` or `draw`.
    pub result: String,
    /// Passes are left out, and each jump of a chain is one.
    pub plies: Vec<RecordedPly>,
}

pub struct RecordedPly {
    /// `x` or `o`.
    pub side: String,
    /// The name of every legal move, sorted.
    pub legal: Vec<String>,
    pub played: String,
    /// A picture of the board after it.
    pub board: String,
}

impl RecordedPly {
    /// The move that was played, which must be legal in `position`.
    pub fn move_in(&self, game: &Game, position: &Position) -> Move {
        let found = game.moves(position).into_iter().find(|legal| legal.name(game.grid()) == self.played);
        found.unwrap_or_else(|| panic!("{} is not legal in {}", self.played, position.board))
    }
}

/// Eight games each of `reversi`, `hex`, `breakthrough` and `checkers`, all begun by `x`.
pub fn records() -> Vec<Record> {
    let folder = std::env::var_os("CSSTTT_DATA").expect("CSSTTT_DATA must name the folder of outside data");
    let lines = std::fs::read_to_string(Path::new(&folder).join("recorded-games.jsonl")).unwrap();
    let text = |value: &Value, key: &str| value[key].as_str().unwrap().to_owned();
    let ply = |ply: &Value| {
        let mut legal: Vec<String> = text(ply, "legal").split(' ').map(String::from).collect();
        legal.sort();
        RecordedPly { side: text(ply, "side"), legal, played: text(ply, "move"), board: text(ply, "board") }
    };
    let record = |line: &str| {
        let game: Value = serde_json::from_str(line).unwrap();
        let plies = game["plies"].as_array().unwrap().iter().map(ply).collect();
        Record { game: text(&game, "game"), start: text(&game, "start"), result: text(&game, "result"), plies }
    };
    lines.lines().map(record).collect()
}
