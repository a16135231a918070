//! A ring is the four lines that lie equally far from the four edges, joined outside each corner by an arc.

use super::{Cell, Grid, Heading};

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
}
