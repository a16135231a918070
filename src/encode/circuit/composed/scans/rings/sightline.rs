//! Looking along a ring for the first piece.

use itertools::Itertools;

use super::super::super::pieces::PieceGates;
use super::lane::Lane;
use crate::encode::circuit::wiring::Wiring;
use crate::game::Cell;
use crate::gates::{Expr, Gates};

/// Gives the value of the first piece in sight, or 0. Whole straights become gates, which the lanes share.
///
/// Each look names the point that a moving piece has `left`, which counts as empty. Unless that is the lane's own
/// point, a piece stands there, and the look ends if it comes round to it.
pub(super) struct Sightline<'a> {
    pieces: &'a PieceGates,
    values: Vec<Expr>,
}

impl<'a> Sightline<'a> {
    /// A value is never negative, and is 0 for an empty point.
    pub fn new(pieces: &'a PieceGates, values: Vec<Expr>) -> Self {
        Self { pieces, values }
    }

    /// 1 if nothing stands on `points`, apart from a piece that has `left`.
    pub fn clear(&self, points: &[Cell], left: Option<Cell>) -> Expr {
        // In one order, so that both directions share a gate.
        let points = points.iter().filter(|&&point| Some(point) != left).sorted().dedup();
        Expr::product(points.map(|&point| self.pieces.empty(point)))
    }

    /// The first piece ahead, arc or no arc.
    pub fn ahead(&self, gates: &mut Gates<'_, Wiring>, lane: Lane<'_>, left: Option<Cell>) -> Expr {
        self.first(lane.before_the_arc(), left, self.beyond_the_arc(gates, lane, left))
    }

    /// The first piece ahead, if an arc comes before it.
    pub fn after_an_arc(&self, gates: &mut Gates<'_, Wiring>, lane: Lane<'_>, left: Option<Cell>) -> Expr {
        self.clear(lane.before_the_arc(), left) * self.beyond_the_arc(gates, lane, left)
    }

    /// The first piece ahead, if it stands on a crossing before the arc and its loop is clear. It could come round
    /// that loop and pass over its own start.
    pub fn by_its_loop(&self, gates: &mut Gates<'_, Wiring>, lane: Lane<'_>, left: Option<Cell>) -> Expr {
        let near = lane.before_the_arc();
        let crossings = near.iter().enumerate().filter(|&(_, &point)| Some(point) != left);
        let looping = |(between, point): (usize, &Cell)| {
            let is_open = |path: &Vec<Cell>| left == Some(lane.point()) || !path.contains(&lane.point());
            let path = lane.loop_from(between).filter(is_open)?;
            let comes_round = gates.bind("comes-round#", self.values[point.index()].clone() * self.clear(&path, left));
            Some(self.clear(&near[..between], left) * comes_round)
        };
        Expr::any(crossings.filter_map(looping))
    }

    fn beyond_the_arc(&self, gates: &mut Gates<'_, Wiring>, lane: Lane<'_>, left: Option<Cell>) -> Expr {
        let end = |points: &[Cell]| points.iter().position(|&point| point == lane.point() && Some(point) != left);
        let straights = lane.other_straights().take_while_inclusive(|straight| end(straight).is_none()).collect_vec();
        let comes_home = straights.iter().all(|straight| end(straight).is_none());
        let home = self.first(lane.home_stretch(), left, 0.into()) * i32::from(comes_home);
        straights.into_iter().rfold(home, |beyond, straight| {
            let seen = &straight[..end(straight).unwrap_or(straight.len())];
            let first = gates.bind("first#", self.first(seen, left, 0.into()));
            Expr::any([first, gates.bind("clear#", self.clear(seen, left)) * beyond])
        })
    }

    /// The first piece on `points`, or else `beyond`.
    fn first(&self, points: &[Cell], left: Option<Cell>, beyond: Expr) -> Expr {
        let nearer = |beyond: Expr, &point: &Cell| {
            Expr::any([self.values[point.index()].clone(), beyond * self.pieces.empty(point)])
        };
        points.iter().filter(|&&point| Some(point) != left).rfold(beyond, nearer)
    }
}
