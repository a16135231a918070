//! Reads the triggers as a browser would, for `check` and `inspect`.

use super::Selectors;
use super::trigger::{Effect, Height, Input, Link, Trigger};
use crate::game::{Board, Cell, Outcome, Side, Square};
use crate::spec::Opponent;

/// What the page shows and offers, given its checked inputs.
#[derive(Debug)]
pub struct Reading<'a> {
    pub turn: Option<Side>,
    pub outcome: Option<Outcome>,
    pub board: Board,
    /// The cells whose labels are there to click.
    pub open: Vec<Cell>,
    /// The labels that can be on top of the computer's stack.
    pub replies: Vec<Cell>,
    /// The trigger that decides the status.
    pub status_trigger: Option<&'a Trigger>,
    /// The trigger that raised the reply, unless chance picks it.
    pub reply_trigger: Option<&'a Trigger>,
    /// The other triggers that raise an open cell, strongest first.
    pub beaten: Vec<&'a Trigger>,
}

impl Selectors {
    /// The page after Start, with the radios of `board` checked.
    pub fn read(&self, opponent: Opponent, first: Side, board: &Board) -> Reading<'_> {
        let is_checked = |input: Input| match input {
            Input::Opponent(level) => level == opponent,
            Input::FirstO => first == Side::O,
            Input::Start => true,
            Input::Move(side, cell) => board[cell] == Square::Mark(side),
        };
        let checked: Vec<Input> = self.inputs.iter().copied().filter(|&input| is_checked(input)).collect();
        let mut reading = Reading {
            turn: None,
            outcome: None,
            board: self.game.start.clone(),
            open: self.free_cells(),
            replies: Vec::new(),
            status_trigger: None,
            reply_trigger: None,
            beaten: Vec::new(),
        };
        let mut ranks: Vec<Option<(Height, &Trigger)>> = vec![None; board.grid().area()];
        for trigger in self.triggers().filter(|trigger| matches(trigger, &checked, is_checked)) {
            match (&trigger.effect, trigger.chain.as_slice()) {
                (Effect::Wait, _) => (reading.turn, reading.status_trigger) = (None, Some(trigger)),
                (Effect::Turn(side), _) => (reading.turn, reading.status_trigger) = (Some(*side), Some(trigger)),
                (Effect::Finish(outcome), _) => {
                    (reading.turn, reading.outcome, reading.status_trigger) = (None, Some(*outcome), Some(trigger));
                }
                (Effect::Show(side), [Link::Checked(Input::Move(_, cell))]) => {
                    reading.board[*cell] = Square::Mark(*side)
                }
                (Effect::Close(cell), _) => reading.open.retain(|open| open != cell),
                (Effect::Rank(cell, rank), _) => {
                    ranks[cell.index()] = Some((*rank, trigger));
                    reading.beaten.push(trigger);
                }
                (Effect::Show(_) | Effect::Light(_), _) => {}
            }
        }
        if reading.turn.is_none() {
            reading.open.clear();
        }
        let height = |cell: &Cell| match ranks[cell.index()] {
            Some((Height::Shunned, _)) => 0,
            None => 1,
            Some((Height::Raised(rank), _)) => 2 + rank,
        };
        let top = reading.open.iter().map(height).max();
        reading.replies = reading.open.iter().copied().filter(|cell| Some(height(cell)) == top).collect();
        reading.reply_trigger = reading.replies.first().and_then(|cell| Some(ranks[cell.index()]?.1));
        reading.beaten.retain(|&trigger| {
            matches!(trigger.effect, Effect::Rank(cell, Height::Raised(_)) if reading.open.contains(&cell))
                && reading.reply_trigger.is_some_and(|winner| !std::ptr::eq(winner, trigger))
        });
        reading.beaten.reverse();
        reading
    }
}

/// Whether the links find their inputs one after another. Taking the earliest input for each link is always safe.
fn matches(trigger: &Trigger, checked: &[Input], is_checked: impl Fn(Input) -> bool) -> bool {
    let mut last: Option<Input> = None;
    trigger.setting.iter().chain(&trigger.chain).all(|&link| {
        let after = last;
        let later = || checked[checked.partition_point(|&input| Some(input) <= after)..].iter().copied();
        last = match link {
            Link::Checked(input) => is_checked(input).then_some(input),
            Link::Unchecked(input) => (!is_checked(input)).then_some(input),
            Link::Taken(cell) => later().find(|input| matches!(input, Input::Move(_, played) if *played == cell)),
            Link::AnyTurn => later().find(|input| matches!(input, Input::FirstO | Input::Move(..))),
            Link::AnyMove => later().find(|input| matches!(input, Input::Move(..))),
        };
        last > after
    })
}
