//! The computer's move: every step and every capture gets a key, and the greatest is played.
//!
//! A key is a rank, then noise, then the move. A capture adds 4 to the rank from `medium` up. For `hard`, a move
//! adds 2 if no enemy then bears on the piece, and 1 more if one did before.

use itertools::Itertools;

use super::super::log::{Log, number};
use super::super::wiring::Wiring;
use super::danger::{Capture, Danger};
use super::lane::Lane;
use super::{GRID, Points, neighbours};
use crate::game::{Cell, Move};
use crate::gates::{Expr, Graph};

const POINTS: i32 = 36;
/// The move is `(way × 36 + from) × 36 + to`, which is less than this.
const MOVE_KEYS: i32 = 8192;
const NOISE: i32 = 128;

/// A step, or whatever capture one lane allows.
struct Candidate {
    is_legal: Expr,
    rank: Expr,
    way: i32,
    from: Cell,
    to: Expr,
    /// The points that `to` can name.
    targets: Vec<Cell>,
}

impl Candidate {
    fn key(&self, noise: Expr) -> Expr {
        let code = self.to.clone() + (self.way * POINTS + number(self.from)) * POINTS;
        self.is_legal.clone() * ((self.rank.clone() * NOISE + noise) * MOVE_KEYS + code)
    }

    /// The rank plus 1 for the move that it stands for, and 0 for the others.
    fn scores(&self) -> impl Iterator<Item = (Move, Expr)> {
        self.targets.iter().map(|&to| {
            let is_meant = self.to.clone().reaches(number(to)) - self.to.clone().reaches(number(to) + 1);
            (Move { from: Some(self.from), to }, is_meant * self.is_legal.clone() * (self.rank.clone() + 1))
        })
    }
}

pub(super) fn build(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &crate::game::Game,
    points: &Points,
) -> Vec<(Move, Expr)> {
    let note = "--d is 1 where an enemy bears on a point from one direction, and --r is the enemy that a piece bears on.\n\
                Every step and capture gets a key of rank, noise and move, and the greatest is played.";
    graph.block(log.computer().note(note), |gates| {
        let (cells, lanes) = (GRID.cells(), Lane::all(game));
        let danger = Danger::new(gates, &lanes, points, log.skill.judgement != 0.into());
        let safe = cells.clone().map(|cell| danger.is_safe(gates, cell, None)).collect_vec();
        let safe = safe.into_iter().map(|safe| gates.bind("z#", safe)).collect_vec();
        let worth_of_safety = |safe: &Expr| log.skill.judgement.clone() * (Expr::from(3) - safe.clone());
        let care = safe.iter().map(|safe| gates.bind("w#", worth_of_safety(safe))).collect_vec();

        let step = |(from, to): (Cell, Cell)| Candidate {
            is_legal: points.own[from.index()].get() * points.empty[to.index()],
            rank: care[from.index()].clone() * danger.is_safe(gates, to, Some(from)),
            way: 1,
            from,
            to: number(to).into(),
            targets: vec![to],
        };
        let mut candidates = cells.flat_map(|from| neighbours(from).map(move |to| (from, to))).map(step).collect_vec();
        let capture = |(lane, Capture { victim, is_legal, is_safe }): (&Lane<'_>, Capture)| Candidate {
            is_legal,
            rank: log.skill.tactics.clone() * 4 + care[lane.point().index()].clone() * is_safe,
            way: 1 + lane.ring.inset,
            from: lane.point(),
            to: victim - 1,
            targets: lane.points().iter().copied().unique().filter(|&to| to != lane.point()).collect(),
        };
        candidates.extend(lanes.iter().zip(danger.captures(gates, &safe)).map(capture));

        let keys = candidates.iter().enumerate().map(|(place, candidate)| candidate.key(log.noise(place, NOISE)));
        let best = gates.bind("best#", Expr::greatest(keys).remainder(MOVE_KEYS));
        gates.set(log.at, best.clone().remainder(POINTS));
        gates.set(points.from, best.clone().quotient(POINTS).remainder(POINTS));
        gates.set(points.way, best.quotient(POINTS * POINTS));
        candidates.iter().flat_map(Candidate::scores).collect()
    })
}
