//! Lets a puzzle's answers overrule the score.

use super::super::book::{self, Digit};
use super::super::explain::{PanelLayer, Rung};
use super::super::log::{Log, number};
use super::super::wiring::Wiring;
use super::{Cells, Thinking};
use crate::game::{Cell, LineGame, Move, Position, Square};
use crate::gates::{Expr, Graph};
use crate::opponent::answers::Answers;
use crate::opponent::scoring::{Number, code};

/// The code of an `x` is cut down to this, so that a cell is one digit in base 3.
const HIGHEST_DIGIT: i32 = 2;

/// Builds the gates of `score` beneath the answers. Where there are any, the `at` of its log is only a proposal.
pub(super) fn overrule(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    cells: &Cells,
    answers: Option<&Answers>,
    score: impl FnOnce(&mut Graph<Wiring>, &Log) -> Thinking,
) -> Thinking {
    let (free, filled): (Vec<_>, Vec<_>) = game.grid().cells().partition(|&cell| game.start[cell] == Square::Empty);
    let key = |position: Option<&Position>| {
        let digit = |&cell: &Cell| {
            let gate = cells.codes[cell.index()].get().at_most(HIGHEST_DIGIT);
            Digit::of(position, gate, HIGHEST_DIGIT + 1, |it| code(it.board[cell]).min(HIGHEST_DIGIT))
        };
        free.iter().map(digit).collect()
    };
    let reply = |position: &Position, answer: Move| {
        filled.iter().all(|&cell| position.board[cell] == game.start[cell]).then(|| number(answer.to))
    };
    let recalled = book::answer(graph, &log.computer(), answers, &[], key, reply);
    if recalled.is_false() {
        return score(graph, log);
    }
    let mut scored = log.clone();
    scored.at = graph.local("proposal", 0);
    let reply = Expr::either(&recalled.clone().positive(), recalled.clone() - 1, scored.at.get());
    graph.assign(log.computer().note("The book's reply if it has one, and otherwise the score's."), [(log.at, reply)]);
    let mut thinking = score(graph, &scored);
    thinking.probe.ladder.insert(0, Rung::when(PanelLayer::Book, recalled.positive()));
    thinking
}
