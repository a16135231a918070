//! Replies that the computer knows by heart, for the positions in which its score would go wrong.

use std::fmt;

use itertools::{Itertools, iproduct};

use crate::game::{Board, Cell, Grid, LineGame, Move, Side, Square, Symmetry};

/// What `o` plays on this board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookEntry {
    pub style: usize,
    pub board: Board,
    pub reply: Move,
}

/// The seed picks a *style*. Styles break the score's ties differently, so each needs entries of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    pub styles: usize,
    pub entries: Vec<BookEntry>,
    /// The ways in which the computer may see the board turned.
    pub views: Vec<Symmetry>,
}

impl Book {
    /// Reads what [`Display`](fmt::Display) writes. `None` if a line is malformed.
    pub fn parse<'t>(game: &LineGame, lines: impl Iterator<Item = &'t str>) -> Option<Book> {
        let (grid, squares) = (game.grid(), [Square::Empty, Square::Mark(Side::X), Square::Mark(Side::O)]);
        let square = |symbol: char| squares.into_iter().find(|square| square.symbol() == symbol);
        // The file counts rows from the bottom, however the page does.
        let names = grid.cells().map(|cell| Grid::new(grid.rows, grid.columns).name(cell)).collect_vec();
        let entry = |line: &str| {
            let (style, picture, reply) = line.split_whitespace().collect_tuple()?;
            let held: Vec<Square> = picture.split('/').flat_map(str::chars).map(square).collect::<Option<_>>()?;
            let board = (held.len() == grid.area()).then(|| Board::from_fn(grid, |cell| held[cell.index()]))?;
            let reply = Move::place(Cell(names.iter().position(|name| name == reply)? as u16));
            Some(BookEntry { style: style.parse().ok()?, board, reply })
        };
        let entries: Vec<BookEntry> = lines.map(entry).collect::<Option<_>>()?;
        Some(Book { styles: entries.iter().map(|entry| entry.style + 1).max()?, entries, views: Symmetry::of(game) })
    }

    /// What `o` plays on this board, in the styles that have an entry for it.
    pub fn replies(&self, board: &Board) -> Vec<Move> {
        let grid = board.grid();
        let cells = iproduct!(&self.views, &self.entries).filter_map(|(view, entry)| {
            let is_seen = grid.cells().all(|cell| entry.board[view.apply(grid, cell)] == board[cell]);
            is_seen.then(|| grid.cells().find(|&cell| view.apply(grid, cell) == entry.reply.to))?
        });
        cells.unique().map(Move::place).collect()
    }
}

/// An entry a line: `0 x../.../... b2` is the style, the board from its top row, and the reply.
impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line =
            |entry: &BookEntry| format!("{} {} {}\n", entry.style, entry.board, entry.reply.name(entry.board.grid()));
        write!(f, "{}", self.entries.iter().map(line).format(""))
    }
}
