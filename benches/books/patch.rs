//! Walks the score against every reply, and writes a book entry wherever its move would break the promise.
//!
//! One poor plan can need dozens of entries further on. So where a move holds, but only at such a cost, the next best
//! are tried too.

use std::cmp::Reverse;

use cssttt::internals::game::{Cell, LineGame, Move, Side, Symmetry};
use cssttt::internals::opponent::promises::book::{Book, BookEntry};
use cssttt::internals::opponent::promises::{Goal, Promise};
use cssttt::internals::opponent::scoring::{Quick, Ranking, Skill, Windows, noise};
use cssttt::internals::opponent::weights::Weights;
use cssttt::internals::search::bitboard::{Marks, Mask, each};
use cssttt::internals::training::can_force;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// More entries than any book has: the cost of a position that no book can hold.
const LOST: u32 = 1_000_000;
/// A move that needs this many entries is compared with as many as `RIVALS` others.
const COSTLY: u32 = 3;
const RIVALS: usize = 3;
/// The person's moves that a search looks ahead, before a walk.
const GLANCE: u32 = 3;

#[derive(Clone, Copy)]
pub struct Styles {
    pub count: usize,
    /// They share out this many first replies, as a poor one costs many entries. Those that share one part at the second.
    pub openings: usize,
}

/// What is known of a position in which the computer moves.
#[derive(Clone, Copy)]
enum Known {
    Held { cell: Cell, is_entry: bool, cost: u32 },
    CostsAtLeast(u32),
}

struct Patcher {
    goal: Goal,
    quick: Quick,
    /// For the side that moves second, and for the first.
    weights: [Vec<i32>; 2],
    style: usize,
    /// Positions that another style comes to by its second reply.
    taken: FxHashSet<Marks>,
    known: FxHashMap<Marks, Known>,
}

pub fn book(game: &LineGame, weights: &Weights, promise: Promise, styles: Styles) -> Book {
    let goal = Goal::new(game, promise).expect("the game fits a bitboard");
    let (grid, bitboard, symmetries) = (game.grid(), goal.bitboard, Symmetry::of(game));
    // The page turns the board so that the person's first move is the earliest of its images.
    let is_earliest = |cell: &Cell| symmetries.iter().all(|symmetry| symmetry.apply(grid, *cell) >= *cell);
    let mut entries = Vec::new();
    let mut second_replies = vec![FxHashSet::default(); styles.openings];
    for style in 0..styles.count {
        let second_replies = &mut second_replies[style % styles.openings];
        let quick = Quick::new(Windows::new(game, weights, false)).expect("the game fits a bitboard");
        let weights = [0, 1].map(|is_first| quick.windows.weights(&is_first, &mut |_, value| value));
        let mut patcher = Patcher {
            goal: goal.clone(),
            quick,
            weights,
            style,
            taken: second_replies.clone(),
            known: FxHashMap::default(),
        };
        let mut starts = vec![Marks::default()];
        if promise == Promise::NeverLoses {
            // Only the centre looks the same however the board is then turned.
            let centre = Cell(grid.area() as u16 / 2);
            entries.push(BookEntry { style, board: game.start.clone(), reply: Move::place(centre) });
            starts.push(Marks::default().after(bitboard.bit(centre)));
        }
        let mut pending = Vec::new();
        for start in starts {
            let firsts = each(bitboard.playable(start.filled())).filter(|&bit| is_earliest(&bitboard.cell(bit)));
            pending.extend(firsts.map(|bit| start.after(bit)));
        }
        pending.iter().for_each(|&root| patcher.open(root, &symmetries, styles.openings));
        let mut seen = FxHashSet::default();
        while let Some(marks) = pending.pop() {
            let Some(&Known::Held { cell, is_entry, .. }) = patcher.known.get(&marks) else { continue };
            if is_entry {
                entries.push(BookEntry { style, board: bitboard.board(marks, Side::O), reply: Move::place(cell) });
            }
            if marks.own.count_ones() == 1 {
                second_replies.extend(patcher.images(marks.after(bitboard.bit(cell)), &symmetries));
            }
            pending.extend(patcher.answers(marks, bitboard.bit(cell)).into_iter().filter(|&next| seen.insert(next)));
        }
        eprintln!(
            "style {style}: {} positions, {} tried, {} entries so far",
            seen.len(),
            patcher.known.len(),
            entries.len()
        );
    }
    entries.sort_by_cached_key(|entry| {
        (entry.style, bitboard.marks(&entry.board, Side::O).count(), entry.board.to_string())
    });
    Book { styles: styles.count, entries, views: symmetries }
}

impl Patcher {
    /// The moves that do not lose at once, with their scores, from the best.
    fn ranked(&self, marks: Marks) -> Vec<(Cell, i32)> {
        let weights = &self.weights[usize::from(marks.count().is_multiple_of(2))];
        let offers = self.quick.offers(marks, self.goal.bitboard.sensible(marks));
        let scores =
            offers.map(|offer| (Cell(offer.landing as u16), self.quick.windows.score(&offer, weights, &Skill::HARD)));
        scores.sorted_by_key(|&(_, score)| -score).collect()
    }

    /// The same, from the one that the page plays in this style.
    fn preferences(&self, marks: Marks) -> Vec<Cell> {
        let (bitboard, mut scores) = (self.goal.bitboard, self.ranked(marks));
        let floor = scores.first().map_or(0, |best| best.1) - self.quick.windows.ranking.slack(&Skill::HARD);
        let luck = Ranking::steady_luck(self.style as i32, marks.count() as i32);
        let place = |cell: Cell| if bitboard.gravity { bitboard.grid.column(cell) as usize } else { cell.index() };
        let near = scores.partition_point(|&(_, score)| score >= floor);
        scores[..near].sort_by_key(|&(cell, _)| -noise(&luck, place(cell)));
        scores.into_iter().map(|(cell, _)| cell).collect()
    }

    fn images(&self, marks: Marks, symmetries: &[Symmetry]) -> Vec<Marks> {
        let bitboard = self.goal.bitboard;
        let image = |symmetry: &Symmetry, cells: Mask| -> Mask {
            each(cells).map(|bit| bitboard.bit(symmetry.apply(bitboard.grid, bitboard.cell(bit)))).sum()
        };
        symmetries.iter().map(|it| Marks { own: image(it, marks.own), other: image(it, marks.other) }).collect()
    }

    /// Gives the style its first reply, among sound ones that are not images of each other.
    fn open(&mut self, root: Marks, symmetries: &[Symmetry], openings: usize) {
        let (bitboard, preferences) = (self.goal.bitboard, self.preferences(root));
        let form = |cell: &Cell| self.images(root.after(bitboard.bit(*cell)), symmetries).into_iter().min();
        let mut replies = self.ranked(root).into_iter().map(|each| each.0).unique_by(form).collect_vec();
        let favourites = openings.min(replies.len());
        replies[..favourites].rotate_left(self.style % favourites);
        let held = replies.into_iter().find_map(|cell| {
            let cost = self.cost_after(root, bitboard.bit(cell), LOST - 1);
            (cost < LOST).then_some(Known::Held { cell, is_entry: cell != preferences[0], cost })
        });
        self.known.insert(root, held.expect("the promise can be kept"));
    }

    /// The positions after `cell` and each answer that does not lose at once, the most threatening first.
    fn answers(&self, marks: Marks, cell: Mask) -> Vec<Marks> {
        let (bitboard, replied) = (&self.goal.bitboard, marks.after(cell));
        let answers = each(bitboard.sensible(replied)).map(|answer| replied.after(answer));
        answers.sorted_by_cached_key(|next| Reverse(bitboard.winning(next.other, next.filled()).count_ones())).collect()
    }

    /// The entries needed after `cell`, or some number above `most`.
    fn cost_after(&mut self, marks: Marks, cell: Mask, most: u32) -> u32 {
        if self.taken.contains(&marks.after(cell)) {
            return LOST;
        }
        if let Promise::Holds(marks_allowed) = self.goal.promise {
            // A short search refutes a move sooner than a walk does. With two moves left, the tactics do the rest.
            let left = marks_allowed - marks.other.count_ones();
            if can_force(&self.goal.bitboard, marks.after(cell), left.min(GLANCE)) {
                return LOST;
            } else if left <= 2 {
                return 0;
            }
        }
        let mut total = 0;
        for next in self.answers(marks, cell) {
            total += self.cost(next, most - total);
            if total > most {
                return total.min(LOST);
            }
        }
        total
    }

    /// The entries needed from here on, or some number above `most`.
    fn cost(&mut self, marks: Marks, most: u32) -> u32 {
        let bitboard = self.goal.bitboard;
        match self.known.get(&marks) {
            Some(&Known::Held { cost, .. }) => return cost,
            Some(&Known::CostsAtLeast(least)) if least > most || least == LOST => return least,
            _ if marks.filled() == bitboard.all || self.goal.is_kept_anyhow(marks) => return 0,
            _ if self.goal.securing(marks) != 0 => return 0,
            _ => {}
        }
        let sensible = bitboard.sensible(marks);
        let moves = if sensible.count_ones() > 1 {
            self.preferences(marks)
        } else {
            each(sensible).map(|bit| bitboard.cell(bit)).collect()
        };
        let (mut known, mut least, mut rivals) = (None, LOST, 0);
        for (place, cell) in moves.into_iter().enumerate() {
            let (is_entry, allowed) = (place > 0, if known.is_some() { least - 1 } else { most });
            let entry = u32::from(is_entry);
            let cost = allowed
                .checked_sub(entry)
                .map_or(entry, |left| self.cost_after(marks, bitboard.bit(cell), left) + entry);
            if cost <= allowed {
                known = Some(Known::Held { cell, is_entry, cost });
            }
            least = least.min(cost);
            rivals += usize::from(cost < LOST);
            if known.is_some() && least < COSTLY || rivals > RIVALS {
                break;
            }
        }
        self.known.insert(marks, known.unwrap_or(Known::CostsAtLeast(least)));
        least
    }
}
