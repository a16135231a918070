//! Whether the other side could take a piece after it has moved.

use itertools::Itertools;

use super::super::log::number;
use super::super::wiring::Wiring;
use super::Points;
use super::lane::Lane;
use super::sight::Sight;
use crate::game::Cell;
use crate::gates::{Expr, Gates};

/// A victim is known by its point's number plus 1, and plus this if no other enemy bears on that point.
const UNGUARDED: i32 = 64;

/// What the piece on a lane would take along it.
pub(super) struct Capture {
    /// The point's number plus 1, or 0 for no capture.
    pub victim: Expr,
    pub is_legal: Expr,
    pub is_safe: Expr,
}

pub(super) struct Danger<'a> {
    lanes: &'a [Lane<'a>],
    points: &'a Points,
    /// Absent on a page without `hard`, where no move counts as safe.
    enemies: Option<Sight<'a>>,
}

impl<'a> Danger<'a> {
    pub fn new(gates: &mut Gates<'_, Wiring>, lanes: &'a [Lane<'a>], points: &'a Points, matters: bool) -> Self {
        Self { lanes, points, enemies: matters.then(|| Sight::new(gates, points, "m#", |cell| points.enemy(cell))) }
    }

    fn lanes_at(&self, point: Cell) -> impl Iterator<Item = Lane<'a>> + 'a {
        self.lanes.iter().copied().filter(move |lane| lane.point() == point)
    }

    /// 1 if no enemy bears on `point`, once the piece on `left` has gone.
    pub fn is_safe(&self, gates: &mut Gates<'_, Wiring>, point: Cell, left: Option<Cell>) -> Expr {
        let Some(enemies) = &self.enemies else { return 0.into() };
        let threat = |lane: Lane<'_>| {
            let left = left.filter(|left| lane.points().contains(left));
            let direct = enemies.after_an_arc(gates, lane, left);
            let threat = Expr::greatest([direct].into_iter().chain(enemies.by_its_loop(gates, lane, left)));
            // Several steps share a lane that none of them changes.
            if left.is_none() { gates.bind("d#", threat) } else { threat }
        };
        Expr::greatest(self.lanes_at(point).map(threat)).negated()
    }

    /// For each lane. `safe` says for each point whether a piece is safe there as the board stands.
    pub fn captures(&self, gates: &mut Gates<'_, Wiring>, safe: &[Expr]) -> Vec<Capture> {
        let known_as =
            |cell: Cell| self.points.enemy(cell) * (safe[cell.index()].clone() * UNGUARDED + number(cell) + 1);
        let prey = Sight::new(gates, self.points, "y#", known_as);
        let look = |&lane: &Lane<'_>| {
            let (first, left) = (prey.ahead(gates, lane, Some(lane.point())), Some(lane.point()));
            let first = gates.bind("a#", first);
            (first.clone(), gates.bind("r#", self.points.clear(lane.before_the_arc(), left) * first))
        };
        let (firsts, victims): (Vec<Expr>, Vec<Expr>) = self.lanes.iter().map(look).unzip();
        let uncovered = self.lanes.iter().map(|&lane| self.uncovered(gates, lane, &firsts, &victims)).collect_vec();
        let capture = |(lane, victim): (&Lane<'_>, Expr)| {
            let stays_covered = self.lanes_at(lane.point()).map(|each| distance(&uncovered[each.number], &victim));
            Capture {
                is_safe: victim.clone().reaches(UNGUARDED) * Expr::least(stays_covered).positive(),
                is_legal: victim.clone().at_most(1) * self.points.own[lane.point().index()],
                victim: victim.remainder(UNGUARDED),
            }
        };
        self.lanes.iter().zip(victims).map(capture).collect()
    }

    /// The first enemy ahead, if another enemy could follow along this lane once its piece has gone; else 0.
    ///
    /// This misses one case: a piece that is all that blocks an enemy's own loop.
    fn uncovered(&self, gates: &mut Gates<'_, Wiring>, lane: Lane<'_>, firsts: &[Expr], victims: &[Expr]) -> Expr {
        let Some(enemies) = &self.enemies else { return 0.into() };
        let (ahead, behind) = (&firsts[lane.number], &firsts[lane.reverse]);
        let arc_ahead = victims[lane.number].clone().at_most(behind.clone());
        let looping = enemies.by_its_loop(gates, self.lanes[lane.reverse], Some(lane.point()));
        let follows = Expr::greatest([arc_ahead, victims[lane.reverse].clone()].into_iter().chain(looping));
        gates.bind("b#", ahead.clone() * follows.at_most(distance(ahead, behind)).positive())
    }
}

fn distance(one: &Expr, other: &Expr) -> Expr {
    (one.clone() - other.clone()).at_least(other.clone() - one.clone())
}
