//! Boards drawn as text.

use std::ops::Range;

use itertools::Itertools;

use super::problem::TextPlace;
use super::{Problem, suggest};
use crate::game::{Board, Cell, Game, Grid, Numbering, Position, Side, Square, Terrain};

/// A board that knows where each of its cells was written.
#[derive(Clone)]
pub(super) struct Picture {
    pub board: Board,
    /// Advice, when its one row looks like several.
    pub unsplit_rows: Option<String>,
    cells: Vec<TextPlace>,
}

impl Picture {
    /// Capitals, spaces and blank rows make no difference. `place` is where `text` was written.
    pub fn parse(text: &str, place: &TextPlace, numbering: Numbering) -> Result<Self, Problem> {
        Self::read(text, place, numbering, false, |symbol, span| {
            square(symbol).ok_or_else(|| unknown_symbol(symbol, &place.within(text, span)))
        })
    }

    /// `cells` says where each was written.
    pub fn placed(board: Board, cells: Vec<TextPlace>) -> Self {
        Self { board, unsplit_rows: None, cells }
    }

    /// With any meaning of the symbols. If it `has_counts`, a number stands for so many empty cells.
    pub fn read(
        text: &str,
        place: &TextPlace,
        numbering: Numbering,
        has_counts: bool,
        square: impl Fn(char, Range<usize>) -> Result<Square, Problem>,
    ) -> Result<Self, Problem> {
        let mut rows: Vec<Vec<(Square, Range<usize>)>> = vec![Vec::new()];
        let mut symbols = text.char_indices().peekable();
        while let Some((at, symbol)) = symbols.next() {
            let span = at..at + symbol.len_utf8();
            let (square, count) = match symbol {
                '\n' | '\r' | '/' => {
                    rows.extend(rows.last().is_some_and(|row| !row.is_empty()).then(Vec::new));
                    continue;
                }
                _ if symbol.is_whitespace() => continue,
                '1'..='9' if has_counts => {
                    let digits = [Some(symbol), symbols.next_if(|(_, it)| it.is_ascii_digit()).map(|(_, it)| it)];
                    (Square::Empty, digits.iter().filter_map(|it| (*it)?.to_digit(10)).fold(0, |sum, it| sum * 10 + it))
                }
                '(' if !has_counts && heap(&text[at..]).is_some() => {
                    symbols.find(|&(_, it)| it == ')');
                    (Square::heap(heap(&text[at..]).unwrap_or(0)), 1)
                }
                _ => (square(symbol, span.clone())?, 1),
            };
            let row = rows.last_mut().expect("there is always a current row");
            row.extend(std::iter::repeat_n((square, span), count as usize));
        }
        rows.retain(|row| !row.is_empty());

        // The odd row out is the one to blame, even when it comes first.
        let widths = rows.iter().map(Vec::len).collect_vec();
        let counts = widths.iter().copied().sorted().dedup_with_count().collect_vec();
        let count = |width: usize| counts.iter().find(|&&(_, other)| other == width).map(|&(count, _)| count);
        let Some(width) = widths.iter().copied().rev().max_by_key(|&width| count(width)) else {
            return Err(place.problem("the picture is empty", "draw a cell for each square, such as \"x../.o./...\""));
        };
        if let Some((number, row)) = rows.iter().find_position(|row| row.len() != width) {
            return Err(place.within(text, row[0].1.start..row[row.len() - 1].1.end).problem(
                format!("the picture is ragged: row {} is {} wide, not {width}", number + 1, row.len()),
                "give every row the same number of cells; write . for an empty cell and # for a hole",
            ));
        }
        let unsplit_rows = if rows.len() == 1 { unsplit_rows(text, width) } else { None };
        let most = Grid::MAX_SIDE;
        if width.max(rows.len()) > most as usize {
            let message = format!("the picture is {width} wide and {} high", rows.len());
            let help = unsplit_rows.unwrap_or_else(|| format!("a board has at most {most} columns and {most} rows"));
            return Err(place.problem(message, help));
        }
        let grid = Grid { rows: rows.len() as i32, columns: width as i32, numbering };
        let unsplit_rows = unsplit_rows.map(|advice| format!("{advice}; if one row is meant, end it with /"));
        let cells = rows.concat();
        let board = Board::from_fn(grid, |cell| cells[cell.index()].0);
        Ok(Self { board, unsplit_rows, cells: cells.into_iter().map(|(_, span)| place.within(text, span)).collect() })
    }

    /// A problem that points at one cell.
    pub fn problem(&self, cell: Cell, message: impl Into<String>, help: impl Into<String>) -> Problem {
        self.cells[cell.index()].problem(message, help)
    }

    /// Where one row looks like several, that is the likely cause of whatever else is wrong with the board.
    pub fn blame_rows(&self, problem: Problem) -> Problem {
        let Some(advice) = &self.unsplit_rows else { return problem };
        problem.with_help(format!("the picture is a single row of {} cells; {advice}", self.board.grid().columns))
    }

    pub fn check_nothing_floats(&self, terrain: &Terrain) -> Result<(), Problem> {
        let (board, grid) = (&self.board, self.board.grid());
        let marks = grid.cells().filter(|&cell| board[cell].owner().is_some());
        match marks
            .filter_map(|cell| Some((cell, terrain.support(cell)?)))
            .find(|&(_, below)| board[below] == Square::Empty)
        {
            Some((cell, below)) => Err(self.problem(
                cell,
                format!("the mark on {} floats: under gravity it would fall to {}", grid.name(cell), grid.name(below)),
                "move it down, or fill the cells below it; marks fall past holes",
            )),
            None => Ok(()),
        }
    }
}

pub(super) fn square(symbol: char) -> Option<Square> {
    Some(match symbol.to_ascii_lowercase() {
        'x' => Square::Mark(Side::X),
        'o' => Square::Mark(Side::O),
        'k' => Square::King(Side::X),
        'q' => Square::King(Side::O),
        'n' => Square::Shared(1),
        '1'..='9' => Square::Shared(symbol as u8 - b'0'),
        '.' => Square::Empty,
        '#' => Square::Hole,
        _ => return None,
    })
}

/// The number in the brackets that `text` starts with, as in `(12)`.
fn heap(text: &str) -> Option<u8> {
    text[1..].split_once(')')?.0.parse().ok()
}

/// One row looks like several when spaces cut it into equal parts, as in `x.. .o. ...`, or when it would fill a square.
fn unsplit_rows(text: &str, cells: usize) -> Option<String> {
    // A / at either end says that one row is meant.
    if text.contains('/') {
        return None;
    }
    let spaced =
        text.split_whitespace().map(str::len).all_equal_value().ok().filter(|width| (2..cells).contains(width));
    let width = spaced.or(Some(cells.isqrt()).filter(|&side| side > 2 && side * side == cells))?;
    let rows = cells / width;
    Some(format!("for {rows} rows of {width}, split them with / or line breaks, since spaces do not count"))
}

fn unknown_symbol(symbol: char, place: &TextPlace) -> Problem {
    // The letters here are Cyrillic and Greek.
    let help = match suggest::ascii_twin(symbol).unwrap_or(symbol) {
        'x' | 'X' | 'х' | 'Х' | 'χ' | 'Χ' | '×' | '✕' | '✖' | '✗' | '✘' | '╳' | '❌' => {
            "type the plain letter `x`"
        }
        '0' => "type the plain letter `o`, or for an empty cell a `.`",
        'o' | 'O' | 'о' | 'О' | 'ο' | 'Ο' | '○' | '◯' | '〇' | '⭕' => "type the plain letter `o`",
        '.' | '_' | '-' | '·' | '•' | '・' | '…' | '。' => "write one `.` for each empty cell",
        '#' | '♯' => "type a plain `#` for a hole",
        '/' | '\\' | '|' | ',' | ';' => {
            "split the rows with line breaks or a plain `/`, and put nothing but spaces between cells"
        }
        _ => {
            "draw with x, o, k and q (their kings), n (a shared piece), . (empty) and # (a hole), and split the rows with line breaks or /"
        }
    };
    // Many of them cannot be told from the plain symbol by eye.
    let code = if symbol.is_ascii() { String::new() } else { format!(" (U+{:04X})", u32::from(symbol)) };
    place.problem(format!("a picture cannot hold `{}`{code}", symbol.escape_debug()), help)
}

/// Reads a picture of a position in the game that began at `opening`, as given to `--position`.
pub fn parse_position(game: &Game, opening: &Position, picture: &str) -> Result<Board, Problem> {
    let place = TextPlace::argument("--position", picture);
    let picture = Picture::parse(picture, &place, game.grid().numbering)?;
    let (start, board, grid) = (&opening.board, &picture.board, game.grid());
    let help = format!("begin from this game's start, {start}");
    if board.grid() != grid {
        let message = format!("the position is {}, but the board is {}", board.grid().size(), grid.size());
        return Err(picture.blame_rows(place.problem(message, help)));
    }

    let is_out_of_range = |cell: Cell| {
        let piece = board[cell].owner().zip(board[cell].rank());
        let is_too_tall = usize::from(board[cell].shared()) > game.tallest_heap();
        is_too_tall
            || board[cell].shared() > 0 && !game.possible(cell).has(board[cell])
            || piece.is_some_and(|(side, rank)| !game.may_hold(cell, opening.role(side), rank))
    };
    if game.program.sowing.is_some() && board.shared() > start.shared() {
        return Err(place.problem(format!("the position has more than the game's {} seeds", start.shared()), help));
    }
    for cell in grid.cells().filter(|&cell| board[cell] != start[cell]) {
        let fault = match (start[cell], board[cell]) {
            (Square::Hole, _) => "is a hole in this game".into(),
            (_, Square::Hole) => "is not a hole in this game".into(),
            (_, Square::King(_)) if !game.has_kings() => "holds a king, and this game has none".into(),
            (piece, _) if piece != Square::Empty && game.traits.only_adds_pieces() => {
                format!("holds an {} from the start of this game", piece.owner().unwrap_or(Side::X))
            }
            (_, piece) if is_out_of_range(cell) => format!("can never hold `{piece}` in this game"),
            _ => continue,
        };
        return Err(picture.problem(cell, format!("{} {fault}", grid.name(cell)), help));
    }
    picture.check_nothing_floats(&game.terrain)?;
    Ok(picture.board)
}
