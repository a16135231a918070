//! Local search: disturb a list, mend it, prune it, and go on from the result unless it is longer.

use super::draft::Draft;
use super::mend::mend;
use super::pattern::BitRule;
use super::prune::prune;
use super::search::ListSearch;

/// The search takes about this many times the steps that the first list took,
const EFFORT: u64 = 24;
/// up to this many. On large games it gains a few per cent, which is not worth a wait.
const MOST_STEPS: u64 = 300_000_000;

/// The smallest list found. Running out of budget only ends the search.
pub fn improve<const W: usize>(search: &mut ListSearch<W>, first: Draft<W>) -> Draft<W> {
    // A round costs about what the first list did, so this is the last moment to begin one.
    let last_start = (search.steps() * EFFORT).min(MOST_STEPS);
    let (mut current, mut best) = (first.rules.clone(), first);
    while search.steps() < last_start && current.len() > search.pinned {
        let disturbed = disturb(search, current.clone());
        let Ok(next) = mend(search, disturbed).and_then(|draft| prune(search, draft)) else { break };
        if next.rules.len() <= current.len() {
            current.clone_from(&next.rules);
        }
        if next.size() < best.size() {
            best = next;
        }
    }
    best
}

/// Removes a few rules, or makes one cell the reply wherever the rules above some place are silent.
fn disturb<const W: usize>(search: &mut ListSearch<W>, mut rules: Vec<BitRule<W>>) -> Vec<BitRule<W>> {
    let free = rules.len() - search.pinned;
    if search.pick(3) == 0 {
        let reply = search.pick(search.solver.engine.cells.len());
        rules.insert(search.pinned + search.pick(free), BitRule::always(reply));
    } else {
        for removed in 0..free.min(1 + search.pick(3 + free / 20)) {
            rules.remove(search.pinned + search.pick(free - removed));
        }
    }
    rules
}
