//! The move of a ply, from a person's inputs or from the computer's offers.

use super::super::log::{Log, number};
use super::super::tree::Offers;
use super::super::wiring::{CHOOSE, Phase, Topic, When, Wiring};
use super::board::Frame;
use crate::gates::{Expr, Graph, Var};

pub(super) struct Chosen {
    /// As [`Frame::pack`] makes it.
    pub packed: Var,
    /// 1 if a person has made it, who will then choose any promotion.
    pub is_by_hand: Var,
    /// The code that a person has chosen for the piece that waits.
    pub promotion: Var,
}

/// `held` is the real cell of the lifted piece, and `recalled` one more than a move from a book, or 0.
pub(super) fn build(
    graph: &mut Graph<Wiring>,
    frame: &Frame<'_>,
    held: Var,
    offers: &Offers,
    recalled: &Expr,
) -> Chosen {
    let log = frame.log;
    let [packed, is_by_hand, promotion, picked] =
        ["chosen-move", "by-hand", "promotion", "picked"].map(|it| graph.local(it, 0));
    let when = |when: When, note| Wiring::new(Topic::Marks, CHOOSE).when(when).note(note);
    for &cell in &frame.cells {
        graph.assign(when(When::Picked(cell), "A checked target makes the move."), [(picked, number(cell).into())]);
    }
    for code in
        frame.own_codes().filter(|&code| frame.pieces.iter().any(|it| it.promotions.contains(&frame.piece(code).rank)))
    {
        let note = "A piece that has reached its far row waits for one more click, on what it is to become.";
        graph.assign(when(When::Promoted(frame.piece(code).rank), note), [(promotion, code.into())]);
    }
    let facing = graph.previous(frame.facing);
    let [from, to] = [held, picked].map(|cell| frame.real(cell.get().at_least(0), facing.clone()));
    let note = "The --chosen-move is (promotion × cells + from) × cells + to, as its side sees the board.";
    let wiring = Wiring::new(Topic::Marks, CHOOSE).when_is(log.state, Phase::Person.code()).note(note);
    graph.assign(wiring, [(packed, frame.pack(0, from, to)), (is_by_hand, Expr::TRUE)]);
    if !Log::computer_sides(&log.play).is_empty() {
        let note = "The move is the --offer that is wanted, unless the book has another.";
        graph.block(log.computer_or_try().when_is(frame.makes, 1).note(note), |gates| {
            let unbooked = offers.chosen(gates, log) * recalled.clone().positive().not();
            gates.set(packed, Expr::any([unbooked, (recalled.clone() - 1).at_least(0)]));
        });
    }
    Chosen { packed, is_by_hand, promotion }
}
