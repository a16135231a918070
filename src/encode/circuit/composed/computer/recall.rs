//! Looks the position up among the answers that make `hard` perfect.

use itertools::Itertools;

use super::super::turn::Offer;
use super::super::{Wires, action, pieces};
use super::pack;
use crate::encode::circuit::book::{Digit, lookup};
use crate::encode::circuit::log::{Log, number};
use crate::encode::circuit::wiring::Wiring;
use crate::game::{Cell, Move, Position, Side};
use crate::gates::{Expr, Graph};
use crate::opponent::answers::Answers;

/// One more than the packed answer to the position, or 0.
pub(in super::super) fn build(
    graph: &mut Graph<Wiring>,
    wires: &Wires<'_>,
    offer: &Offer,

    answers: Option<&Answers>,
) -> Expr {
    // From a later start, some cells may be out of play, and the entries that use them cannot arise.
    let can_arise = |(position, _): &&(Position, Move)| {
        Side::BOTH.into_iter().flat_map(|side| position.board.pieces(side)).all(|cell| wires.pieces.is_in_play(cell))
    };
    let entries = answers.iter().flat_map(|answers| &answers.entries).filter(can_arise).collect_vec();
    if entries.is_empty() {
        return 0.into();
    }
    let (game, largest) = (wires.game, pieces::largest(wires.game));
    let held = wires.cells_in_play().map(|cell| offer.movable[cell.index()].clone() * (number(cell) + 1));
    // Each part of a position: its value on the page, how many values it has, and its value in the rules.
    type Part<'a> = (Expr, i32, Box<dyn Fn(&Position) -> i32 + 'a>);
    let of_cell = |cell: Cell| -> Part<'_> {
        let code = wires.pieces.codes[cell.index()].get() + largest;
        (code, 2 * largest + 1, Box::new(move |position| pieces::code(position.board[cell]) + largest))
    };
    let of_counter = |number: usize| -> Part<'_> {
        let radix = i32::from(game.program.counters[number].most) + 1;
        (wires.counters[number].get(), radix, Box::new(move |position| position.counters[number].into()))
    };
    let others: [Part<'_>; 3] = [
        (Log::is(wires.log.next, Side::X), 2, Box::new(|position| (position.turn == Side::X).into())),
        (
            wires.roles.is_traded(),
            1 + i32::from(wires.roles.may_trade()),
            Box::new(|position| position.is_traded.into()),
        ),
        (
            Expr::any(held) * offer.again.clone(),
            if game.traits.has_mid_turns { game.grid().area() as i32 + 1 } else { 1 },
            Box::new(|position| position.held.map_or(0, |cell| number(cell) + 1)),
        ),
    ];
    let parts = wires.cells_in_play().map(of_cell).chain((0..wires.counters.len()).map(of_counter)).chain(others);
    let parts = parts.filter(|(_, radix, _)| *radix > 1).collect_vec();
    let digits = parts.iter().map(|(value, radix, _)| Digit { value: value.clone(), radix: *radix }).collect_vec();
    let entry = |(position, answer): &(Position, Move)| {
        let packed = pack(
            game,
            action::of(game.action(position, *answer).motion, game.captures(position, *answer)),
            answer.from,
            number(answer.to),
        );
        (parts.iter().map(|(.., value)| value(position)).collect(), packed)
    };
    lookup(graph, &wires.log.computer(), &digits, &entries.into_iter().map(entry).collect_vec())
        * wires.log.skill.judgement.clone()
}
