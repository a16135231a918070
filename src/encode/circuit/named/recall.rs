//! The moves that `hard` knows by heart: its openings, and the longest defences of a puzzle.

use itertools::Itertools;

use super::super::book::{self, Digit};
use super::super::log::{number, sign};
use super::super::wiring::{CHOOSE, PLAY, Topic, When, Wiring};
use super::board::{Frame, seen, seen_cell, twin};
use super::choice::Chosen;
use super::special::{Special, uses_the_trail};
use super::writes::Tally;
use crate::game::{Move, Position, Side, Square};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::policy::Policy;
use crate::spec::Openings;

/// All that tells one position from another but its counters, or with `None` the same of the page.
pub(super) fn digits(frame: &Frame<'_>, specials: &[Special<'_>], position: Option<&Position>) -> Vec<Digit> {
    let (game, last, position) = (frame.game, frame.pieces.len() as i32, position.map(Position::in_roles));
    let (position, columns) = (position.as_deref(), game.grid().columns);
    let board = position.map(|it| seen(&it.board, it.turn));
    let cells = frame.cells.iter().map(|&cell| {
        Digit::of(board.as_ref(), frame.code_at(cell) + last, 2 * last + 1, |it| frame.code(it[cell]) + last)
    });
    let rights = frame.rights.iter().enumerate().map(|(number, gate)| {
        let is_held = |it: &Position| it.recall.has_right(if it.turn == Side::X { number } else { twin(game, number) });
        Digit::of(position, gate.get(), 2, |it| is_held(it).into())
    });
    let trail = uses_the_trail(specials) * (frame.trail.get().at_least(0).remainder(columns) + 1);
    let others = [
        Digit::of(position, frame.facing.get().positive(), 2, |it| sign(it.turn).max(0)),
        Digit::of(position, trail, columns + 1, |it| it.recall.trail.map_or(0, |cell| game.grid().column(cell) + 1)),
    ];
    cells.chain(rights).chain(others).collect()
}

fn pack(frame: &Frame<'_>, position: &Position, legal: Move) -> Option<i32> {
    let mover = position.role(position.turn);
    let [from, to] = [legal.from?, legal.to].map(|cell| number(seen_cell(frame.game, cell, mover)).into());
    let promotion = legal.becomes.map_or(0, |rank| frame.code(Square::piece(Side::X, rank)));
    if let Expr::Const(packed) = frame.pack(promotion, from, to) { Some(packed) } else { None }
}

pub(super) struct Recalled<'p> {
    /// On a `.choose`, one more than the packed move, or 0.
    pub reply: Expr,
    /// One more than the number of the position among the openings, or 0, and the same of the start.
    opening: Option<(Var, i32, &'p Openings)>,
}

pub(super) fn build<'p>(
    graph: &mut Graph<Wiring>,
    frame: &Frame<'_>,
    specials: &[Special<'_>],
    tally: &Tally,
    start: &Position,
    policy: &'p Policy,
) -> Recalled<'p> {
    let (log, counters) = (frame.log, tally.counters.iter().zip(&frame.game.program.counters));
    let counters = counters.map(|(gate, it)| Digit { value: gate.get(), radix: i32::from(it.most) + 1 }).collect_vec();
    let key = |position: Option<&Position>| digits(frame, specials, position);
    // From a later start some pieces may be out of play, and the entries that have them cannot arise.
    let reply = |position: &Position, answer: Move| {
        let mut pieces = Side::BOTH.into_iter().flat_map(|side| position.board.pieces(side));
        pack(frame, position, answer).filter(|_| pieces.all(|cell| frame.code(position.board[cell]) != 0))
    };
    let answer = book::answer(graph, &log.computer(), policy.answers(), &counters, key, reply);
    let Some((openings, first)) = policy.openings().and_then(|it| Some((it, it.find(start)?))) else {
        return Recalled { reply: answer * log.skill.judgement.clone(), opening: None };
    };
    let (opening, booked) = (graph.state("opening", first as i32 + 1), graph.local("booked", 0));
    for ((position, moves), number) in openings.0.iter().zip(1..) {
        let luck = log.noise(0, moves.len() as i32);
        let packed = moves.iter().filter_map(|&legal| pack(frame, position, legal)).collect_vec();
        let steps = packed
            .iter()
            .tuple_windows()
            .zip(1..)
            .map(|((one, next), place)| luck.clone().reaches(place) * (next - one));
        let note = "--opening numbers the positions of the book. Luck picks the --booked move, which is one more than a\n\
                    --chosen-move.";
        let wiring = log.computer().when(When::Real).when_is(opening, number).note(note);
        graph.assign(wiring, [(booked, Expr::sum(steps) + (packed[0] + 1))]);
    }
    let reply =
        Expr::any([answer, booked.get().at_least(0).at_most(frame.area().pow(2) * (frame.pieces.len() as i32 + 1))]);
    Recalled { reply: reply * log.skill.judgement.clone(), opening: Some((opening, first as i32 + 1, openings)) }
}

impl Recalled<'_> {
    /// Follows each move to the next position of the openings, or out of them.
    pub fn follow(&self, graph: &mut Graph<Wiring>, frame: &Frame<'_>, chosen: &Chosen) {
        let Some((opening, first, openings)) = self.opening else { return };
        let next = graph.state("next-opening", 0);
        let real = |stages| {
            Wiring::new(Topic::Replies, stages).when(When::Real).note("Each move leads to the next --opening, or to 0.")
        };
        for ((position, moves), number) in openings.0.iter().zip(1..) {
            let leads = moves.iter().filter_map(|&legal| {
                let reached = openings.find(&frame.game.play(position, legal))?;
                Some(chosen.packed.get().equals(pack(frame, position, legal)?) * (reached as i32 + 1))
            });
            graph.assign(real(CHOOSE).when_is(opening, number), [(next, Expr::any(leads))]);
        }
        let has_moved = frame.log.at.get().reaches(0);
        graph.assign(real(PLAY), [(opening, has_moved.choose(next, first).at_most(openings.0.len() as i32))]);
    }
}
