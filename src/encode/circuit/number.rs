//! Lets the opponent's formulas run on expressions, which turns them into gates.

use crate::gates::Expr;
use crate::opponent::scoring::Number;

impl Number for Expr {
    fn name(make: impl FnOnce() -> String) -> String {
        make()
    }

    fn lesser(self, other: Expr) -> Expr {
        self.at_most(other)
    }

    fn greater(self, other: Expr) -> Expr {
        self.at_least(other)
    }

    fn reaches(self, threshold: i32) -> Expr {
        Expr::reaches(self, threshold)
    }

    fn quotient(self, divisor: i32) -> Expr {
        Expr::quotient(self, divisor)
    }

    fn remainder(self, divisor: i32) -> Expr {
        Expr::remainder(self, divisor)
    }

    fn power_of(self, base: i32) -> Expr {
        Expr::power_of(self, base)
    }
}
