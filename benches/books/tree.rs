//! Grows the tree of openings until a diagram wins each leaf, and then keeps the fewest diagrams that it can.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cssttt::internals::game::LineGame;
use cssttt::internals::opponent::promises::plan::{Diagram, Plan, PlanLink, PlanNode};
use cssttt::internals::search::BitboardSolver;
use cssttt::internals::search::bitboard::{Bitboard, Marks, Mask, each};
use itertools::Itertools;

use crate::diagram::{Reading, Siege};

/// No diagram is sought with fewer discs on the board, as none has ever been found.
const EARLIEST: u32 = 6;
/// Fruitless changes of a diagram: to win a position, and to see how hard that would be.
const PATIENCE: u32 = 10_000;
const PROBE_PATIENCE: u32 = 300;
/// Steps of the solver, to rule out the moves that plainly do not win.
const GLANCE_STEPS: u64 = 500_000;
/// The costs by which a move is chosen: of a new diagram, and at least of an answer that the probe does not win.
const DIAGRAM_COST: usize = 10;
const OPEN_COST: usize = 30;

pub struct Tree {
    bitboard: Bitboard,
    siege: Siege,
    solver: BitboardSolver,
    /// Says who wins a position of up to eight discs, which would take the solver minutes.
    openings: connect_four_ai::Solver,
    /// Every diagram found, each followed by its mirror image.
    library: Vec<Reading>,
    /// By position, of two mirror images the lesser: the move of the tree, or `None` where a diagram wins.
    moves: BTreeMap<Marks, Option<Mask>>,
}

impl Tree {
    pub fn plan(game: &LineGame, seed: u64) -> Plan {
        let solver = BitboardSolver::new(game).expect("the game fits a bitboard");
        let (bitboard, openings) = (solver.bitboard, connect_four_ai::Solver::new());
        let siege = Siege::new(bitboard, seed);
        let mut tree = Self { bitboard, siege, solver, openings, library: Vec::new(), moves: BTreeMap::new() };
        tree.grow(Marks::default());
        tree.finish()
    }

    /// The lesser of a position and its mirror image, and whether that is the image.
    fn canonical(&self, marks: Marks) -> (Marks, bool) {
        let image = self.bitboard.mirrored_marks(marks);
        (marks.min(image), image < marks)
    }

    /// The positions after `cell` and each answer that does not lose at once.
    fn answers(&self, marks: Marks, cell: Mask) -> Vec<(Mask, Marks)> {
        let replied = marks.after(cell);
        each(self.bitboard.sensible(replied)).map(|answer| (answer, replied.after(answer))).collect()
    }

    /// For the side to move: below 0 if it loses, and the lower the sooner.
    fn opening_score(&self, marks: Marks) -> Option<i8> {
        let mut position = connect_four_ai::Position::new();
        (position.position, position.mask) = (marks.own, marks.filled());
        self.openings.opening_book.as_ref()?.get(&position)
    }

    /// Whether the side to move loses, if `steps` are enough to tell.
    fn is_lost(&mut self, marks: Marks, steps: u64) -> Option<bool> {
        self.solver.allow(steps);
        self.opening_score(marks).map(|score| score < 0).or_else(|| Some(!self.solver.reaches(marks, 0)?))
    }

    /// What it cost to win the position by a diagram, or as an error, a guess at what it will.
    fn cover(&mut self, marks: Marks, patience: u32) -> Result<usize, usize> {
        self.siege.begin(marks);
        if self.library.iter().rev().any(|reading| self.siege.is_won_by(reading)) {
            return Ok(0);
        }
        let diagram =
            self.siege.search(&self.library, patience).map_err(|percent_lost| OPEN_COST + 4 * percent_lost)?;
        self.library.extend([false, true].map(|mirrored| Reading::new(&self.bitboard, diagram, mirrored)));
        Ok(DIAGRAM_COST)
    }

    /// What covering the answers to `cell` looks like costing, counted only until it passes `most`.
    fn probe(&mut self, marks: Marks, cell: Mask, most: usize) -> usize {
        // An early choice shapes much of the tree, so it is worth a longer look.
        let patience = PROBE_PATIENCE * if marks.count() <= EARLIEST { 3 } else { 1 };
        let answers = self.answers(marks, cell);
        // A forcing move has one answer, but only puts the work off.
        let weight = if answers.len() == 1 { 4 } else { 1 };
        let mut cost = 0;
        for (_, next) in answers {
            if cost <= most && !self.moves.contains_key(&self.canonical(next).0) {
                cost += self.cover(next, patience).unwrap_or_else(|guess| guess * weight);
            }
        }
        cost
    }

    /// The winning move whose answers look cheapest to cover.
    fn cheapest(&mut self, marks: Marks) -> Mask {
        let score = |cell: Mask| self.opening_score(marks.after(cell));
        let fastest = each(self.bitboard.sensible(marks)).filter_map(score).min().unwrap_or(0);
        let brisk = each(self.bitboard.sensible(marks)).filter(|&cell| score(cell).is_none_or(|it| it <= fastest + 1));
        let mut moves = brisk.collect_vec();
        moves.retain(|&cell| self.is_lost(marks.after(cell), GLANCE_STEPS) != Some(false));
        // Proving a win can take far longer than a probe, so only a move that is cheapest gets a proof.
        while moves.len() > 1 {
            let mut best = (usize::MAX, 0);
            for &cell in &moves {
                best = best.min((self.probe(marks, cell, best.0), cell));
            }
            if self.is_lost(marks.after(best.1), u64::MAX) == Some(true) {
                return best.1;
            }
            moves.retain(|&cell| cell != best.1);
        }
        moves[0]
    }

    fn grow(&mut self, marks: Marks) {
        let (marks, _) = self.canonical(marks);
        if self.moves.contains_key(&marks) {
            return;
        }
        let is_leaf = marks.count() >= EARLIEST && self.cover(marks, PATIENCE).is_ok();
        let cell = (!is_leaf).then(|| self.cheapest(marks));
        self.moves.insert(marks, cell);
        if marks.count() <= EARLIEST {
            let (discs, positions, diagrams) = (marks.count(), self.moves.len(), self.library.len() / 2);
            eprintln!("at {discs} discs: {positions} positions, {diagrams} diagrams");
        }
        for (_, next) in cell.map_or(Vec::new(), |cell| self.answers(marks, cell)) {
            self.grow(next);
        }
    }

    /// Tries the whole library again, from the root down: a late diagram may win an early position.
    /// Returns the turns that are left, and for each leaf every reading that wins it.
    fn trimmed(&mut self) -> (Vec<(Marks, Mask)>, BTreeMap<Marks, Vec<usize>>) {
        let (mut turns, mut leaves) = (Vec::new(), BTreeMap::new());
        let mut level = vec![Marks::default()];
        while !level.is_empty() {
            let mut below = Vec::new();
            for marks in level {
                self.siege.begin(marks);
                let winners = self.library.iter().positions(|reading| self.siege.is_won_by(reading)).collect_vec();
                if let Some(cell) = self.moves[&marks].filter(|_| winners.is_empty()) {
                    turns.push((marks, cell));
                    below.extend(self.answers(marks, cell).into_iter().map(|(_, next)| self.canonical(next).0));
                } else {
                    leaves.insert(marks, winners);
                }
            }
            level = below.into_iter().unique().collect();
        }
        (turns, leaves)
    }

    fn finish(mut self) -> Plan {
        let (turns, leaves) = self.trimmed();
        let readings = fewest(leaves);
        let mut numbers: BTreeMap<usize, usize> = BTreeMap::new();
        let mut diagrams: Vec<Diagram> = Vec::new();
        let mut link = |next: Marks| {
            let (marks, mirrored) = self.canonical(next);
            let Some(&index) = readings.get(&marks) else {
                return PlanLink {
                    node: turns.iter().position(|turn| turn.0 == marks).expect("it is a turn"),
                    mirrored,
                };
            };
            let reading = self.library[index];
            let number = *numbers.entry(index / 2).or_insert(diagrams.len());
            if number == diagrams.len() {
                diagrams.push(reading.diagram);
            }
            PlanLink { node: turns.len() + number, mirrored: reading.mirrored }.within(mirrored)
        };
        let mut nodes = Vec::new();
        for &(marks, cell) in &turns {
            let mut links = vec![None; self.bitboard.grid.columns as usize];
            for (answer, next) in self.answers(marks, cell) {
                links[self.bitboard.column_of(answer)] = Some(link(next));
            }
            nodes.push(PlanNode::Turn { column: self.bitboard.column_of(cell), links });
        }
        nodes.extend(diagrams.into_iter().map(PlanNode::Diagram));
        Plan { bitboard: self.bitboard, nodes }
    }
}

/// A reading for each leaf. It keeps taking the diagram that wins most, where a leaf with few winners counts for more.
fn fewest(mut leaves: BTreeMap<Marks, Vec<usize>>) -> BTreeMap<Marks, usize> {
    let mut chosen = BTreeMap::new();
    while !leaves.is_empty() {
        let mut worth: BTreeMap<usize, usize> = BTreeMap::new();
        for winners in leaves.values() {
            let diagrams = winners.iter().map(|reading| reading / 2).dedup().collect_vec();
            diagrams
                .iter()
                .for_each(|&diagram| *worth.entry(diagram).or_default() += 1_000_000 / diagrams.len().pow(2) + 1);
        }
        let (best, _) = worth.into_iter().min_by_key(|&(_, worth)| Reverse(worth)).expect("a diagram wins each leaf");
        leaves.retain(|&marks, winners| {
            winners.iter().find(|&reading| reading / 2 == best).map(|&reading| chosen.insert(marks, reading)).is_none()
        });
    }
    chosen
}
