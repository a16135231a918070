//! Evaluates one variable for many inputs at once, some hundred times as fast as `Graph::evaluate_given`.
//!
//! The gates that it depends on become a list of steps, each over a row of 32-bit floats. Those are what Firefox
//! computes in, and the range proof has shown that they are exact.

mod compile;

pub use compile::Slice;
use wide::f32x4;

use super::expr::{Fold, Unary};

pub const LANES: usize = 128;

type Row = [f32x4; LANES / 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Operand {
    Const(i32),
    Row(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Operation {
    Fold(Fold, usize, Operand),
    Unary(Unary, usize),
    /// Style queries: the case numbered by the first row, or else the last operand.
    Switch(usize, Vec<Operand>, Operand),
}

pub struct Batch {
    inputs: usize,
    /// Each with the row that it writes, which it does not read. The last gives the result.
    steps: Vec<(Operation, usize)>,
    rows: Vec<Row>,
}

#[inline(always)]
fn map(to: &mut Row, from: &Row, change: impl Fn(f32x4) -> f32x4) {
    zip(to, from, from, |value, _| change(value));
}

/// Four at a time, as the tests run in a build that unrolls no loop.
#[inline(always)]
fn zip(to: &mut Row, one: &Row, other: &Row, join: impl Fn(f32x4, f32x4) -> f32x4) {
    let mut at = 0;
    while at < LANES / 4 {
        to[at] = join(one[at], other[at]);
        to[at + 1] = join(one[at + 1], other[at + 1]);
        to[at + 2] = join(one[at + 2], other[at + 2]);
        to[at + 3] = join(one[at + 3], other[at + 3]);
        at = at.wrapping_add(4);
    }
}

#[inline(always)]
fn floor(value: f32x4) -> f32x4 {
    let whole = value.fast_trunc_int().round_float();
    whole - (wide::CmpGt::cmp_gt(whole, value) & f32x4::ONE)
}

fn splat(value: i32) -> f32x4 {
    f32x4::splat(value as f32)
}

fn lanes(row: &Row) -> &[f32; LANES] {
    bytemuck::cast_ref(row)
}

fn lanes_mut(row: &mut Row) -> &mut [f32; LANES] {
    bytemuck::cast_mut(row)
}

impl Batch {
    /// Fills the first lanes of an input. One that the slice did not name is passed over.
    #[inline]
    pub fn set(&mut self, input: usize, values: impl Iterator<Item = i32>) {
        if input < self.inputs {
            lanes_mut(&mut self.rows[input]).iter_mut().zip(values).for_each(|(lane, value)| *lane = value as f32);
        }
    }

    pub fn run(&mut self) -> impl Iterator<Item = i32> {
        for (step, target) in &self.steps {
            let (before, rest) = self.rows.split_at_mut(*target);
            let Some((to, after)) = rest.split_first_mut() else { continue };
            let row = |number: usize| before.get(number).unwrap_or_else(|| &after[number - target - 1]);
            match *step {
                Operation::Fold(fold, one, Operand::Row(other)) => match fold {
                    Fold::Sum => zip(to, row(one), row(other), |a, b| a + b),
                    Fold::Product => zip(to, row(one), row(other), |a, b| a * b),
                    Fold::Min => zip(to, row(one), row(other), f32x4::fast_min),
                    Fold::Max => zip(to, row(one), row(other), f32x4::fast_max),
                },
                Operation::Fold(fold, one, Operand::Const(value)) => match (fold, splat(value)) {
                    (Fold::Sum, b) => map(to, row(one), |a| a + b),
                    (Fold::Product, b) => map(to, row(one), |a| a * b),
                    (Fold::Min, b) => map(to, row(one), |a| a.fast_min(b)),
                    (Fold::Max, b) => map(to, row(one), |a| a.fast_max(b)),
                },
                Operation::Unary(unary, from) => apply(unary, to, row(from)),
                Operation::Switch(on, ref cases, otherwise) => {
                    let case = |number: f32| {
                        *usize::try_from(number as i32).ok().and_then(|it| cases.get(it)).unwrap_or(&otherwise)
                    };
                    let first = f32x4::splat(lanes(row(on))[0]);
                    match case(lanes(row(on))[0]) {
                        _ if row(on).iter().any(|numbers| *numbers != first) => {
                            for (lane, (to, &number)) in lanes_mut(to).iter_mut().zip(lanes(row(on))).enumerate() {
                                *to = match case(number) {
                                    Operand::Const(value) => value as f32,
                                    Operand::Row(from) => lanes(row(from))[lane],
                                };
                            }
                        }
                        Operand::Const(value) => to.fill(splat(value)),
                        Operand::Row(from) => *to = *row(from),
                    }
                }
            }
        }
        let result = self.steps.last().map_or(0, |step| step.1);
        lanes(&self.rows[result]).iter().map(|&value| value as i32)
    }
}

fn apply(unary: Unary, to: &mut Row, from: &Row) {
    match unary {
        Unary::Positive => map(to, from, |a| a.fast_max(f32x4::ZERO).fast_min(f32x4::ONE)),
        Unary::Quotient(divisor) => {
            let divisor = splat(divisor);
            map(to, from, |a| floor(a / divisor));
        }
        Unary::Remainder(divisor) => {
            let divisor = splat(divisor);
            map(to, from, |a| a - floor(a / divisor) * divisor);
        }
        Unary::Power(base) => {
            let highest = from.iter().fold(f32x4::ZERO, |highest, &a| highest.fast_max(a)).to_array();
            map(to, from, |a| wide::CmpGe::cmp_ge(a, f32x4::ZERO) & f32x4::ONE);
            for exponent in 1..=highest.into_iter().fold(0.0, f32::max) as i32 {
                let (lower, exponent, power) = (*to, splat(exponent), splat(base.saturating_pow(exponent as u32)));
                zip(to, &lower, from, |lower, a| lower.fast_max(wide::CmpGe::cmp_ge(a, exponent) & power));
            }
        }
    }
}
