//! The graph laid out in a few flat lists. A tree of moves evaluates it dozens of times for one reply, and most of that
//! time would go on following pointers.

use std::ops::Range;

use super::expr::{Fold, Unary};
use super::{Expr, Graph, Placement, Var};

/// An expression is its first step, followed by those of its operands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Const(i32),
    Var(Var),
    /// With the place where its operands end.
    Fold(Fold, u32),
    Unary(Unary),
}

#[derive(Clone, Debug)]
pub(super) struct FlatBlock {
    /// The last of its tests that is for one value. It rules out most blocks.
    pub needs: Option<(Var, i32)>,
    pub assignments: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Flat {
    pub steps: Vec<Step>,
    /// Each variable that is assigned, with the place of its expression.
    pub assignments: Vec<(Var, u32)>,
    pub blocks: Vec<FlatBlock>,
    /// By variable: every bit set if it inherits, and the value that it starts with if it does not.
    pub inherited: Vec<i32>,
    pub fresh: Vec<i32>,
}

impl Flat {
    pub fn new<P: Placement>(graph: &Graph<P>) -> Self {
        let start = graph.declarations.iter().map(|it| if it.inherits { (-1, 0) } else { (0, it.initial) });
        let (inherited, fresh) = start.unzip();
        let mut flat = Self { inherited, fresh, ..Self::default() };
        for block in &graph.blocks {
            let first = flat.assignments.len();
            for (var, expr) in &block.assignments {
                flat.assignments.push((*var, flat.steps.len() as u32));
                flat.add(expr);
            }
            let single = block.placement.tests().iter().rfind(|test| test.values.len() == 1);
            let needs = single.map(|test| (test.var, test.values[0]));
            flat.blocks.push(FlatBlock { needs, assignments: first..flat.assignments.len() });
        }
        flat
    }

    fn add(&mut self, expr: &Expr) {
        let place = self.steps.len();
        self.steps.push(Step::Const(0));
        expr.operands().iter().for_each(|operand| self.add(operand));
        self.steps[place] = match *expr {
            Expr::Const(value) => Step::Const(value),
            Expr::Var(var) => Step::Var(var),
            Expr::Fold(fold, _) => Step::Fold(fold, self.steps.len() as u32),
            Expr::Unary(unary, _) => Step::Unary(unary),
        };
    }
}
