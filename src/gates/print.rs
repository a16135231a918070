//! The graph as CSS declarations.

use itertools::Itertools;

use super::expr::{Fold, Unary};
use super::range::MAX_TERMS;
use super::{Block, Expr, Graph, Test, Var};
use crate::css::{Item, StyleTest};

impl<P> Graph<P> {
    pub fn property(&self, var: Var) -> String {
        format!("--{}", self.declarations[var.index()].name)
    }

    pub fn query(&self, tests: &[Test]) -> Vec<StyleTest> {
        tests.iter().map(|test| StyleTest { property: self.property(test.var), values: test.values.clone() }).collect()
    }

    pub fn declarations_of(&self, block: &Block<P>) -> Vec<(String, String)> {
        let value = |expr: &Expr| match expr {
            Expr::Fold(Fold::Sum | Fold::Product, _) => format!("calc({})", self.text(expr)),
            _ => self.text(expr),
        };
        block.assignments.iter().map(|(var, expr)| (self.property(*var), value(expr))).collect()
    }

    /// The `@property` rules, and the initial values of the variables that need none.
    ///
    /// An unregistered property is pasted into its readers unevaluated, so whatever is computed must be registered.
    /// One that only ever holds a constant or a copy is a plain number already.
    pub fn registrations(&self) -> (Vec<Item>, Vec<(String, String)>) {
        let mut computed = vec![false; self.declarations.len()];
        for (var, expr) in self.assignments() {
            computed[var.index()] |= !matches!(expr, Expr::Const(_) | Expr::Var(_));
        }
        let declared = self.declarations.iter().zip(computed);
        let declared = declared.filter(|(declared, computed)| {
            declared.needed && declared.given.is_none() && (*computed || !declared.sparse)
        });
        // Names that end alike compress best side by side.
        let ending = |name: &str| name.rsplit('-').next().map(|ending| (ending.len(), ending.to_owned()));
        let declared = declared
            .sorted_by_cached_key(|(declared, computed)| computed.then(|| (ending(&declared.name), &declared.name)));
        declared.partition_map(|(declared, computed)| {
            let (property, inherits, initial) = (format!("--{}", declared.name), declared.inherits, declared.initial);
            if computed || !inherits {
                itertools::Either::Left(Item::Integer { property, inherits, initial })
            } else {
                itertools::Either::Right((property, initial.to_string()))
            }
        })
    }

    fn text(&self, expr: &Expr) -> String {
        match expr {
            Expr::Const(value) => value.to_string(),
            Expr::Var(var) => match &self.declarations[var.index()] {
                declared if declared.sparse => format!("var(--{}, {})", declared.name, declared.initial),
                declared => format!("var(--{})", declared.name),
            },
            Expr::Fold(Fold::Sum, terms) => self.sum(terms),
            Expr::Fold(Fold::Product, factors) => factors.iter().map(|factor| self.factor(factor)).join(" * "),
            Expr::Fold(fold, operands) => {
                let name = if *fold == Fold::Min { "min" } else { "max" };
                let mut texts = operands.iter().map(|operand| self.text(operand)).collect_vec();
                while texts.len() > MAX_TERMS {
                    texts = texts.chunks(MAX_TERMS).map(|chunk| format!("{name}({})", chunk.join(", "))).collect();
                }
                format!("{name}({})", texts.join(", "))
            }
            Expr::Unary(unary, operand) => match unary {
                Unary::Positive => format!("clamp(0, {}, 1)", self.text(operand)),
                Unary::Quotient(divisor) if divisor.count_ones() == 1 => {
                    format!("round(down, {} / {divisor}, 1)", self.factor(operand))
                }
                // WebKit divides by multiplying with the reciprocal, and finds 196 / 196 a little less than 1.
                Unary::Quotient(divisor) => {
                    format!("round(round(down, {}, {divisor}) / {divisor}, 1)", self.text(operand))
                }
                Unary::Remainder(divisor) => format!("mod({}, {divisor})", self.text(operand)),
                Unary::Power(base) => format!("round(pow({base}, {}), 1)", self.text(operand)),
            },
        }
    }

    fn factor(&self, expr: &Expr) -> String {
        if matches!(expr, Expr::Fold(Fold::Sum, _)) { format!("({})", self.text(expr)) } else { self.text(expr) }
    }

    fn sum(&self, terms: &[Expr]) -> String {
        let is_negative = |term: &&Expr| match term {
            Expr::Const(value) => *value < 0,
            Expr::Fold(Fold::Product, factors) => matches!(factors.last(), Some(Expr::Const(..0))),
            _ => false,
        };
        let (taken, added): (Vec<&Expr>, Vec<&Expr>) = terms.iter().partition(is_negative);
        let head = if added.is_empty() { "0".into() } else { added.iter().map(|term| self.text(term)).join(" + ") };
        taken.into_iter().fold(head, |text, term| format!("{text} - {}", self.factor(&-term.clone())))
    }
}
