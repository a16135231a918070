//! The verdict after each ply. One file a primitive: each says whether it holds now, and whether it would after a move.

pub(super) mod connect;
pub(super) mod line;
pub(super) mod quiet;
pub(super) mod reach;
pub(super) mod stuck;

use itertools::Itertools;

use super::super::log::Log;
use super::super::puzzle;
use super::super::wiring::{PLAY, Phase, Stage, Switch, Switched, Topic, Wiring};
use super::Wires;
use super::turn::Offer;
use crate::game::{Award, Condition, End, Position, Side};
use crate::gates::{Expr, Graph, Var};

/// More than any verdict. A key is an end's priority times this, plus its verdict.
const VERDICTS: i32 = 8;

/// What the ends remember from ply to ply.
pub(super) struct Judges {
    /// Plies since the last capture.
    pub quiet: Var,
    /// Present where a `connect` can follow groups of pieces.
    pub groups: Option<connect::Groups>,
    lights: Vec<Switch>,
}

impl Judges {
    /// The switches that light the pieces that ended the game.
    pub fn lights(&self) -> Vec<Switch> {
        self.lights.clone()
    }
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, start: &Position, offer: &Offer) -> Judges {
    let (log, ends) = (wires.log, wires.game.rules.all_ends().collect_vec());
    let (quiet, groups) = (quiet::count(graph, wires, start), connect::Groups::follow(graph, wires));
    let decisive = graph.state("end", 0);
    let lit = wires.game.grid().cells().map(|cell| graph.state(wires.name("lit", cell), 0)).collect_vec();
    let mut holding = Vec::new();
    for (number, end) in ends.iter().enumerate() {
        let holds = graph.local(format!("holds-{}", number + 1), 0);
        for mover in Side::BOTH.into_iter().filter(|_| end.when.speaks_of_mover()) {
            let note = "--holds is 1 when an end of the rules holds for the side that has moved.";
            graph.block(wires.after(Topic::Verdicts, mover).note(note), |gates| {
                let value = match end.when {
                    Condition::Line { .. } => wires.pieces.show_any(&line::patterns(wires.game, number, mover)),
                    Condition::Connect => connect::holds(gates, wires, groups.as_ref(), mover),
                    _ => wires.pieces.show_any(&reach::patterns(wires.game, mover)),
                };
                gates.set(holds, value);
            });
            let wiring = Wiring::new(Topic::Verdicts, &[Stage::View]).when_is(decisive, number as i32 + 1);
            let wiring =
                wiring.when_is(log.side, super::sign(mover)).note("--lit is 1 for the pieces that ended the game.");
            graph.block(wiring, |gates| {
                let cells = match end.when {
                    Condition::Line { .. } => line::lit(gates, wires, number, mover),
                    Condition::Connect => connect::lit(gates, wires, groups.as_ref(), mover),
                    _ => reach::lit(wires, mover),
                };
                lit.iter()
                    .zip(cells)
                    .filter(|(_, value)| *value != 0.into())
                    .for_each(|(&var, value)| gates.set(var, value));
            });
        }
        holding.push(match end.when {
            Condition::Stuck => offer.stuck.clone(),
            Condition::Quiet { plies, .. } => quiet.get().reaches(plies.into()),
            _ => holds.get(),
        });
    }

    let (is_called, result) = call(graph, wires, offer);
    let note = "The first end that holds decides, and after them all the move limit. --end is its number, or 0.";
    graph.block(Wiring::new(Topic::Verdicts, PLAY).note(note), |gates| {
        let lead = wires.lead();
        let key = |place: usize, end: End| verdict(log, end, &lead) + (ends.len() + 1 - place) as i32 * VERDICTS;
        let keys = ends.iter().zip(holding).enumerate().map(|(place, (&end, holds))| holds * key(place, end));
        let called = End { when: Condition::Stuck, result };
        let by_rule = Expr::any(keys) * offer.again.clone().negated();
        let first = gates.bind(
            "first-end",
            Expr::any([
                by_rule,
                is_called
                    * if log.limit.is_a_rule {
                        key(ends.len(), called)
                    } else {
                        (Phase::Unfinished as i32 + VERDICTS).into()
                    },
            ]),
        );
        let number = Expr::from(ends.len() as i32 + 2) - first.clone().quotient(VERDICTS);
        gates.set(decisive, first.clone().positive() * number);
        gates.set(log.state, log.state_after(first.remainder(VERDICTS)));
    });
    graph.expose(decisive);
    let has_lights = ends.iter().any(|end| end.when.speaks_of_mover());
    let lights = wires.cells_in_play().filter(|_| has_lights);
    let lights = lights.filter_map(|cell| Switch::on(&lit[cell.index()].get(), [1], cell, Switched::Lit)).collect();
    Judges { quiet, groups, lights }
}

/// 1 once the page ends a game that the rules have not, and how it does.
fn call(graph: &mut Graph<Wiring>, wires: &Wires<'_>, offer: &Offer) -> (Expr, Award) {
    let log = wires.log;
    let Some(puzzle) = log.play.puzzle else { return (log.is_at_limit(), wires.game.rules.at_the_limit()) };
    let ends_a_turn =
        Log::is(log.side, Side::X) * offer.again.clone().negated() + Log::is(log.side, Side::O) * offer.passed.clone();
    let reprieve = Log::is(log.next, Side::O) * i32::from(puzzle.awaits_reply);
    ((puzzle::moves_left(graph, puzzle, ends_a_turn) + reprieve).positive().negated(), Award::Draw)
}

/// The value of `--state` when `end` decides.
fn verdict(log: &Log, end: End, lead: &Expr) -> Expr {
    let by_pieces = |lead: Expr| lead.clone().positive() + (-lead).positive() * 2 + Phase::Draw as i32;
    match end.result {
        Award::Win => log.verdict_for_mover(end.when.speaks_of_mover()),
        Award::Lose => log.verdict_for_mover(!end.when.speaks_of_mover()),
        Award::Draw => (Phase::Draw as i32).into(),
        Award::Most => by_pieces(lead.clone()),
        Award::Fewest => by_pieces(-lead.clone()),
    }
}
