//! The board without its pieces: which cells there are, and how they touch.

use std::iter::successors;

use schemars::JsonSchema;
use serde::Deserialize;

use super::program::Region;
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

/// A line that is drawn from one point to another, which may lie several cells away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: Cell,
    pub heading: Heading,
    pub to: Cell,
}

#[derive(Clone, Debug)]
pub struct Terrain {
    pub grid: Grid,
    pub topology: Topology,
    /// Whether its cells are neighbours only where a link joins them.
    pub is_linked: bool,
    /// The cells that are drawn with a sign, and that a rule's picture can ask for.
    pub marked: Region,
    /// By cell, then by heading. A hole has no neighbours, and is nobody's.
    neighbours: Vec<[Option<Cell>; 8]>,
    supports: Vec<Option<Cell>>,
}

impl Topology {
    fn offset(self, grid: Grid, cell: Cell, (down, right): (i32, i32)) -> Option<Cell> {
        let (row, column) = (grid.row(cell) + down, grid.column(cell) + right);
        match self.wrap {
            true => grid.cell(row.rem_euclid(grid.rows), column.rem_euclid(grid.columns)),
            false => grid.cell(row, column),
        }
    }
}

impl Terrain {
    pub fn new(start: &Board, topology: Topology) -> Self {
        let grid = start.grid();
        let solid = |cell: &Cell| start[*cell] != Square::Hole;
        let neighbour = |cell: Cell, heading: Heading| {
            let next = topology.offset(grid, cell, heading.step());
            next.filter(|next| solid(&cell) && solid(next) && *next != cell && heading.exists_on(topology.shape))
        };
        let support = |cell: Cell| {
            let below = (grid.row(cell) + 1..grid.rows).filter_map(|row| grid.cell(row, grid.column(cell)));
            below.filter(|_| topology.gravity && solid(&cell)).find(solid)
        };
        Self {
            grid,
            topology,
            is_linked: false,
            marked: Region::new(),
            neighbours: grid.cells().map(|cell| Heading::ALL.map(|heading| neighbour(cell, heading))).collect(),
            supports: grid.cells().map(support).collect(),
        }
    }

    /// The same cells, joined by these links alone if there are any.
    pub fn linked(mut self, links: &[Link]) -> Self {
        self.is_linked = !links.is_empty();
        if self.is_linked {
            self.neighbours.fill([None; 8]);
        }
        for &Link { from, heading, to } in links {
            self.neighbours[from.index()][heading as usize] = Some(to);
            self.neighbours[to.index()][heading.reversed() as usize] = Some(from);
        }
        self
    }

    /// The cell so many rows down and columns to the right, be it a hole or not.
    pub fn offset(&self, cell: Cell, step: (i32, i32)) -> Option<Cell> {
        self.topology.offset(self.grid, cell, step)
    }

    pub fn neighbour(&self, cell: Cell, heading: Heading) -> Option<Cell> {
        self.neighbours[cell.index()][heading as usize]
    }

    /// The neighbours of `cell` in every heading.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.neighbours[cell.index()].iter().flatten().copied()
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

    pub fn far_row(&self, side: Side) -> Region {
        self.grid.cells().filter(|&cell| self.rows_to_go(side, cell) == 0).collect()
    }

    /// How many steps `cell` lies from the nearest cell of `region`, holes or no holes.
    pub fn distance(&self, cell: Cell, region: &[Cell]) -> i32 {
        let grid = self.grid;
        let steps = |&other: &Cell| {
            (grid.row(cell) - grid.row(other)).abs().max((grid.column(cell) - grid.column(other)).abs())
        };
        region.iter().map(steps).min().unwrap_or(0)
    }

    /// `pieces`, and every piece of their side that a chain joins to one of them.
    pub fn group(&self, board: &Board, pieces: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut found: Vec<Cell> = pieces.into_iter().collect();
        let mut next = 0;
        while let Some(&cell) = found.get(next) {
            for neighbour in self.touching(cell) {
                if board[neighbour].owner() == board[cell].owner() && !found.contains(&neighbour) {
                    found.push(neighbour);
                }
            }
            next += 1;
        }
        found
    }

    /// The end of a chain of `side` that joins two regions, if there is one.
    pub fn joining(&self, board: &Board, side: Side, [first, second]: &[Region; 2]) -> Option<Cell> {
        let roots = first.iter().copied().filter(|&cell| board[cell].owner() == Some(side));
        self.group(board, roots).into_iter().find(|cell| second.contains(cell))
    }
}
