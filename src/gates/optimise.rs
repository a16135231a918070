//! Passes that change a graph's text and leave its values as they are.

use std::mem::{replace, take};

use rustc_hash::FxHashMap;

use super::expr::{Fold, Unary};
use super::range::{MAX_TERMS, Ranges, terms};
use super::{Expr, Flaw, Graph, Placement, Var};

/// A gate of its own costs a browser about as much as this many terms, and the sheet a registration.
const COST_OF_A_GATE: usize = 24;

impl<P: Placement> Graph<P> {
    pub(super) fn drop_unread(&mut self) {
        let mut sources: Vec<Vec<(&P, &Expr)>> = vec![Vec::new(); self.declarations.len()];
        for block in &self.blocks {
            block.assignments.iter().for_each(|(var, expr)| sources[var.index()].push((&block.placement, expr)));
        }
        let mut needed: Vec<bool> = self.declarations.iter().map(|declared| declared.needed).collect();
        let mut pending: Vec<usize> = (0..needed.len()).filter(|&var| needed[var]).collect();
        while let Some(var) = pending.pop() {
            let mut need = |var: Var| pending.extend((!replace(&mut needed[var.index()], true)).then_some(var.index()));
            for (placement, expr) in &sources[var] {
                placement.tests().iter().for_each(|test| need(test.var));
                expr.each_var(&mut need);
            }
        }
        self.blocks.iter_mut().for_each(|block| block.assignments.retain(|(var, _)| needed[var.index()]));
        self.blocks.retain(|block| !block.assignments.is_empty());
        self.declarations.iter_mut().zip(needed).for_each(|(declared, needed)| declared.needed = needed);
    }

    /// Gives a gate to each calculation that one block repeats often enough to pay for it.
    pub(super) fn share_repeats(&mut self) -> Result<(), Flaw> {
        let ranges = self.ranges()?;
        self.rewrite_blocks(|graph, assignments| {
            let mut shared: FxHashMap<Expr, Option<Var>> = repeats(assignments, &ranges).map(|it| (it, None)).collect();
            let mut added = Vec::new();
            for (_, expr) in assignments.iter_mut().filter(|_| !shared.is_empty()).collect::<Vec<_>>() {
                graph.share(expr, &mut shared, &mut added);
            }
            added
        });
        Ok(())
    }

    fn share(&mut self, expr: &mut Expr, shared: &mut FxHashMap<Expr, Option<Var>>, added: &mut Vec<(Var, Expr)>) {
        match shared.get_mut(expr) {
            Some(Some(var)) => *expr = var.get(),
            Some(unnamed) => *unnamed = Some(self.lift("same#", expr, added)),
            None => expr.operands_mut().iter_mut().for_each(|operand| self.share(operand, shared, added)),
        }
    }

    pub(super) fn split_long_calculations(&mut self) {
        self.rewrite_blocks(|graph, assignments| {
            let mut added = Vec::new();
            assignments.iter_mut().for_each(|(_, expr)| graph.split(expr, &mut added));
            added
        });
    }

    fn split(&mut self, expr: &mut Expr, added: &mut Vec<(Var, Expr)>) {
        expr.operands_mut().iter_mut().for_each(|operand| self.split(operand, added));
        while terms(expr) > MAX_TERMS {
            let Expr::Fold(fold @ (Fold::Sum | Fold::Product), operands) = expr else { return };
            // Each operand fits by now, so every part holds one at least, and the loop ends.
            let mut parts: Vec<(usize, Vec<Expr>)> = Vec::new();
            for operand in take(operands) {
                match parts.last_mut().filter(|(length, _)| length + terms(&operand) <= MAX_TERMS) {
                    Some((length, part)) => {
                        *length += terms(&operand);
                        part.push(operand);
                    }
                    None => parts.push((terms(&operand), vec![operand])),
                }
            }
            let lifted = parts.into_iter().map(|(_, part)| match Expr::fold(*fold, part) {
                mut part if terms(&part) > 1 => self.lift("part#", &mut part, added).get(),
                part => part,
            });
            *expr = Expr::fold(*fold, lifted.collect::<Vec<Expr>>());
        }
    }

    /// WebKit finds `mod(-8, 4)` to be 4. Wherever that could arise, the remainder is taken a second time.
    pub(super) fn repeat_negative_remainders(&mut self, ranges: &Ranges) {
        fn repeat(expr: &mut Expr, ranges: &Ranges) {
            expr.operands_mut().iter_mut().for_each(|operand| repeat(operand, ranges));
            if let Expr::Unary(Unary::Remainder(divisor), operand) = expr
                && !ranges.stays_above(operand, -*divisor)
            {
                **operand = replace(&mut **operand, 0.into()).remainder(*divisor);
            }
        }
        self.blocks.iter_mut().flat_map(|block| &mut block.assignments).for_each(|(_, expr)| repeat(expr, ranges));
    }

    /// Moves `expr` into a new gate, which it then reads.
    fn lift(&mut self, name: &str, expr: &mut Expr, added: &mut Vec<(Var, Expr)>) -> Var {
        let var = self.local(name, 0);
        self.expose(var);
        added.push((var, replace(expr, var.get())));
        var
    }

    /// `rewrite` changes a block's assignments in place, and returns new ones to stand before them.
    fn rewrite_blocks(&mut self, mut rewrite: impl FnMut(&mut Self, &mut Vec<(Var, Expr)>) -> Vec<(Var, Expr)>) {
        let mut blocks = take(&mut self.blocks);
        for block in &mut blocks {
            let added = rewrite(self, &mut block.assignments);
            block.assignments.splice(..0, added);
        }
        self.blocks = blocks;
    }
}

fn repeats<'a>(assignments: &'a [(Var, Expr)], ranges: &'a Ranges) -> impl Iterator<Item = Expr> + 'a {
    fn count<'e>(expr: &'e Expr, counts: &mut FxHashMap<&'e Expr, usize>) {
        if expr.operands().is_empty() {
            return;
        }
        let seen = counts.entry(expr).or_default();
        *seen += 1;
        // The parts of a repeat go wherever it goes, so they are counted once.
        if *seen == 1 {
            expr.operands().iter().for_each(|operand| count(operand, counts));
        }
    }
    let mut counts = FxHashMap::default();
    assignments.iter().for_each(|(_, expr)| count(expr, &mut counts));
    let pays = |&(expr, count): &(&Expr, usize)| count > 1 && (count - 1) * expr.size() > COST_OF_A_GATE + count;
    counts.into_iter().filter(pays).filter(|(expr, _)| ranges.fits_a_gate(expr)).map(|(expr, _)| expr.clone())
}
