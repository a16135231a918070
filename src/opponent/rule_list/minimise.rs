//! Finds a short list for perfect play.

use itertools::Itertools;

use super::group::group;
use super::improve::improve;
use super::mend::mend;
use super::pattern::BitRule;
use super::proof::prove;
use super::prune::prune;
use super::search::{ListSearch, MAX_RULES};
use super::{RuleList, RuleReason, tactics};
use crate::game::{LineGame, Position};
use crate::search::{Budget, LineSolver, Pace, Progress, TooLarge, with_width};

/// A short list that plays as `hard` from each of `roots`, proven on every position that it can reach.
///
/// With `share_tactics`, and unless the game is misère, the list begins with all of [`tactics()`]. A rule without
/// literals may stand anywhere after those.
pub fn minimise(
    game: &LineGame,
    roots: &[Position],
    share_tactics: bool,
    pace: Pace,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<RuleList, TooLarge> {
    with_width!(game, W => minimise_with::<W>(game, roots, share_tactics, pace, budget, progress))
}

fn minimise_with<const W: usize>(
    game: &LineGame,
    roots: &[Position],
    share_tactics: bool,
    pace: Pace,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<RuleList, TooLarge> {
    let search = LineSolver::<W>::new(game, roots, budget)?;
    let mut tactics = if game.rules.misere { Vec::new() } else { tactics(game) };
    if tactics.len() > MAX_RULES {
        return Err(TooLarge::Rules { limit: MAX_RULES });
    }
    let mut rules = tactics.iter().map(|rule| BitRule::from_rule(&search.engine, rule)).collect_vec();
    rules.extend(search.order.iter().map(|&slot| BitRule::always(slot)));
    let mut search = ListSearch::new(search, roots, pace, budget, progress)?;
    search.pinned = if share_tactics { tactics.len() } else { 0 };
    let draft = mend(&mut search, rules)?;
    // A right list is worth having even if the budget ends before it is pruned.
    let draft = prune(&mut search, draft.clone()).unwrap_or(draft);
    let draft = improve(&mut search, draft);
    let patterns = group(&draft, search.pinned);

    tactics.truncate(search.pinned);
    let learnt = patterns[search.pinned..].iter().map(|rule| rule.to_rule(&search.solver.engine, RuleReason::Pattern));
    let rules = tactics.into_iter().chain(learnt).collect();
    prove(game, roots, &mut search.solver, pace, rules, search.pinned)
}
