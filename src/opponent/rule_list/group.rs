//! Reorders a list so that rules with the same reply stand together, since a page prints such a run as one rule.

use std::cmp::Reverse;

use itertools::Itertools;

use super::draft::Draft;
use super::pattern::BitRule;

/// The same rules in an order that gives the same reply in every case. The first `pinned` stay where they are.
pub fn group<const W: usize>(draft: &Draft<W>, pinned: usize) -> Vec<BitRule<W>> {
    let rules = &draft.rules;
    let overruled = overruled(draft, pinned);
    // For each rule, how many of those that must precede it are still to be placed.
    let mut waiting_for = vec![0; rules.len()];
    overruled.iter().flatten().for_each(|&lower| waiting_for[lower] += 1);

    let mut grouped = rules[..pinned].to_vec();
    let mut left = (pinned..rules.len()).collect_vec();
    while !left.is_empty() {
        let reply = next_reply(rules, &left, &waiting_for);
        let (run, rest): (Vec<_>, _) =
            left.into_iter().partition(|&place| waiting_for[place] == 0 && rules[place].reply == reply);
        run.iter().flat_map(|&place| &overruled[place]).for_each(|&lower| waiting_for[lower] -= 1);
        grouped.extend(run.into_iter().map(|place| rules[place]));
        left = rest;
    }
    grouped
}

/// For each rule, the later rules that would give another reply in a case that it decides.
fn overruled<const W: usize>(draft: &Draft<W>, pinned: usize) -> Vec<Vec<usize>> {
    let mut decided = vec![Vec::new(); draft.rules.len()];
    draft.cases.iter().for_each(|case| decided[usize::from(case.rule)].push(case));
    let overruled_by = |place: usize| {
        let clashes = |rule: &BitRule<W>| {
            rule.reply != draft.rules[place].reply && decided[place].iter().any(|case| case.fires(rule))
        };
        (place + 1..draft.rules.len()).filter(|&lower| place >= pinned && clashes(&draft.rules[lower])).collect()
    };
    (0..draft.rules.len()).map(overruled_by).collect()
}

/// The reply whose rules are most nearly all free to come next.
fn next_reply<const W: usize>(rules: &[BitRule<W>], left: &[usize], waiting_for: &[usize]) -> u16 {
    let by_reply = left.iter().sorted_by_key(|&&place| rules[place].reply).chunk_by(|&&place| rules[place].reply);
    let merits = by_reply.into_iter().map(|(reply, places)| {
        let places = places.collect_vec();
        let free = places.iter().filter(|&&&place| waiting_for[place] == 0).count();
        ((free == places.len(), free, Reverse(*places[0])), reply)
    });
    merits.max().expect("a rule is left").1
}
