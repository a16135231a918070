//! The board without its pieces: which cells there are, and how they touch.

use std::iter::successors;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Board, Cell, Grid, Heading, Side, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    #[default]
    Square,
    // A rhombus of hexagons, each row half a cell right of the one above.
    Hex,
}

/// What a picture cannot say about a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topology {
    pub shape: Shape,
    /// Each edge joins the opposite one.
    pub wrap: bool,
    /// A piece is placed on the lowest free cell of its column.
    pub gravity: bool,
}

#[derive(Clone, Debug)]
pub struct Terrain {
    pub grid: Grid,
    pub topology: Topology,
    /// By cell, then by heading. A hole has no neighbours, and is nobody's.
    neighbours: Vec<[Option<Cell>; 8]>,
    supports: Vec<Option<Cell>>,
}

impl Terrain {
    pub fn new(start: &Board, topology: Topology) -> Self {
        let grid = start.grid();
        let solid = |cell: &Cell| start[*cell] != Square::Hole;
        let neighbour = |cell: Cell, heading: Heading| {
            let (row, column) = (grid.row(cell) + heading.step().0, grid.column(cell) + heading.step().1);
            let next = match topology.wrap {
                true => grid.cell(row.rem_euclid(grid.rows), column.rem_euclid(grid.columns)),
                false => grid.cell(row, column),
            };
            next.filter(|next| solid(&cell) && solid(next) && *next != cell && heading.exists_on(topology.shape))
        };
        let support = |cell: Cell| {
            let below = (grid.row(cell) + 1..grid.rows).filter_map(|row| grid.cell(row, grid.column(cell)));
            below.filter(|_| topology.gravity && solid(&cell)).find(solid)
        };
        Self {
            grid,
            topology,
            neighbours: grid.cells().map(|cell| Heading::ALL.map(|heading| neighbour(cell, heading))).collect(),
            supports: grid.cells().map(support).collect(),
        }
    }

    pub fn neighbour(&self, cell: Cell, heading: Heading) -> Option<Cell> {
        self.neighbours[cell.index()][heading as usize]
    }

    /// The cells that share an edge with `cell`.
    pub fn touching(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + '_ {
        let headings = Heading::ALL.into_iter().filter(|heading| heading.crosses_an_edge(self.topology.shape));
        headings.filter_map(move |heading| self.neighbour(cell, heading))
    }

    /// The cells ahead of `cell`, up to an edge or a hole, or on a wrapping board up to `cell` itself.
    pub fn ray(&self, cell: Cell, heading: Heading) -> impl Iterator<Item = Cell> + Clone + '_ {
        successors(self.neighbour(cell, heading), move |&last| self.neighbour(last, heading))
            .take_while(move |&next| next != cell)
    }

    /// The cell that must be filled before `cell` can be. Pieces fall past holes, so a column has one way in.
    pub fn support(&self, cell: Cell) -> Option<Cell> {
        self.supports[cell.index()]
    }

    /// The rows between `cell` and the far row of `side`, which is the top one for `x`.
    pub fn rows_to_go(&self, side: Side, cell: Cell) -> i32 {
        if side == Side::X { self.grid.row(cell) } else { self.grid.rows - 1 - self.grid.row(cell) }
    }

    pub fn is_far_row(&self, side: Side, cell: Cell) -> bool {
        self.rows_to_go(side, cell) == 0
    }

    /// Whether `cell` lies on the first and on the second edge of `side`: top and bottom for `x`, else left and right.
    pub fn on_edges(&self, side: Side, cell: Cell) -> [bool; 2] {
        let grid = self.grid;
        let (place, size) =
            if side == Side::X { (grid.row(cell), grid.rows) } else { (grid.column(cell), grid.columns) };
        [place == 0, place == size - 1]
    }
}
