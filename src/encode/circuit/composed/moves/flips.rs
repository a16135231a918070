//! `flips`: measuring the runs of enemies that a piece would bracket, and turning those that it did.

use itertools::Itertools;

use super::super::pieces::Pieces;
use super::super::{Wires, action};
use crate::encode::circuit::log::number;
use crate::encode::circuit::wiring::{PLAY, Topic, Wiring};
use crate::game::{Cell, Heading, Side};
use crate::gates::{Expr, Gates, Graph};

/// The rays from `cell` that have room for an enemy and a piece behind it.
fn rays(wires: &Wires<'_>, cell: Cell) -> Vec<(Heading, Vec<Cell>)> {
    let rays = Heading::ALL.map(|heading| (heading, wires.game.terrain.ray(cell, heading).collect_vec()));
    rays.into_iter().filter(|(_, ray)| ray.len() > 1).collect()
}

/// For each ray from `cell`, its cells, and the total `worth` of the enemies on it that a piece of `side` would bracket.
///
/// A gate is worked out from the next along the ray: an enemy adds its worth, an own piece starts the sum at more
/// than any run is worth, and an empty cell at 0. In `o o x` the gates are 10, 9 and 8, and 10 − 8 pieces flip.
pub(in super::super) fn runs(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    (name, side): (&str, Side),
    cell: Cell,
    worth: &dyn Fn(Cell) -> i32,
) -> Vec<(Vec<Cell>, Expr)> {
    let (pieces, cells) = (&wires.pieces, wires.game.grid().cells());
    let longest = cells.clone().flat_map(|cell| Heading::ALL.map(|it| wires.game.terrain.ray(cell, it).count())).max();
    let closed = (longest.unwrap_or(0) as i32 + 1) * cells.map(worth).max().unwrap_or(1);
    let run = |(_, ray): (Heading, Vec<Cell>)| {
        let sum = ray.iter().rfold(None, |beyond: Option<Expr>, &cell| {
            let beyond = beyond.map(|beyond| gates.bind(format_args!("{name}-{side}#"), beyond));
            let enemy = beyond.map_or(0.into(), |beyond| pieces.owned(!side, cell) * (beyond + worth(cell)));
            Some(enemy + pieces.owned(side, cell) * closed)
        });
        let sum = gates.bind(format_args!("{name}-{side}#"), sum.unwrap_or(0.into()));
        (ray, (sum - closed).at_least(0))
    };
    rays(wires, cell).into_iter().map(run).collect()
}

/// How many pieces a piece of `side` on `cell` would flip.
pub(in super::super) fn count(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side, cell: Cell) -> Expr {
    Expr::sum(runs(gates, wires, ("run", side), cell, &|_| 1).into_iter().map(|(_, flipped)| flipped))
}

/// Who would own each cell after `side` had placed a piece on `cell`.
pub(in super::super) fn imagine(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side, cell: Cell) -> Pieces {
    let mut pieces = wires.pieces.clone();
    pieces.owned[side][cell.index()] = 1.into();
    for (ray, flipped) in runs(gates, wires, ("would-run", side), cell, &|_| 1) {
        for (distance, cell) in (1..).zip(&ray[..ray.len() - 1]) {
            let owned = &mut pieces.owned[side][cell.index()];
            *owned = owned.clone().at_least(flipped.clone().reaches(distance));
        }
    }
    pieces
}

/// The query on the move's cell loads its rays into registers. One formula turns them, and the query stores them back.
pub(in super::super) fn write(graph: &mut Graph<Wiring>, wires: &Wires<'_>) {
    let (log, codes) = (wires.log, &wires.pieces.codes);
    let all = wires.cells_in_play().map(|cell| (cell, rays(wires, cell))).collect_vec();
    let longest = |heading: Heading| {
        all.iter().flat_map(|(_, rays)| rays).filter(|ray| ray.0 == heading).map(|(_, ray)| ray.len()).max()
    };
    let registers = Heading::ALL.map(|it| (0..longest(it).unwrap_or(0)).map(|_| graph.local("ray#", 0)).collect_vec());
    let note = "--ray holds the pieces along each ray from the move. --closed is 1 if enemies lead from there to an own\n\
                piece, --flips is 1 for those enemies, and --turned is each piece afterwards.";
    let turned = graph.block(Wiring::new(Topic::Marks, PLAY).note(note), |gates| {
        registers.each_ref().map(|ray| {
            let enemy = |register: usize| (-(ray[register].get() * log.side)).positive();
            let closed = (0..ray.len()).rfold(Expr::from(0), |beyond, register| {
                gates
                    .bind("closed#", Expr::any([(ray[register].get() * log.side).positive(), enemy(register) * beyond]))
            });
            let turned = (0..ray.len()).scan(closed, |flips, register| {
                *flips = gates.bind("flips#", flips.clone() * enemy(register));
                Some(gates.bind("turned#", ray[register].get() * (flips.clone() * 2).negated()))
            });
            turned.collect_vec()
        })
    });
    for (cell, rays) in all {
        let slots = rays.iter().flat_map(|(heading, ray)| {
            ray.iter().enumerate().map(move |(slot, &cell)| (cell, *heading as usize, slot, slot + 1 < ray.len()))
        });
        let slots = slots.collect_vec();
        let loads =
            slots.iter().map(|&(cell, ray, slot, _)| (registers[ray][slot], graph.previous(codes[cell.index()])));
        let loads = loads.collect_vec();
        let inner = slots.iter().filter(|&&(.., can_flip)| can_flip);
        let stores = inner.clone().map(|&(cell, ..)| cell).unique().map(|cell| {
            let copies = inner.clone().filter(|it| it.0 == cell).map(|&(_, ray, slot, _)| turned[ray][slot].clone());
            // On a wrapping board a cell can lie on several rays, and any one of them turns it.
            let value = copies
                .exactly_one()
                .unwrap_or_else(|copies| Expr::greatest(copies.map(|copy| copy * log.side)) * log.side);
            (codes[cell.index()], value)
        });
        let wiring =
            Wiring::new(Topic::Marks, PLAY).when_is(log.at, number(cell)).note("Load the rays, and store them.");
        let wiring = if wires.game.rules.moves_pieces() { wiring.when_is(wires.action, action::PLACE) } else { wiring };
        graph.assign(wiring, loads.into_iter().chain(stores));
    }
}
