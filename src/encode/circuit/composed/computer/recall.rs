//! Looks the position up among the answers that make `hard` perfect.

use itertools::Itertools;

use super::super::turn::Offer;
use super::super::{Wires, action, pieces};
use super::pack;
use crate::encode::circuit::book::{self, Digit};
use crate::encode::circuit::log::{Log, number};
use crate::encode::circuit::wiring::Wiring;
use crate::game::{Cell, Move, Position, Side, Square};
use crate::gates::{Expr, Graph};
use crate::opponent::answers::Answers;

/// One more than the packed answer to the position, or 0.
pub(in super::super) fn build(
    graph: &mut Graph<Wiring>,
    wires: &Wires<'_>,
    offer: &Offer,

    answers: Option<&Answers>,
) -> Expr {
    let (game, largest) = (wires.game, pieces::largest(wires.game));
    let held = wires.cells_in_play().map(|cell| offer.movable[cell.index()].clone() * (number(cell) + 1));
    let held = Expr::any(held) * offer.again.clone();
    let key = |position: Option<&Position>| {
        let of_cell = |cell: Cell| {
            let gate = wires.pieces.codes[cell.index()].get() + largest;
            Digit::of(position, gate, 2 * largest + 1, |it| pieces::code(it.board[cell]) + largest)
        };
        let holdings = if game.traits.has_mid_turns { game.grid().area() as i32 + 1 } else { 1 };
        let others = [
            Digit::of(position, Log::is(wires.log.next, Side::X), 2, |it| (it.turn == Side::X).into()),
            Digit::of(position, wires.roles.is_traded(), 1 + i32::from(wires.roles.may_trade()), |it| {
                it.is_traded.into()
            }),
            Digit::of(position, held.clone(), holdings, |it| it.held.map_or(0, |cell| number(cell) + 1)),
        ];
        wires.cells_in_play().map(of_cell).chain(others).chain(wires.memory(position)).collect()
    };
    let counters = wires.counters.iter().zip(&game.program.counters);
    let counters = counters.map(|(gate, it)| Digit { value: gate.get(), radix: i32::from(it.most) + 1 }).collect_vec();
    // From a later start, some cells may be out of play, and the entries that use them cannot arise.
    let reply = |position: &Position, answer: Move| {
        let mut pieces = position.board.solid_cells().filter(|&cell| position.board[cell] != Square::Empty);
        pieces.all(|cell| wires.pieces.is_in_play(cell)).then(|| {
            let action = action::of(game.action(position, answer).motion, game.captures(position, answer));
            pack(game, action, answer.from, number(answer.to))
        })
    };
    book::answer(graph, &wires.log.computer(), answers, &counters, key, reply) * wires.log.skill.judgement.clone()
}
