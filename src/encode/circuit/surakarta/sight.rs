//! Looking along a circuit for the first piece.

use itertools::Itertools;

use super::super::wiring::Wiring;
use super::lane::Lane;
use super::{GRID, Points, neighbours};
use crate::game::Cell;
use crate::gates::{Expr, Gates};

/// Gives the value of the first piece in sight, or 0. Whole straights become gates, which the lanes share.
///
/// Each look names the point that a moving piece has `left`, which counts as empty. Unless that is the lane's own
/// point, a piece stands there, and the look ends if it comes round to it.
pub(super) struct Sight<'a> {
    points: &'a Points,
    values: Vec<Expr>,
}

impl<'a> Sight<'a> {
    /// `value` is never negative, and is 0 for an empty point.
    pub fn new(gates: &mut Gates<'_, Wiring>, points: &'a Points, name: &str, value: impl Fn(Cell) -> Expr) -> Self {
        let on_a_circuit = |cell: Cell| neighbours(cell).count() > 3;
        let values = GRID.cells().map(|cell| if on_a_circuit(cell) { gates.bind(name, value(cell)) } else { 0.into() });
        Self { values: values.collect(), points }
    }

    /// The first piece ahead, arc or no arc.
    pub fn ahead(&self, gates: &mut Gates<'_, Wiring>, lane: Lane<'_>, left: Option<Cell>) -> Expr {
        self.first(lane.before_the_arc(), left, self.beyond_the_arc(gates, lane, left))
    }

    /// The first piece ahead, if an arc comes before it.
    pub fn after_an_arc(&self, gates: &mut Gates<'_, Wiring>, lane: Lane<'_>, left: Option<Cell>) -> Expr {
        self.points.clear(lane.before_the_arc(), left) * self.beyond_the_arc(gates, lane, left).unwrap_or(0.into())
    }

    /// The first piece ahead, if it stands on a crossing before the arc and its loop is clear. It could come round
    /// that loop and pass over its own start.
    pub fn by_its_loop(&self, gates: &mut Gates<'_, Wiring>, lane: Lane<'_>, left: Option<Cell>) -> Vec<Expr> {
        let near = lane.before_the_arc();
        let crossings = near.iter().enumerate().filter(|&(_, &point)| Some(point) != left);
        let looping = |(between, point): (usize, &Cell)| {
            let is_open = |path: &Vec<Cell>| left == Some(lane.point()) || !path.contains(&lane.point());
            let path = lane.loop_from(between + 1).filter(is_open)?;
            let comes_round = gates.bind("j#", self.values[point.index()].clone() * self.points.clear(&path, left));
            Some(self.points.clear(&near[..between], left) * comes_round)
        };
        crossings.filter_map(looping).collect()
    }

    /// `None` where no piece can be in sight.
    fn beyond_the_arc(&self, gates: &mut Gates<'_, Wiring>, lane: Lane<'_>, left: Option<Cell>) -> Option<Expr> {
        let end = |points: &[Cell]| points.iter().position(|&point| point == lane.point() && Some(point) != left);
        let straights = lane.other_straights().take_while_inclusive(|straight| end(straight).is_none()).collect_vec();
        let comes_home = straights.iter().all(|straight| end(straight).is_none());
        let home = Some(self.first(lane.home_stretch(), left, None)).filter(|home| comes_home && *home != 0.into());
        straights.into_iter().rfold(home, |beyond, straight| {
            let seen = &straight[..end(straight).unwrap_or(straight.len())];
            let first = gates.bind("p#", self.first(seen, left, None));
            let past = beyond.map(|beyond| gates.bind("q#", self.points.clear(seen, left)) * beyond);
            Some(Expr::greatest([first].into_iter().chain(past))).filter(|found| *found != 0.into())
        })
    }

    /// The first piece on `points`, or else `beyond`.
    fn first(&self, points: &[Cell], left: Option<Cell>, beyond: Option<Expr>) -> Expr {
        let nearer = |beyond: Option<Expr>, point: &Cell| {
            let past = beyond.map(|beyond| beyond * self.points.empty[point.index()]);
            Some(Expr::greatest([self.values[point.index()].clone()].into_iter().chain(past)))
        };
        points.iter().filter(|&&point| Some(point) != left).rfold(beyond, nearer).unwrap_or(0.into())
    }
}
