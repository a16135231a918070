//! The first plies of a game as a tree, with values backed up from its leaves.

use itertools::Itertools;

use super::key::{Key, Keys};
use super::{Budget, Progress, TooLarge, Value, solver, step};
use crate::game::{Game, Move, Position};

/// In all the boards of a tree together. It admits the whole of tic-tac-toe.
const MOST_CELLS: usize = 1_000_000;

pub struct TreeNode {
    pub position: Position,
    /// For the side to move. `None` if the game is too large to solve and the tree does not decide it.
    pub value: Option<Value>,
    pub branches: Vec<Branch>,
}

pub struct Branch {
    /// The move that leads to the child, then those that lead to its turns and reflections.
    pub moves: Vec<Move>,
    /// Its place among the nodes.
    pub child: usize,
    /// For the side that moves.
    pub value: Option<Value>,
}

/// The nodes breadth first, from `root` to `depth` plies.
pub fn tree(
    game: &Game,
    root: &Position,
    depth: u32,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Vec<TreeNode>, TooLarge> {
    let mut nodes = grow(game, root, depth)?;
    let leaves = nodes.iter().positions(|node| node.value.is_none() && node.branches.is_empty()).collect_vec();
    if !leaves.is_empty() {
        let values = solver::new(game, root, budget, progress).and_then(|mut solver| {
            leaves.iter().map(|&leaf| solver.value(&nodes[leaf].position)).collect::<Result<Vec<_>, _>>()
        });
        leaves.iter().zip(values.unwrap_or_default()).for_each(|(&leaf, value)| nodes[leaf].value = Some(value));
    }
    for number in (0..nodes.len()).rev() {
        let (earlier, later) = nodes.split_at_mut(number + 1);
        let TreeNode { position, value, branches } = &mut earlier[number];
        for branch in branches.iter_mut() {
            let child = &later[branch.child - number - 1];
            branch.value = child.value.map(|value| value.before(&child.position, position.turn));
        }
        let is_complete = branches.iter().all(|branch| branch.value.is_some());
        let best = branches.iter().filter_map(|branch| branch.value).max();
        *value = value.or(best.filter(|&best| is_complete || best > Value::Draw));
    }
    Ok(nodes)
}

fn grow(game: &Game, root: &Position, depth: u32) -> Result<Vec<TreeNode>, TooLarge> {
    let node = |position: Position| {
        let value = position.outcome.map(|outcome| Value::of(outcome, 0, position.turn));
        TreeNode { position, value, branches: Vec::new() }
    };
    let (keys, limit) = (Keys::new(game, &[]), MOST_CELLS / game.grid().area());
    let (mut nodes, mut ply) = (vec![node(root.clone())], 0..1);
    for _ in 0..depth {
        for number in ply.clone() {
            let position = nodes[number].position.clone();
            let mut families: Vec<Key> = Vec::new();
            for legal in game.moves(&position) {
                let next = step(game, &position, legal);
                let key = keys.key(&next);
                if let Some(twin) = families.iter().position(|other| *other == key) {
                    nodes[number].branches[twin].moves.push(legal);
                    continue;
                }
                families.push(key);
                let child = nodes.len();
                nodes[number].branches.push(Branch { moves: vec![legal], child, value: None });
                nodes.push(node(next));
            }
            if nodes.len() > limit {
                return Err(TooLarge::Nodes { limit });
            }
        }
        ply = ply.end..nodes.len();
        if ply.is_empty() {
            break;
        }
    }
    Ok(nodes)
}
