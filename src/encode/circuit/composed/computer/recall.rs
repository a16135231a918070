//! Looks the position up among the answers that make `hard` perfect.

use itertools::Itertools;

use super::super::moves::loops;
use super::super::turn::Offer;
use super::super::{Wires, action, pieces};
use super::pack;
use crate::encode::circuit::book::{Digit, lookup};
use crate::encode::circuit::log::{Log, number};
use crate::encode::circuit::wiring::Wiring;
use crate::game::{Cell, Game, Move, Position, Rank, Side};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::answers::Answers;

/// One more than the packed answer to the position, or 0.
pub(in super::super) fn build(
    graph: &mut Graph<Wiring>,
    wires: &Wires<'_>,
    offer: &Offer,
    quiet: Var,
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
    let (game, rules) = (wires.game, &wires.game.rules);
    let largest = pieces::size(game.has_kings().then_some(Rank::King));
    let held = wires.cells_in_play().map(|cell| offer.movable[cell.index()].clone() * (number(cell) + 1));
    // Each part of a position: its value on the page, how many values it has, and its value in the rules.
    type Part<'a> = (Expr, i32, Box<dyn Fn(&Position) -> i32 + 'a>);
    let of_cell = |cell: Cell| -> Part<'_> {
        let code = wires.pieces.codes[cell.index()].get() + largest;
        (code, 2 * largest + 1, Box::new(move |position| pieces::code(position.board[cell]) + largest))
    };
    let of_hand = |side: Side| -> Part<'_> {
        (
            wires.hands[side].get(),
            rules.supply().map_or(0, i32::from) + 1,
            Box::new(move |position| position.hand[side].into()),
        )
    };
    let others: [Part<'_>; 3] = [
        (Log::is(wires.log.next, Side::X), 2, Box::new(|position| (position.turn == Side::X).into())),
        (quiet.get(), i32::from(rules.longest_quiet()) + 1, Box::new(|position| position.quiet.into())),
        (
            Expr::any(held) * offer.again.clone(),
            game.grid().area() as i32 * i32::from(rules.chains()) + 1,
            Box::new(|position| position.jumping.map_or(0, |cell| number(cell) + 1)),
        ),
    ];
    let parts = wires.cells_in_play().map(of_cell).chain(Side::BOTH.map(of_hand)).chain(others);
    let parts = parts.filter(|(_, radix, _)| *radix > 1).collect_vec();
    let digits = parts.iter().map(|(value, radix, _)| Digit { value: value.clone(), radix: *radix }).collect_vec();
    let entry = |(position, answer): &(Position, Move)| {
        let packed = pack(game, action_of(game, position, *answer), answer.from, number(answer.to));
        (parts.iter().map(|(.., value)| value(position)).collect(), packed)
    };
    lookup(graph, &wires.log.computer(), &digits, &entries.into_iter().map(entry).collect_vec())
        * wires.log.skill.judgement.clone()
}

fn action_of(game: &Game, position: &Position, legal: Move) -> i32 {
    let (board, Some(from)) = (&position.board, legal.from) else { return action::PLACE };
    match game.loop_heading(board, from, legal.to) {
        Some(heading) => loops::action_of(heading),
        None if board[legal.to].owner().is_some() => action::TAKE,
        None if game.writes(position, legal).len() > 2 => action::JUMP,
        None => action::STEP,
    }
}
