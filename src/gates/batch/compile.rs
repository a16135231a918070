//! From the gates that one variable depends on to a list of steps.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use wide::f32x4;

use super::super::expr::Fold;
use super::super::{Expr, Graph, Placement, Test, Var};
use super::{Batch, LANES, Operand, Operation};

/// The part of a page to evaluate.
pub struct Slice<'s, P> {
    /// An element and then its ancestors. Each says whether it is in a block's place, tests apart.
    pub elements: &'s [&'s dyn Fn(&P) -> bool],
    /// The variables that differ from lane to lane, and those with one given value, whatever assigns them.
    pub inputs: &'s [Var],
    pub pinned: &'s [(Var, i32)],
    /// The value that a variable has above the last element, if that is always the same.
    pub inherited: &'s dyn Fn(Var) -> Option<i32>,
}

struct Compiler<'c, P> {
    graph: &'c Graph<P>,
    slice: &'c Slice<'c, P>,
    writers: FxHashMap<Var, Vec<(&'c P, &'c Expr)>>,
    /// By variable and element. `None` is a value that the slice does not settle.
    values: FxHashMap<(Var, usize), Option<Operand>>,
    /// Each writes a row of its own, numbered on from the inputs.
    steps: Vec<Operation>,
    known: FxHashMap<Operation, usize>,
}

impl<P: Placement> Graph<P> {
    /// `None` if `output` depends on something that the slice does not settle, or on no input.
    pub fn batch(&self, slice: &Slice<'_, P>, output: Var) -> Option<Batch> {
        let mut writers: FxHashMap<Var, Vec<(&P, &Expr)>> = FxHashMap::default();
        for block in &self.blocks {
            block
                .assignments
                .iter()
                .for_each(|(var, expr)| writers.entry(*var).or_default().push((&block.placement, expr)));
        }
        let (values, steps, known) = Default::default();
        let mut compiler = Compiler { graph: self, slice, writers, values, steps, known };
        let Operand::Row(result) = compiler.value(output, 0)? else { return None };
        compiler.steps.push(Operation::Fold(Fold::Sum, result, Operand::Const(0)));
        Some(allocate(slice.inputs.len(), compiler.steps))
    }
}

impl<P: Placement> Compiler<'_, P> {
    fn step(&mut self, step: Operation) -> Operand {
        Operand::Row(*self.known.entry(step).or_insert_with_key(|step| {
            self.steps.push(step.clone());
            self.slice.inputs.len() + self.steps.len() - 1
        }))
    }

    fn value(&mut self, var: Var, element: usize) -> Option<Operand> {
        if let Some(input) = self.slice.inputs.iter().position(|&input| input == var) {
            return Some(Operand::Row(input));
        }
        if let Some(&(_, value)) = self.slice.pinned.iter().find(|pinned| pinned.0 == var) {
            return Some(Operand::Const(value));
        }
        if !self.values.contains_key(&(var, element)) {
            let value = self.assigned(var, element);
            self.values.insert((var, element), value);
        }
        self.values[&(var, element)]
    }

    fn assigned(&mut self, var: Var, element: usize) -> Option<Operand> {
        let Some(is_there) = self.slice.elements.get(element) else {
            return (self.slice.inherited)(var).map(Operand::Const);
        };
        let writers =
            self.writers.get(&var).into_iter().flatten().copied().filter(|writer| is_there(writer.0)).collect_vec();
        let mut cases: Vec<(usize, i32, Operand)> = Vec::new();
        for (placement, expr) in writers {
            let tests = placement.tests().iter().map(|test| Some((test, self.value(test.var, element + 1)?)));
            let tests: Vec<(&Test, Operand)> = tests.collect::<Option<_>>()?;
            if tests.iter().any(|(test, value)| matches!(value, Operand::Const(value) if !test.values.contains(value)))
            {
                continue;
            }
            let value = self.expr(expr, element)?;
            match tests.into_iter().filter(|(_, value)| matches!(value, Operand::Row(_))).at_most_one().ok()? {
                Some((test, Operand::Row(on))) => cases.extend(test.values.iter().map(|&number| (on, number, value))),
                _ => return Some(value),
            }
        }
        let declared = &self.graph.declarations[var.index()];
        // Where a value from above the slice is unknown, the cases are taken to be complete.
        let otherwise = match (declared.inherits, cases.is_empty()) {
            (true, true) => return self.value(var, element + 1),
            (true, false) => self.value(var, element + 1).unwrap_or(Operand::Const(declared.initial)),
            (false, _) => Operand::Const(declared.initial),
        };
        let Some(last) = cases.iter().map(|case| case.1).max() else { return Some(otherwise) };
        let on = cases.iter().map(|case| case.0).all_equal_value().ok()?;
        let mut table = vec![otherwise; usize::try_from(last).ok()? + 1];
        for (_, number, value) in cases {
            table[usize::try_from(number).ok()?] = value;
        }
        Some(self.step(Operation::Switch(on, table, otherwise)))
    }

    fn expr(&mut self, expr: &Expr, element: usize) -> Option<Operand> {
        match expr {
            Expr::Const(value) => Some(Operand::Const(*value)),
            Expr::Var(var) => self.value(*var, element),
            Expr::Unary(unary, operand) => Some(match self.expr(operand, element)? {
                Operand::Const(value) => Operand::Const(unary.apply(value.into()) as i32),
                Operand::Row(row) => self.step(Operation::Unary(*unary, row)),
            }),
            Expr::Fold(fold, operands) => {
                let operands = operands.iter().map(|operand| self.expr(operand, element)).collect_vec();
                if *fold == Fold::Product && operands.contains(&Some(Operand::Const(0))) {
                    return Some(Operand::Const(0));
                }
                let operands: Vec<Operand> = operands.into_iter().collect::<Option<_>>()?;
                operands.into_iter().reduce(|one, other| self.join(*fold, one, other))
            }
        }
    }

    fn join(&mut self, fold: Fold, one: Operand, other: Operand) -> Operand {
        match (one, other) {
            (Operand::Const(one), Operand::Const(other)) => Operand::Const(fold.apply(one.into(), other.into()) as i32),
            (Operand::Row(row), other) | (other, Operand::Row(row)) => match (fold, other) {
                (Fold::Sum, Operand::Const(0)) | (Fold::Product, Operand::Const(1)) => Operand::Row(row),
                _ => self.step(Operation::Fold(fold, row, other)),
            },
        }
    }
}

impl Operation {
    fn rows_read(&mut self) -> Vec<&mut usize> {
        let (first, others): (&mut usize, Vec<&mut Operand>) = match self {
            Operation::Fold(_, row, other) => (row, vec![other]),
            Operation::Unary(_, row) => (row, Vec::new()),
            Operation::Switch(on, cases, otherwise) => (on, cases.iter_mut().chain([otherwise]).collect()),
        };
        let others =
            others.into_iter().filter_map(|other| if let Operand::Row(row) = other { Some(row) } else { None });
        others.chain([first]).collect()
    }
}

/// Drops the steps that the last does not need, and lets the rest share rows, so that they stay in the cache.
/// It works backwards: a value gets its row at its last reading, and gives it up where it is written.
fn allocate(inputs: usize, steps: Vec<Operation>) -> Batch {
    let mut rows: FxHashMap<usize, usize> = (0..inputs).map(|input| (input, input)).collect();
    rows.insert(inputs + steps.len() - 1, inputs);
    let (mut free, mut count, mut placed) = (Vec::new(), inputs + 1, Vec::new());
    for (number, mut step) in steps.into_iter().enumerate().rev() {
        let Some(target) = rows.remove(&(inputs + number)) else { continue };
        for row in step.rows_read() {
            let fresh = || {
                count += 1;
                count - 1
            };
            *row = *rows.entry(*row).or_insert_with(|| free.pop().unwrap_or_else(fresh));
        }
        free.push(target);
        placed.push((step, target));
    }
    placed.reverse();
    Batch { inputs, steps: placed, rows: vec![[f32x4::ZERO; LANES / 4]; count] }
}
