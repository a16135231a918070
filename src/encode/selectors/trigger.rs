//! The logic of a selectors page, before it is spelt as CSS: chains of inputs, and what each chain does.

use crate::game::{Cell, Grid, Outcome, Side};
use crate::opponent::rule_list::RuleReason;
use crate::spec::Opponent;

/// The derived order is the order in the page, which is the order that `~` follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    Opponent(Opponent),
    FirstO,
    Start,
    Move(Side, Cell),
}

impl Input {
    pub fn id(self, grid: Grid) -> String {
        match self {
            Input::Opponent(opponent) => opponent.to_string(),
            Input::FirstO => "first-o".into(),
            Input::Start => "start".into(),
            Input::Move(side, cell) => format!("{side}-{}", grid.name(cell)),
        }
    }
}

/// One link of a `~` chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Checked(Input),
    Unchecked(Input),
    /// Either radio of the cell is checked.
    Taken(Cell),
    /// Any checked input that passes the turn: a move, or the switch that lets `o` start.
    AnyTurn,
    AnyMove,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nobody moves yet.
    Wait,
    Turn(Side),
    Finish(Outcome),
    Light(Vec<Cell>),
    Show(Side),
    /// The cell cannot be played.
    Close(Cell),
    /// Gives the cell's label this place in the computer's stack.
    Rank(Cell, Height),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Height {
    /// Beneath the labels that chance shuffles.
    Shunned,
    /// Above them; the higher wins.
    Raised(usize),
}

/// Where triggers disagree, the later one wins.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// The opponents for which it holds, as a test of their radios.
    pub setting: Option<Link>,
    pub chain: Vec<Link>,
    pub effect: Effect,
    /// The reason for a reply, and the same with a diagram for the reader of the sheet.
    pub why: Option<String>,
    pub note: Option<String>,
    /// The same for the panel, which says it in the page's language.
    pub reason: Option<RuleReason>,
}

impl Trigger {
    pub fn new(chain: Vec<Link>, effect: Effect) -> Self {
        Self { setting: None, chain, effect, why: None, note: None, reason: None }
    }
}

/// A chain that tests each input, in the order of the page.
pub fn chain(tests: impl IntoIterator<Item = (Input, bool)>) -> Vec<Link> {
    let mut tests: Vec<(Input, bool)> = tests.into_iter().collect();
    tests.sort_unstable();
    tests.dedup();
    tests.into_iter().map(|(input, on)| if on { Link::Checked(input) } else { Link::Unchecked(input) }).collect()
}
