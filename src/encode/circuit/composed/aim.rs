//! A person's move. To place takes one click. To move takes two: a radio lifts a piece, and a checkbox picks its target.

use itertools::Itertools;

use super::super::log::{number, sign};
use super::super::wiring::{CHOOSE, Phase, Stage, Switch, Switched, Topic, When, Wiring};
use super::moves::loops;
use super::turn::Offer;
use super::{Wires, action};
use crate::game::{Cell, Side};
use crate::gates::{Expr, Graph};

/// The inputs work the targets out to show them, and the ply again to know what kind of move was made.
const AIM_AND_CHOOSE: &[Stage] = &[Stage::Aim, Stage::Choose];

/// Returns the switches that show a lifted piece's targets.
pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, offer: &Offer) -> Vec<Switch> {
    let (log, cells) = (wires.log, wires.game.grid().cells());
    let persons = || Wiring::new(Topic::Marks, AIM_AND_CHOOSE).when_is(log.state, Phase::Person as i32);
    let lifted = lift(graph, wires, offer, persons());
    let sliding = graph.block(persons().note(loops::AIMING), |gates| loops::aim(gates, wires, &lifted));
    let aims = cells.clone().map(|cell| graph.local(wires.name("aim", cell), 0)).collect_vec();
    for side in Side::BOTH {
        let aim = |to: Cell| {
            let routes = wires.routes[side].iter().filter(|route| route.to == to);
            let open = routes.filter_map(|route| {
                let is_legal = lifted[route.from?.index()].clone() * offer.allows(route.precedence);
                Some(is_legal * route.is_open(&wires.pieces) * route.action(&wires.pieces))
            });
            let slides = sliding[to.index()].clone() * wires.pieces.owned(!side, to) * offer.allows(Default::default());
            (aims[to.index()], Expr::any(open.chain([slides])))
        };
        let note = "--aim is the --action that would take the lifted piece to a cell, or 0.";
        let reachable = cells.clone().map(aim).filter(|(_, aim)| *aim != 0.into());
        graph.assign(persons().when_is(log.next, sign(side)).note(note), reachable.collect_vec());
    }
    let numbered = cells.clone().map(|cell| lifted[cell.index()].clone() * (number(cell) + 1));
    let wiring = Wiring::new(Topic::Marks, CHOOSE).when_is(log.state, Phase::Person as i32);
    let from = graph.block(wiring.note("The cell of the lifted piece, or -1."), |gates| {
        gates.bind("lifted-cell", Expr::any(numbered) - 1)
    });
    let moves = wires.game.rules.moves_pieces();
    for cell in wires.cells_in_play() {
        let wiring =
            Wiring::new(Topic::Marks, CHOOSE).when(When::Picked(cell)).note("A checked target makes the move.");
        let how = [(wires.from, from.clone()), (wires.action, aims[cell.index()].get().at_least(action::PLACE))];
        graph.assign(wiring, [(log.at, number(cell).into())].into_iter().chain(how.into_iter().filter(|_| moves)));
    }
    let switches = wires.cells_in_play().filter(|_| moves).flat_map(|cell| {
        let (aim, captures) = (aims[cell.index()].get(), wires.captures());
        [Switch::on(&aim, [action::STEP], cell, Switched::Step), Switch::on(&aim, captures, cell, Switched::Capture)]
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
        graph
            .assign(wiring.note("A checked radio lifts a piece, if that piece may move."), [(chosen, movable.clone())]);
        chosen.get()
    });
    let chosen = chosen.collect_vec();
    graph.block(persons.note("In a chain, the one piece that may move is lifted already."), |gates| {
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
        let routes = self.routes.x.iter().chain(&self.routes.o).filter(|route| route.capture().is_some());
        let by_route = routes.map(|route| if route.over.is_some() { action::JUMP } else { action::TAKE });
        by_route.chain((action::LOOP..=action::LAST).filter(|_| self.game.rules.has_loops())).sorted().dedup().collect()
    }
}
