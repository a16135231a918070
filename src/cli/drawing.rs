//! Boards and values as text.

use itertools::Itertools;

use crate::game::{Cell, Game, Outcome, Position, Shape, Side, Square};
use crate::search::Value;

/// What stands on a cell. The capitals of named pieces are those of a FEN, whichever seat plays them.
pub fn square(game: &Game, position: &Position, cell: Cell) -> Square {
    if position.is_traded && game.traits.names_pieces { position.board[cell].turned() } else { position.board[cell] }
}

/// Each row from the top, with `label` on each cell. The rows of a hex board are shifted by half a cell each.
pub fn rows(game: &Game, label: impl Fn(Cell) -> String) -> Vec<String> {
    let (grid, width) = (game.grid(), cell_width(game, &label));
    let row = |row: i32| {
        let cells = (0..grid.columns).filter_map(|column| grid.cell(row, column));
        indent(game, width, row) + &cells.map(|cell| format!("{:width$}", label(cell))).join(" ")
    };
    (0..grid.rows).map(row).collect()
}

/// [`rows`] with their coordinates.
pub fn board(game: &Game, label: impl Fn(Cell) -> String) -> String {
    let (grid, width) = (game.grid(), cell_width(game, &label));
    let files = (0..grid.columns).map(|column| format!("{:width$}", grid.file(column))).join(" ");
    let ranked = rows(game, label).into_iter().zip(0..).map(|(text, row)| format!("{:>2}  {text}", grid.rank(row)));
    let lines = ranked.chain([format!("    {}{files}", indent(game, width, grid.rows - 1))]);
    lines.map(|line| line.trim_end().to_owned()).join("\n")
}

fn cell_width(game: &Game, label: impl Fn(Cell) -> String) -> usize {
    let widest = game.grid().cells().map(|cell| label(cell).len()).max().unwrap_or(1);
    // With the space between them, hexagons must be an even number of characters apart.
    widest | usize::from(game.terrain.topology.shape == Shape::Hex)
}

fn indent(game: &Game, width: usize, row: i32) -> String {
    let is_hex = game.terrain.topology.shape == Shape::Hex;
    " ".repeat(if is_hex { row as usize * (width + 1) / 2 } else { 0 })
}

pub fn plies(count: u32) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

/// Such as "o wins in 3 plies", for a position in which `turn` is to move.
pub fn verdict(game: &Game, value: Value, turn: Side) -> String {
    match (value.outcome(turn), value.plies()) {
        // A game for one has nobody to lose to.
        (Outcome::Won(Side::O), Some(1..)) if game.traits.is_solitary => "x cannot win".into(),
        (Outcome::Won(Side::O), _) if game.traits.is_solitary => "x has lost".into(),
        (Outcome::Won(winner), Some(count @ 1..)) => format!("{winner} wins in {}", plies(count)),
        (Outcome::Won(winner), _) => format!("{winner} has won"),
        (Outcome::Draw | Outcome::Unfinished, _) => "a draw".into(),
    }
}

/// The word for a value in JSON.
pub fn word(value: Value) -> &'static str {
    match value {
        Value::Win(_) => "win",
        Value::Draw => "draw",
        Value::Loss(_) => "loss",
    }
}
