//! Makes any list right, by adding rules.
//!
//! Positions are taken in order of their number of marks. A new rule may not change the reply in a position with fewer
//! marks, so the positions already mended stay the ones that the list reaches, and one pass is enough.

use std::cmp::Reverse;

use itertools::Itertools;

use super::draft::{Case, Draft, NodeSet};
use super::generalise::{Example, Generaliser};
use super::pattern::BitRule;
use super::search::{ListSearch, MAX_RULES, NodeId};
use crate::search::TooLarge;

/// Each new rule is the best of those that this many wrong positions suggest,
const SEEDS: usize = 2;
/// each with up to this many of its good replies.
const REPLIES: usize = 8;
/// How many rules a ply gets before its pace is judged.
const TRIAL_RULES: usize = 32;

pub fn mend<const W: usize>(search: &mut ListSearch<W>, rules: Vec<BitRule<W>>) -> Result<Draft<W>, TooLarge> {
    let mut draft = Draft { rules, cases: Vec::new() };
    let mut generaliser = Generaliser::default();
    let mut seen = NodeSet::default();
    let mut by_marks: Vec<Vec<NodeId>> = vec![Vec::new(); search.solver.engine.cells.len() + 2];
    for &id in search.openings.iter().filter(|&&id| seen.insert(id)) {
        by_marks[search.nodes[id as usize].state.filled().len()].push(id);
    }
    for marks in 0..search.solver.engine.cells.len() {
        let settled = draft.cases.len();
        for id in std::mem::take(&mut by_marks[marks]) {
            let case = Case::decide(search.nodes[id as usize], &draft.rules, 0);
            search.spend(draft.rules.len().min(case.rule.into()) as u64 + 20)?;
            draft.cases.push(case);
        }
        mend_ply(search, &mut draft, settled, &mut generaliser)?;
        for case in &draft.cases[settled..] {
            by_marks[marks + 2]
                .extend(search.successors(&case.node, case.reply)?.iter().filter(|&&id| seen.insert(id)));
        }
    }
    Ok(draft)
}

/// Mends the cases from `settled` on.
fn mend_ply<const W: usize>(
    search: &mut ListSearch<W>,
    draft: &mut Draft<W>,
    settled: usize,
    generaliser: &mut Generaliser<W>,
) -> Result<(), TooLarge> {
    let wrong_in =
        |draft: &Draft<W>| draft.cases[settled..].iter().filter(|case| !case.is_right()).copied().collect_vec();
    let mut wrong = wrong_in(draft);
    let (first_wrong, first_rules, first_steps) = (wrong.len(), draft.rules.len(), search.steps());
    while let Some(highest) = wrong.iter().map(|case| case.rule).min() {
        // Later rules mend fewer cases than earlier ones, so a ply that is too slow now will not catch up.
        let added = draft.rules.len() - first_rules;
        let still_to_come = |so_far: u64| match added {
            0..TRIAL_RULES => 0,
            _ => so_far.saturating_mul(wrong.len() as u64) / (first_wrong - wrong.len()) as u64,
        };
        if draft.rules.len() as u64 + still_to_come(added as u64) >= MAX_RULES as u64 {
            return Err(TooLarge::Rules { limit: MAX_RULES });
        }
        search.afford(still_to_come(search.steps() - first_steps))?;

        // As low as it can go and still overrule every wrong reply, a rule has the fewest right ones to spare.
        let place = draft.rules.len().min(highest.into());
        let mut found = Vec::new();
        for seed in search.sample(wrong, SEEDS) {
            for reply in search.sample(seed.node.good.slots().collect(), REPLIES) {
                let examples = examples(draft, settled, place, reply);
                let (best, steps) = generaliser.best(seed.node.state, reply, search.solver.engine.all, examples);
                search.spend(steps + 2 * draft.cases.len() as u64)?;
                found.push(best);
            }
        }
        let best = found.into_iter().min_by_key(|found| (Reverse(found.gain), found.rule.tests()));
        insert(draft, place, best.expect("every position has a good reply").rule);
        wrong = wrong_in(draft);
    }
    Ok(())
}

/// The cases that would be helped or harmed if a rule at `place` gave `reply` in them.
fn examples<const W: usize>(
    draft: &Draft<W>,
    settled: usize,
    place: usize,
    reply: usize,
) -> impl Iterator<Item = Example<W>> {
    let exposed = move |case: &Case<W>| {
        (usize::from(case.rule) >= place) & case.node.playable.has(reply) & (usize::from(case.reply) != reply)
    };
    draft.cases.iter().enumerate().filter(move |(_, case)| exposed(case)).filter_map(move |(number, case)| {
        let gain = match (case.is_right(), case.node.good.has(reply)) {
            _ if number < settled => Example::<W>::FORBIDDEN,
            (false, true) => 1,
            (true, false) => -1,
            _ => return None,
        };
        Some(Example { state: case.node.state, gain })
    })
}

fn insert<const W: usize>(draft: &mut Draft<W>, place: usize, rule: BitRule<W>) {
    draft.rules.insert(place, rule);
    for case in draft.cases.iter_mut().filter(|case| usize::from(case.rule) >= place) {
        if case.fires(&rule) {
            (case.rule, case.reply) = (place as u16, rule.reply);
        } else {
            case.rule = case.rule.saturating_add(1);
        }
    }
}
