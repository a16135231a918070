//! What one game's words name: cells, and where its players use them, columns and numbered squares.

use itertools::Itertools;

use super::algebraic;
use super::words::{DASHES, is_a_mark};
use crate::game::program::Contents;
use crate::game::{Cell, Game, Move, Position, Shape};
use crate::spec::Problem;
use crate::spec::problem::{TextPlace, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Named {
    Cell(Cell),
    /// Under gravity.
    Column(i32),
    Pass,
}

/// One name within a word.
pub(super) struct Mention {
    pub named: Named,
    /// Whether a dash or a sign of capture ties it to the one before.
    pub is_linked: bool,
    pub place: TextPlace,
}

pub(super) struct Notation<'a> {
    game: &'a Game,
    /// From square 1. Empty unless the pieces keep to one colour.
    squares: Vec<Cell>,
}

/// A legal move as players write it: `b2`, `a2-b3`, or `d4xb6` for a capture, or `Nf3` where pieces have names.
pub fn written(game: &Game, position: &Position, legal: Move) -> String {
    if let Some(algebraic) = game.traits.names_pieces.then(|| algebraic::write(game, position, legal)).flatten() {
        return algebraic;
    }
    let name = legal.name(game.grid());
    if game.captures(position, legal) { name.replace('-', "x") } else { name }
}

impl<'a> Notation<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, squares: numbered_squares(game) }
    }

    /// Whether a number alone can be a move.
    pub fn has_numbers(&self) -> bool {
        self.has_gravity() || !self.squares.is_empty()
    }

    /// The cells from square 1, if the word `like` names them by number.
    pub fn squares_like(&self, like: &str) -> &[Cell] {
        if like.starts_with(|symbol: char| symbol.is_ascii_digit()) { &self.squares } else { &[] }
    }

    /// The plies of one turn, with numbers for cells if the word `like` has them.
    pub fn written_like(&self, like: &str, position: &Position, plies: &[Move]) -> String {
        if self.game.traits.names_pieces {
            return written(self.game, position, plies[0]);
        }
        let name = |cell: Cell| match self.squares_like(like).iter().position(|&square| square == cell) {
            Some(place) => (place + 1).to_string(),
            None => self.game.grid().name(cell),
        };
        let link = if self.game.captures(position, plies[0]) { "x" } else { "-" };
        plies[0].from.into_iter().chain(plies.iter().map(|legal| legal.to)).map(name).join(link)
    }

    /// The names in one word, such as the three of `f5d6c3` or of `24x15x6`.
    pub fn mentions(&self, word: &TextPlace) -> Result<Vec<Mention>, Problem> {
        let text = word.text().trim_end_matches(is_a_mark).to_ascii_lowercase();
        let (mut mentions, mut rest) = (Vec::<Mention>::new(), text.as_str());
        while !rest.is_empty() {
            let beyond = mentions.last().and_then(|last| self.beyond_a_link(rest.trim_start(), last));
            let from_name = beyond.unwrap_or(rest).trim_start();
            let (start, length) = (text.len() - from_name.len(), self.length_of_name(from_name));
            let (name, place) = (&from_name[..length], word.part(start..start + length));
            let Some(named) = self.named(name) else {
                let is_well_formed = name.ends_with(|symbol: char| symbol.is_ascii_digit())
                    && (self.has_numbers() || name.starts_with(char::is_alphabetic));
                return Err(match is_well_formed && !text.contains(|symbol: char| "[(\"'".contains(symbol)) {
                    true => place.problem(format!("there is no {} on this board", quoted(name)), self.help()),
                    false => word.problem(format!("{} is not a move", quoted(word.text())), self.help()),
                });
            };
            mentions.push(Mention { named, is_linked: beyond.is_some(), place });
            rest = &from_name[length..];
        }
        Ok(mentions)
    }

    fn has_gravity(&self) -> bool {
        self.game.terrain.topology.gravity
    }

    /// What follows the link that `text` starts with, if it does. An `x` can also be a file.
    fn beyond_a_link<'t>(&self, text: &'t str, last: &Mention) -> Option<&'t str> {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        let is_a_file =
            |rest: &str| self.has_gravity() || rest.starts_with(is_digit) && !last.place.text().starts_with(is_digit);
        let sign = text.strip_prefix(|symbol| DASHES.contains(&symbol) || matches!(symbol, ':' | '×'));
        sign.filter(|_| !text.starts_with("--")).or(text.strip_prefix('x').filter(|rest| !is_a_file(rest)))
    }

    fn length_of_name(&self, text: &str) -> usize {
        if let Some(pass) = ["pass", "--"].into_iter().find(|pass| text.starts_with(pass)) {
            return pass.len();
        }
        let letters = usize::from(text.starts_with(|symbol: char| symbol.is_ascii_lowercase()));
        let digits = text[letters..].bytes().take_while(u8::is_ascii_digit).count();
        // `4453` is four moves, unless a column's number can have two digits.
        if letters == 0 && self.has_gravity() && self.game.grid().columns < 10 {
            digits.min(1)
        } else {
            letters + digits
        }
    }

    fn named(&self, name: &str) -> Option<Named> {
        let (grid, number) = (self.game.grid(), name.parse::<usize>().ok());
        let is_column = |&column: &i32| number == Some(column as usize + 1) || name.chars().eq([grid.file(column)]);
        let column = (0..grid.columns).find(is_column).filter(|_| self.has_gravity());
        let square = number.and_then(|number| self.squares.get(number.checked_sub(1)?).copied());
        let cell = square.or_else(|| grid.cells().find(|&cell| grid.name(cell) == name));
        matches!(name, "pass" | "--").then_some(Named::Pass).or(column.map(Named::Column)).or(cell.map(Named::Cell))
    }

    fn help(&self) -> String {
        let grid = self.game.grid();
        let (last_file, columns) = (grid.file(grid.columns - 1), grid.columns);
        let cells = format!("from a1 to {last_file}{}", grid.rows);
        match self.squares.len() {
            _ if self.has_gravity() => format!("write a column, from a to {last_file} or from 1 to {columns}"),
            0 if self.game.traits.moves_pieces => format!("name cells {cells}, and write a step like a1-b2"),
            0 => format!("write a cell, {cells}"),
            last => format!("name cells {cells} or squares from 1 to {last}, and join them with - or x"),
        }
    }
}

/// As in checkers: the cells of the one colour that pieces can stand on, from the right of the home row of `x`.
fn numbered_squares(game: &Game) -> Vec<Cell> {
    let grid = game.grid();
    let colour = |cell: Cell| (grid.row(cell) + grid.column(cell)) % 2;
    let used = grid.cells().filter(|&cell| game.possible(cell).meets(!Contents::EMPTY)).map(colour).all_equal_value();
    let used = used.ok().filter(|_| {
        game.traits.moves_pieces
            && game.traits.is_plain
            && !game.traits.names_pieces
            && game.terrain.topology.shape == Shape::Square
    });
    grid.cells().rev().filter(|&cell| Some(colour(cell)) == used).collect()
}
