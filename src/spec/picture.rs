//! Boards drawn as text.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::Problem;
use super::problem::{Document, Place};
use crate::game::{Board, Cell, Game, Grid, LineGame, Side, Square};

/// A board that knows where each of its cells was written.
pub(super) struct Picture {
    pub board: Board,
    cells: Vec<Place>,
}

impl Picture {
    /// Capitals, spaces and blank rows make no difference. `place` is where `text` was written.
    pub fn parse(text: &str, place: &Place) -> Result<Self, Problem> {
        let mut rows: Vec<Vec<(Square, Range<usize>)>> = vec![Vec::new()];
        for (at, symbol) in text.char_indices() {
            let span = at..at + symbol.len_utf8();
            let square = match symbol {
                'x' | 'X' => Square::Mark(Side::X),
                'o' | 'O' => Square::Mark(Side::O),
                '.' => Square::Empty,
                '#' => Square::Hole,
                '\n' | '\r' | '/' => {
                    rows.extend(rows.last().is_some_and(|row| !row.is_empty()).then(Vec::new));
                    continue;
                }
                _ if symbol.is_whitespace() => continue,
                _ => return Err(unknown_symbol(symbol, &place.within(text, span))),
            };
            rows.last_mut().expect("there is always a current row").push((square, span));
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
        let most = Grid::MAX_SIDE;
        if width.max(rows.len()) > most as usize {
            let message = format!("the picture is {width} wide and {} high", rows.len());
            return Err(place.problem(message, format!("a board has at most {most} columns and {most} rows")));
        }
        let grid = Grid { rows: rows.len() as i32, columns: width as i32 };
        let cells = rows.concat();
        let board = Board::from_fn(grid, |cell| cells[cell.index()].0);
        Ok(Self { board, cells: cells.into_iter().map(|(_, span)| place.within(text, span)).collect() })
    }

    /// A problem that points at one cell.
    pub fn problem(&self, cell: Cell, message: impl Into<String>, help: impl Into<String>) -> Problem {
        self.cells[cell.index()].problem(message, help)
    }

    pub fn check_nothing_floats(&self, game: &LineGame) -> Result<(), Problem> {
        let (board, grid) = (&self.board, self.board.grid());
        let marks = grid.cells().filter(|&cell| matches!(board[cell], Square::Mark(_)));
        match marks
            .filter_map(|cell| Some((cell, game.support(cell)?)))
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

fn unknown_symbol(symbol: char, place: &Place) -> Problem {
    let help = match symbol {
        '0' | '○' | '〇' => "did you mean the letter `o`?",
        '×' => "did you mean the letter `x`?",
        '_' | '-' | '·' | '…' | '。' => "write one `.` for each empty cell",
        _ => "draw with x, o, . (empty) and # (a hole), and split the rows with line breaks or /",
    };
    place.problem(format!("a picture cannot hold `{}`", symbol.escape_debug()), help)
}

/// Reads a picture of a position in `game`, as given to `--position`.
pub fn parse_position(game: &Game, picture: &str) -> Result<Board, Problem> {
    let document = Arc::new(Document { name: "--position".into(), text: picture.into(), folder: PathBuf::new() });
    let place = Place::new(&document, 0..picture.len());
    let picture = Picture::parse(picture, &place)?;
    let (start, board, grid) = (game.start_board(), &picture.board, game.grid());
    let help = format!("begin from this game's start, {start}");
    if board.grid() != grid {
        let message = format!("the position is {}, but the board is {}", size(board.grid()), size(grid));
        return Err(place.problem(message, help));
    }
    for cell in grid.cells().filter(|&cell| board[cell] != start[cell]) {
        let fault = match (start[cell], board[cell], game) {
            (Square::Hole, ..) => "is a hole in this game".into(),
            (_, Square::Hole, _) => "is not a hole in this game".into(),
            (Square::Mark(side), _, Game::Line(_)) => format!("holds an {side} from the start of this game"),
            _ => continue,
        };
        return Err(picture.problem(cell, format!("{} {fault}", grid.name(cell)), help));
    }
    if let Game::Line(game) = game {
        picture.check_nothing_floats(game)?;
    }
    Ok(picture.board)
}

/// Columns first, as in Connect Four's 7×6.
pub(super) fn size(grid: Grid) -> String {
    format!("{}×{}", grid.columns, grid.rows)
}
