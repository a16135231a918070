//! A moment of a game, and the moves between moments.

use std::cmp::Ordering;
use std::iter::successors;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::program::MOST_COUNTERS;
use super::{Board, Cell, Grid, Rank, Side};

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

    /// The outcome when this is given to `side`. `lead` compares what it has with what the other has.
    pub(super) fn outcome(self, side: Side, lead: impl Fn() -> Ordering) -> Outcome {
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

/// What a position remembers of earlier moves, in the cells and sides of the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Recall {
    /// A bit for each of the program's rights that still holds.
    pub rights: u8,
    /// The cell on which the last move left its trail.
    pub trail: Option<Cell>,
    /// The stage of the turn that is to be played.
    pub stage: u8,
}

impl Recall {
    pub fn has_right(self, number: usize) -> bool {
        self.rights >> number & 1 == 1
    }
}

/// The earlier positions that could still come round again, latest first. Positions share their common past.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct History(Option<Arc<(Board, Side, Recall, History)>>);

impl History {
    pub(super) fn and(&self, position: &Position) -> Self {
        Self(Some(Arc::new((position.board.clone(), position.turn, position.recall, self.clone()))))
    }

    pub(super) fn count(&self, now: &Position) -> usize {
        let earlier = successors(self.0.as_deref(), |(.., before)| before.0.as_deref());
        earlier.filter(|(board, turn, recall, _)| (*turn, *recall, board) == (now.turn, now.recall, &now.board)).count()
    }
}

/// A mark placed on `to`, or a piece carried there from `from`. Each jump of a chain is a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    pub from: Option<Cell>,
    pub to: Cell,
    /// What the piece is promoted to, where its side has the choice.
    pub becomes: Option<Rank>,
}

impl Move {
    pub fn new(from: Option<Cell>, to: Cell) -> Self {
        Self { from, to, becomes: None }
    }

    pub fn place(to: Cell) -> Self {
        Self::new(None, to)
    }

    /// `b2`, or `a2-b3` for a piece that moves, or `e7-e8=q` with a choice.
    pub fn name(self, grid: Grid) -> String {
        let choice = self.becomes.and_then(Rank::letter).map(|letter| format!("={letter}")).unwrap_or_default();
        match self.from {
            Some(from) => format!("{}-{}{choice}", grid.name(from), grid.name(self.to)),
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
    pub recall: Recall,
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
            recall: Recall::default(),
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
