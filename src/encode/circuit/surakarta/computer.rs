//! The computer's move: every step and every capture gets a key, and the greatest is played.
//!
//! A key is a rank, then noise, then the move. A capture adds 4 to the rank from `medium` up. For `hard`, a move
//! adds 2 if no enemy then bears on the piece, and 1 more if one did before. A piece is in danger when the first
//! piece that it sees after an arc is an enemy. That overlooks an enemy that would pass over its own starting point.

use itertools::Itertools;

use super::super::log::{Log, number};
use super::super::wiring::Wiring;
use super::Points;
use super::sight::Sight;
use crate::circuit::{Circuit, Expr};
use crate::game::{Cell, Move, Ring, Surakarta};

/// The move is `(way × 36 + from) × 36 + to`, which is less than this.
const MOVE_KEYS: i32 = 8192;
const NOISE: i32 = 128;
/// Added to a target's number when the piece would be safe there.
const SAFE: i32 = 64;

pub(super) fn build(circuit: &mut Circuit<Wiring>, log: &Log, game: &Surakarta, points: &Points) -> Vec<(Move, Expr)> {
    let note = "--d is 1 where an enemy bears on a point along one ray, and --r is the enemy that a piece bears on.\n\
                Every step and capture gets a key of rank, noise and move, and the greatest is played.";
    circuit.block(log.computer().note(note), |gates| {
        let cells = Surakarta::GRID.cells();
        let own = |cell: Cell| points.own[cell.index()].get();
        let judges = log.skill.judgement != 0.into();
        let mut enemies = Sight::new(gates, points, "m#", |cell| points.enemy(cell));
        let mut safe = |to: Cell, from: Cell| -> Expr {
            let mut rays = Vec::new();
            for (ring, slot) in slots(game, to).filter(|_| judges) {
                let leaves_ring = ring.straights.as_flattened().contains(&from) && from != to;
                let ray = enemies.after_an_arc(ring, slot, &[to, from]);
                rays.push(if leaves_ring { ray } else { enemies.gates.keep("d#", ray) });
            }
            Expr::greatest(rays).negated()
        };
        let standing = cells.clone().map(|cell| safe(cell, cell)).collect_vec();
        let steps = cells.clone().flat_map(|from| Surakarta::neighbours(from).map(move |to| (from, to)));
        let steps = steps.map(|(from, to)| (from, to, safe(to, from))).collect_vec();
        let lanes = game.rings.iter().cartesian_product(0..24).collect_vec();
        let behind = lanes.iter().map(|&(ring, slot)| {
            let back = game.rings.iter().find(|back| back.inset == ring.inset && back.straights != ring.straights);
            let from = ring.straights.as_flattened()[slot];
            back.filter(|_| judges).map_or(0.into(), |back| enemies.ahead(back, 23 - slot, &[from]))
        });
        let behind = behind.collect_vec();

        let standing = standing.into_iter().map(|safe| gates.keep("z#", safe)).collect_vec();
        let care =
            standing.iter().map(|safe| gates.keep("w#", log.skill.judgement.clone() * (Expr::from(3) - safe.clone())));
        let care = care.collect_vec();
        let mut scores = Vec::new();
        let mut keys = Vec::new();
        let mut offer = |legal: Expr, rank: Expr, code: Expr| {
            keys.push(legal * ((rank * NOISE + log.noise(keys.len(), NOISE)) * MOVE_KEYS + code));
        };
        for (from, to, safe) in steps {
            let (legal, rank) = (own(from) * points.empty[to.index()], care[from.index()].clone() * safe);
            scores.push((Move { from: Some(from), to }, legal.clone() * (rank.clone() + 1)));
            offer(legal, rank, ((36 + number(from)) * 36 + number(to)).into());
        }
        let mut prey = Sight::new(gates, points, "y#", |cell| {
            points.enemy(cell) * (standing[cell.index()].clone() * SAFE + (number(cell) + 1))
        });
        for ((ring, slot), behind) in lanes.into_iter().zip(behind) {
            let from = ring.straights.as_flattened()[slot];
            let ray = prey.after_an_arc(ring, slot, &[from]);
            let target = prey.gates.keep("r#", ray);
            // Once the piece has left, an enemy behind it follows the same way round.
            let safe = target.clone().reaches(SAFE) * behind.negated();
            let (legal, rank) = (
                own(from) * target.clone().at_most(1),
                log.skill.tactics.clone() * 4 + care[from.index()].clone() * safe,
            );
            for to in ring.straights.as_flattened().iter().copied().unique().filter(|&to| to != from) {
                let named = target.clone().remainder(SAFE);
                let hits = named.clone().reaches(number(to) + 1) - named.reaches(number(to) + 2);
                scores.push((Move { from: Some(from), to }, hits * legal.clone() * (rank.clone() + 1)));
            }
            offer(legal, rank, target.remainder(SAFE) + (((1 + ring.inset) * 36 + number(from)) * 36 - 1));
        }
        let best = gates.keep("best#", Expr::greatest(keys).remainder(MOVE_KEYS));
        gates.set(log.at, best.clone().remainder(36));
        gates.set(points.from, best.clone().quotient(36).remainder(36));
        gates.set(points.way, best.quotient(36 * 36));
        scores
    })
}

/// A score is a rank plus 1.
pub fn reason(score: i32) -> &'static str {
    match score - 1 {
        6.. => "It captures, and the piece is safe there.",
        4.. => "It captures.",
        3 => "It takes a piece out of danger.",
        2 => "It leaves the piece safe; chance picks among such moves.",
        _ => "No move stands out, so chance decides.",
    }
}

/// The places of `cell` on the circuits, in both directions.
fn slots(game: &Surakarta, cell: Cell) -> impl Iterator<Item = (&Ring, usize)> {
    game.rings.iter().cartesian_product(0..24).filter(move |(ring, slot)| ring.straights.as_flattened()[*slot] == cell)
}
