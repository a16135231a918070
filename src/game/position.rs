//! A moment of a game, and the moves between moments.

use std::cmp::Ordering;
use std::iter::successors;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::program::MOST_COUNTERS;
use super::{Board, Cell, Grid, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Won(Side),
    Draw,
    /// The page has run out of plies. The rules themselves never give this.
    Unfinished,
}

/// What an ending gives the side that it speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Award {
    Win,
    Lose,
    Draw,
    Most,
    Fewest,
}

impl Award {
    pub fn counts_pieces(self) -> bool {
        matches!(self, Award::Most | Award::Fewest)
    }

    /// The outcome when this is given to `side`.
    pub fn outcome(self, board: &Board, side: Side) -> Outcome {
        let lead = || board.pieces(side).count().cmp(&board.pieces(!side).count());
        let standing = match self {
            Award::Win => Ordering::Greater,
            Award::Lose => Ordering::Less,
            Award::Draw => Ordering::Equal,
            Award::Most => lead(),
            Award::Fewest => lead().reverse(),
        };
        match standing {
            Ordering::Greater => Outcome::Won(side),
            Ordering::Less => Outcome::Won(!side),
            Ordering::Equal => Outcome::Draw,
        }
    }
}

/// The most plies that a page holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub plies: u16,
    /// Whether a game that gets there has a result, as it does when the author set the limit.
    pub is_a_rule: bool,
}

impl Limit {
    /// The deepest log of moves that HTML parsers will nest.
    pub const MOST_PLIES: u16 = 240;
    pub const NONE: Limit = Limit { plies: u16::MAX, is_a_rule: false };
}

/// The earlier positions that could still come round again, latest first. Positions share their common past.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct History(Option<Arc<(Board, Side, History)>>);

impl History {
    pub(super) fn and(&self, board: &Board, turn: Side) -> Self {
        Self(Some(Arc::new((board.clone(), turn, self.clone()))))
    }

    pub(super) fn count(&self, board: &Board, turn: Side) -> usize {
        let earlier = successors(self.0.as_deref(), |(.., before)| before.0.as_deref());
        earlier.filter(|(known, side, _)| *side == turn && known == board).count()
    }
}

/// A mark placed on `to`, or a piece carried there from `from`. Each jump of a chain is a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    pub from: Option<Cell>,
    pub to: Cell,
}

impl Move {
    pub fn place(to: Cell) -> Self {
        Self { from: None, to }
    }

    /// `b2`, or `a2-b3` for a piece that moves.
    pub fn name(self, grid: Grid) -> String {
        match self.from {
            Some(from) => format!("{}-{}", grid.name(from), grid.name(self.to)),
            None => grid.name(self.to),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub board: Board,
    pub turn: Side,
    /// The value of each of the program's counters.
    pub counters: [u16; MOST_COUNTERS],
    /// In mid-turn, the piece that must go on.
    pub held: Option<Cell>,
    /// Whether each seat plays by the other's rules. The board, the turn and the outcome always name seats.
    pub is_traded: bool,
    /// Whether `turn` moves because the other side cannot.
    pub passed: bool,
    /// Plies played since the start position.
    pub plies: u16,

    /// Empty unless some end is a `repetition`.
    pub history: History,
    /// `None` while the game goes on.
    pub outcome: Option<Outcome>,
}

impl Position {
    pub(super) fn new(board: Board, turn: Side, counters: [u16; MOST_COUNTERS]) -> Self {
        Self {
            board,
            turn,
            counters,
            held: None,
            is_traded: false,
            passed: false,
            plies: 0,
            history: History::default(),
            outcome: None,
        }
    }
    /// The position without how it came about. Only a draw by repetition could tell the two apart.
    pub fn timeless(&self) -> Position {
        Position { plies: 0, passed: false, history: History::default(), ..self.clone() }
    }
}
