//! A person's move. To place takes one click. To move takes two: a radio lifts a piece, and a checkbox picks its target.

use itertools::Itertools;

use super::super::log::{number, sign};
use super::super::wiring::{CHOOSE, Phase, Stage, Switch, Switched, Topic, When, Wiring};
use super::scans::rings;
use super::turn::Offer;
use super::{Wires, action, guards};
use crate::game::{Cell, Side};
use crate::gates::{Expr, Graph};

/// The inputs work the targets out to show them, and the ply again to know what kind of move was made.
const AIM_AND_CHOOSE: &[Stage] = &[Stage::Aim, Stage::Choose];

/// Returns the switches that show a lifted piece's targets.
pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, offer: &Offer) -> Vec<Switch> {
    let (log, cells) = (wires.log, wires.game.grid().cells());
    let persons = || Wiring::new(Topic::Marks, AIM_AND_CHOOSE).when_is(log.state, Phase::Person as i32);
    let lifted = lift(graph, wires, offer, persons());
    let sliding = graph.block(persons().note(rings::AIMING), |gates| rings::aim(gates, wires, &lifted));
    let aims = cells.clone().map(|cell| graph.local(wires.name("aim", cell), 0)).collect_vec();
    for side in Side::BOTH {
        let note = "--aim is the --action that would take the lifted piece to a cell, or 0.";
        graph.block(persons().when_is(wires.roles.next, sign(side)).note(note), |gates| {
            let found = wires.game.program.actions[side].iter().find(|action| action.to().is_none());
            for to in cells.clone() {
                let open = wires.actions[side].iter().filter(|action| action.to() == Some(to)).filter_map(|action| {
                    let is_offered = lifted[action.from?.index()].clone().and(offer.allows(action));
                    Some(is_offered * guards::is_open(gates, wires, action) * wires.drawn_as(action))
                });
                let by_ring =
                    found.map(|it| sliding[to.index()].clone() * wires.pieces.owned(!side, to) * offer.allows(it));
                match Expr::any(open.collect_vec().into_iter().chain(by_ring)) {
                    never if never.is_false() => {}
                    aim => gates.set(aims[to.index()], aim),
                }
            }
        });
    }
    let numbered = cells.clone().map(|cell| lifted[cell.index()].clone() * (number(cell) + 1));
    let wiring = Wiring::new(Topic::Marks, CHOOSE).when_is(log.state, Phase::Person as i32);
    let from = graph.block(wiring.note("The cell of the lifted piece, or -1."), |gates| {
        gates.bind("lifted-cell", Expr::any(numbered) - 1)
    });
    let moves = wires.game.traits.moves_pieces;
    for cell in wires.cells_in_play() {
        let wiring =
            Wiring::new(Topic::Marks, CHOOSE).when(When::Picked(cell)).note("A checked target makes the move.");
        // Where a side can both place and move, a click on a cell that the lifted piece cannot reach is a placing.
        let is_carried =
            aims[cell.index()].get().positive().or(wires.game.traits.is_plain || !wires.game.traits.places);
        let how = [
            (wires.from, is_carried * (from.clone() + 1) - 1),
            (wires.action, aims[cell.index()].get().at_least(action::PLACE)),
        ];
        graph.assign(wiring, [(log.at, number(cell).into())].into_iter().chain(how.into_iter().filter(|_| moves)));
    }
    let captures = wires.captures();
    let switches = wires.cells_in_play().filter(|_| moves).flat_map(|cell| {
        let aim = aims[cell.index()].get();
        [
            Switch::on(&aim, [action::STEP], cell, Switched::Step),
            Switch::on(&aim, captures.clone(), cell, Switched::Capture),
        ]
    });
    switches.flatten().collect()
}

/// For each cell, 1 if its piece is lifted.
fn lift(graph: &mut Graph<Wiring>, wires: &Wires<'_>, offer: &Offer, persons: Wiring) -> Vec<Expr> {
    let chosen = wires.game.grid().cells().map(|cell| {
        // After an undo, a radio can stay checked on a cell whose piece may not move.
        let movable = &offer.movable[cell.index()];
        if *movable == 0.into() {
            return 0.into();
        }
        let chosen = graph.local(wires.name("chosen", cell), 0);
        let wiring = Wiring::new(Topic::Marks, AIM_AND_CHOOSE).when(When::Lifted(cell));
        graph.assign(
            wiring.note("A checked radio lifts a piece, which is --chosen if it may move."),
            [(chosen, movable.clone())],
        );
        chosen.get()
    });
    let chosen = chosen.collect_vec();
    graph.block(persons.note("In mid-turn, the one piece that may move is lifted already."), |gates| {
        let lifted = |(cell, chosen): (Cell, Expr)| {
            let held = offer.movable[cell.index()].clone() * offer.again.clone();
            gates.bind(wires.name("lifted", cell), Expr::any([chosen, held]))
        };
        wires.game.grid().cells().zip(chosen).map(lifted).collect()
    })
}

impl Wires<'_> {
    /// The values of `--action` by which this game takes a piece.
    fn captures(&self) -> Vec<i32> {
        let taking =
            self.game.program.all_actions().filter(|action| action.from.is_some() && action.victims().next().is_some());
        taking.map(|it| action::of(it.motion, true)).sorted().dedup().collect()
    }
}
