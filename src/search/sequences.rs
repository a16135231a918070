//! Counts move sequences in every kind of game. Transpositions are merged a ply at a time, and the last ply is
//! counted without being played.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::budget::reserve;
use super::{Bits, Budget, Engine, Progress, State, TooLarge, solver, step, with_width};
use crate::game::{Game, Position, Side};

/// Far past any depth that can be counted. It bounds the length of the answer.
const MAX_DEPTH: u32 = 10_000;

/// The number of sequences of each length from 1 to `depth` turns. A pass is one turn, and so is a whole chain of
/// jumps. A finished game has no continuation.
pub fn sequences(
    game: &Game,
    root: &Position,
    depth: u32,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Vec<u64>, TooLarge> {
    match solver::remainder(game, root) {
        Some(rest) => {
            with_width!(rest, W => count(&Engine::<W>::new(&rest), (State::START, root.turn), depth, budget, progress))
        }
        None => count(game, root.clone(), depth, budget, progress),
    }
}

trait Tree {
    type Node: Eq + Hash;

    /// How many of the budget's positions one stored node counts as.
    fn cost(&self) -> u64;
    fn children(&self, node: &Self::Node) -> impl Iterator<Item = Self::Node>;
    fn branches(&self, node: &Self::Node) -> usize;
}

impl Tree for Game {
    type Node = Position;

    fn cost(&self) -> u64 {
        12
    }

    fn children(&self, position: &Position) -> impl Iterator<Item = Position> {
        if position.passed {
            return vec![Position { passed: false, ..position.clone() }].into_iter();
        }
        let mut turns = Vec::new();
        for legal in self.moves(position) {
            // Without its age, a position is the same however many jumps led to it.
            let next = Position { plies: 0, ..step(self, position, legal) };
            if next.held.is_some() { turns.extend(self.children(&next)) } else { turns.push(next) }
        }
        turns.into_iter()
    }

    fn branches(&self, position: &Position) -> usize {
        if position.passed || self.traits.has_mid_turns {
            self.children(position).count()
        } else {
            self.moves(position).len()
        }
    }
}

/// A node stands for a symmetric family of positions.
impl<const W: usize> Tree for Engine<W> {
    type Node = (State<W>, Side);

    fn cost(&self) -> u64 {
        3 * self.weight()
    }

    fn children(&self, &(state, turn): &Self::Node) -> impl Iterator<Item = Self::Node> {
        let images = self.images(state);
        legal(self, state).slots().map(move |slot| (self.images_after(&images, turn, slot).least(), !turn))
    }

    fn branches(&self, &(state, _): &Self::Node) -> usize {
        legal(self, state).len()
    }
}

fn legal<const W: usize>(engine: &Engine<W>, state: State<W>) -> Bits<W> {
    if engine.maker(state).is_some() { Bits::NONE } else { engine.playable(state) }
}

fn count<T: Tree>(
    tree: &T,
    root: T::Node,
    depth: u32,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Vec<u64>, TooLarge> {
    let too_deep = TooLarge::Depth { depth };
    if depth > MAX_DEPTH {
        return Err(too_deep);
    }
    let (allowed, mut stored) = (budget.positions / tree.cost(), 0);
    let mut ply = FxHashMap::from_iter([(root, 1u64)]);
    let mut counts = Vec::new();
    for length in 1..=depth {
        let (mut next, mut total) = (FxHashMap::default(), 0u64);
        for (node, paths) in ply {
            if length == depth {
                let more = paths.checked_mul(tree.branches(&node) as u64);
                total = more.and_then(|more| total.checked_add(more)).ok_or(too_deep)?;
                continue;
            }
            for child in tree.children(&node) {
                total = total.checked_add(paths).ok_or(too_deep)?;
                reserve(&mut next, 1)?;
                *next.entry(child).or_default() += paths;
            }
            if stored + next.len() as u64 > allowed {
                return Err(budget.exceeded());
            }
        }
        stored += next.len() as u64;
        progress(stored, allowed);
        counts.push(total);
        ply = next;
    }
    Ok(counts)
}
