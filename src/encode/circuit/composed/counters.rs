//! The program's counters, and the counts of pieces.

use super::super::log::Log;
use super::super::wiring::{PLAY, Topic, Wiring};
use super::Wires;
use super::pieces::PieceGates;
use super::roles::Roles;
use super::writes::Landing;
use crate::game::program::{Action, Counter, Pattern};
use crate::game::{BySide, Cell, Game, Position, Side, Square};
use crate::gates::{Expr, Graph, Var};

pub(super) fn declare(graph: &mut Graph<Wiring>, game: &Game, roles: &Roles, start: &Position) -> Vec<Var> {
    let name = |counter: &Counter| {
        let hand = counter.hand_of.map(|side| roles.name("hand", side));
        hand.or(counter.points_of.map(|side| roles.name("points", side))).unwrap_or(counter.name.clone())
    };
    game.program
        .counters
        .iter()
        .zip(start.counters)
        .map(|(counter, value)| graph.state(name(counter), value.into()))
        .collect()
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, landing: &Landing) {
    let program = &wires.game.program;
    let note = "Each side's pieces, and what else is counted from ply to ply.";
    graph.block(Wiring::new(Topic::Marks, PLAY).note(note), |gates| {
        let losses = Side::BOTH.map(|side| gates.graph.previous(wires.counts[side]) - wires.counts[side]);
        let moved = PieceGates::of_codes(wires.game, [landing.moved.clone() * wires.roles.rules.clone()]);
        for (counter, &var) in program.counters.iter().zip(&wires.counters) {
            let step = Log::is(wires.roles.mover, Side::X).choose(i32::from(counter.step.x), i32::from(counter.step.o));
            let restarts =
                restarts(counter, Expr::any(losses.clone()).positive(), moved.holds(Cell(0), counter.restarted_by));
            // A piece leaves the hand only as a turn begins.
            let step = step * wires.stages.made_in.clone().positive().only_if(!counter.is_a_clock()).not();
            let points = counter.points_of.map_or(0.into(), |side| landing.points[side].clone());
            let counted = gates.graph.previous(var) + wires.has_moved() * step + points;
            let restarts = restarts.and(wires.has_moved());
            gates.set(var, counted.at_least(0).at_most(i32::from(counter.most)) * restarts.not());
            gates.graph.expose(var);
        }
        for side in Side::BOTH {
            gates.set(wires.counts[side], Expr::sum(wires.pieces.owned[side].iter().cloned()));
        }
        let in_hand = BySide::from_fn(|side| wires.in_hand(side));
        let taken = BySide::from_fn(|side| {
            let supply = program.hand(!side).map_or(0, |hand| program.counters[hand].start.into());
            Expr::from(wires.game.start.pieces(!side).count() as i32 + supply)
                - wires.counts[!side]
                - in_hand[!side].clone()
        });
        // Seats that trade only their pieces start with each other's number of them.
        let handicap =
            wires.game.start.pieces(Side::X).count() as i32 - wires.game.start.pieces(Side::O).count() as i32;
        let handicap = (-wires.roles.pieces.clone()).positive().only_if(!wires.roles.may_trade()) * handicap;
        wires.roles.show(gates, "taken", BySide { x: taken.x + handicap.clone(), o: taken.o - handicap });
        wires.roles.show(gates, "pieces", BySide::from_fn(|side| wires.counts[side].get()));
        wires.roles.show(gates, "hand", in_hand);
        let points = BySide::from_fn(|side| program.points(side).map_or(0.into(), |it| wires.counters[it].get()));
        wires.roles.show(gates, "points", points);
    });
}

fn restarts(counter: &Counter, captures: Expr, is_by_such_a_piece: Expr) -> Expr {
    captures.only_if(counter.restarts_on_capture).or(is_by_such_a_piece)
}

/// 1 if the counter with this number would be at least `value` after an open action that `captures` or not.
pub(super) fn would_reach(wires: &Wires<'_>, (number, value): (usize, u16), action: &Action, captures: Expr) -> Expr {
    let counter = &wires.game.program.counters[number];
    let is_by_such_a_piece = match (action.from, super::target(action)) {
        (Some(from), _) => wires.pieces.show_given(&Pattern::new([(from, counter.restarted_by)]), &action.needs),
        (None, to) => counter.restarted_by.has(action.arrival(to).value(Square::Empty, Square::Empty)).into(),
    };
    let reaches = wires.counters[number].get().reaches(i32::from(value) - i32::from(counter.step[action.side]));
    reaches * restarts(counter, captures, is_by_such_a_piece).not()
}
