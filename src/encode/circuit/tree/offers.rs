//! The few best moves of a position, in order.
//!
//! To sort every move would take a pass over them all for each place. So they are dealt into groups, one pass finds the
//! best of each, and only those are sorted. A move is overlooked when a better one shares its group.

use itertools::Itertools;

use super::super::log::Log;
use super::super::wiring::Wiring;
use crate::gates::{Expr, Gates, Graph, Var};
use crate::opponent::tier::Tiers;

/// A prime, so that no row or diagonal of a board falls into few groups.
const GROUPS: usize = 17;

/// The best move of one group.
#[derive(Clone, Copy)]
pub(in super::super) struct Offer {
    /// 0 if the group has no legal move.
    pub score: Var,
    /// The move, as one number.
    pub packed: Var,
}

pub(in super::super) struct Offers {
    /// Without a tree there is one, and nothing to sort.
    pub groups: Vec<Offer>,
    ranks: Vec<Var>,
    best: Var,
    sound: Var,
    shortfall: Var,
}

impl Offers {
    pub fn new(graph: &mut Graph<Wiring>, log: &Log) -> Self {
        // The tries inherit them.
        Self::declare(graph, log, log.tree.is_some())
    }

    /// For offers that are filled on a `.play`.
    pub fn inherited(graph: &mut Graph<Wiring>, log: &Log) -> Self {
        Self::declare(graph, log, true)
    }

    fn declare(graph: &mut Graph<Wiring>, log: &Log, inherits: bool) -> Self {
        let count = if log.tree.is_some() { GROUPS } else { 1 };
        let mut gate = |name: &str| if inherits { graph.state(name, 0) } else { graph.local(name, 0) };
        Self {
            groups: (0..count).map(|_| Offer { score: gate("top#"), packed: gate("offer#") }).collect(),
            ranks: (0..count).map(|_| gate("place#")).collect(),
            best: gate("top"),
            sound: gate("sound"),
            shortfall: graph.local("shortfall", 0),
        }
    }

    /// Each group, with its share of `moves`.
    pub fn deal<'m, T>(&self, moves: &'m [T]) -> impl Iterator<Item = (Offer, Vec<(usize, &'m T)>)> {
        let share = |first: usize| moves.iter().enumerate().skip(first).step_by(self.groups.len()).collect();
        self.groups.iter().enumerate().map(move |(first, &offer)| (offer, share(first)))
    }

    /// The greatest score.
    pub fn best(&self) -> Expr {
        self.best.get()
    }

    /// How many of the groups have a move of the best tier. No other is ever tried.
    pub fn sound(&self) -> Expr {
        self.sound.get()
    }

    /// By how much the move that is made scores less than the best.
    pub fn shortfall(&self) -> Expr {
        self.shortfall.get()
    }

    /// Sorts the groups by `orders`, of which the greatest is that of the move to play without a tree.
    pub fn rank(&self, gates: &mut Gates<'_, Wiring>, orders: &[Expr], tiers: &Tiers) {
        gates.set(self.best, Expr::greatest(self.groups.iter().map(|it| it.score)));
        let floor = gates.bind("tier-floor", tiers.least_beside(self.best()).at_least(1) - 1);
        gates.set(self.sound, Expr::sum(self.groups.iter().map(|it| (it.score.get() - floor.clone()).positive())));
        for (own, (&rank, order)) in self.ranks.iter().zip(orders).enumerate() {
            // Of equals, the earlier comes first.
            let others = orders.iter().enumerate().filter(|&(other, _)| other != own);
            let before = others.map(|(other, it)| (it.clone() - order.clone() + i32::from(other < own)).positive());
            gates.set(rank, Expr::sum(before));
        }
    }

    /// The move whose rank is the `--branch`.
    pub fn chosen(&self, gates: &mut Gates<'_, Wiring>, log: &Log) -> Expr {
        let Some(tree) = &log.tree else { return self.groups[0].packed.get() };
        // Whatever a browser makes of a tree's layout, the move is a legal one.
        let wanted = gates.bind("wanted", tree.branch.get().at_most(self.sound() - 1).at_least(0));
        let flags = self.ranks.iter().map(|rank| gates.bind("is-wanted#", rank.get().equals(wanted.clone())));
        let flags = flags.collect_vec();
        let pick = |part: fn(&Offer) -> Var| {
            Expr::any(self.groups.iter().zip(&flags).map(|(it, flag)| flag.clone() * part(it)))
        };
        gates.set(self.shortfall, self.best() - pick(|it| it.score));
        pick(|it| it.packed)
    }
}
