//! Evaluates the graph on one element.

use std::ops::Index;

use itertools::{Itertools, izip};

use super::expr::{Fold, Unary};
use super::flat::{Flat, Step};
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
        self.exactly(expr) as i32
    }

    fn exactly(&self, expr: &Expr) -> i64 {
        match expr {
            Expr::Const(value) => (*value).into(),
            Expr::Var(var) => self[*var].into(),
            Expr::Fold(fold, operands) => {
                operands.iter().map(|it| self.exactly(it)).reduce(|one, other| fold.apply(one, other)).unwrap_or(0)
            }
            Expr::Unary(unary, operand) => unary.apply(self.exactly(operand)),
        }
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

    #[cfg(test)]
    pub fn evaluate(&self, parent: &Values, is_there: impl Fn(&P) -> bool) -> Values {
        self.evaluate_given(parent, None, is_there)
    }

    /// The values on a child of `parent`, which may have one for an `input` of the graph. `is_there` says whether the
    /// child is in a block's place, tests apart.
    pub fn evaluate_given(&self, parent: &Values, input: Option<(Var, i32)>, is_there: impl Fn(&P) -> bool) -> Values {
        let flat = self.flat();
        let values =
            izip!(&parent.0, &flat.inherited, &flat.fresh).map(|(value, inherited, fresh)| value & inherited | fresh);
        let mut element =
            Element { steps: &flat.steps, values: values.collect(), pending: vec![KNOWN; parent.0.len()] };
        input.into_iter().for_each(|(var, value)| element.values[var.index()] = value);
        let applying =
            self.applying(parent, is_there).map(|block| &flat.assignments[flat.blocks[block].assignments.clone()]);
        let applying = applying.collect_vec();
        for &(var, place) in applying.iter().copied().flatten() {
            let earlier = std::mem::replace(&mut element.pending[var.index()], place);
            assert!(earlier == KNOWN, "two blocks set {}", self.property(var));
        }
        for &(var, _) in applying.into_iter().flatten() {
            element.value(var);
        }
        Values(element.values)
    }

    /// The terms that a browser works out on such a child, with what each gate costs besides.
    pub fn work(&self, parent: &Values, is_there: impl Fn(&P) -> bool) -> usize {
        const TERMS_A_GATE: usize = 2;
        let assignments = self.applying(parent, is_there).flat_map(|block| &self.blocks[block].assignments);
        assignments.map(|(_, expr)| expr.size() + TERMS_A_GATE).sum()
    }

    /// The numbers of the blocks that apply.
    fn applying(&self, parent: &Values, is_there: impl Fn(&P) -> bool) -> impl Iterator<Item = usize> {
        let likely =
            self.flat().blocks.iter().positions(|block| block.needs.is_none_or(|(var, value)| parent[var] == value));
        likely.filter(move |&block| {
            let placement = &self.blocks[block].placement;
            is_there(placement) && placement.tests().iter().all(|test| parent.pass(test))
        })
    }

    fn flat(&self) -> &Flat {
        self.flat.get_or_init(|| Flat::new(self))
    }
}

/// What stands in place of a pending expression.
const KNOWN: u32 = u32::MAX;
const COMPUTING: u32 = KNOWN - 1;

struct Element<'g> {
    steps: &'g [Step],
    values: Vec<i32>,
    /// By variable, the place of the expression that it waits for.
    pending: Vec<u32>,
}

impl Element<'_> {
    #[inline(always)]
    fn value(&mut self, var: Var) -> i32 {
        if self.pending[var.index()] != KNOWN {
            self.compute(var);
        }
        self.values[var.index()]
    }

    fn compute(&mut self, var: Var) {
        let place = std::mem::replace(&mut self.pending[var.index()], COMPUTING);
        assert!(place != COMPUTING, "a gate reads itself, which CSS forbids");
        self.values[var.index()] = self.operand(place as usize).0 as i32;
        self.pending[var.index()] = KNOWN;
    }

    /// The value of the expression at `place`, and the place after it.
    #[inline(always)]
    fn operand(&mut self, place: usize) -> (i64, usize) {
        match self.steps[place] {
            Step::Const(value) => (value.into(), place + 1),
            Step::Var(var) => (self.value(var).into(), place + 1),
            Step::Fold(fold, end) => (self.fold(fold, place + 1, end as usize), end as usize),
            Step::Unary(unary) => self.unary(unary, place + 1),
        }
    }

    fn unary(&mut self, unary: Unary, place: usize) -> (i64, usize) {
        let (operand, next) = self.operand(place);
        (unary.apply(operand), next)
    }

    fn fold(&mut self, fold: Fold, place: usize, end: usize) -> i64 {
        let (mut result, mut next) = self.operand(place);
        // Most products are of flags, and most flags are 0.
        while next < end && !(result == 0 && matches!(fold, Fold::Product)) {
            let (operand, after) = self.operand(next);
            (result, next) = (fold.apply(result, operand), after);
        }
        result
    }
}
