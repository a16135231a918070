//! Proves that browsers and minifiers compute every gate exactly.

use super::expr::{Fold, Unary};
use super::{Expr, Flaw, Graph};

/// A registered property, and a number that has passed through a minifier, keeps six digits.
const GATE_LIMIT: i64 = 999_999;
/// Firefox computes in 32-bit floats.
const TERM_LIMIT: i64 = 1 << 24;
/// Past this, a float quotient can round up to the next integer, unless the divisor is a power of two.
const DIVIDEND_LIMIT: i64 = 1 << 22;
/// CSS guarantees no more terms than this in one calculation, and no more arguments in one function.
pub const MAX_TERMS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub gates: usize,
    /// No gate's magnitude ever exceeds this.
    pub largest: i64,
}

#[derive(Clone, Copy, PartialEq)]
struct Range {
    low: i64,
    high: i64,
}

impl Range {
    fn point(value: i32) -> Range {
        Range { low: value.into(), high: value.into() }
    }

    fn magnitude(self) -> i64 {
        self.low.abs().max(self.high.abs())
    }

    fn combine(self, fold: Fold, other: Range) -> Range {
        let corners = [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)]
            .map(|(a, b)| fold.apply(a, b));
        Range { low: corners.into_iter().fold(i64::MAX, i64::min), high: corners.into_iter().fold(i64::MIN, i64::max) }
    }
}

/// Every value that each variable can take lies in its range.
pub(super) struct Ranges(Vec<Range>);

impl<P> Graph<P> {
    pub(super) fn proof(&self, ranges: Ranges) -> Proof {
        let used = self.declarations.iter().zip(ranges.0).filter(|(declared, _)| declared.needed);
        let magnitudes: Vec<i64> = used.map(|(_, range)| range.magnitude()).collect();
        Proof { gates: magnitudes.len(), largest: magnitudes.into_iter().max().unwrap_or(0) }
    }

    /// Widens each variable's interval by every assignment, wherever it applies, until nothing changes.
    pub(super) fn ranges(&self) -> Result<Ranges, Flaw> {
        let at_first = self
            .declarations
            .iter()
            .map(|it| Range { low: it.initial.into(), high: it.given.unwrap_or(it.initial).into() });
        let mut ranges = Ranges(at_first.collect());
        // A count creeps up by one a round, so only what reads a variable that has just widened is looked at again.
        let assignments: Vec<_> = self.assignments().collect();
        let mut readers = vec![Vec::new(); ranges.0.len()];
        for (place, (_, expr)) in assignments.iter().enumerate() {
            expr.each_var(&mut |var| readers[var.index()].push(place));
        }
        let mut stale = vec![true; assignments.len()];
        while stale.contains(&true) {
            for (place, (var, expr)) in assignments.iter().enumerate() {
                if !std::mem::take(&mut stale[place]) {
                    continue;
                }
                let new = ranges.of(expr).filter(|new| new.magnitude() <= GATE_LIMIT);
                let new = new.ok_or_else(|| Flaw::OutOfRange(self.declarations[var.index()].name.clone()))?;
                let old = ranges.0[var.index()];
                ranges.0[var.index()] = Range { low: old.low.min(new.low), high: old.high.max(new.high) };
                if ranges.0[var.index()] != old {
                    readers[var.index()].iter().for_each(|&reader| stale[reader] = true);
                }
            }
        }
        Ok(ranges)
    }
}

impl Ranges {
    pub(super) fn fits_a_gate(&self, expr: &Expr) -> bool {
        self.of(expr).is_some_and(|range| range.magnitude() <= GATE_LIMIT)
    }

    pub(super) fn stays_above(&self, expr: &Expr, floor: i32) -> bool {
        self.of(expr).is_some_and(|range| range.low > floor.into())
    }

    /// `None` when some step of `expr` could be inexact.
    fn of(&self, expr: &Expr) -> Option<Range> {
        let exact = |range: Range| (range.magnitude() <= TERM_LIMIT).then_some(range);
        match expr {
            Expr::Const(value) => Some(Range::point(*value)).filter(|constant| constant.magnitude() <= GATE_LIMIT),
            Expr::Var(var) => Some(self.0[var.index()]),
            Expr::Fold(fold, operands) => operands[1..]
                .iter()
                .try_fold(self.of(&operands[0])?, |result, operand| exact(result.combine(*fold, self.of(operand)?))),
            Expr::Unary(unary, operand) => {
                let operand = self.of(operand)?;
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
}

/// The terms of the outermost calculation; each argument of a function is a calculation of its own.
pub(super) fn terms(expr: &Expr) -> usize {
    match expr {
        Expr::Fold(Fold::Sum | Fold::Product, operands) => operands.iter().map(terms).sum(),
        _ => 1,
    }
}
