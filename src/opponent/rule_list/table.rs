//! The whole table: one rule for each position.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{ReplyRule, RuleReason};
use crate::game::{LineGame, Outcome, Position, Side};
use crate::search::{Budget, Engine, LineSolver, Pace, State, TooLarge, Walk, with_width};

pub const MAX_ROWS: usize = 100_000;

/// A rule for every unfinished position with `o` to move that legal play reaches from `roots`, with a good reply that
/// wins as fast as possible. A rule lists the marks of its position and nothing else. Those with more marks come
/// first, so the first that fires in a position is its own.
pub fn table(game: &LineGame, roots: &[Position], budget: Budget) -> Result<Vec<ReplyRule>, TooLarge> {
    with_width!(game, W => table_with::<W>(game, roots, budget))
}

fn table_with<const W: usize>(game: &LineGame, roots: &[Position], budget: Budget) -> Result<Vec<ReplyRule>, TooLarge> {
    let rows = rows(&Engine::<W>::new(game), roots)?;
    let mut search = LineSolver::<W>::new(game, roots, budget)?;
    let mut rules = Vec::with_capacity(rows.len());
    for state in rows.into_iter().sorted_unstable() {
        let is_won = search.outcome(state, Side::O)? == Outcome::Won(Side::O);
        let moves = search.good_slots(state, Side::O, if is_won { Pace::Strict } else { Pace::Free })?;
        let engine = &search.engine;
        let [wins, blocks] = [Side::O, Side::X].map(|side| engine.winning(state, side, moves));
        let (replies, reason) = [(wins, RuleReason::Win), (blocks, RuleReason::Block)]
            .into_iter()
            .find(|(replies, _)| !replies.is_empty())
            .unwrap_or((moves, RuleReason::Pattern));
        let reply = search.order.iter().find(|&&slot| replies.has(slot)).expect("an unfinished game has a move");
        let (x, o) = (engine.cells_of(state.x), engine.cells_of(state.o));
        rules.push(ReplyRule { x, o, ..ReplyRule::new(engine.cells[*reply], reason) });
    }
    rules.sort_by_key(|rule| (Reverse(rule.literals()), rule.reply));
    Ok(rules)
}

fn rows<const W: usize>(engine: &Engine<W>, roots: &[Position]) -> Result<Vec<State<W>>, TooLarge> {
    let unfinished = roots.iter().filter(|root| root.outcome.is_none());
    let mut walk = Walk::new(unfinished.map(|root| (engine.state(&root.board), root.turn)).map(|root| (root, root)));
    let mut rows = walk.seen.iter().filter(|root| root.1 == Side::O).count();
    // Breadth first, which passes the limit soonest on a large board.
    while let Some((state, turn)) = walk.nearest() {
        for next in engine.continuing(state, turn).slots().map(|slot| (state.with(turn, slot), !turn)) {
            walk.reach(next, || {
                rows += usize::from(turn == Side::X);
                next
            });
        }
        if rows > MAX_ROWS {
            return Err(TooLarge::Rows { limit: MAX_ROWS });
        }
    }
    Ok(walk.seen.into_iter().filter_map(|(state, turn)| (turn == Side::O).then_some(state)).collect())
}
