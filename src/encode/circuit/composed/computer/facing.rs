//! Lets one set of scores serve both sides.
//!
//! Where a symmetry takes each side's game to the other's, the computer always takes itself for `o`. To play `x` it
//! looks at the board turned by that symmetry, with the colours exchanged, and turns its move back.

use itertools::Itertools;

use super::super::Wires;
use super::super::connect::Groups;
use super::super::turn::Offer;
use crate::encode::circuit::log::{Log, mirrored, sign};
use crate::encode::circuit::wiring::{PLAY, Topic, Wiring};
use crate::game::{BySide, Cell, Grid, Move, Side, Symmetry};
use crate::gates::{Expr, Gates, Graph, Var};

#[derive(Clone, Copy)]
pub(super) struct Facing {
    symmetry: Symmetry,
    grid: Grid,
    /// `--next`, as the rules name the sides.
    next: Var,
}

/// Gates that hold one value when `o` is to move, and another when `x` is.
struct Copies<'g> {
    graph: &'g mut Graph<Wiring>,
    by_mover: BySide<Vec<(Var, Expr)>>,
}

impl Copies<'_> {
    fn gate(&mut self, name: String, for_o: Expr, for_x: Expr) -> Var {
        let var = self.graph.local(name, 0);
        self.by_mover.o.push((var, for_o));
        self.by_mover.x.push((var, for_x));
        var
    }
}

impl Facing {
    pub fn of(wires: &Wires<'_>) -> Option<Self> {
        let symmetry = Symmetry::between_sides(wires.game)?;
        Some(Self { symmetry, grid: wires.game.grid(), next: wires.roles.next })
    }

    /// 1 while the computer plays `side`.
    pub fn plays(&self, side: Side) -> Expr {
        Log::is(self.next, side)
    }

    /// For each cell, its value in the first list and that of its image in the second, as one value.
    fn merged(&self, [for_o, for_x]: [&[Expr]; 2], mut merge: impl FnMut(Cell, Expr, Expr) -> Expr) -> Vec<Expr> {
        let of = |cell: Cell| match (&for_o[cell.index()], &for_x[self.symmetry.apply(self.grid, cell).index()]) {
            (one, other) if one == other => one.clone(),
            (one, other) => merge(cell, one.clone(), other.clone()),
        };
        self.grid.cells().map(of).collect()
    }

    /// The position as the computer sees it.
    pub fn view<'a>(
        &self,
        graph: &mut Graph<Wiring>,
        wires: &Wires<'a>,
        offer: &Offer,
        groups: Option<&Groups>,
    ) -> (Wires<'a>, Offer, Option<Groups>) {
        let note = "The computer always takes itself for o. To play x, it has --seen the board turned and the sides exchanged.";
        // Style queries ask these of the position itself.
        let mut offer = offer.clone();
        graph.block(Wiring::new(Topic::Replies, PLAY).note(note), |gates| {
            let is_x = gates.bind("x-is-to-move", self.plays(Side::X));
            for (stem, flags) in [("seen-movable", &mut offer.movable), ("seen-open", &mut offer.open)] {
                *flags = self.merged([flags; 2], |cell, o, x| {
                    gates.copy(wires.name(stem, cell), is_x.clone().choose(x, o).positive())
                });
            }
        });
        let mut copies = Copies { graph, by_mover: BySide::default() };
        let mut by_cell = |stem: &str, lists: [&[Expr]; 2]| {
            self.merged(lists, |cell, o, x| copies.gate(wires.name(format_args!("seen-{stem}"), cell), o, x).get())
        };
        let pieces = wires.pieces.seen(&mut by_cell);
        let groups = groups.map(|groups| groups.seen(|labels| by_cell("group", [labels; 2])));
        let program = &wires.game.program;
        let counts = BySide::from_fn(|side| {
            copies.gate(format!("seen-pieces-{side}"), wires.counts[side].get(), wires.counts[!side].get())
        });
        let counters =
            wires.counters.iter().enumerate().map(|(number, &own)| match wires.counters[program.twin(number)] {
                twin if twin == own => own,
                twin => copies.gate("seen-hand#".into(), own.get(), twin.get()),
            });
        let counters = counters.collect_vec();
        let blocks = wires.blocks.seen(|own, other| copies.gate("seen-holds#".into(), own, other).get());
        for side in Side::BOTH {
            let wiring = wires.log.computer().when_is(self.next, sign(side)).note(note);
            copies.graph.assign(wiring, std::mem::take(&mut copies.by_mover[side]));
        }
        (Wires { pieces, counts, counters, blocks, ..wires.clone() }, offer, groups)
    }

    /// The real move of `x` that the computer sees as this one of `o`.
    pub fn real(&self, seen: Move) -> Move {
        let real = |cell: Cell| self.symmetry.apply(self.grid, cell);
        Move::new(seen.from.map(real), real(seen.to))
    }

    /// The same for a cell's number, or −1, where `is_seen` is 1.
    pub fn real_cell(&self, gates: &mut Gates<'_, Wiring>, cell: Expr, is_seen: Expr) -> Expr {
        if mirrored(self.grid, self.symmetry, &cell) == cell {
            return cell;
        }
        let cell = gates.bind("seen-cell#", cell);
        let turns = is_seen * self.plays(Side::X) * cell.clone().reaches(0);
        let real = turns.choose(mirrored(self.grid, self.symmetry, &cell), cell);
        real.at_least(-1).at_most(self.grid.area() as i32 - 1)
    }
}
