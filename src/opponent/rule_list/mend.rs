//! Makes any list right, by adding rules.
//!
//! Positions are taken in order of their number of marks. A new rule may not change the reply in a position with fewer
//! marks, so the positions already mended stay the ones that the list reaches, and one pass is enough.

use itertools::Itertools;

use super::draft::{Case, Draft, NONE, NodeSet};
use super::generalise::{Example, Generaliser};
use super::pattern::Pattern;
use super::workshop::{MAX_RULES, NodeId, Workshop};
use crate::opponent::solver::TooLarge;

/// `tries` is how many wrong positions each new rule is chosen among.
pub fn mend<const W: usize>(
    shop: &mut Workshop<W>,
    rules: Vec<Pattern<W>>,
    tries: usize,
) -> Result<Draft<W>, TooLarge> {
    let mut draft = Draft { rules, cases: Vec::new() };
    let mut generaliser = Generaliser::default();
    let mut seen = NodeSet::default();
    let mut by_marks: Vec<Vec<NodeId>> = vec![Vec::new(); shop.search.engine.cells.len() + 2];
    for &id in shop.openings.iter().filter(|&&id| seen.insert(id)) {
        by_marks[shop.nodes[id as usize].state.filled().len()].push(id);
    }
    for marks in 0..shop.search.engine.cells.len() {
        let settled = draft.cases.len();
        for id in std::mem::take(&mut by_marks[marks]) {
            let case = Case::decide(shop.nodes[id as usize], &draft.rules, 0);
            shop.spend(draft.rules.len().min(case.rule.into()) as u64 + 20)?;
            draft.cases.push(case);
        }
        mend_ply(shop, &mut draft, settled, tries, &mut generaliser)?;
        for case in &draft.cases[settled..] {
            by_marks[marks + 2].extend(shop.successors(&case.node, case.reply)?.iter().filter(|&&id| seen.insert(id)));
        }
    }
    Ok(draft)
}

/// Mends the cases from `settled` on.
fn mend_ply<const W: usize>(
    shop: &mut Workshop<W>,
    draft: &mut Draft<W>,
    settled: usize,
    tries: usize,
    generaliser: &mut Generaliser<W>,
) -> Result<(), TooLarge> {
    loop {
        let mut wrong = draft.cases[settled..].iter().filter(|case| !case.is_right()).copied().collect_vec();
        if wrong.is_empty() {
            return Ok(());
        }
        if draft.rules.len() >= MAX_RULES {
            return Err(TooLarge::Rules { limit: MAX_RULES });
        }
        let highest = wrong.iter().map(|case| case.rule).min().unwrap_or(NONE);
        let place = draft.rules.len().min(highest.into());
        let mut best = None;
        for _ in 0..tries.min(wrong.len()) {
            let seed = wrong.swap_remove(shop.pick(wrong.len()));
            let mut replies = seed.node.good.slots().collect_vec();
            for _ in 0..replies.len().min(4) {
                let reply = replies.swap_remove(shop.pick(replies.len()));
                let examples = examples(draft, settled, place, reply);
                let (found, steps) = generaliser.best(seed.node.state, reply, shop.search.engine.all, examples);
                shop.spend(steps + 2 * draft.cases.len() as u64)?;
                let merit = (found.gain, std::cmp::Reverse(found.rule.tests()));
                if best.is_none_or(|(best, _)| merit > best) {
                    best = Some((merit, found.rule));
                }
            }
        }
        let (_, rule) = best.expect("every position has a good reply");
        insert(draft, place, rule);
    }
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

fn insert<const W: usize>(draft: &mut Draft<W>, place: usize, rule: Pattern<W>) {
    draft.rules.insert(place, rule);
    for case in draft.cases.iter_mut().filter(|case| usize::from(case.rule) >= place) {
        if case.fires(&rule) {
            (case.rule, case.reply) = (place as u16, rule.reply);
        } else {
            case.rule = case.rule.saturating_add(1);
        }
    }
}
