//! Integer expressions. The constructors fold constants, so formulas can be written for the general case.

use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Sum,
    Product,
    Min,
    Max,
}

impl Fold {
    #[inline(always)]
    pub(super) fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Fold::Sum => a.saturating_add(b),
            Fold::Product => a.saturating_mul(b),
            Fold::Min => a.min(b),
            Fold::Max => a.max(b),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// 1 for a positive operand, else 0.
    Positive,
    /// Division that rounds down.
    Quotient(i32),
    /// Never negative.
    Remainder(i32),
    /// This base to the power of the operand. With a base of at least 3, a negative operand gives 0.
    Power(i32),
}

impl Unary {
    #[inline(always)]
    pub(super) fn apply(self, a: i64) -> i64 {
        match self {
            Unary::Positive => a.clamp(0, 1),
            Unary::Quotient(divisor) => a.div_euclid(divisor.into()),
            Unary::Remainder(divisor) => a.rem_euclid(divisor.into()),
            Unary::Power(base) => u32::try_from(a).map_or(0, |exponent| i64::from(base).saturating_pow(exponent)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Const(i32),
    Var(Var),
    /// Two operands or more, of which only the last may be a constant.
    Fold(Fold, Vec<Expr>),
    Unary(Unary, Box<Expr>),
}

impl Expr {
    pub(super) fn fold<T: Into<Expr>>(fold: Fold, operands: impl IntoIterator<Item = T>) -> Expr {
        let mut constant: Option<i64> = None;
        let mut rest = Vec::new();
        for operand in operands {
            let parts = match operand.into() {
                Expr::Fold(inner, parts) if inner == fold => parts,
                other => vec![other],
            };
            for part in parts {
                match part {
                    Expr::Const(value) => {
                        constant = Some(constant.map_or(value.into(), |c| fold.apply(c, value.into())))
                    }
                    other => rest.push(other),
                }
            }
        }
        match (fold, constant) {
            (Fold::Product, Some(0)) => return Expr::Const(0),
            (Fold::Sum, Some(0)) | (Fold::Product, Some(1)) | (_, None) => {}
            (_, Some(value)) => rest.push(Expr::constant(value)),
        }
        match rest.len() {
            0 => Expr::Const((fold == Fold::Product).into()),
            1 => rest.remove(0),
            _ => Expr::Fold(fold, rest),
        }
    }

    /// Saturates, so that the range proof sees an overflow.
    fn constant(value: i64) -> Expr {
        Expr::Const(value.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    fn unary(self, unary: Unary) -> Expr {
        match self {
            Expr::Const(value) => Expr::constant(unary.apply(value.into())),
            operand => Expr::Unary(unary, Box::new(operand)),
        }
    }

    pub fn sum<T: Into<Expr>>(operands: impl IntoIterator<Item = T>) -> Expr {
        Self::fold(Fold::Sum, operands)
    }

    pub fn product<T: Into<Expr>>(operands: impl IntoIterator<Item = T>) -> Expr {
        Self::fold(Fold::Product, operands)
    }

    /// 0 when there are no operands.
    pub fn least<T: Into<Expr>>(operands: impl IntoIterator<Item = T>) -> Expr {
        Self::fold(Fold::Min, operands)
    }

    /// 0 when there are no operands.
    pub fn greatest<T: Into<Expr>>(operands: impl IntoIterator<Item = T>) -> Expr {
        Self::fold(Fold::Max, operands)
    }

    /// 1 unless the two are equal.
    pub fn differs(self, other: impl Into<Expr>) -> Expr {
        let other = other.into();
        (self.clone() - other.clone()).at_least(other - self).positive()
    }

    pub fn equals(self, other: impl Into<Expr>) -> Expr {
        self.differs(other).not()
    }

    pub fn at_most(self, limit: impl Into<Expr>) -> Expr {
        Self::least([self, limit.into()])
    }

    pub fn at_least(self, limit: impl Into<Expr>) -> Expr {
        Self::greatest([self, limit.into()])
    }

    pub fn positive(self) -> Expr {
        self.unary(Unary::Positive)
    }

    /// 1 from `threshold` up, else 0.
    pub fn reaches(self, threshold: i32) -> Expr {
        (self - (threshold - 1)).positive()
    }

    pub fn quotient(self, divisor: i32) -> Expr {
        if divisor == 1 { self } else { self.unary(Unary::Quotient(divisor)) }
    }

    pub fn remainder(self, divisor: i32) -> Expr {
        if divisor == 1 { Expr::Const(0) } else { self.unary(Unary::Remainder(divisor)) }
    }

    pub fn power_of(self, base: i32) -> Expr {
        self.unary(Unary::Power(base))
    }

    pub fn size(&self) -> usize {
        match self {
            Expr::Const(_) | Expr::Var(_) => 1,
            Expr::Fold(_, operands) => operands.iter().map(Expr::size).sum(),
            Expr::Unary(_, operand) => 1 + operand.size(),
        }
    }

    pub(super) fn operands(&self) -> &[Expr] {
        match self {
            Expr::Const(_) | Expr::Var(_) => &[],
            Expr::Fold(_, operands) => operands,
            Expr::Unary(_, operand) => std::slice::from_ref(operand),
        }
    }

    pub(super) fn operands_mut(&mut self) -> &mut [Expr] {
        match self {
            Expr::Const(_) | Expr::Var(_) => &mut [],
            Expr::Fold(_, operands) => operands,
            Expr::Unary(_, operand) => std::slice::from_mut(operand),
        }
    }

    pub(super) fn each_var(&self, visit: &mut impl FnMut(Var)) {
        match self {
            Expr::Var(var) => visit(*var),
            _ => self.operands().iter().for_each(|operand| operand.each_var(visit)),
        }
    }
}

/// A flag is an expression that is 1 for true and 0 for false. A `bool` is a flag that is known at build time.
impl Expr {
    pub const TRUE: Expr = Expr::Const(1);
    pub const FALSE: Expr = Expr::Const(0);

    /// Whether it is known at build time to be 0.
    pub fn is_false(&self) -> bool {
        *self == Expr::FALSE
    }

    /// Any value, or 0 unless `condition` holds.
    pub fn only_if(self, condition: bool) -> Expr {
        if condition { self } else { Expr::FALSE }
    }

    pub fn all<T: Into<Expr>>(flags: impl IntoIterator<Item = T>) -> Expr {
        Self::product(flags)
    }

    /// The greatest of operands that are never negative, which for flags is "or". Zeros are left out.
    pub fn any<T: Into<Expr>>(operands: impl IntoIterator<Item = T>) -> Expr {
        Self::greatest(operands.into_iter().map(Into::into).filter(|operand: &Expr| !operand.is_false()))
    }

    pub fn and(self, other: impl Into<Expr>) -> Expr {
        Self::all([self, other.into()])
    }

    pub fn or(self, other: impl Into<Expr>) -> Expr {
        let flags = [self, other.into()];
        if flags.contains(&Expr::TRUE) { Expr::TRUE } else { Self::any(flags) }
    }

    #[allow(clippy::should_implement_trait, reason = "formulas chain it, and would each have to import the trait")]
    pub fn not(self) -> Expr {
        Expr::TRUE - self
    }

    /// `then` where this flag holds, else `otherwise`. Both may be any value.
    pub fn choose(self, then: impl Into<Expr>, otherwise: impl Into<Expr>) -> Expr {
        match (then.into(), otherwise.into()) {
            (then, otherwise) if then == otherwise => then,
            (Expr::Const(then), Expr::Const(otherwise)) => self * (Expr::Const(then) - otherwise) + otherwise,
            (then, otherwise) => self.clone() * then + self.not() * otherwise,
        }
    }
}

impl From<bool> for Expr {
    fn from(flag: bool) -> Expr {
        Expr::Const(flag.into())
    }
}

impl From<i32> for Expr {
    fn from(value: i32) -> Expr {
        Expr::Const(value)
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Expr {
        Expr::Var(var)
    }
}

impl Var {
    pub fn get(self) -> Expr {
        Expr::Var(self)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl<T: Into<Expr>> Add<T> for Expr {
    type Output = Expr;

    fn add(self, other: T) -> Expr {
        Expr::sum([self, other.into()])
    }
}

impl<T: Into<Expr>> Sub<T> for Expr {
    type Output = Expr;

    fn sub(self, other: T) -> Expr {
        Expr::sum([self, -other.into()])
    }
}

impl<T: Into<Expr>> Mul<T> for Expr {
    type Output = Expr;

    fn mul(self, other: T) -> Expr {
        Expr::product([self, other.into()])
    }
}

impl Neg for Expr {
    type Output = Expr;

    fn neg(self) -> Expr {
        Expr::product([self, Expr::Const(-1)])
    }
}
