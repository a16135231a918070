//! Sowing, as arithmetic: a pit gains a seed for each time that the hand passes it.

use itertools::Itertools;

use super::super::log::sign;
use super::super::wiring::{PLAY, Topic, Wiring};
use super::Wires;
use super::pieces::SHARED;
use super::writes::Landing;
use crate::game::program::Sowing;
use crate::game::{BySide, Cell, Game, Side};
use crate::gates::{Expr, Gates, Graph, Var};

pub(super) fn declare(graph: &mut Graph<Wiring>, game: &Game) -> Vec<Var> {
    let pits = game.grid().cells().filter(|_| game.program.sowing.is_some());
    pits.map(|pit| graph.state(format!("seeds-{}", game.grid().name(pit)), game.start[pit].shared().into())).collect()
}

/// What one sowing leaves.
pub(super) struct Sown {
    pub pits: Vec<(Cell, Expr)>,
    pub stored: BySide<Expr>,
    pub again: Expr,
}

/// `side` sows from the pit that is number `first` of its own, or from none if that is −1.
pub(super) fn sow(
    gates: &mut Gates<'_, Wiring>,
    game: &Game,
    sowing: &Sowing,
    before: &[Expr],
    (side, first): (Side, Expr),
) -> Sown {
    let (round, most) = (sowing.round(side), game.start.shared() as i32);
    let (length, store) = (round.len() as i32, sowing.pits[side].len());
    let is_first = |place: usize| first.clone().equals(place as i32).only_if(place < store);
    let held = |place: usize| round[place].map_or(0.into(), |pit| before[pit.index()].clone());
    let hand = gates.bind("hand#", Expr::any((0..store).map(|place| is_first(place) * held(place))));
    let last = gates.bind("last-pit#", (first.clone() + hand.clone() + 1).remainder(length) - 1);
    let ends_in = |place: usize| last.clone().equals(place as i32) * hand.clone().positive();
    let passed = (0..round.len()).map(|place| {
        let ahead = (Expr::from(place as i32 + length - 1) - first.clone()).remainder(length);
        let dropped = (hand.clone() + (length - 1) - ahead).quotient(length);
        gates.bind("sown#", held(place) * is_first(place).not() + dropped)
    });
    let passed = passed.collect_vec();
    let opposite = |place: usize| round.len() - 1 - place;
    let takes = (0..store).map(|place| {
        let takes =
            ends_in(place) * passed[place].clone().reaches(2).not() * passed[opposite(place)].clone().positive();
        gates.bind("takes#", takes.only_if(sowing.captures))
    });
    let takes = takes.collect_vec();
    let taken = Expr::any((0..store).map(|place| takes[place].clone() * (passed[opposite(place)].clone() + 1)));
    let left = |place: usize| passed[place].clone() * takes[place.min(opposite(place))].clone().not();
    let rows = [0..store, store + 1..round.len()].map(|row| gates.bind("row#", Expr::sum(row.map(left)).at_most(most)));
    let is_over = gates
        .bind("row-is-empty#", rows[0].clone().at_most(rows[1].clone()).positive().not() * hand.clone().positive());
    let [own, others] = rows.map(|row| row * is_over.clone());
    let own = gates.bind("stored#", (own + passed[store].clone() + taken).at_most(most));
    let pits = round.iter().enumerate().filter_map(|(place, pit)| Some(((*pit)?, place)));
    Sown {
        pits: pits.map(|(pit, place)| (pit, (left(place) * is_over.clone().not()).at_least(0).at_most(most))).collect(),
        stored: BySide::from_fn(|it| if it == side { own.clone() } else { others.clone() }),
        again: ends_in(store).only_if(sowing.again),
    }
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, sowing: &Sowing) -> Landing {
    let (game, log) = (wires.game, wires.log);
    let before = wires.seeds.iter().map(|&seeds| graph.previous(seeds)).collect_vec();
    let (points, then) = (BySide::from_fn(|side| graph.local(format!("gain-{side}"), 0)), graph.local("then", 0));
    for side in Side::BOTH {
        let note = "The --hand holds the seeds of the pit that was picked. --sown is each pit, and the store, once it has\n\
                    gone round. When a --row is empty, the other is stored too.";
        graph.block(Wiring::new(Topic::Marks, PLAY).when_is(wires.roles.mover, sign(side)).note(note), |gates| {
            let place =
                if side == Side::X { log.column.get() } else { Expr::from(game.grid().columns - 1) - log.column };
            let first = gates.bind("first-pit#", (place + 1) * wires.has_moved() - 1);
            let Sown { pits, stored, again } = sow(gates, game, sowing, &before, (side, first));
            pits.into_iter().for_each(|(pit, seeds)| gates.set(wires.seeds[pit.index()], seeds));
            Side::BOTH.into_iter().for_each(|side| gates.set(points[side], stored[side].clone()));
            gates.set(then, again);
        });
    }
    let code = |seeds: &Var| seeds.get() + seeds.get().positive() * (SHARED - 1);
    graph.assign(Wiring::new(Topic::Marks, PLAY), wires.pieces.codes.iter().copied().zip(wires.seeds.iter().map(code)));
    before.iter().zip(&wires.seeds).for_each(|(before, &now)| graph.expose(before.clone() + now));
    Landing {
        moved: Expr::FALSE,
        here: vec![Expr::FALSE; game.grid().area()],
        again: Expr::FALSE,
        resumes: Expr::FALSE,
        then: then.get().only_if(sowing.again),
        points: BySide::from_fn(|side| points[side].get()),
    }
}
