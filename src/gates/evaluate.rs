//! Evaluates the graph on one element.

use std::ops::Index;

use super::{Expr, Graph, Placement, Test, Var};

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

    pub fn with(&self, var: Var, value: i32) -> Values {
        let mut values = self.clone();
        values.0[var.index()] = value;
        values
    }

    pub fn pass(&self, test: &Test) -> bool {
        test.values.contains(&self[test.var])
    }
}

impl<P: Placement> Graph<P> {
    pub fn initial_values(&self) -> Values {
        Values(self.declarations.iter().map(|declaration| declaration.initial).collect())
    }

    /// The values on a child of `parent`. `is_there` says whether the child is in a block's place, tests apart.
    pub fn evaluate(&self, parent: &Values, is_there: impl Fn(&P) -> bool) -> Values {
        let start = self.declarations.iter().zip(&parent.0);
        let values = start.map(|(declared, &inherited)| if declared.inherits { inherited } else { declared.initial });
        let mut element = Element { values: values.collect(), slots: vec![Evaluation::Known; parent.0.len()] };
        let applies = |placement: &P| placement.tests().iter().all(|test| parent.pass(test)) && is_there(placement);
        let mut assigned = Vec::new();
        for (var, expr) in self.blocks.iter().filter(|it| applies(&it.placement)).flat_map(|it| &it.assignments) {
            let slot = std::mem::replace(&mut element.slots[var.index()], Evaluation::Pending(expr));
            assert!(matches!(slot, Evaluation::Known), "two blocks set {}", self.property(*var));
            assigned.push(*var);
        }
        for var in assigned {
            element.value(var);
        }
        Values(element.values)
    }
}

#[derive(Clone, Copy)]
enum Evaluation<'g> {
    Pending(&'g Expr),
    Computing,
    Known,
}

struct Element<'g> {
    values: Vec<i32>,
    slots: Vec<Evaluation<'g>>,
}

impl Element<'_> {
    fn value(&mut self, var: Var) -> i32 {
        match self.slots[var.index()] {
            Evaluation::Known => {}
            Evaluation::Computing => unreachable!("a gate reads itself, which CSS forbids"),
            Evaluation::Pending(expr) => {
                self.slots[var.index()] = Evaluation::Computing;
                self.values[var.index()] = evaluate(expr, &mut |input| self.value(input)) as i32;
                self.slots[var.index()] = Evaluation::Known;
            }
        }
        self.values[var.index()]
    }
}

fn evaluate(expr: &Expr, read: &mut impl FnMut(Var) -> i32) -> i64 {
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
