//! Proves a promise of `hard` by playing the page's gates against every reply, for every seed.
//!
//! The whole circuit plays the opening, up to where its memory stops changing: the person's first move under a book,
//! and a diagram under a plan. From there its reply depends only on that memory and on the board as it sees it, so the
//! gates of the reply alone play on, and seeds that have come to the same sight share one walk.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::count::HumanCount;
use crate::encode::circuit::{Machine, Memory, ReplyGates, Session};
use crate::game::{Game, Move, Side};
use crate::opponent::policy::Policy;
use crate::opponent::promises::{Goal, Promise};
use crate::search::Progress;
use crate::search::bitboard::{Marks, Mask, each};
use crate::spec::{Opponent, Problem};

#[derive(Clone, Copy, Debug)]
pub struct Walked {
    pub first: Side,
    pub promise: Promise,
    pub positions: u64,
}

impl fmt::Display for Walked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Walked { first, promise, positions } = *self;
        write!(f, "hard   {first} first: {promise}, proven on {} positions for every seed", HumanCount(positions))
    }
}

/// `None` if the policy promises nothing when `first` starts.
pub fn prove(
    game: &Game,
    policy: &Policy,
    machine: &Machine,
    first: Side,
    progress: Progress<'_>,
) -> Result<Option<Walked>, Problem> {
    let Some(promise) = policy.promises[first] else { return Ok(None) };
    let goal = game
        .as_line()
        .and_then(|line| Goal::new(line, promise))
        .ok_or_else(|| bug("its board is too large to walk"))?;
    let mut walk = Promised { goal, limit: machine.limit().into(), positions: 0 };
    for entry in policy.book().iter().flat_map(|book| &book.entries) {
        let marks = walk.goal.bitboard.marks(&entry.board, Side::O);
        // The walk stops at such a position, so it would not see the book throw the draw away.
        if walk.goal.securing(marks) != 0 {
            return Err(walk.broken(marks, "its book overrules a move that secures the draw"));
        }
    }
    let pages = (0..machine.seeds()).map(|seed| Session::start(machine, Opponent::Hard, first, seed)).collect_vec();
    let gates = machine.reply_gates(&pages, walk.goal.bitboard);
    let mut gates = gates.ok_or_else(|| bug("its reply depends on more than the board and its memory"))?;
    let roots = walk.openings(machine, pages)?;
    for (done, (&memory, positions)) in (1..).zip(&roots) {
        walk.onwards(&mut gates, memory, positions.iter().copied().collect())?;
        progress(done, roots.len() as u64);
    }
    Ok(Some(Walked { first, promise, positions: walk.positions }))
}

fn bug(fault: &str) -> Problem {
    super::bug(format!("`hard` breaks its promise: {fault}"))
}

struct Promised {
    goal: Goal,
    /// The marks with which the page ends the game.
    limit: u32,
    positions: u64,
}

impl Promised {
    fn broken(&self, marks: Marks, fault: &str) -> Problem {
        let picture = super::picture(&self.goal.bitboard.board(marks, Side::O));
        bug(&format!("it {}, but here {fault}\n\n{picture}", self.goal.promise))
    }

    /// The person's answers to `reply` that are left to walk.
    #[inline]
    fn answers(&mut self, marks: Marks, reply: Mask) -> Result<Mask, Problem> {
        let bitboard = &self.goal.bitboard;
        self.positions += 1;
        if reply & bitboard.playable(marks.filled()) == 0 {
            return Err(self.broken(marks, "its reply is not legal"));
        }
        if reply & bitboard.wins(marks) != 0 {
            return Ok(0);
        }
        match self.goal.securing(marks) {
            0 => {}
            securing if reply & securing != 0 => return Ok(0),
            _ => return Err(self.broken(marks, "it passes over a move that secures the draw")),
        }
        let replied = marks.after(reply);
        if replied.count() < self.limit && bitboard.wins(replied) != 0 {
            return Err(self.broken(marks, "its reply lets the person win"));
        }
        if replied.count() + 1 < self.limit {
            return Ok(bitboard.playable(replied.filled()));
        }
        if self.goal.promise == Promise::Wins { Err(self.broken(marks, "the game is drawn")) } else { Ok(0) }
    }

    /// Plays whole pages, and returns the sights at which their memory has settled.
    fn openings(
        &mut self,
        machine: &Machine,
        pages: Vec<Session<'_>>,
    ) -> Result<BTreeMap<Memory, BTreeSet<Marks>>, Problem> {
        let (bitboard, follows_plan) = (self.goal.bitboard, self.goal.promise == Promise::Wins);
        let (mut roots, mut seen) = (BTreeMap::<Memory, BTreeSet<Marks>>::new(), FxHashSet::default());
        let mut pending = pages;
        while let Some(mut page) = pending.pop() {
            let mut answers = if page.outcome().is_none() { bitboard.playable(0) } else { 0 };
            if page.is_computers_turn() {
                let (sight, mut memory) =
                    machine.sight(&page, &bitboard).ok_or_else(|| bug("the page has no plan or book"))?;
                // Neither reads the other's memory. If one did, the gates would play on with these values.
                *(if follows_plan { &mut memory.style } else { &mut memory.link }) = 0;
                let marks = bitboard.marks(&page.board(), Side::O);
                if if follows_plan { machine.is_diagram(memory) } else { marks.other != 0 } {
                    roots.entry(memory).or_default().insert(sight);
                    continue;
                }
                if follows_plan && !seen.insert((marks, memory)) {
                    continue;
                }
                answers = self.answers(marks, bitboard.bit(page.reply().to))?;
            }
            for answer in each(answers) {
                let mut next = page.clone();
                next.play(Move::place(bitboard.cell(answer)));
                pending.push(next);
            }
        }
        Ok(roots)
    }

    fn onwards(&mut self, gates: &mut ReplyGates, memory: Memory, mut pending: Vec<Marks>) -> Result<(), Problem> {
        let (bitboard, mut seen) = (self.goal.bitboard, FxHashSet::default());
        while !pending.is_empty() {
            let batch = pending.split_off(pending.len().saturating_sub(ReplyGates::MOST_POSITIONS));
            for (&marks, reply) in batch.iter().zip(gates.replies(memory, &batch)) {
                let reply = if reply.index() < bitboard.grid.area() { bitboard.bit(reply) } else { 0 };
                let (answers, replied) = (self.answers(marks, reply)?, marks.after(reply));
                for answer in each(answers) {
                    let next = replied.after(answer);
                    if !self.goal.is_kept_anyhow(next) && bitboard.key(next).is_none_or(|key| seen.insert(key)) {
                        pending.push(next);
                    }
                }
            }
        }
        Ok(())
    }
}
