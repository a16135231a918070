//! What each cell looks like, apart from its piece.

use std::iter::successors;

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
            let (is_dark, is_marked) = (self.grid.is_dark(cell), self.game.terrain.marked.contains(&cell));
            let kind = match self.theme.board {
                _ if square == Square::Hole => Some("hole"),
                BoardStyle::Checkered if is_dark && is_marked => Some("dark marked"),
                _ if is_marked => Some("marked"),
                BoardStyle::Dots => self.lie(cell),
                BoardStyle::Checkered => is_dark.then_some("dark"),
                BoardStyle::Go => self.is_star(cell).then_some("star"),
                _ => None,
            };
            let spokes = links.iter().filter(|link| link.0 == cell).map(|link| link.1 as usize).collect();
            CellArt { cell, name: self.grid.name(cell), square, kind, spokes }
        };
        self.grid.cells().map(art).collect()
    }

    /// On a board of dots, which way a line on `cell` runs: toward the dots beside it, which are holes.
    fn lie(&self, cell: Cell) -> Option<&'static str> {
        let is_a_dot =
            |step| self.game.terrain.offset(cell, step).is_some_and(|it| self.game.start[it] == Square::Hole);
        [((0, 1), "across"), ((1, 0), "upright")].into_iter().find(|&(step, _)| is_a_dot(step)).map(|(_, class)| class)
    }

    /// The names of the cells on which a line stands upright.
    pub fn uprights(&self) -> Vec<String> {
        self.grid.cells().filter(|&cell| self.lie(cell) == Some("upright")).map(|cell| self.grid.name(cell)).collect()
    }

    pub fn has_holes(&self) -> bool {
        self.game.start.count(Square::Hole) > 0
    }

    /// Whether each line is an element of its own. A plain grid needs none.
    pub fn has_spokes(&self) -> bool {
        self.theme.board == BoardStyle::Lines
            || self.theme.board == BoardStyle::Go && (self.is_slanted() || self.game.terrain.is_linked)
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
        if terrain.is_linked {
            return self.drawn_links();
        }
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

    /// A link can pass over holes, each of which then draws its share of it.
    fn drawn_links(&self) -> Vec<(Cell, Heading)> {
        let terrain = &self.game.terrain;
        let share = |(from, heading): (Cell, Heading)| {
            let to = terrain.neighbour(from, heading);
            let cells = successors(to.map(|_| from), move |&cell| terrain.offset(cell, heading.step()));
            cells.take_while(move |&cell| Some(cell) != to).map(move |cell| (cell, heading))
        };
        iproduct!(self.grid.cells(), Heading::ALL).flat_map(share).sorted().collect()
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
