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

/// For each ray from `cell`, its cells, and how many of them a piece of `side` on `cell` would bracket.
///
/// A gate is worked out from the next along the ray: an enemy adds 1, an own piece starts the sum at more than any
/// run is long, and an empty cell at 0. In `o o x` the gates are 10, 9 and 8, and 10 − 8 pieces flip.
fn runs(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side, cell: Cell) -> Vec<(Vec<Cell>, Expr)> {
    let (pieces, grid) = (&wires.pieces, wires.game.grid());
    let closed = if wires.game.terrain.topology.wrap { grid.area() as i32 } else { grid.rows.max(grid.columns) };
    let run = |(_, ray): (Heading, Vec<Cell>)| {
        let sum = ray.iter().rfold(None, |beyond: Option<Expr>, &cell| {
            let enemy = beyond.map_or(0.into(), |beyond| pieces.owned(!side, cell) * (beyond + 1));
            Some(gates.bind(format_args!("run-{side}#"), enemy + pieces.owned(side, cell) * closed))
        });
        (ray, sum.unwrap_or(0.into()) - closed)
    };
    rays(wires, cell).into_iter().map(run).collect()
}

/// How many pieces a piece of `side` on `cell` would flip.
pub(in super::super) fn count(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side, cell: Cell) -> Expr {
    Expr::sum(runs(gates, wires, side, cell).into_iter().map(|(_, flipped)| flipped.at_least(0)))
}

/// Each cell that a piece of `side` on `cell` might flip, and 1 if it would.
pub(in super::super) fn flipped(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    side: Side,
    cell: Cell,
) -> Vec<(Cell, Expr)> {
    let along = |(ray, count): (Vec<Cell>, Expr)| {
        (1..ray.len()).map(move |distance| (ray[distance - 1], count.clone().reaches(distance as i32)))
    };
    runs(gates, wires, side, cell).into_iter().flat_map(along).collect()
}

/// Who would own each cell after `side` had placed a piece on `cell`. Only the owners are brought up to date.
pub(in super::super) fn imagine(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side, cell: Cell) -> Pieces {
    let mut pieces = wires.pieces.clone();
    pieces.owned[side][cell.index()] = 1.into();
    for (cell, flips) in flipped(gates, wires, side, cell) {
        pieces.owned[side][cell.index()] = pieces.owned(side, cell).at_least(flips.clone());
        pieces.owned[!side][cell.index()] = pieces.owned(!side, cell) * flips.negated();
    }
    pieces
}

/// 1 if `side` would flip something from `cell` on the board that `pieces` shows.
pub(in super::super) fn is_legal(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    pieces: &Pieces,
    side: Side,
    cell: Cell,
) -> Expr {
    let brackets = |(_, ray): (Heading, Vec<Cell>)| {
        // The far part of a ray is often as it stands, and then shares the gates of other moves.
        let mut is_as_it_stands = true;
        let closed = ray[1..].iter().rfold(Expr::from(0), |beyond, &cell| {
            is_as_it_stands &= pieces.owned(!side, cell) == wires.pieces.owned(!side, cell);
            let closed = Expr::any([pieces.owned(side, cell), pieces.owned(!side, cell) * beyond]);
            if is_as_it_stands { gates.bind("closes#", closed) } else { closed }
        });
        let brackets = pieces.owned(!side, ray[0]) * closed;
        let is_as_it_stands = is_as_it_stands && pieces.owned(!side, ray[0]) == wires.pieces.owned(!side, ray[0]);
        if is_as_it_stands { gates.bind("brackets#", brackets) } else { brackets }
    };
    Expr::any(rays(wires, cell).into_iter().map(brackets)) * pieces.empty(cell)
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
        let wiring = wiring.label(format!("From {}.", wires.game.grid().name(cell)));
        let wiring = if wires.game.rules.moves_pieces() { wiring.when_is(wires.action, action::PLACE) } else { wiring };
        graph.assign(wiring, loads.into_iter().chain(stores));
    }
}
