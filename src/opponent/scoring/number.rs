//! The few operations that a formula may use, so that it can run on more than integers.

use std::ops::{Add, Mul, Sub};

pub trait Number:
    Clone
    + PartialEq
    + From<i32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Add<i32, Output = Self>
    + Mul<i32, Output = Self>
{
    /// The name of a gate. Plain numbers need none, and so make none.
    #[inline]
    fn name(_: impl FnOnce() -> String) -> String {
        String::new()
    }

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

    /// 0 when there are no terms.
    fn most(terms: impl IntoIterator<Item = Self>) -> Self {
        terms.into_iter().reduce(Self::greater).unwrap_or(0.into())
    }

    /// `yes` where `flag` is 1, and `no` where it is 0. Neither may be negative.
    fn either(flag: &Self, yes: Self, no: Self) -> Self {
        match flag {
            _ if *flag == 0.into() || yes == no => no,
            _ if *flag == 1.into() => yes,
            _ => (flag.clone() * yes).greater(flag.clone().not() * no),
        }
    }

    /// 1 − self, for a flag.
    fn not(self) -> Self {
        Self::from(1) - self
    }
}

impl Number for i32 {
    #[inline]
    fn lesser(self, other: i32) -> i32 {
        self.min(other)
    }

    #[inline]
    fn greater(self, other: i32) -> i32 {
        self.max(other)
    }

    #[inline]
    fn reaches(self, threshold: i32) -> i32 {
        (self >= threshold).into()
    }

    #[inline]
    fn quotient(self, divisor: i32) -> i32 {
        self.div_euclid(divisor)
    }

    #[inline]
    fn remainder(self, divisor: i32) -> i32 {
        self.rem_euclid(divisor)
    }

    #[inline]
    fn power_of(self, base: i32) -> i32 {
        u32::try_from(self).map_or(0, |exponent| base.pow(exponent))
    }
}
