//! The two encodings, as one kind of thing to play against.

use crate::encode::circuit::Session;
use crate::encode::selectors::{SelectorRules, Selectors};
use crate::game::{Board, Move, Outcome, Side, Square};
use crate::spec::Opponent;

pub struct Shown {
    pub board: Board,
    pub turn: Option<Side>,
    pub outcome: Option<Outcome>,
    /// What a person is offered, or on the computer's turn, what it might play.
    pub moves: Vec<Move>,
    pub by_computer: bool,
}

pub trait Playable: Clone {
    fn shown(&self) -> Shown;
    /// The page after one of the moves that it shows.
    fn after(&self, offered: Move) -> Self;
    /// The CSS behind what it shows.
    fn culprit(&self) -> String;
}

#[derive(Clone)]
pub struct SelectorsPage<'a> {
    logic: &'a Selectors,
    opponent: Opponent,
    first: Side,
    /// Which radios are checked, and whose the next is.
    checked: Board,
    next: Side,
}

impl<'a> SelectorsPage<'a> {
    pub fn start(logic: &'a Selectors, opponent: Opponent, first: Side) -> Self {
        Self { logic, opponent, first, checked: logic.game.start.clone(), next: first }
    }
}

impl Playable for SelectorsPage<'_> {
    fn shown(&self) -> Shown {
        let reading = self.logic.read(self.opponent, self.first, &self.checked);
        let by_computer = reading.turn == Some(Side::O) && self.opponent != Opponent::Friend;
        let moves = if by_computer { reading.replies } else { reading.open }.into_iter().map(Move::place).collect();
        Shown { board: reading.board, turn: reading.turn, outcome: reading.outcome, moves, by_computer }
    }

    fn after(&self, offered: Move) -> Self {
        let mut checked = self.checked.clone();
        checked[offered.to] = Square::Mark(self.next);
        Self { checked, next: !self.next, ..*self }
    }

    fn culprit(&self) -> String {
        let reading = self.logic.read(self.opponent, self.first, &self.checked);
        let reply = reading.reply_trigger.filter(|_| reading.turn == Some(Side::O));
        let rules: Vec<String> = [reading.status_trigger, reply]
            .into_iter()
            .flatten()
            .map(|trigger| SelectorRules::emit(self.logic, trigger))
            .collect();
        format!("The rules that fire:\n{}", rules.join("\n"))
    }
}

impl Playable for Session<'_> {
    fn shown(&self) -> Shown {
        let (outcome, by_computer) = (self.outcome(), self.is_computers_turn());
        let moves = if by_computer { vec![self.clone().reply()] } else { self.offered() };
        Shown { board: self.board(), turn: outcome.is_none().then_some(self.turn()), outcome, moves, by_computer }
    }

    fn after(&self, offered: Move) -> Self {
        let mut next = self.clone();
        if next.is_computers_turn() {
            next.reply();
        } else {
            next.play(offered);
        }
        next
    }

    fn culprit(&self) -> String {
        format!(
            "The gates are in the `{}` group of the sheet.",
            if self.is_computers_turn() { "replies" } else { "verdicts" }
        )
    }
}
