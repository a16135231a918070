//! The places on a board for so many pieces in a row. Once they are listed, holes, wrapping
//! and the shape of the board need no code.

use itertools::Itertools;

use super::program::{Contents, Pattern};
use super::{Board, Cell, Direction, Heading, Shape, Side, Square, Terrain, Topology, Tracks};

/// Cells that end the game when one side holds them all.
#[derive(Clone, Debug)]
pub struct Line {
    /// In order along `direction`.
    pub cells: Vec<Cell>,
    /// Cells that the same side must not hold. Empty unless the length is exact.
    pub flanks: Vec<Cell>,
    pub direction: Direction,
}

impl Line {
    /// Whether the marks that stand on `board` still let `side` make it.
    pub fn is_open_to(&self, side: Side, board: &Board) -> bool {
        let holds = |cells: &[Cell], side: Side| cells.iter().any(|&cell| board[cell] == Square::Mark(side));
        !holds(&self.cells, !side) && !holds(&self.flanks, side)
    }

    pub fn all(start: &Board, terrain: &Terrain, length: usize, exact: bool) -> Vec<Line> {
        if !terrain.is_linked {
            return lines(&tracks(start, terrain.topology), start, length, exact);
        }
        let along_links = |(first, direction): (Cell, Direction)| {
            let heading = Heading::of(direction.step())?;
            let cells = [first].into_iter().chain(terrain.ray(first, heading)).take(length).collect_vec();
            let ends = [(first, heading.reversed()), (*cells.get(length - 1)?, heading)];
            let flanks = ends.into_iter().filter(|_| exact).filter_map(|(end, way)| terrain.neighbour(end, way));
            Some(Line { cells, flanks: flanks.collect(), direction })
        };
        start.solid_cells().cartesian_product(Direction::ALL).filter_map(along_links).collect()
    }

    pub fn pattern(&self, side: Side) -> Pattern {
        let flanks = self.flanks.iter().map(|&cell| (cell, !Contents::of(side)));
        Pattern::new(self.cells.iter().map(|&cell| (cell, Contents::of(side))).chain(flanks))
    }
    pub fn is_made_by(&self, side: Side, board: &Board) -> bool {
        self.is_made(|cell| board[cell].owner() == Some(side))
    }

    pub(super) fn is_made(&self, is_held: impl Fn(Cell) -> bool) -> bool {
        self.cells.iter().all(|&cell| is_held(cell)) && !self.flanks.iter().any(|&cell| is_held(cell))
    }
}

/// The tracks of each direction in which the board has rows.
pub(super) fn tracks(start: &Board, topology: Topology) -> Vec<Tracks> {
    let directions: &[Direction] = match (start.grid().rows, start.grid().columns, topology.shape) {
        (1, ..) => &[Direction::Across],
        (_, 1, _) => &[Direction::Down],
        (.., Shape::Hex) => &[Direction::Across, Direction::Down, Direction::DownLeft],
        (.., Shape::Square) => &Direction::ALL,
    };
    directions.iter().map(|&direction| Tracks::new(start.grid(), direction, topology.wrap)).collect()
}

pub(super) fn lines(tracks: &[Tracks], start: &Board, length: usize, exact: bool) -> Vec<Line> {
    let along = |tracks: &Tracks| {
        let windows = tracks.windows(length);
        let lines = tracks.tracks.iter().cartesian_product(&windows).filter_map(|(track, window)| {
            let solid = |slot: &usize| track.cells[*slot].filter(|&cell| start[cell] != Square::Hole);
            Some(Line {
                cells: window.slots.iter().map(solid).collect::<Option<_>>()?,
                flanks: window.flanks.iter().filter(|_| exact).filter_map(solid).collect(),
                direction: tracks.direction,
            })
        });
        lines.collect_vec()
    };
    let as_sets = |line: &Line| [&line.cells, &line.flanks].map(|cells| cells.iter().copied().sorted().collect_vec());
    tracks.iter().flat_map(along).unique_by(as_sets).collect()
}
