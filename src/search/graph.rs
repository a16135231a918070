//! Every position that play can reach, numbered breadth first, and the moves between them.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::budget::{REPORT_EVERY, reserve};
use super::forecast::{FEWEST_MOVES, Forecast};
use super::key::{Key, Keys};
use super::{Budget, Census, Progress, Tally, TooLarge, step};
use crate::game::{Game, Outcome, Position, Side};

/// A position, with its turns and reflections.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub turn: Side,
    pub outcome: Option<Outcome>,
    family_size: u8,
}

/// For each node, a list of nodes. The lists lie end to end.
pub(super) struct Edges {
    /// Where each list begins, and where the last ends.
    bounds: Vec<u32>,
    targets: Vec<u32>,
}

impl Edges {
    pub fn of(&self, node: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.targets[self.bounds[node] as usize..self.bounds[node + 1] as usize].iter().map(|&target| target as usize)
    }

    pub fn reversed(&self) -> Edges {
        // Each bound starts at the end of its list, and moves to the beginning as the list fills.
        let mut bounds = vec![0; self.bounds.len()];
        self.targets.iter().for_each(|&target| bounds[target as usize] += 1);
        (1..bounds.len()).for_each(|node| bounds[node] += bounds[node - 1]);
        let mut targets = vec![0; self.targets.len()];
        for node in 0..self.bounds.len() - 1 {
            for target in self.of(node) {
                bounds[target] -= 1;
                targets[bounds[target] as usize] = node as u32;
            }
        }
        Edges { bounds, targets }
    }
}

pub(super) struct PositionGraph {
    pub keys: Keys,
    pub numbers: FxHashMap<Key, u32>,
    pub nodes: Vec<Vertex>,
    /// One link for each legal move.
    pub moves: Edges,
    positions_by_ply: Vec<u64>,
}

/// How many of the budget's positions one move costs when the plain rules play it.
pub(super) fn weight(game: &Game) -> u64 {
    2 + game.grid().area() as u64 / 32
}

impl PositionGraph {
    pub fn explore(game: &Game, roots: &[Position], budget: Budget, progress: Progress<'_>) -> Result<Self, TooLarge> {
        let keys = Keys::new(game, roots);
        let most_moves = budget.positions / weight(game);
        let moves = Edges { bounds: vec![0], targets: Vec::new() };
        let mut graph =
            Self { keys, numbers: FxHashMap::default(), nodes: Vec::new(), moves, positions_by_ply: Vec::new() };
        let (mut ply, mut positions, mut forecast) = (Vec::new(), 0, None);
        for root in roots {
            graph.number(root.clone(), &mut ply)?;
        }
        let mut counted = vec![(ply.len(), 0)];
        while !ply.is_empty() {
            let (mut next, before, played_before) = (Vec::new(), positions, graph.moves.targets.len());
            for position in ply {
                let node = graph.moves.bounds.len() - 1;
                for legal in game.moves(&position) {
                    let target = graph.number(step(game, &position, legal), &mut next)?;
                    graph.moves.targets.push(target);
                }
                let played = graph.moves.targets.len() as u64;
                positions += u64::from(graph.nodes[node].family_size);
                if positions > budget.positions || played > most_moves {
                    return Err(budget.exceeded());
                }
                graph.moves.bounds.push(u32::try_from(played).map_err(|_| TooLarge::Memory)?);
                if (node as u64 + 1).is_multiple_of(REPORT_EVERY) {
                    progress(played, most_moves);
                }
            }
            graph.positions_by_ply.push(positions - before);
            ply = next;
            counted.push((ply.len(), graph.moves.targets.len() - played_before));
            let is_telling = graph.moves.targets.len() >= FEWEST_MOVES && !ply.is_empty();
            if is_telling && forecast.get_or_insert_with(|| Forecast::new(game, roots)).exceeds(most_moves, &counted) {
                return Err(budget.exceeded());
            }
        }
        Ok(graph)
    }

    /// The number of a position. A new one joins `pending`.
    fn number(&mut self, position: Position, pending: &mut Vec<Position>) -> Result<u32, TooLarge> {
        reserve(&mut self.numbers, 1)?;
        Ok(match self.numbers.entry(self.keys.key(&position)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let (number, family_size) = (self.nodes.len() as u32, self.keys.family_size(&position) as u8);
                self.nodes.push(Vertex { turn: position.turn, outcome: position.outcome, family_size });
                pending.push(position);
                *new.insert(number)
            }
        })
    }

    /// For a graph with one root.
    pub fn census(&self) -> Census {
        let mut finished = Tally::default();
        for (outcome, size) in self.nodes.iter().filter_map(|node| Some((node.outcome?, node.family_size))) {
            finished.add(outcome, self.nodes[0].turn, size.into());
        }
        Census {
            positions: self.positions_by_ply.iter().sum(),
            positions_by_ply: self.positions_by_ply.clone(),
            positions_up_to_symmetry: self.nodes.len() as u64,
            finished,
            games: self.games(),
        }
    }

    /// Hands on the paths into a node once all of them are in, which never happens on a cycle.
    fn games(&self) -> Option<Tally> {
        let mut awaited = vec![0u32; self.nodes.len()];
        self.moves.targets.iter().for_each(|&target| awaited[target as usize] += 1);
        let (mut paths, mut games) = (vec![0u64; self.nodes.len()], Tally::default());
        paths[0] = 1;
        let mut ready = Vec::from_iter((awaited[0] == 0).then_some(0));
        while let Some(node) = ready.pop() {
            if let Some(outcome) = self.nodes[node].outcome {
                games.add(outcome, self.nodes[0].turn, paths[node]);
            }
            for target in self.moves.of(node) {
                paths[target] = paths[target].saturating_add(paths[node]);
                awaited[target] -= 1;
                ready.extend((awaited[target] == 0).then_some(target));
            }
        }
        (awaited.iter().all(|&links| links == 0) && games.total() < u64::MAX).then_some(games)
    }
}
