//! A board as rows of characters.

use std::fmt;
use std::ops::{Index, IndexMut};

use itertools::{Itertools, iproduct};

use super::Entry;

/// A row from the top and a column, or a step in rows and columns.
pub type Spot = (i32, i32);

#[derive(Clone)]
pub struct Board {
    cells: Vec<Vec<char>>,
    pub is_hex: bool,
    pub wraps: bool,
    pub has_gravity: bool,
}

pub fn owner(symbol: char) -> Option<char> {
    match symbol {
        'x' | 'k' => Some('x'),
        'o' | 'q' => Some('o'),
        _ => None,
    }
}

pub fn is_king(symbol: char) -> bool {
    matches!(symbol, 'k' | 'q')
}

pub fn piece(side: char, is_king: bool) -> char {
    match (side, is_king) {
        ('x', true) => 'k',
        ('o', true) => 'q',
        _ => side,
    }
}

impl Board {
    pub(super) fn new(picture: &str, keys: &Entry) -> Self {
        let cells = picture.split('/').map(|row| row.chars().collect()).collect();
        Self {
            cells,
            is_hex: keys.text("shape") == Some("hex"),
            wraps: keys.flag("wrap"),
            has_gravity: keys.flag("gravity"),
        }
    }

    pub fn size(&self) -> Spot {
        (self.cells.len() as i32, self.cells[0].len() as i32)
    }

    pub fn number(&self, (row, column): Spot) -> usize {
        (row * self.size().1 + column) as usize
    }

    pub fn spots(&self) -> Vec<Spot> {
        iproduct!(0..self.size().0, 0..self.size().1).collect()
    }

    pub fn pieces(&self, side: char) -> Vec<Spot> {
        self.spots().into_iter().filter(|&spot| owner(self[spot]) == Some(side)).collect()
    }

    /// Eight steps, or on hexagons six.
    pub fn steps(&self) -> Vec<Spot> {
        iproduct!(-1..=1, -1..=1)
            .filter(|&(down, right)| (down, right) != (0, 0) && !(self.is_hex && down == right))
            .collect()
    }

    pub fn shares_an_edge(&self, (down, right): Spot) -> bool {
        self.is_hex || down == 0 || right == 0
    }

    /// The cell of the board that `spot` is, if any.
    pub fn wrapped(&self, spot: Spot) -> Option<Spot> {
        let (rows, columns) = self.size();
        let spot = if self.wraps { (spot.0.rem_euclid(rows), spot.1.rem_euclid(columns)) } else { spot };
        ((0..rows).contains(&spot.0) && (0..columns).contains(&spot.1)).then_some(spot)
    }

    /// The cell one step on, unless that is off the board, a hole, or the same cell.
    pub fn next(&self, from: Spot, (down, right): Spot) -> Option<Spot> {
        self.wrapped((from.0 + down, from.1 + right)).filter(|&to| to != from && self[to] != '#')
    }

    /// The cells ahead, until one is missing or the ray comes round.
    pub fn ray(&self, from: Spot, step: Spot) -> Vec<Spot> {
        std::iter::successors(self.next(from, step), |&last| self.next(last, step))
            .take_while(|&spot| spot != from)
            .collect()
    }

    pub fn is_far_row(&self, side: char, (row, _): Spot) -> bool {
        row == if side == 'x' { 0 } else { self.size().0 - 1 }
    }
}

impl Index<Spot> for Board {
    type Output = char;

    fn index(&self, (row, column): Spot) -> &char {
        &self.cells[row as usize][column as usize]
    }
}

impl IndexMut<Spot> for Board {
    fn index_mut(&mut self, (row, column): Spot) -> &mut char {
        &mut self.cells[row as usize][column as usize]
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.cells.iter().map(String::from_iter).format("/"))
    }
}
