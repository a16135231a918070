//! What each cell looks like, apart from its piece.

use itertools::{Itertools, iproduct};

use super::{Art, Hundredths};
use crate::game::program::Motion;
use crate::game::{Cell, Grid, Heading, Side, Square};
use crate::spec::BoardStyle;

pub struct CellArt {
    pub cell: Cell,
    pub name: String,
    square: Square,
    /// A class for a cell that is drawn differently.
    pub kind: Option<&'static str>,
    /// The numbers of the headings in which a line leaves it.
    pub spokes: Vec<usize>,
}

/// Half of a line between two points.
pub struct Spoke {
    pub heading: usize,
    pub degrees: i32,
    pub length: Hundredths,
}

impl CellArt {
    pub fn is_free(&self) -> bool {
        self.square == Square::Empty
    }

    pub fn holds(&self, side: Side) -> bool {
        self.square.owner() == Some(side)
    }
}

impl Art<'_> {
    pub fn cells(&self) -> Vec<CellArt> {
        let links = if self.has_spokes() { self.links() } else { Vec::new() };
        let art = |cell: Cell| {
            let square = self.game.start[cell];
            let is_dark = self.grid.is_dark(cell);
            let kind = match self.theme.board {
                _ if square == Square::Hole => Some("hole"),
                BoardStyle::Checkered => is_dark.then_some("dark"),
                BoardStyle::Go => self.is_star(cell).then_some("star"),
                _ => None,
            };
            let spokes = links.iter().filter(|link| link.0 == cell).map(|link| link.1 as usize).collect();
            CellArt { cell, name: self.grid.name(cell), square, kind, spokes }
        };
        self.grid.cells().map(art).collect()
    }

    pub fn has_holes(&self) -> bool {
        self.game.start.count(Square::Hole) > 0
    }

    /// Whether each line is an element of its own. A plain grid needs none.
    pub fn has_spokes(&self) -> bool {
        self.theme.board == BoardStyle::Lines || self.theme.board == BoardStyle::Go && self.is_slanted()
    }

    pub fn spokes(&self) -> Vec<Spoke> {
        let headings = Heading::ALL.into_iter().filter(|it| it.exists_on(self.game.terrain.topology.shape));
        let spoke = |(place, heading): (usize, Heading)| {
            let (degrees, length) = match self.is_slanted() {
                true => (place as i32 * 60 - 120, 51),
                false => (place as i32 * 45 - 90, if place % 2 == 0 { 51 } else { 72 }),
            };
            Spoke { heading: heading as usize, degrees, length: Hundredths(length) }
        };
        headings.enumerate().map(spoke).collect()
    }

    /// The lines that pieces move along; where they do not move, those that win; and failing both, the grid.
    fn links(&self) -> Vec<(Cell, Heading)> {
        let (game, terrain) = (self.game, &self.game.terrain);
        let steps = game.program.all_actions().filter(|action| matches!(action.motion, Motion::Step | Motion::Leap));
        let moves = steps.flat_map(|it| {
            it.from.into_iter().chain(it.effects().map(|(over, _)| over)).chain(it.to()).tuple_windows()
        });
        let rows = game.program.endings.iter().flat_map(|ending| ending.rows(Side::X));
        let wins = rows.flat_map(|row| row.into_iter().circular_tuple_windows());
        let grid = self.grid.cells().flat_map(|from| terrain.touching(from).map(move |to| (from, to))).collect_vec();
        let own = [moves.collect_vec(), wins.collect_vec()].into_iter().find(|pairs| !pairs.is_empty());
        let pairs = own.filter(|_| self.theme.board == BoardStyle::Lines).unwrap_or(grid);
        let links = iproduct!(pairs, Heading::ALL).filter(|&((from, to), it)| terrain.neighbour(from, it) == Some(to));
        links.flat_map(|((from, to), heading)| [(from, heading), (to, heading.reversed())]).sorted().dedup().collect()
    }

    /// A go board's dots: near each corner, at the centre, and on a big board halfway along each side.
    fn is_star(&self, cell: Cell) -> bool {
        let Grid { rows, columns, .. } = self.grid;
        let inset = if rows.min(columns) >= 13 { 3 } else { 2 };
        let place = |at: i32, size: i32| (at == inset || at == size - 1 - inset, 2 * at == size - 1);
        let ((near_row, middle_row), (near_column, middle_column)) =
            (place(self.grid.row(cell), rows), place(self.grid.column(cell), columns));
        let on_a_side = rows.min(columns) >= 19 && (near_row && middle_column || middle_row && near_column);
        rows.min(columns) >= 9 && (near_row && near_column || middle_row && middle_column || on_a_side)
    }
}
