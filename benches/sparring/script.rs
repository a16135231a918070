//! An attacker that searches for the moves that beat one seed, and tries them blind on the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cssttt::internals::encode::circuit::{Machine, Session};
use cssttt::internals::game::{Cell, LineGame, Move, Outcome, Side, Symmetry};
use cssttt::internals::opponent::scoring::Scorer;
use cssttt::internals::spec::Opponent;

/// The attacker looks at this many of a score's favourite moves in each position.
const BREADTH: usize = 3;

pub struct Attacker<'a> {
    pub game: &'a LineGame,
    pub machine: &'a Machine,
    /// Orders the attacker's moves.
    pub scorer: Scorer<'a>,
}

impl<'a> Attacker<'a> {
    fn page(&self, seed: usize) -> Session<'a> {
        Session::start(self.machine, Opponent::Hard, Side::X, seed)
    }

    fn exchange(page: &mut Session<'_>, cell: Cell) {
        page.play(Move::place(cell));
        if page.is_computers_turn() {
            page.reply();
        }
    }

    /// The shortest win, moving first, among `tries` moves. The games that stray least from the score come first.
    pub fn script(&mut self, seed: usize, tries: usize) -> Option<Vec<Cell>> {
        let mut pages = vec![self.page(seed)];
        let (mut pending, mut shortest) = (BinaryHeap::new(), None::<Vec<Cell>>);
        let (mut strayed, mut script) = (0, Vec::new());
        loop {
            let page = &pages[pages.len() - 1];
            if page.outcome() == Some(Outcome::Won(Side::X)) {
                shortest = Some(script);
            } else if page.outcome().is_none() {
                let sheet = self.scorer.sheet(&page.board());
                for (place, (cell, _)) in self.scorer.ranked(&sheet, Side::X).into_iter().take(BREADTH).enumerate() {
                    pending.push((Reverse(strayed + place), pages.len() - 1, [&script[..], &[cell]].concat()));
                }
            }
            pending.retain(|(_, _, script)| shortest.as_ref().is_none_or(|best| script.len() < best.len()));
            let Some((Reverse(strays), parent, moves)) = pending.pop().filter(|_| pages.len() <= tries) else {
                return shortest;
            };
            let mut page = pages[parent].clone();
            Self::exchange(&mut page, moves[moves.len() - 1]);
            pages.push(page);
            (strayed, script) = (strays, moves);
        }
    }

    /// Whether the script, turned or mirrored in any way, beats this seed. Under gravity it names only columns.
    pub fn beats(&self, script: &[Cell], seed: usize) -> bool {
        let grid = self.game.grid();
        Symmetry::of(self.game).into_iter().any(|symmetry| {
            let mut page = self.page(seed);
            for wanted in script.iter().map(|&cell| symmetry.apply(grid, cell)) {
                let fits = |cell: &Cell| {
                    *cell == wanted || self.game.rules.gravity && grid.column(*cell) == grid.column(wanted)
                };
                let Some(cell) = self.game.playable(&page.board()).find(fits).filter(|_| page.outcome().is_none())
                else {
                    break;
                };
                Self::exchange(&mut page, cell);
            }
            page.outcome() == Some(Outcome::Won(Side::X))
        })
    }

    /// The length of a script that beats `seed`, and how many other seeds it beats.
    pub fn reach(&mut self, seed: usize, tries: usize) -> Option<(usize, usize)> {
        let script = self.script(seed, tries)?;
        let others = (0..self.machine.seeds()).filter(|&other| other != seed && self.beats(&script, other));
        Some((script.len(), others.count()))
    }
}
