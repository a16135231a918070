//! What every step of the minimiser shares: the game's answers, remembered, and the count of work done.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::game::{Position, Side};
use crate::search::{Bits, Budget, LineSolver, Pace, Progress, State, TooLarge};

pub const MAX_RULES: usize = 6_000;
/// The most positions that the lists tried may reach, on a small board with the default budget.
const REACH: u64 = 2_000_000;
/// The most steps with the default budget. A step is about one test of a rule against a position.
const STEPS: u64 = 6_000_000_000;
/// A raised budget raises both in proportion, up to this factor, at which 32 bits still number the successors.
const MAX_SCALE: u64 = 64;
/// The steps charged for each position that is searched or first met.
const STEPS_PER_POSITION: u64 = 300;
const REPORT_EVERY: u64 = 1 << 24;

/// The number of a [`ListNode`].
pub type NodeId = u32;

/// An unfinished position with the computer to move.
#[derive(Clone, Copy)]
pub struct ListNode<const W: usize> {
    pub id: NodeId,
    pub state: State<W>,
    pub playable: Bits<W>,
    /// The replies that a list may give.
    pub good: Bits<W>,
}

pub struct ListSearch<'a, const W: usize> {
    pub solver: LineSolver<W>,
    pace: Pace,
    /// The positions in which the computer first moves.
    pub openings: Vec<NodeId>,
    /// How many rules at the head of every list must stay as they are.
    pub pinned: usize,
    pub nodes: Vec<ListNode<W>>,
    ids: FxHashMap<State<W>, NodeId>,
    /// For a node and a reply, a run of `successors`.
    runs: FxHashMap<(NodeId, u16), Range<u32>>,
    successors: Vec<NodeId>,
    random: fastrand::Rng,
    max_reach: usize,
    steps: u64,
    max_steps: u64,
    progress: Progress<'a>,
}

impl<'a, const W: usize> ListSearch<'a, W> {
    /// Up to four words are handled as one vector; past that, every word costs.
    const STEP_COST: u64 = if W <= 4 { W.div_ceil(2) } else { W } as u64;

    pub fn new(
        solver: LineSolver<W>,
        roots: &[Position],
        pace: Pace,
        budget: Budget,
        progress: Progress<'a>,
    ) -> Result<Self, TooLarge> {
        let usual = Budget::default().positions;
        let scaled = |limit: u64| limit / 1000 * budget.positions.clamp(usual, usual * MAX_SCALE) / usual * 1000;
        let mut search = Self {
            solver,
            pace,
            openings: Vec::new(),
            pinned: 0,
            nodes: Vec::new(),
            ids: FxHashMap::default(),
            runs: FxHashMap::default(),
            successors: Vec::new(),
            random: fastrand::Rng::with_seed(1),
            max_reach: (scaled(REACH) / Self::STEP_COST) as usize,
            steps: 0,
            max_steps: scaled(STEPS),
            progress,
        };
        for root in roots.iter().filter(|root| root.outcome.is_none()) {
            let state = search.solver.engine.state(&root.board);
            let openings = if root.turn == Side::O { vec![search.id(state)?] } else { search.after_person(state)? };
            search.openings.extend(openings);
        }
        Ok(search)
    }

    /// The positions in which the computer can move next, after giving `reply` in `node`.
    pub fn successors(&mut self, node: &ListNode<W>, reply: u16) -> Result<&[NodeId], TooLarge> {
        let run = match self.runs.get(&(node.id, reply)) {
            Some(run) => run.clone(),
            None => {
                let start = self.successors.len() as u32;
                if self.solver.engine.continuing(node.state, Side::O).has(reply.into()) {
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
        let moves = self.solver.engine.continuing(state, Side::X);
        moves.slots().map(|slot| self.id(state.with(Side::X, slot))).collect()
    }

    fn id(&mut self, state: State<W>) -> Result<NodeId, TooLarge> {
        if let Some(&id) = self.ids.get(&state) {
            return Ok(id);
        }
        if self.nodes.len() >= self.max_reach {
            return Err(TooLarge::Reach { limit: self.max_reach });
        }
        let searched = self.solver.visited();
        let good = self.solver.good_slots(state, Side::O, self.pace)?;
        self.spend((1 + self.solver.visited() - searched) * STEPS_PER_POSITION)?;
        let engine = &self.solver.engine;
        let id = self.nodes.len() as NodeId;
        // Against two threats every move loses, but one that blocks neither looks like a fault.
        let good = engine.winning(state, Side::O, good).or(engine.winning(state, Side::X, good)).or(good);
        self.nodes.push(ListNode { id, state, playable: engine.playable(state), good });
        self.ids.insert(state, id);
        Ok(id)
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), TooLarge> {
        let before = self.steps;
        self.steps += steps * Self::STEP_COST;
        if before / REPORT_EVERY != self.steps / REPORT_EVERY {
            (self.progress)(self.steps, self.max_steps);
        }
        self.afford(0)
    }

    /// Fails unless `more` steps are left.
    pub fn afford(&self, more: u64) -> Result<(), TooLarge> {
        let fits = self.steps.saturating_add(more) <= self.max_steps;
        if fits { Ok(()) } else { Err(TooLarge::Steps { limit: self.max_steps }) }
    }

    /// Up to `count` of `items`, by seeded chance.
    pub fn sample<T>(&mut self, mut items: Vec<T>, count: usize) -> Vec<T> {
        (0..count.min(items.len())).map(|_| items.swap_remove(self.pick(items.len()))).collect()
    }

    /// A seeded number below `bound`, the same on 32-bit and 64-bit machines.
    pub fn pick(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }
}
