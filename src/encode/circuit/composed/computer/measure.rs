//! How many of a list of patterns would hold after a move, without trying the move.
//!
//! The count after a move is the count now, plus a change for each cell that the move writes. Moves that write the same
//! thing on a cell share the gate for that change. A pattern that touches two of the cells has then been counted
//! wrongly, and a correction for it mostly folds to a constant.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::super::pieces::PieceGates;
use crate::encode::circuit::wiring::Wiring;
use crate::game::Cell;
use crate::game::program::{Action, Pattern};
use crate::gates::{Expr, Gates};

pub(super) struct Measure {
    name: &'static str,
    patterns: Vec<Pattern>,
    now: Option<Expr>,
    /// By what is known of one cell before and after.
    changes: BTreeMap<(Pattern, Pattern), Expr>,
}

/// A sum of patterns, each with a factor.
#[derive(Default)]
struct Terms(BTreeMap<Pattern, i32>);

impl Terms {
    fn add(&mut self, pattern: &Pattern, known: &Pattern, factor: i32) {
        if let Some(rest) = pattern.given(known) {
            *self.0.entry(rest).or_default() += factor;
        }
    }

    fn sum(self, pieces: &PieceGates) -> Expr {
        Expr::sum(self.0.iter().map(|(pattern, &factor)| pieces.show(pattern) * factor))
    }
}

impl Measure {
    pub fn new(name: &'static str, patterns: impl IntoIterator<Item = Pattern>) -> Self {
        Self { name, patterns: patterns.into_iter().sorted().dedup().collect(), now: None, changes: BTreeMap::new() }
    }

    /// The count after `action`, given that it is legal. A piece that arrives is taken to have the rank that the
    /// cell has now, so the count is exact unless the patterns ask for the ranks of the mover's own pieces.
    pub fn after(&mut self, gates: &mut Gates<'_, Wiring>, pieces: &PieceGates, action: &Action) -> Expr {
        let after = action.leaves();
        let before = action.needs.only(|cell, contents| after.touches(cell) && !contents.is_a_rank());
        let cells = after.facts().map(|(cell, _)| cell).collect_vec();
        let of = |known: &Pattern, cell: Cell| known.only(|other, _| other == cell);
        let mut correction = Terms::default();
        for pattern in &self.patterns {
            let touched = cells.iter().copied().filter(|&cell| pattern.touches(cell)).collect_vec();
            if touched.len() > 1 {
                correction.add(pattern, &after, 1);
                correction.add(pattern, &before, touched.len() as i32 - 1);
                for cell in touched {
                    correction.add(pattern, &before.only(|other, _| other != cell).and(&of(&after, cell)), -1);
                }
            }
        }
        let changes = cells.iter().map(|&cell| self.change(gates, pieces, cell, (of(&before, cell), of(&after, cell))));
        Expr::sum(changes.collect_vec()) + self.now(gates, pieces) + correction.sum(pieces)
    }

    pub fn now(&mut self, gates: &mut Gates<'_, Wiring>, pieces: &PieceGates) -> Expr {
        let count = || Expr::sum(self.patterns.iter().map(|pattern| pieces.show(pattern)));
        self.now.get_or_insert_with(|| gates.bind(format_args!("{}-now#", self.name), count())).clone()
    }

    fn change(
        &mut self,
        gates: &mut Gates<'_, Wiring>,
        pieces: &PieceGates,
        cell: Cell,
        known: (Pattern, Pattern),
    ) -> Expr {
        let change = |(before, after): &(Pattern, Pattern)| {
            let mut terms = Terms::default();
            for pattern in self.patterns.iter().filter(|pattern| pattern.touches(cell)) {
                terms.add(pattern, after, 1);
                terms.add(pattern, before, -1);
            }
            gates.bind(format_args!("{}-change#", self.name), terms.sum(pieces))
        };
        self.changes.entry(known).or_insert_with_key(change).clone()
    }
}
