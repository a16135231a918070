//! `loop`: a piece slides along a ring, through at least one arc and over empty points, and takes an enemy.
//!
//! A ring is the four lines that lie equally far from the four edges, joined outside each corner by an arc.

use crate::game::{Board, Cell, Game, Grid, Heading, Square};

/// A ring in one direction of travel.
#[derive(Clone, Debug)]
pub struct Ring {
    /// How far its straights lie from the edge, which is also the radius of its arcs.
    pub inset: i32,
    /// In the order of travel, with an arc after each. A point where the ring crosses itself is on two.
    pub straights: [Vec<Cell>; 4],
    /// The heading along each straight.
    pub headings: [Heading; 4],
}

impl Ring {
    /// Every ring that fits, from the outermost in, each in one direction and then in the other.
    pub fn all(grid: Grid) -> Vec<Ring> {
        let insets = 1..grid.rows.min(grid.columns) / 2;
        insets.map(|inset| Ring::clockwise(grid, inset)).flat_map(|ring| [ring.reversed(), ring]).collect()
    }

    fn clockwise(grid: Grid, inset: i32) -> Self {
        let row = |row: i32| (0..grid.columns).filter_map(move |column| grid.cell(row, column));
        let column = |column: i32| (0..grid.rows).filter_map(move |row| grid.cell(row, column));
        let straights = [
            row(inset).collect(),
            column(grid.columns - 1 - inset).collect(),
            row(grid.rows - 1 - inset).rev().collect(),
            column(inset).rev().collect(),
        ];
        Self { inset, straights, headings: [Heading::Right, Heading::Down, Heading::Left, Heading::Up] }
    }

    fn reversed(&self) -> Self {
        let (mut straights, mut headings) = (self.straights.clone(), self.headings.map(Heading::reversed));
        straights.reverse();
        headings.reverse();
        straights.iter_mut().for_each(|straight| straight.reverse());
        Self { inset: self.inset, straights, headings }
    }

    /// The first piece or hole that a piece on `from` meets when it sets off along `straight`, if an arc lies between.
    fn target(&self, board: &Board, from: Cell, straight: usize) -> Option<Cell> {
        let place = self.straights[straight].iter().position(|&point| point == from)?;
        let is_in_the_way = |point: &&Cell| **point != from && board[**point] != Square::Empty;
        let mut beyond = (1..=4).flat_map(|ahead| &self.straights[(straight + ahead) % 4]);
        match self.straights[straight][place..].iter().find(is_in_the_way) {
            Some(_) => None,
            None => beyond.find(is_in_the_way).copied(),
        }
    }
}

impl Game {
    /// The way in which the piece on `from` can set off along a ring, to come to the piece on `to`.
    pub fn loop_heading(&self, board: &Board, from: Cell, to: Cell) -> Option<Heading> {
        let mut ways = self.rings().iter().flat_map(|ring| (0..4).map(move |straight| (ring, straight)));
        ways.find(|(ring, straight)| ring.target(board, from, *straight) == Some(to))
            .map(|(ring, straight)| ring.headings[straight])
    }
}

pub(super) fn targets<'a>(game: &'a Game, board: &'a Board, from: Cell) -> impl Iterator<Item = Cell> + 'a {
    let met =
        game.rings().iter().flat_map(move |ring| (0..4).filter_map(move |straight| ring.target(board, from, straight)));
    met.filter(move |&to| board[to].owner().is_some() && board[to].owner() != board[from].owner())
}
