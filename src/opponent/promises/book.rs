//! Replies that the computer knows by heart, for the positions in which its score would go wrong.

use std::fmt;

use itertools::Itertools;

use crate::game::{Board, Cell, Grid, Move, Side, Square};

/// What `o` plays on this board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub style: usize,
    pub board: Board,
    pub reply: Move,
}

/// The seed picks a *style*. Styles break the score's ties differently, so each needs entries of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    pub styles: usize,
    pub entries: Vec<Entry>,
}

impl Book {
    /// Reads what [`Display`](fmt::Display) writes. `None` if a line is malformed.
    pub fn parse<'t>(grid: Grid, lines: impl Iterator<Item = &'t str>) -> Option<Book> {
        let squares = Side::BOTH.into_iter().flat_map(|side| [Square::Mark(side), Square::King(side)]);
        let squares = squares.chain([Square::Empty, Square::Hole]).collect_vec();
        let square = |symbol: char| squares.iter().copied().find(|square| square.symbol() == symbol);
        let names = grid.cells().map(|cell| grid.name(cell)).collect_vec();
        let cell = |name: &str| Some(Cell(names.iter().position(|each| each == name)? as u16));
        let entry = |line: &str| {
            let (style, picture, reply) = line.split_whitespace().collect_tuple()?;
            let held: Vec<Square> = picture.split('/').flat_map(str::chars).map(square).collect::<Option<_>>()?;
            let board = (held.len() == grid.area()).then(|| Board::from_fn(grid, |cell| held[cell.index()]))?;
            let reply = match reply.split_once('-') {
                Some((from, to)) => Move { from: Some(cell(from)?), to: cell(to)? },
                None => Move::place(cell(reply)?),
            };
            Some(Entry { style: style.parse().ok()?, board, reply })
        };
        let entries: Vec<Entry> = lines.map(entry).collect::<Option<_>>()?;
        Some(Book { styles: entries.iter().map(|entry| entry.style + 1).max()?, entries })
    }
}

/// An entry a line: `0 x../.../... b2` is the style, the board from its top row, and the reply.
impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line =
            |entry: &Entry| format!("{} {} {}\n", entry.style, entry.board, entry.reply.name(entry.board.grid()));
        write!(f, "{}", self.entries.iter().map(line).format(""))
    }
}
