//! The rows, columns and diagonals of a board, as lists of cells.

use super::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    Across,
    Down,
    DownRight,
    DownLeft,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Direction::Across, Direction::Down, Direction::DownRight, Direction::DownLeft];

    /// One step, in rows and columns.
    pub fn step(self) -> (i32, i32) {
        match self {
            Direction::Across => (0, 1),
            Direction::Down => (1, 0),
            Direction::DownRight => (1, 1),
            Direction::DownLeft => (1, -1),
        }
    }
}

/// All the tracks that run in one direction. They have the same number of slots, so one formula serves them all.
#[derive(Clone, Debug)]
pub struct Tracks {
    pub direction: Direction,
    pub slots: usize,
    /// Whether the last slot is followed by the first.
    pub closed: bool,
    pub tracks: Vec<Track>,
}

#[derive(Clone, Debug)]
pub struct Track {
    /// The row of a track that runs across; otherwise the column, on the board or off it, where it meets the top row.
    pub offset: i32,
    /// `None` where a diagonal has left the board.
    pub cells: Vec<Option<Cell>>,
}

/// Slots of a track that would make a line, and the slots just beyond its ends.
#[derive(Clone, Debug)]
pub struct Window {
    pub slots: Vec<usize>,
    pub flanks: Vec<usize>,
}

impl Tracks {
    pub fn new(grid: Grid, direction: Direction, wrap: bool) -> Self {
        let Grid { rows, columns, .. } = grid;
        // On a torus a diagonal closes only after lcm(rows, columns) steps.
        let diagonals = (1..=rows).rev().find(|n| rows % n == 0 && columns % n == 0).unwrap_or(1);
        let (offsets, slots) = match direction {
            Direction::Across => (0..rows, columns),
            Direction::Down => (0..columns, rows),
            _ if wrap => (0..diagonals, rows * columns / diagonals),
            Direction::DownRight => (1 - rows..columns, rows),
            Direction::DownLeft => (0..rows + columns - 1, rows),
        };
        let cell = |offset: i32, slot: i32| match direction {
            Direction::Across => grid.cell(offset, slot),
            _ if wrap => grid.cell(slot % rows, (offset + slot * direction.step().1).rem_euclid(columns)),
            _ => grid.cell(slot, offset + slot * direction.step().1),
        };
        let tracks = offsets.map(|offset| Track { offset, cells: (0..slots).map(|slot| cell(offset, slot)).collect() });
        Self { direction, slots: slots as usize, closed: wrap, tracks: tracks.collect() }
    }

    /// Every run of `length` slots, in the order of its first slot.
    pub fn windows(&self, length: usize) -> Vec<Window> {
        let rings = self.closed && length < self.slots;
        let starts = if rings { self.slots } else { (self.slots + 1).saturating_sub(length) };
        let window = |start: usize| {
            let mut flanks: Vec<usize> = if rings {
                vec![(start + self.slots - 1) % self.slots, (start + length) % self.slots]
            } else {
                start.checked_sub(1).into_iter().chain(Some(start + length).filter(|&end| end < self.slots)).collect()
            };
            flanks.dedup();
            Window { slots: (start..start + length).map(|slot| slot % self.slots).collect(), flanks }
        };
        (0..starts).map(window).collect()
    }
}
