//! The rules that follow from the lines alone.

use std::iter::successors;

use itertools::Itertools;

use super::{ReplyRule, RuleReason};
use crate::game::{Cell, Line, LineGame, Side, Square};

/// What `medium` knows: every win and then every block, or under misère every cell to avoid. Each tier is ordered by
/// reply.
pub fn tactics(game: &LineGame) -> Vec<ReplyRule> {
    let tiers: &[_] = if game.rules.misere {
        &[(Side::O, RuleReason::Avoid)]
    } else {
        &[(Side::O, RuleReason::Win), (Side::X, RuleReason::Block)]
    };
    let rules = tiers.iter().cartesian_product(game.start.cells_with(Square::Empty));
    rules.flat_map(|(&(side, reason), reply)| completions(game, side, reply, reason)).collect()
}

/// What a side must and must not hold for one more mark to make a line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Completion {
    held: Vec<Cell>,
    not_held: Vec<Cell>,
}

impl Completion {
    fn new(game: &LineGame, line: &Line, side: Side, reply: Cell) -> Option<Self> {
        // Under gravity the cells above a playable cell are empty.
        let overhead = successors(game.above(reply), |&cell| game.above(cell)).collect_vec();
        if !line.is_open_to(side, &game.start) || overhead.iter().any(|cell| line.cells.contains(cell)) {
            return None;
        }
        let is_open = |cell: &Cell| *cell != reply && game.start[*cell] == Square::Empty && !overhead.contains(cell);
        let open = |cells: &[Cell]| cells.iter().copied().filter(is_open).sorted().dedup().collect();
        Some(Self { held: open(&line.cells), not_held: open(&line.flanks) })
    }

    fn implies(&self, other: &Self) -> bool {
        let covers = |more: &[Cell], fewer: &[Cell]| fewer.iter().all(|cell| more.binary_search(cell).is_ok());
        covers(&self.held, &other.held) && covers(&self.not_held, &other.not_held)
    }
}

fn completions(game: &LineGame, side: Side, reply: Cell, reason: RuleReason) -> Vec<ReplyRule> {
    let all = game.lines_through(reply).filter_map(|line| Completion::new(game, line, side, reply));
    let all = all.sorted().dedup().collect_vec();
    let needed = all.iter().filter(|&one| !all.iter().any(|other| one.implies(other) && other != one));
    needed
        .map(|Completion { held, not_held }| match side {
            Side::X => ReplyRule { x: held.clone(), not_x: not_held.clone(), ..ReplyRule::new(reply, reason) },
            Side::O => ReplyRule { o: held.clone(), not_o: not_held.clone(), ..ReplyRule::new(reply, reason) },
        })
        .collect()
}
