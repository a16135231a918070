//! Drops the rules and literals that a right list does not need.
//!
//! An edit may change a reply to another good one. The positions that this leads to are then played out too, and the
//! edit stands only if the list is right in all of them.

use itertools::Itertools;

use super::draft::{Case, Draft, NodeSet};
use super::search::ListSearch;
use crate::search::TooLarge;

pub fn prune<const W: usize>(search: &mut ListSearch<W>, draft: Draft<W>) -> Result<Draft<W>, TooLarge> {
    let mut pruner = Pruner::new(search, draft);
    pruner.drop_rules()?;
    pruner.drop_literals()?;
    pruner.drop_rules()?;
    Ok(pruner.draft)
}

struct Pruner<'a, 'b, const W: usize> {
    search: &'a mut ListSearch<'b, W>,
    draft: Draft<W>,
    /// The nodes of the draft's cases.
    known: NodeSet,
}

impl<'a, 'b, const W: usize> Pruner<'a, 'b, W> {
    fn new(search: &'a mut ListSearch<'b, W>, draft: Draft<W>) -> Self {
        let mut known = NodeSet::default();
        draft.cases.iter().for_each(|case| _ = known.insert(case.node.id));
        Self { search, draft, known }
    }

    fn drop_rules(&mut self) -> Result<(), TooLarge> {
        for place in (self.search.pinned..self.draft.rules.len()).rev() {
            let rule = self.draft.rules.remove(place);
            let decided = self.draft.cases.iter().positions(|case| usize::from(case.rule) == place).collect_vec();
            let known = self.draft.cases.len();
            if self.redecide(&decided, place)? {
                let moved = self.draft.cases[..known].iter_mut().enumerate();
                let moved = moved
                    .filter(|(number, case)| usize::from(case.rule) > place && decided.binary_search(number).is_err());
                moved.for_each(|(_, case)| case.rule -= 1);
            } else {
                self.draft.rules.insert(place, rule);
            }
        }
        Ok(())
    }

    fn drop_literals(&mut self) -> Result<(), TooLarge> {
        for place in self.search.pinned..self.draft.rules.len() {
            for slot in self.draft.rules[place].slots().slots() {
                let (narrow, wide) = (self.draft.rules[place], self.draft.rules[place].without(slot));
                let mut caught =
                    self.draft.cases.iter().positions(|case| usize::from(case.rule) > place && case.fires(&wide));
                let harmless = |&number: &usize| self.draft.cases[number].node.good.has(wide.reply());
                let Some(caught) =
                    caught.by_ref().map(|number| Some(number).filter(harmless)).collect::<Option<Vec<_>>>()
                else {
                    self.search.spend(self.draft.cases.len() as u64 / 2)?;
                    continue;
                };
                self.draft.rules[place] = wide;
                if !self.redecide(&caught, place)? {
                    self.draft.rules[place] = narrow;
                }
            }
        }
        Ok(())
    }

    /// Decides some cases afresh after an edit at `place`. If they and all that they lead to are right, records that.
    fn redecide(&mut self, numbers: &[usize], place: usize) -> Result<bool, TooLarge> {
        self.search.spend(self.draft.cases.len() as u64)?;
        let mut changed = Vec::new();
        for &number in numbers {
            let case = Case::decide(self.draft.cases[number].node, &self.draft.rules, place);
            self.search.spend((self.draft.rules.len().min(case.rule.into()) - place) as u64)?;
            if !case.is_right() {
                return Ok(false);
            }
            changed.push(case);
        }
        let turned =
            numbers.iter().zip(&changed).filter(|(number, case)| self.draft.cases[**number].reply != case.reply);
        let pending = turned.map(|(_, &case)| case).collect();
        let known = self.draft.cases.len();
        let right = self.explore(pending)?;
        if right {
            numbers.iter().zip(changed).for_each(|(&number, case)| self.draft.cases[number] = case);
        } else {
            self.draft.cases.drain(known..).for_each(|case| self.known.remove(case.node.id));
        }
        Ok(right)
    }

    /// Adds the cases that `pending` lead to, until one is wrong.
    fn explore(&mut self, mut pending: Vec<Case<W>>) -> Result<bool, TooLarge> {
        while let Some(from) = pending.pop() {
            for id in self.search.successors(&from.node, from.reply)?.to_vec() {
                if self.known.insert(id) {
                    let case = Case::decide(self.search.nodes[id as usize], &self.draft.rules, 0);
                    self.search.spend(self.draft.rules.len().min(case.rule.into()) as u64 + 20)?;
                    self.draft.cases.push(case);
                    if !case.is_right() {
                        return Ok(false);
                    }
                    pending.push(case);
                }
            }
        }
        Ok(true)
    }
}
