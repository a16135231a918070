//! What every step of the minimiser shares: the game's answers, remembered, and the count of work done.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::game::{Position, Side};
use crate::opponent::solver::{Bits, Search, State, TooLarge};

pub const MAX_RULES: usize = 6_000;
/// The most positions that one list may reach, on a small board.
const MAX_REACH: usize = 1_000_000;
/// A step is about one test of a rule against a position.
const MAX_STEPS: u64 = 8_000_000_000;
/// The steps charged for each position that is searched or first met.
const STEPS_PER_POSITION: u64 = 300;

/// The number of a [`Node`].
pub type NodeId = u32;

/// An unfinished position with the computer to move.
#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    pub id: NodeId,
    pub state: State<W>,
    pub playable: Bits<W>,
    /// The replies that a list may give.
    pub good: Bits<W>,
}

pub struct Workshop<'a, const W: usize> {
    pub search: Search<W>,
    /// The positions in which the computer first moves.
    pub openings: Vec<NodeId>,
    /// How many rules at the head of every list must stay as they are.
    pub pinned: usize,
    pub random: fastrand::Rng,
    pub nodes: Vec<Node<W>>,
    ids: FxHashMap<State<W>, NodeId>,
    /// For a node and a reply, a run of `successors`.
    runs: FxHashMap<(NodeId, u16), Range<u32>>,
    successors: Vec<NodeId>,
    steps: u64,
    progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a, const W: usize> Workshop<'a, W> {
    pub fn new(search: Search<W>, roots: &[Position], progress: &'a (dyn Fn(u64) + Sync)) -> Result<Self, TooLarge> {
        let mut shop = Self {
            search,
            openings: Vec::new(),
            pinned: 0,
            random: fastrand::Rng::with_seed(1),
            nodes: Vec::new(),
            ids: FxHashMap::default(),
            runs: FxHashMap::default(),
            successors: Vec::new(),
            steps: 0,
            progress,
        };
        for root in roots.iter().filter(|root| root.outcome.is_none()) {
            let state = shop.search.engine.state(&root.board);
            let openings = if root.turn == Side::O { vec![shop.id(state)?] } else { shop.after_person(state)? };
            shop.openings.extend(openings);
        }
        Ok(shop)
    }

    /// The positions in which the computer can move next, after giving `reply` in `node`.
    pub fn successors(&mut self, node: &Node<W>, reply: u16) -> Result<&[NodeId], TooLarge> {
        let run = match self.runs.get(&(node.id, reply)) {
            Some(run) => run.clone(),
            None => {
                let start = self.successors.len() as u32;
                if self.search.engine.continuing(node.state, Side::O).has(reply.into()) {
                    let found = self.after_person(node.state.with(Side::O, reply.into()))?;
                    self.successors.extend(found);
                }
                let run = start..self.successors.len() as u32;
                self.runs.insert((node.id, reply), run.clone());
                run
            }
        };
        Ok(&self.successors[run.start as usize..run.end as usize])
    }

    fn after_person(&mut self, state: State<W>) -> Result<Vec<NodeId>, TooLarge> {
        let moves = self.search.engine.continuing(state, Side::X);
        moves.slots().map(|slot| self.id(state.with(Side::X, slot))).collect()
    }

    fn id(&mut self, state: State<W>) -> Result<NodeId, TooLarge> {
        if let Some(&id) = self.ids.get(&state) {
            return Ok(id);
        }
        let limit = MAX_REACH / W.isqrt();
        if self.nodes.len() >= limit {
            return Err(TooLarge::Reach { limit });
        }
        let searched = self.search.visited();
        let good = self.search.good_moves(state, Side::O)?;
        self.spend((1 + self.search.visited() - searched) * STEPS_PER_POSITION)?;
        let engine = &self.search.engine;
        let id = self.nodes.len() as NodeId;
        // Against two threats every move loses, but one that blocks neither looks like a fault.
        let good = engine.winning(state, Side::O, good).or(engine.winning(state, Side::X, good)).or(good);
        self.nodes.push(Node { id, state, playable: engine.playable(state), good });
        self.ids.insert(state, id);
        Ok(id)
    }

    #[expect(dead_code)]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), TooLarge> {
        let before = self.steps;
        self.steps += steps * W.div_ceil(2) as u64;
        if before >> 24 != self.steps >> 24 {
            (self.progress)(self.search.visited() + self.nodes.len() as u64);
        }
        if self.steps > MAX_STEPS { Err(TooLarge::Steps { limit: MAX_STEPS }) } else { Ok(()) }
    }

    /// A seeded number below `bound`, the same on 32-bit and 64-bit machines.
    pub fn pick(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }
}
