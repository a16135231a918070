//! The aspects of a position, as gates. Most are sums of what the features of its moves need anyway.

use itertools::Itertools;

use super::super::turn::Offer;
use super::blocks;
use super::features::Features;
use crate::encode::circuit::wiring::Wiring;
use crate::game::program::Contents;
use crate::game::{Cell, Rank};
use crate::gates::{Expr, Gates};
use crate::opponent::ahead::Aspect;
use crate::opponent::features::Zone;

/// A chain that lacks more pieces than this is as good as cut.
const LONGEST_CHAIN: i32 = 9;

pub(super) fn of(gates: &mut Gates<'_, Wiring>, features: &mut Features<'_>, offer: &Offer) -> Vec<(Aspect, Expr)> {
    let (wires, side) = (features.wires, features.side);
    let (game, pieces) = (wires.game, &wires.pieces);
    let is_king = |cell: Cell| pieces.holds(cell, Contents::ranked(Rank::King));
    let lead_on = |cell: Cell| pieces.owned(side, cell) - pieces.owned(!side, cell);
    let lead = wires.counts[side].get() - wires.counts[!side];

    let rings =
        wires.cells_in_play().map(|cell| pieces.owned(side, cell) * features.danger.bears_on(gates, cell, None));
    let exposed = Expr::sum(rings.collect_vec()) + features.exposure.now(gates, pieces);
    let mut aspects = vec![
        (Aspect::Pieces, lead.clone()),
        (Aspect::Kings, Expr::sum(wires.cells_in_play().map(|cell| is_king(cell) * lead_on(cell)))),
        (Aspect::InHand, wires.in_hand(side) - wires.in_hand(!side)),
        (Aspect::Ahead, features.lead(gates)),
        (Aspect::Options { own: true }, Expr::sum(offer.movable.iter().chain(&offer.open).cloned())),
        (Aspect::Options { own: false }, offer.other_options.clone()),
        (Aspect::MidTurn, offer.again.clone().or(wires.stages.due.clone().positive())),
    ];
    if !game.traits.is_plain {
        aspects.extend(features.gains.aspects(gates).into_iter().chain(blocks::aspects(gates, wires, side)));
    }
    let exposed = gates.bind("exposed#", exposed);
    aspects.extend([1, 2].map(|captures| (Aspect::Exposed(captures), exposed.clone().reaches(captures))));
    aspects.extend([1, 2].map(|stage| (Aspect::PiecesLate(stage), lead.clone() * is_late(features, stage))));

    let men = [(side, 1), (!side, -1)].into_iter().cartesian_product(wires.cells_in_play());
    let men = men.map(|((owner, sign), cell)| {
        (Zone::of(game, owner, cell), cell, pieces.owned(owner, cell) * is_king(cell).not() * sign)
    });
    for (zone, men) in &men.sorted_by_key(|(zone, ..)| *zone).chunk_by(|(zone, ..)| *zone) {
        let men = men.map(|(_, cell, man)| (cell, man)).collect_vec();
        aspects.push((Aspect::Men(zone), Expr::sum(men.iter().map(|(_, man)| man.clone()))));
        if game.traits.turns_pieces && zone.along.max(zone.across) == 1 {
            let beside = men.into_iter().map(|(cell, man)| man * pieces.empty(game.grid().nearest_corner(cell)));
            aspects.push((Aspect::BesideAFreeCorner(zone), Expr::sum(beside)));
        }
    }
    if game.traits.turns_pieces {
        let frontier = wires.cells_in_play().map(|cell| lead_on(cell) * features.gaps(gates, cell));
        aspects.push((Aspect::Frontier, Expr::sum(frontier.collect_vec())));
    }
    for (own, owner) in [(true, side), (false, !side)] {
        for (end, rows) in features.rows.iter().enumerate() {
            let worths = rows.iter().map(|row| features.worth(gates, row, owner));
            aspects.push((Aspect::Lines { own, end }, Expr::sum(worths.collect_vec())));
        }
    }
    for &((own, bridged), ref distances) in &features.chains {
        let is_a_way = |cell: Cell| pieces.empty(cell) * distances.slack[cell.index()].clone().positive().not();
        aspects.push((Aspect::Lacks { own, bridged }, distances.least.clone().at_most(LONGEST_CHAIN)));
        aspects.push((Aspect::Ways { own, bridged }, Expr::sum(wires.cells_in_play().map(is_a_way))));
        let lacks_under =
            |pieces: i32| (Aspect::LacksUnder { own, pieces }, distances.least.clone().reaches(pieces).not());
        aspects.extend((1..=3).filter(|_| bridged).map(lacks_under));
    }
    aspects
}

/// A game grows late as its board fills, or where pieces move, as it empties.
fn is_late(features: &Features<'_>, stage: i32) -> Expr {
    let (game, counts) = (features.wires.game, &features.wires.counts);
    let pieces = counts.x.get() + counts.o;
    match game.traits.places {
        // Three quarters full, and then seven eighths.
        true => pieces.reaches(game.grid().area() as i32 - (game.grid().area() as i32 >> (stage + 1))),
        // Two thirds left, and then one.
        false => pieces.reaches(game.start.marks() as i32 * (3 - stage) / 3 + 1).not(),
    }
}
