//! Looking along a circuit for the first piece.

use super::super::wiring::Wiring;
use super::Points;
use crate::circuit::{Expr, Gates};
use crate::game::{Cell, Ring, Surakarta};

/// Gives the value of the first piece in sight, or 0. Whole straights become gates, which the rays share.
pub(super) struct Sight<'a, 'c> {
    pub gates: &'a mut Gates<'c, Wiring>,
    points: &'a Points,
    values: Vec<Expr>,
}

impl<'a, 'c> Sight<'a, 'c> {
    /// `value` is never negative, and is 0 for an empty point.
    pub fn new(gates: &'a mut Gates<'c, Wiring>, points: &'a Points, name: &str, value: impl Fn(Cell) -> Expr) -> Self {
        let on_a_circuit = |cell: Cell| Surakarta::neighbours(cell).count() > 3;
        let values = Surakarta::GRID
            .cells()
            .map(|cell| if on_a_circuit(cell) { gates.keep(name, value(cell)) } else { 0.into() });
        Self { values: values.collect(), gates, points }
    }

    fn clear(&self, cells: &[Cell], vacated: &[Cell]) -> Expr {
        let mut cells = cells.to_vec();
        // In one order, so that both directions share a gate.
        cells.sort_unstable();
        Expr::product(cells.iter().filter(|cell| !vacated.contains(cell)).map(|cell| self.points.empty[cell.index()]))
    }

    /// The first piece on `cells`, or else `beyond`.
    fn first(&self, cells: &[Cell], vacated: &[Cell], beyond: Expr) -> Expr {
        let standing = cells.iter().filter(|cell| !vacated.contains(cell));
        standing.rfold(beyond, |beyond, cell| {
            self.values[cell.index()].clone().at_least(beyond * self.points.empty[cell.index()])
        })
    }

    /// The first piece after the straight of `slot`, all the way round to `slot` again.
    fn round(&mut self, ring: &Ring, slot: usize, vacated: &[Cell]) -> Expr {
        let home = self.first(&ring.straights[slot / 6][..slot % 6], vacated, 0.into());
        (1..4).rfold(home, |beyond, ahead| {
            let straight = &ring.straights[(slot / 6 + ahead) % 4];
            let (first, clear) = (self.first(straight, vacated, 0.into()), self.clear(straight, vacated));
            self.gates.keep("p#", first).at_least(self.gates.keep("q#", clear) * beyond)
        })
    }

    /// The first piece ahead of `slot`, if an arc comes before it. `vacated` points count as empty.
    pub fn after_an_arc(&mut self, ring: &Ring, slot: usize, vacated: &[Cell]) -> Expr {
        self.clear(&ring.straights[slot / 6][slot % 6 + 1..], vacated) * self.round(ring, slot, vacated)
    }

    /// The first piece ahead of `slot`, arc or no arc.
    pub fn ahead(&mut self, ring: &Ring, slot: usize, vacated: &[Cell]) -> Expr {
        let beyond = self.round(ring, slot, vacated);
        self.first(&ring.straights[slot / 6][slot % 6 + 1..], vacated, beyond)
    }
}
