//! The whole table: one rule for each position.

use std::cmp::Reverse;
use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Reason, ReplyRule};
use crate::game::{BySide, LineGame, Position, Side};
use crate::search::{Budget, Engine, LineSolver, State, TooLarge, with_width};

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
        let moves = search.fastest_moves(state, Side::O)?;
        let engine = &search.engine;
        let [wins, blocks] = [Side::O, Side::X].map(|side| engine.winning(state, side, moves));
        let (replies, reason) = [(wins, Reason::Win), (blocks, Reason::Block)]
            .into_iter()
            .find(|(replies, _)| !replies.is_empty())
            .unwrap_or((moves, Reason::Pattern));
        let reply = search.order.iter().find(|&&slot| replies.has(slot)).expect("an unfinished game has a move");
        let (x, o) = (engine.cells_of(state.x), engine.cells_of(state.o));
        rules.push(ReplyRule { x, o, ..ReplyRule::new(engine.cells[*reply], reason) });
    }
    rules.sort_by_key(|rule| (Reverse(rule.literals()), rule.reply));
    Ok(rules)
}

fn rows<const W: usize>(engine: &Engine<W>, roots: &[Position]) -> Result<FxHashSet<State<W>>, TooLarge> {
    let mut seen = BySide::<FxHashSet<State<W>>>::default();
    let unfinished = roots.iter().filter(|root| root.outcome.is_none());
    // Breadth first, which passes the limit soonest on a large board.
    let mut pending: VecDeque<_> = unfinished.map(|root| (engine.state(&root.board), root.turn)).collect();
    pending.retain(|&(state, turn)| seen[turn].insert(state));
    while let Some((state, turn)) = pending.pop_front() {
        let next = engine.continuing(state, turn).slots().map(|slot| state.with(turn, slot));
        pending.extend(next.filter(|&next| seen[!turn].insert(next)).map(|next| (next, !turn)));
        if seen.o.len() > MAX_ROWS {
            return Err(TooLarge::Rows { limit: MAX_ROWS });
        }
    }
    Ok(seen.o)
}
