//! Questions about a position.

use super::{Contents, Pattern};
use crate::game::{Board, Cell, Rank, Side};

/// Some cells, in order.
pub type Region = Vec<Cell>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Guard {
    /// The board shows one of these.
    Shows(Vec<Pattern>),
    /// One of these finds what it looks for.
    Finds(Vec<Scan>),
    /// The counter with this number has come to this value.
    AtLeast(usize, u16),
    /// A chain of the side's pieces, each sharing an edge with the next, joins the two regions.
    Connected(Side, [Region; 2]),
    /// The side would have a move if its turn began now.
    CanMove(Side),
    /// The position has stood this often, with the same side to move.
    Repeated(u16),
    /// No more than so many of these cells hold what stands beside them. A cell that comes twice counts twice.
    AtMost(Vec<(Cell, Contents)>, u16),
    /// The side has fewer than so many of these pieces. Unless they are of one rank, those in its hand count too.
    Fewer(Side, Option<Rank>, u16),
    /// The side has a line in the block with this number.
    Holds(Side, usize),
    /// The block is undecided, and the last move has not sent play to another such.
    Live(usize),
    /// The right with this number still holds.
    HasRight(usize),
    /// The last move left its trail on this cell.
    Trails(Cell),
    /// The side could take an enemy on this cell.
    Attacks(Side, Cell),
    /// The side's royal piece is attacked.
    InCheck(Side),
    All(Vec<Guard>),
    Not(Box<Guard>),
}

impl Guard {
    pub const ALWAYS: Guard = Guard::All(Vec::new());
    pub const NEVER: Guard = Guard::Shows(Vec::new());

    pub fn unless(other: Guard) -> Guard {
        Guard::Not(Box::new(other))
    }

    pub fn any(guards: impl IntoIterator<Item = Guard>) -> Guard {
        Guard::unless(Guard::All(guards.into_iter().map(Guard::unless).collect()))
    }

    pub fn and(self, other: Guard) -> Guard {
        match (self, other) {
            (always, other) | (other, always) if always == Guard::ALWAYS => other,
            (never, _) | (_, never) if never == Guard::NEVER => never,
            (one, other) => Guard::All(vec![one, other]),
        }
    }

    /// The questions that it is made of.
    pub fn parts(&self) -> Vec<&Guard> {
        match self {
            Guard::All(guards) => guards.iter().flat_map(Guard::parts).collect(),
            Guard::Not(guard) => guard.parts(),
            part => vec![part],
        }
    }

    /// Those that must all hold for it to hold.
    pub fn demands(&self) -> Vec<&Guard> {
        if let Guard::All(guards) = self { guards.iter().flat_map(Guard::demands).collect() } else { vec![self] }
    }

    /// None unless it is a list of them.
    pub fn patterns(&self) -> &[Pattern] {
        if let Guard::Shows(patterns) = self { patterns } else { &[] }
    }
}

/// A look along a path, past a run of one thing, for another.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Scan {
    pub path: Vec<Cell>,
    pub through: Contents,
    /// The shortest run that will do.
    pub least: usize,
    pub finds: Contents,
}

impl Scan {
    /// The run, and the cell where it has found what it looks for.
    pub fn on(&self, board: &Board) -> Option<(&[Cell], Cell)> {
        let passed = self.path.iter().position(|&cell| !self.through.has(board[cell]))?;
        let end = self.path[passed];
        (passed >= self.least && self.finds.has(board[end])).then(|| (&self.path[..passed], end))
    }

    /// The cells that can be in its run.
    pub fn passable(&self) -> &[Cell] {
        &self.path[..self.path.len().saturating_sub(1)]
    }

    /// Whether it fails on a board without any of `contents`.
    pub fn needs(&self, contents: Contents) -> bool {
        self.finds.is_within(contents) || self.least > 0 && self.through.is_within(contents)
    }
}
