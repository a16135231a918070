//! Turns one position and its reply into the rule that does most good.
//!
//! A rule keeps some of the position's cells as literals and drops the rest. It fires in another position exactly when
//! the cells where the two differ are all dropped. So tally the other positions by those cells, and sum the tally over
//! subsets: that gives the gain of all 2ⁿ rules in n·2ⁿ additions. Where n is too large, a greedy pass first picks
//! the cells worth trying.

use itertools::Itertools;

use super::pattern::BitRule;
use crate::search::{Bits, State};

/// The most cells whose subsets are all tried.
const WINDOW: usize = 15;

/// A position, and the gain if the rule fires in it.
pub struct Example<const W: usize> {
    pub state: State<W>,
    pub gain: i16,
}

impl<const W: usize> Example<W> {
    pub const FORBIDDEN: i16 = i16::MIN;
}

pub struct Proposal<const W: usize> {
    pub rule: BitRule<W>,
    pub gain: i16,
}

/// Holds the buffers between calls.
#[derive(Default)]
pub struct Generaliser<const W: usize> {
    /// For each example, the slots where it differs from the seed, and its gain.
    differences: Vec<(Bits<W>, i16)>,
    gains: Vec<i16>,
}

impl<const W: usize> Generaliser<W> {
    /// The best rule that gives `reply` in `seed`, and the steps that finding it took. The seed must be among the
    /// examples, with a positive gain.
    pub fn best(
        &mut self,
        seed: State<W>,
        reply: usize,
        all: Bits<W>,
        examples: impl Iterator<Item = Example<W>>,
    ) -> (Proposal<W>, u64) {
        self.differences.clear();
        let difference = |state: State<W>| (state.x ^ seed.x) | (state.o ^ seed.o);
        examples.for_each(|example| self.differences.push((difference(example.state), example.gain)));
        let mut steps = self.differences.len() as u64 * 2;
        let candidates = all - Bits::only(reply);
        let (kept, window) = if candidates.len() <= WINDOW {
            self.tally(candidates.len(), Bits::NONE, |slots| {
                let below = (1 << reply) - 1;
                (slots.low_word() & below | slots.low_word() >> 1 & !below) as usize
            });
            (Bits::NONE, candidates.slots().collect_vec())
        } else {
            steps += (self.differences.len() * candidates.len()) as u64;
            let (kept, window) = self.shortlist(candidates);
            self.tally(window.len(), kept, |slots| {
                window.iter().enumerate().map(|(bit, &slot)| usize::from(slots.has(slot)) << bit).sum()
            });
            (kept, window)
        };
        sum_over_subsets(&mut self.gains);
        steps += self.gains.len() as u64 * 2 + 100;

        let gain = self.gains.iter().copied().max().unwrap_or_default();
        let empty: usize = window.iter().positions(|&slot| !seed.filled().has(slot)).map(|bit| 1 << bit).sum();
        let tests_saved = |dropped: &usize| dropped.count_ones() + (dropped & empty).count_ones();
        let dropped = self.gains.iter().positions(|&other| other == gain).max_by_key(tests_saved).unwrap_or_default();
        let chosen = window.iter().enumerate().filter(|(bit, _)| dropped >> bit & 1 == 0).map(|(_, &slot)| slot);
        (Proposal { rule: BitRule::like(seed, kept | chosen.collect(), reply), gain }, steps)
    }

    /// Sums the gains of the examples that agree with the seed on `kept`, by the `index` of their differences.
    fn tally(&mut self, bits: usize, kept: Bits<W>, index: impl Fn(Bits<W>) -> usize) {
        self.gains.clear();
        self.gains.resize(1 << bits, 0);
        // The sums saturate, so all gains together must not be able to cancel one forbidden example.
        let mut allowance = i16::MAX;
        for &(slots, gain) in self.differences.iter().filter(|(slots, _)| !slots.meets(kept)) {
            let gain = if slots.is_empty() { gain } else { gain.min(allowance - 1) };
            allowance = (allowance - gain.max(0)).max(1);
            let total = &mut self.gains[index(slots)];
            *total = total.saturating_add(gain);
        }
    }

    /// Slots that the rule must keep, and a window of slots that it may. Together they exclude every harmful example.
    fn shortlist(&self, candidates: Bits<W>) -> (Bits<W>, Vec<usize>) {
        let mut left = self.differences.clone();
        let (mut needed, mut spare) = (Vec::new(), Vec::new());
        while left.iter().any(|&(_, gain)| gain < 0) {
            let mut excluded = vec![[0u32; 2]; 32 * W];
            let mut total = [0u32; 2];
            for &(slots, gain) in &left {
                total[usize::from(gain > 0)] += 1;
                slots.slots().for_each(|slot| excluded[slot][usize::from(gain > 0)] += 1);
            }
            // The share of the harm that a literal removes, for the share of the good that it loses.
            let merit = |&slot: &usize| {
                let [harm, good] = excluded[slot].map(u64::from);
                std::cmp::Reverse((harm << 20) * (u64::from(total[1]) - good) / (good + 1))
            };
            let ranked = candidates.slots().filter(|&slot| excluded[slot][0] > 0).sorted_by_key(merit).collect_vec();
            needed.push(ranked[0]);
            left.retain(|(slots, _)| !slots.has(ranked[0]));
            spare.extend(ranked.into_iter().enumerate());
        }
        let window = needed.split_off(needed.len().saturating_sub(WINDOW));
        let spare = spare.into_iter().sorted().map(|(_, slot)| slot).filter(|slot| !needed.contains(slot));
        let window = window.into_iter().chain(spare).unique().take(WINDOW).collect();
        (needed.into_iter().collect(), window)
    }
}

/// Replaces each entry by the saturating sum of the entries whose index is a subset of its own.
fn sum_over_subsets(values: &mut [i16]) {
    // Constant strides let the compiler vectorise the short ones too.
    #[inline(always)]
    fn fold(values: &mut [i16], stride: usize) {
        for block in values.chunks_exact_mut(2 * stride) {
            let (without, with) = block.split_at_mut(stride);
            with.iter_mut().zip(without).for_each(|(sum, part)| *sum = sum.saturating_add(*part));
        }
    }
    fold(values, 1);
    fold(values, 2);
    fold(values, 4);
    fold(values, 8);
    fold(values, 16);
    (5..values.len().ilog2()).for_each(|bit| fold(values, 1 << bit));
}
