//! Where in the move log a block of gates applies.
//!
//! ```text
//! <div class="log">                 Log: the choices made before the game
//!   <div class="play">              Play: the start position
//!     <fieldset class="pick">       the inputs of a ply
//!       <div class="lift">          which piece moves, in games where pieces do
//!       <div class="cells">         Aim: the cells to play on. A small line game needs no such element.
//!     <div class="view">            View: the whole position, in all but line games
//!     <div class="choose">          Choose: the move, from a checked input or from the computer
//!       <div class="play">          Play: the position after it
//!         …the next ply
//!       <div class="clock">         holds back the computer's reply, and may hold a tree of imagined plies
//! ```

use std::mem::discriminant;

use itertools::iproduct;

use crate::game::{Cell, Outcome, Rank, Side};
use crate::gates::{Expr, Placement, Test, Var};
use crate::spec::Opponent;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Log,
    Aim,
    Choose,
    Play,
    /// A sibling of a ply's `.play`, and the parent of its tree.
    Clock,
    View,
    /// Under `--explain`, a sibling of the view that shows what each move is worth.
    Values,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum When {
    Opponent(Opponent),
    Seed(usize),
    /// The log opens with a ply of `o`, which stays empty when `x` starts.
    XStarts,
    Mover(Side),
    Lifted(Cell),
    Picked(Cell),
    /// The checked input chooses this promotion.
    Promoted(Rank),
    /// Where the inputs stand in rows, the checked one is in this row, or in this column.
    PickedRow(i32),
    PickedColumn(i32),
    /// No input of the ply is checked, as on the computer's turn. The page sees to that, so it needs no selector.
    NothingPicked,
    /// In a tree, or in the log.
    Imagined,
    Real,
    /// The move is the computer's choice of this number, from 0 for the best by its score.
    Branch(u8),
}

impl When {
    fn excludes(&self, other: &When) -> bool {
        let is_a_pick =
            matches!(other, When::Picked(_) | When::Promoted(_) | When::PickedRow(_) | When::PickedColumn(_));
        *self == When::NothingPicked && is_a_pick || discriminant(self) == discriminant(other) && self != other
    }
}

/// The group of the sheet in which a block is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Turns,
    Marks,
    Replies,
    Verdicts,
    Explain,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wiring {
    pub topic: Topic,
    pub stages: &'static [Stage],
    /// What the selector asks, and what a style query asks of the parent.
    pub when: Vec<When>,
    pub tests: Vec<Test>,
    pub note: Option<&'static str>,
    pub label: Option<String>,
}

impl Wiring {
    pub fn new(topic: Topic, stages: &'static [Stage]) -> Self {
        Self { topic, stages, when: Vec::new(), tests: Vec::new(), note: None, label: None }
    }

    pub fn when(mut self, condition: impl Into<Option<When>>) -> Self {
        self.when.extend(condition.into());
        self
    }

    pub fn when_is(self, var: Var, value: i32) -> Self {
        self.when_in(var, [value])
    }

    pub fn when_in(mut self, var: Var, values: impl IntoIterator<Item = i32>) -> Self {
        self.tests.push(Test { var, values: values.into_iter().collect() });
        self
    }

    /// A comment for the reader of the sheet. Of a run of blocks with one note, the first shows it.
    pub fn note(mut self, note: &'static str) -> Self {
        self.note = Some(note);
        self
    }

    /// A comment that tells this block from the others of its run.
    pub fn label(self, label: String) -> Self {
        Self { label: Some(label), ..self }
    }
}

impl Placement for Wiring {
    fn tests(&self) -> &[Test] {
        &self.tests
    }

    fn can_meet(&self, other: &Self) -> bool {
        self.stages.iter().any(|stage| other.stages.contains(stage))
            && !iproduct!(&self.when, &other.when).any(|(one, other)| one.excludes(other) || other.excludes(one))
    }

    fn between(&self) -> Self {
        let note = "A property cannot read its own inherited value, so the element in between keeps a copy.";
        Wiring::new(Topic::Turns, if self.stages.contains(&Stage::Choose) { PLAY } else { CHOOSE }).note(note)
    }
}

pub const LOG: &[Stage] = &[Stage::Log];
pub const CHOOSE: &[Stage] = &[Stage::Choose];
pub const PLAY: &[Stage] = &[Stage::Play];

/// What happens after a ply: the value of `--state`. A verdict is greater than any turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Skip = 0,
    Person = 1,
    Computer = 2,
    /// The computer moves at the next click.
    Step = 3,
    /// The page has run out of plies.
    Unfinished = 4,
    Draw = 5,
    WonX = 6,
    WonO = 7,
    Waiting = 8,
    /// Only on a `.choose` in a tree: its children try the moves that it has ranked.
    Trying = 9,
}

impl Phase {
    pub fn code(self) -> i32 {
        self as i32
    }

    pub fn of(outcome: Outcome) -> Phase {
        match outcome {
            Outcome::Unfinished => Phase::Unfinished,
            Outcome::Draw => Phase::Draw,
            Outcome::Won(Side::X) => Phase::WonX,
            Outcome::Won(Side::O) => Phase::WonO,
        }
    }
}

/// Something on a cell that a variable of the parent switches on.
#[derive(Clone, Debug)]
pub struct Switch {
    pub var: Var,
    pub values: Vec<i32>,
    pub cell: Cell,
    pub effect: Switched,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Switched {
    /// The cell's input, there by default, is gone.
    Closed,
    Liftable,
    /// A piece may be placed there.
    Open,
    /// The lifted piece may go there.
    Step,
    Capture,
    Piece(Side, Rank),
    Shared,
    /// Its piece is one of those that ended the game.
    Lit,
}

impl Switch {
    /// `None` if `value` is a constant, or there are no `values`, so that nothing can switch.
    pub fn on(value: &Expr, values: impl IntoIterator<Item = i32>, cell: Cell, effect: Switched) -> Option<Self> {
        let (&Expr::Var(var), values) = (value, Vec::from_iter(values)) else { return None };
        (!values.is_empty()).then_some(Self { var, values, cell, effect })
    }
}

impl Switched {
    pub fn is_a_target(self) -> bool {
        matches!(self, Switched::Open | Switched::Step | Switched::Capture)
    }
}
