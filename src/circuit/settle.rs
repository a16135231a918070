//! Evaluates the circuit on one element.

use std::ops::Index;

use super::{Circuit, Expr, Var};

/// The value of every variable on one element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values(Vec<i32>);

impl Index<Var> for Values {
    type Output = i32;

    fn index(&self, var: Var) -> &i32 {
        &self.0[var.index()]
    }
}

impl Values {
    pub fn of(&self, expr: &Expr) -> i32 {
        evaluate(expr, &mut |var| self[var]) as i32
    }
}

impl<W> Circuit<W> {
    pub fn initial_values(&self) -> Values {
        Values(self.declarations.iter().map(|declaration| declaration.initial).collect())
    }

    /// The values on a child of `parent` to which the blocks that pass `applies` apply.
    pub fn settle(&self, parent: &Values, applies: impl Fn(&W) -> bool) -> Values {
        let start = self.declarations.iter().zip(&parent.0);
        let values = start.map(|(declared, &inherited)| if declared.inherits { inherited } else { declared.initial });
        let mut element = Element { values: values.collect(), slots: vec![Slot::Settled; parent.0.len()] };
        let assignments =
            self.blocks.iter().filter(|block| applies(&block.wiring)).flat_map(|block| &block.assignments);
        let assigned: Vec<Var> = assignments
            .map(|(var, expr)| {
                element.slots[var.index()] = Slot::Pending(expr);
                *var
            })
            .collect();
        for var in assigned {
            element.value(var);
        }
        Values(element.values)
    }
}

#[derive(Clone, Copy)]
enum Slot<'c> {
    Pending(&'c Expr),
    Computing,
    Settled,
}

struct Element<'c> {
    values: Vec<i32>,
    slots: Vec<Slot<'c>>,
}

impl Element<'_> {
    fn value(&mut self, var: Var) -> i32 {
        match self.slots[var.index()] {
            Slot::Settled => {}
            Slot::Computing => unreachable!("a gate reads itself, which CSS forbids"),
            Slot::Pending(expr) => {
                self.slots[var.index()] = Slot::Computing;
                self.values[var.index()] = evaluate(expr, &mut |input| self.value(input)) as i32;
                self.slots[var.index()] = Slot::Settled;
            }
        }
        self.values[var.index()]
    }
}

fn evaluate(expr: &Expr, read: &mut dyn FnMut(Var) -> i32) -> i64 {
    match expr {
        Expr::Const(value) => (*value).into(),
        Expr::Var(var) => read(*var).into(),
        Expr::Fold(fold, operands) => {
            let first = evaluate(&operands[0], read);
            operands[1..].iter().fold(first, |result, operand| fold.apply(result, evaluate(operand, read)))
        }
        Expr::Unary(unary, operand) => unary.apply(evaluate(operand, read)),
    }
}
