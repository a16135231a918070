//! Where in the move log a block of gates applies.
//!
//! ```text
//! <div class="log play">            Log and Play: the start position
//!   <fieldset class="pick">         the inputs of a ply
//!     <p class="lift">              which piece moves, in games where pieces do
//!     <p class="cells">             Aim: the cells to play on. A small line game needs no such element.
//!   <div class="choose x">          Choose: the move, from a checked input or from the computer
//!     <div class="play">            Play: the position after it
//!       …the next ply
//! ```

use crate::circuit::Var;
use crate::game::{Cell, Outcome, Side};
use crate::spec::Opponent;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Log,
    Aim,
    Choose,
    Play,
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
    /// Where the inputs stand in rows, the checked one is in this row, or in this column.
    PickedRow(i32),
    PickedColumn(i32),
    /// The parent's variable has one of these values.
    Is(Var, Vec<i32>),
}

/// The group of the sheet in which a block is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Turns,
    Marks,
    Replies,
    Verdicts,
}

/// No two blocks that can apply together assign the same variable, so neither order nor specificity matters.
#[derive(Clone, Debug)]
pub struct Wiring {
    pub topic: Topic,
    pub stages: &'static [Stage],
    pub when: Vec<When>,
    pub note: Option<&'static str>,
}

impl Wiring {
    pub fn new(topic: Topic, stages: &'static [Stage]) -> Self {
        Self { topic, stages, when: Vec::new(), note: None }
    }

    pub fn when(mut self, condition: impl Into<Option<When>>) -> Self {
        self.when.extend(condition.into());
        self
    }

    pub fn when_is(self, var: Var, value: i32) -> Self {
        self.when(When::Is(var, vec![value]))
    }

    /// A comment for the reader of the sheet. Of a run of blocks with one note, the first shows it.
    pub fn note(mut self, note: &'static str) -> Self {
        self.note = Some(note);
        self
    }
}

pub const LOG: &[Stage] = &[Stage::Log];
pub const CHOOSE: &[Stage] = &[Stage::Choose];
pub const PLAY: &[Stage] = &[Stage::Play];

/// What happens after a ply: the value of `--state`. A verdict is greater than any turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Skip = 0,
    Person = 1,
    Computer = 2,
    /// The computer moves at the next click.
    Step = 3,
    Draw = 4,
    WonX = 5,
    WonO = 6,
    Waiting = 7,
}

impl State {
    pub fn of(outcome: Outcome) -> State {
        match outcome {
            Outcome::Draw => State::Draw,
            Outcome::Won(Side::X) => State::WonX,
            Outcome::Won(Side::O) => State::WonO,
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
    Step,
    Capture,
    Piece(Side),
}
