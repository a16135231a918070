//! Turns a table of positions and their worths into a short decision list.
//!
//! It takes the rule that settles most of the positions still unsettled, and repeats. A rule need only be right on those,
//! so each is shorter than it could be alone. It is exact: a rule is kept only if it is right on every one that it covers.

use std::cmp::Reverse;

use itertools::Itertools;

use super::values::{Literal, ValueRule, Worth};
use crate::game::Position;

/// Places in a list of positions, one bit each.
#[derive(Clone)]
struct PositionSet(Vec<u64>);

impl PositionSet {
    fn of(size: usize, places: impl Iterator<Item = usize>) -> Self {
        let mut words = vec![0; size.div_ceil(64)];
        places.for_each(|place| words[place / 64] |= 1 << (place % 64));
        Self(words)
    }

    fn count(&self) -> u32 {
        self.shared(self)
    }

    fn shared(&self, other: &PositionSet) -> u32 {
        self.0.iter().zip(&other.0).map(|(one, other)| (one & other).count_ones()).sum()
    }

    fn and(&self, other: &PositionSet) -> PositionSet {
        PositionSet(self.0.iter().zip(&other.0).map(|(one, other)| one & other).collect())
    }

    fn has(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }
}

/// Each literal, with the positions in which it holds.
pub(super) struct Literals(Vec<(Literal, PositionSet)>);

impl Literals {
    pub fn new(literals: Vec<Literal>, positions: &[&Position]) -> Self {
        let holding =
            |literal: Literal| PositionSet::of(positions.len(), positions.iter().positions(|it| literal.holds(it)));
        Self(literals.into_iter().map(|literal| (literal, holding(literal))).collect())
    }

    /// A list that gives each case its worth, unless it would be longer than `most`.
    pub fn list(&self, cases: &[(usize, Worth)], most: usize) -> Option<Vec<ValueRule>> {
        let (mut cases, mut rules) = (cases.to_vec(), Vec::new());
        while !cases.is_empty() {
            let unsettled = self.among(&cases);
            let of_worth = |worth: Worth| {
                let [right, wrong] = [true, false]
                    .map(|is| PositionSet::of(cases.len(), cases.iter().positions(|it| (it.1 == worth) == is)));
                let (literals, settled) = unsettled.rule(&right, &wrong)?;
                Some((ValueRule { literals, worth }, settled))
            };
            let worths = cases.iter().map(|&(_, worth)| worth).sorted().dedup();
            let (rule, settled) = worths.filter_map(of_worth).max_by_key(|(_, settled)| settled.count())?;
            cases = cases.into_iter().enumerate().filter(|&(place, _)| !settled.has(place)).map(|it| it.1).collect();
            rules.push(rule);
            if rules.len() > most {
                return None;
            }
        }
        Some(rules)
    }

    /// The same over these cases alone, whose sets are far smaller.
    fn among(&self, cases: &[(usize, Worth)]) -> Self {
        let among = |holding: &PositionSet| {
            PositionSet::of(cases.len(), cases.iter().positions(|&(place, _)| holding.has(place)))
        };
        Self(self.0.iter().map(|(literal, holding)| (*literal, among(holding))).collect())
    }

    /// Literals that hold together in none of `wrong` and in many of `right`, and in which of those.
    fn rule(&self, right: &PositionSet, wrong: &PositionSet) -> Option<(Vec<Literal>, PositionSet)> {
        let within =
            |chosen: &[usize], set: &PositionSet| chosen.iter().fold(set.clone(), |set, &it| set.and(&self.0[it].1));
        let (mut chosen, mut kept, mut mistaken) = (Vec::new(), right.clone(), wrong.clone());
        while mistaken.count() > 0 {
            let (all_kept, all_mistaken) = (u64::from(kept.count()), u64::from(mistaken.count()));
            // How many it keeps, times how much purer it leaves them.
            let gain = |(place, (_, holding)): (usize, &(Literal, PositionSet))| {
                let (kept, mistaken) = (u64::from(kept.shared(holding)), u64::from(mistaken.shared(holding)));
                let purity = |kept: u64, mistaken: u64| ((kept << 20) / (kept + mistaken)) as i64;
                let gain = || kept as i64 * (purity(kept, mistaken) - purity(all_kept, all_mistaken));
                (kept > 0 && mistaken < all_mistaken).then(|| (gain(), Reverse(place)))
            };
            let (_, Reverse(best)) = self.0.iter().enumerate().filter_map(gain).max()?;
            (kept, mistaken) = (kept.and(&self.0[best].1), mistaken.and(&self.0[best].1));
            chosen.push(best);
        }
        // An early choice is often made needless by the later ones.
        for literal in chosen.clone() {
            let others = chosen.iter().copied().filter(|&other| other != literal).collect_vec();
            if within(&others, wrong).count() == 0 {
                chosen = others;
            }
        }
        Some((chosen.iter().map(|&place| self.0[place].0).sorted().collect(), within(&chosen, right)))
    }
}
