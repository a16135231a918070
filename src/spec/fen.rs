//! Positions of named pieces, in Forsyth–Edwards notation: the rows, the side to move, the rights to castle, the cell
//! that a double step has just passed, and the count of quiet plies. All but the rows may be left out.

use std::ops::Range;

use itertools::Itertools;

use super::Problem;
use super::picture::Picture;
use super::problem::{TextPlace, quoted};
use crate::game::program::{Piece, Right};
use crate::game::{Board, Cell, Game, Numbering, Position, Recall, Side, Square};

pub(super) struct Fen {
    pub picture: Picture,
    /// What follows the rows.
    fields: Vec<(String, TextPlace)>,
}

impl Fen {
    /// Rows on lines of their own may have spaces in them, and then no fields follow.
    pub fn parse(text: &str, place: &TextPlace, numbering: Numbering, pieces: &[Piece]) -> Result<Self, Problem> {
        // Web addresses have underscores for the spaces.
        let words = text.split(|it: char| it.is_whitespace() || it == '_').filter(|word| !word.is_empty());
        let span = |word: &str| {
            let start = word.as_ptr() as usize - text.as_ptr() as usize;
            start..start + word.len()
        };
        let words = words.map(span).collect_vec();
        let last_row = words.iter().rposition(|word| text[word.clone()].contains('/'));
        let fields = last_row.map_or(&[][..], |last| &words[last + 1..]);
        let end = fields.first().map_or(text.len(), |field| field.start);
        let read = |symbol: char, span: Range<usize>| match symbol {
            '.' => Ok(Square::Empty),
            '#' => Ok(Square::Hole),
            _ => piece(symbol, pieces).ok_or_else(|| {
                let letters = pieces.iter().map(|it| format!("{} ({})", it.letter(), it.name)).join(", ");
                let help =
                    format!("write {letters}, in capitals for the side at the bottom, and a number for empty cells");
                place
                    .within(text, span)
                    .problem(format!("no piece has the letter {}", quoted(&symbol.to_string())), help)
            }),
        };
        let rows = text[..end].trim_end_matches(|it: char| it.is_whitespace() || it == '_');
        let picture = Picture::read(rows, &place.within(text, 0..rows.len()), numbering, true, read)?;
        let fields = fields.iter().map(|span| (text[span.clone()].into(), place.within(text, span.clone())));
        Ok(Self { picture, fields: fields.collect() })
    }

    /// The same for a position of a game that is already set up.
    pub fn on_the_board_of(game: &Game, text: &str, place: &TextPlace) -> Result<Self, Problem> {
        let fen = Self::parse(text, place, game.grid().numbering, &game.program.pieces)?;
        let board = &fen.picture.board;
        if board.grid() != game.grid() || !board.solid_cells().eq(game.start.solid_cells()) {
            let message = format!("the position is not on this game's board of {}", game.grid().size());
            return Err(place.problem(message, format!("begin from this game's start, {}", game.start)));
        }
        Ok(fen)
    }

    /// The number of the move that is to be played.
    pub fn move_number(&self) -> u16 {
        self.field(4).and_then(|(text, _)| text.parse().ok()).unwrap_or(1).max(1)
    }

    fn field(&self, number: usize) -> Option<(&str, &TextPlace)> {
        self.fields.get(number).map(|(text, place)| (text.as_str(), place))
    }

    /// The side to move, if it says.
    pub fn turn(&self) -> Result<Option<Side>, Problem> {
        let side = |(text, place): (&str, &TextPlace)| match text {
            "w" | "W" => Ok(Side::X),
            "b" | "B" => Ok(Side::O),
            _ => Err(place.problem(format!("{} is not a side to move", quoted(text)), "write w or b after the rows")),
        };
        self.field(0).map(side).transpose()
    }

    /// The position, if it can arise with `turn` to move.
    pub fn position(&self, game: &Game, turn: Side) -> Result<Position, Problem> {
        self.check_pieces(game, turn)?;
        if let Some((_, place)) = self.field(5) {
            return Err(place.problem("a FEN has six fields, and this is one more", "remove it"));
        }
        let count = |number: usize| {
            let Some((text, place)) = self.field(number) else { return Ok(0) };
            text.parse::<u16>()
                .map_err(|_| place.problem(format!("{} is not a count of moves", quoted(text)), "end the FEN with 0 1"))
        };
        let (quiet, _) = (count(3)?, count(4)?);
        let recall = Recall { rights: self.rights(game)?, trail: self.trail(game, turn)?, stage: 0 };
        Ok(game.clocked(quiet).recalling(self.picture.board.clone(), turn, recall))
    }

    fn check_pieces(&self, game: &Game, turn: Side) -> Result<(), Problem> {
        let (picture, board, grid) = (&self.picture, &self.picture.board, game.grid());
        for (piece, side) in game.program.pieces.iter().cartesian_product(Side::BOTH) {
            let (square, name) = (Square::piece(side, piece.rank), &piece.name);
            let cells = board.cells_with(square).collect_vec();
            if piece.is_royal && cells.len() != 1 {
                let message =
                    format!("each side needs one {name}, and there are {} of {}", cells.len(), square.symbol());
                return Err(picture.problem(cells.get(1).copied().unwrap_or(Cell(0)), message, "leave exactly one"));
            }
            // A piece with a first move starts ahead of its first row.
            let starts_ahead = game.program.actions[side].iter().any(|action| {
                action.trail.is_some() && action.from.is_some_and(|from| action.needs.allows(from).has(square))
            });
            let is_misplaced = |cell: &&Cell| {
                let [far, home] = [side, !side].map(|side| game.terrain.rows_to_go(side, **cell) == 0);
                !piece.promotions.is_empty() && (far || home && starts_ahead)
            };
            if let Some(&cell) = cells.iter().find(is_misplaced) {
                let message = format!("no {name} can stand on {}", grid.name(cell));
                return Err(picture.problem(cell, message, "move it off the first and the last row"));
            }
        }
        game.checked(board, !turn).map_or(Ok(()), |cell| {
            let message = format!("the side that is not to move is in check on {}", grid.name(cell));
            Err(picture.problem(cell, message, "exchange w and b after the rows, or move the piece"))
        })
    }

    /// Without the field, a side has each right whose pieces are at home.
    fn rights(&self, game: &Game) -> Result<u8, Problem> {
        let (rights, grid) = (&game.program.rights, game.grid());
        let missing = |right: &Right| right.pieces.into_iter().find(|&(cell, piece)| self.picture.board[cell] != piece);
        let Some((text, place)) = self.field(1) else {
            return Ok(rights.iter().positions(|right| missing(right).is_none()).map(|number| 1 << number).sum());
        };
        let bit = |letter: char| {
            let number = rights.iter().position(|right| letter_of(right) == letter).ok_or_else(|| {
                let help = if rights.is_empty() {
                    "write -, as nothing castles in this game"
                } else {
                    "write some of KQkq, or -"
                };
                place.problem(format!("{} is not a right to castle", quoted(&letter.to_string())), help)
            })?;
            missing(&rights[number]).map_or(Ok(1 << number), |(cell, piece)| {
                let message = format!("the right {letter} needs {} on {}", piece.symbol(), grid.name(cell));
                Err(place.problem(message, format!("remove {letter}, and write - if no right is left")))
            })
        };
        text.chars().filter(|&letter| !is_a_dash(letter)).unique().map(bit).sum()
    }

    fn trail(&self, game: &Game, turn: Side) -> Result<Option<Cell>, Problem> {
        let Some((text, place)) = self.field(2).filter(|(text, _)| !text.chars().all(is_a_dash)) else {
            return Ok(None);
        };
        let (board, grid) = (&self.picture.board, game.grid());
        let steps = game.program.actions[!turn].iter().filter_map(|it| Some((it, it.from?, it.trail?, it.to()?)));
        let mut made = steps.filter(|&(action, from, passed, to)| {
            [board[from], board[passed]] == [Square::Empty; 2] && action.needs.allows(from).has(board[to])
        });
        let found = made.find(|(_, _, passed, _)| grid.name(*passed).eq_ignore_ascii_case(text));
        let refusal = || place.problem(format!("no double step can just have passed {}", quoted(text)), "write - here");
        found.map(|(_, _, passed, _)| Some(passed)).ok_or_else(refusal)
    }
}

fn is_a_dash(symbol: char) -> bool {
    super::record::DASHES.contains(&symbol)
}

fn piece(symbol: char, pieces: &[Piece]) -> Option<Square> {
    let piece = pieces.iter().find(|piece| piece.letter() == symbol.to_ascii_lowercase())?;
    Some(Square::piece(if symbol.is_ascii_uppercase() { Side::X } else { Side::O }, piece.rank))
}

/// `K` for the right of `x` to castle to the right, `Q` to the left, and small letters for `o`.
fn letter_of(right: &Right) -> char {
    let [home, corner] = right.cells();
    let letter = if corner > home { 'k' } else { 'q' };
    if right.side == Side::X { letter.to_ascii_uppercase() } else { letter }
}

/// The rows of a FEN.
pub(super) fn rows(board: &Board) -> String {
    let runs = (1..=board.grid().columns as usize).rev();
    runs.fold(board.to_string(), |rows, run| rows.replace(&".".repeat(run), &run.to_string()))
}
