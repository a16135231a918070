//! Refuses a graph that Rust and the cascade would read differently.

use itertools::Itertools;

use super::{Graph, Placement, Test};
use crate::count::HumanCount;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the gate --{0} could need more digits or terms than browsers keep exact")]
    OutOfRange(String),
    #[error("the circuit needs {} terms, and past {} a move would lag", HumanCount(*.terms as u64), HumanCount(*.most as u64))]
    TooLarge { terms: usize, most: usize },
    #[error("two gates are called --{0}")]
    SharedName(String),
    #[error("two rules that can apply together set --{0}")]
    TwoWrites(String),
}

impl<P: Placement> Graph<P> {
    pub(super) fn check_names(&self) -> Result<(), Flaw> {
        let mut shared = self.declarations.iter().map(|declared| &declared.name).sorted_unstable().tuple_windows();
        shared.find(|(one, other)| one == other).map_or(Ok(()), |(name, _)| Err(Flaw::SharedName(name.clone())))
    }

    /// The cascade would settle two writes by specificity, which the evaluator does not know.
    pub(super) fn check_writes(&self) -> Result<(), Flaw> {
        let mut writers: Vec<Vec<&P>> = vec![Vec::new(); self.declarations.len()];
        for block in &self.blocks {
            for (var, _) in &block.assignments {
                if writers[var.index()].iter().any(|earlier| self.can_both_apply(earlier, &block.placement)) {
                    return Err(Flaw::TwoWrites(self.declarations[var.index()].name.clone()));
                }
                writers[var.index()].push(&block.placement);
            }
        }
        Ok(())
    }

    fn can_both_apply(&self, one: &P, other: &P) -> bool {
        let contradicts = |(one, other): (&Test, &Test)| match one.var == other.var {
            true => one.values.iter().all(|value| !other.values.contains(value)),
            false => {
                one.values.len() == 1 && one.values == other.values && self.distinct.contains(&(one.var, other.var))
            }
        };
        !one.tests().iter().cartesian_product(other.tests()).any(contradicts) && one.can_meet(other)
    }
}
