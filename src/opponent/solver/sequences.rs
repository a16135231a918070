//! Counts move sequences with the plain rules, so it serves every kind of game.

use rustc_hash::FxHashMap;

use super::budget::reserve;
use super::{Budget, TooLarge};
use crate::game::{Game, Position, Side};

/// Far past any depth that can be counted. It bounds the length of the answer.
const MAX_DEPTH: u32 = 10_000;

/// The number of move sequences of each length from 1 to `depth`. A finished game has no continuation.
///
/// Transpositions are merged a ply at a time, and the last ply is counted without being played.
pub fn sequences(game: &Game, first: Side, depth: u32, budget: Budget) -> Result<Vec<u64>, TooLarge> {
    let too_deep = TooLarge::Depth { depth };
    if depth > MAX_DEPTH {
        return Err(too_deep);
    }
    // A whole board costs several times what a bitboard does.
    let mut allowed = budget.positions / (2 + game.grid().area() as u64 / 16);
    let mut ply = FxHashMap::<Position, u64>::from_iter([(game.start(first), 1)]);
    let mut counts = Vec::new();
    for length in 1..=depth {
        let (mut next, mut count) = (FxHashMap::default(), 0u64);
        for (position, paths) in ply {
            let moves = game.moves(&position);
            count = paths.checked_mul(moves.len() as u64).and_then(|more| count.checked_add(more)).ok_or(too_deep)?;
            if length == depth {
                continue;
            }
            reserve(&mut next, moves.len())?;
            moves.into_iter().for_each(|legal| *next.entry(game.play(&position, legal)).or_default() += paths);
            if next.len() as u64 > allowed {
                return Err(budget.exceeded());
            }
        }
        allowed -= next.len() as u64;
        counts.push(count);
        ply = next;
    }
    Ok(counts)
}
