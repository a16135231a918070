//! Proves that browsers and minifiers compute every gate exactly.

use super::expr::{Fold, Unary};
use super::{Circuit, Expr};

/// A registered property, and a number that has passed through a minifier, keeps six digits.
const GATE_LIMIT: i64 = 999_999;
/// Firefox computes in 32-bit floats.
const TERM_LIMIT: i64 = 1 << 24;
/// Past this, a float quotient can round up to the next integer, unless the divisor is a power of two.
const DIVIDEND_LIMIT: i64 = 1 << 22;
/// CSS guarantees no more terms than this in one calculation.
const MAX_TERMS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub gates: usize,
    /// No gate's magnitude ever exceeds this.
    pub largest: i64,
}

#[derive(Debug, thiserror::Error)]
#[error("the gate --{gate} could need more digits or terms than browsers keep exact")]
pub struct OutOfRange {
    gate: String,
}

#[derive(Clone, Copy, PartialEq)]
struct Range {
    low: i64,
    high: i64,
}

impl Range {
    fn magnitude(self) -> i64 {
        self.low.abs().max(self.high.abs())
    }

    fn combine(self, fold: Fold, other: Range) -> Range {
        let corners = [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)]
            .map(|(a, b)| fold.apply(a, b));
        Range { low: corners.into_iter().fold(i64::MAX, i64::min), high: corners.into_iter().fold(i64::MIN, i64::max) }
    }
}

impl<W> Circuit<W> {
    /// Widens each variable's interval by every assignment, whatever its wiring, until nothing changes.
    pub fn prove(&self) -> Result<Proof, OutOfRange> {
        let point = |value: i32| Range { low: value.into(), high: value.into() };
        let mut ranges: Vec<Range> = self.declarations.iter().map(|declared| point(declared.initial)).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (var, expr) in self.blocks.iter().flat_map(|block| &block.assignments) {
                let new = range(expr, &ranges).filter(|new| new.magnitude() <= GATE_LIMIT);
                let new = new.ok_or_else(|| OutOfRange { gate: self.declarations[var.index()].name.clone() })?;
                let old = ranges[var.index()];
                ranges[var.index()] = Range { low: old.low.min(new.low), high: old.high.max(new.high) };
                changed |= ranges[var.index()] != old;
            }
        }
        Ok(Proof { gates: ranges.len(), largest: ranges.iter().map(|range| range.magnitude()).max().unwrap_or(0) })
    }
}

/// `None` when some step of `expr` could be inexact.
fn range(expr: &Expr, vars: &[Range]) -> Option<Range> {
    let exact = |range: Range| (range.magnitude() <= TERM_LIMIT).then_some(range);
    match expr {
        Expr::Const(value) => Some(Range { low: (*value).into(), high: (*value).into() })
            .filter(|constant| constant.magnitude() <= GATE_LIMIT),
        Expr::Var(var) => Some(vars[var.index()]),
        Expr::Fold(..) if terms(expr) > MAX_TERMS => None,
        Expr::Fold(fold, operands) => operands[1..].iter().try_fold(range(&operands[0], vars)?, |result, operand| {
            exact(result.combine(*fold, range(operand, vars)?))
        }),
        Expr::Unary(unary, operand) => {
            let operand = range(operand, vars)?;
            match *unary {
                Unary::Quotient(by) | Unary::Remainder(by)
                    if by.count_ones() > 1 && operand.magnitude() > DIVIDEND_LIMIT =>
                {
                    None
                }
                Unary::Remainder(divisor) => Some(Range { low: 0, high: i64::from(divisor) - 1 }),
                rising => exact(Range { low: rising.apply(operand.low), high: rising.apply(operand.high) }),
            }
        }
    }
}

/// The terms of the outermost calculation; each argument of a function is a calculation of its own.
fn terms(expr: &Expr) -> usize {
    match expr {
        Expr::Fold(Fold::Sum | Fold::Product, operands) => operands.iter().map(terms).sum(),
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use crate::circuit::Circuit;

    fn counter(limit: i32, factor: i32) -> Circuit<()> {
        let mut circuit = Circuit::default();
        let (count, next, scaled) = (circuit.state("count", 0), circuit.state("next", 0), circuit.local("scaled", 0));
        circuit.assign((), [(next, (count.get() + 1).at_most(limit))]);
        circuit.assign((), [(count, next.get()), (scaled, count.get() * factor)]);
        circuit
    }

    #[test]
    fn follows_a_value_round_a_loop() {
        assert_eq!(counter(999, 1001).prove().unwrap().largest, 999_999);
        assert!(counter(1000, 1000).prove().unwrap_err().to_string().contains("--scaled"));
    }
}
