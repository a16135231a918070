//! The few operations that a formula may use, so that it can run on more than integers.

use std::ops::{Add, Mul, Sub};

pub trait Number:
    Clone
    + From<i32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Add<i32, Output = Self>
    + Mul<i32, Output = Self>
{
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    /// 1 from `threshold` up, else 0.
    fn reaches(self, threshold: i32) -> Self;
    fn quotient(self, divisor: i32) -> Self;
    fn remainder(self, divisor: i32) -> Self;
    /// `base` to this power; 0 for a negative one.
    fn power_of(self, base: i32) -> Self;

    fn total(terms: impl IntoIterator<Item = Self>) -> Self {
        terms.into_iter().fold(0.into(), |sum: Self, term: Self| sum + term)
    }

    /// 1 − self, for a flag.
    fn negated(self) -> Self {
        Self::from(1) - self
    }
}

impl Number for i32 {
    fn lesser(self, other: i32) -> i32 {
        self.min(other)
    }

    fn greater(self, other: i32) -> i32 {
        self.max(other)
    }

    fn reaches(self, threshold: i32) -> i32 {
        (self >= threshold).into()
    }

    fn quotient(self, divisor: i32) -> i32 {
        self.div_euclid(divisor)
    }

    fn remainder(self, divisor: i32) -> i32 {
        self.rem_euclid(divisor)
    }

    fn power_of(self, base: i32) -> i32 {
        u32::try_from(self).map_or(0, |exponent| base.pow(exponent))
    }
}
