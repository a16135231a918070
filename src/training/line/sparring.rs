//! Practice under gravity, where a score alone walks into combinations and would never be punished by its own like.

use itertools::Itertools;

use crate::opponent::scoring::Quick;
use crate::search::bitboard::{Bitboard, Marks, Mask, each};
use crate::training::fit::Candidate;
use crate::training::practice::{Practice, Seat};

/// The opponent sees every win that can be forced within this many moves of the winner.
const SIGHT: u32 = 3;
/// A drill lasts while the board is this sparse, in marks.
const DRILLED_MARKS: u32 = 22;
/// A move less likely than this is not worth a drill.
const UNLIKELY: f64 = 0.01;

/// Whether the side to move, which has no win at once, can force one within `moves` of its own.
pub fn can_force(bitboard: &Bitboard, marks: Marks, moves: u32) -> bool {
    let forces = |cell: Mask| {
        let next = marks.after(cell);
        let is_lost = |answer: Mask| can_force(bitboard, next.after(answer), moves - 1);
        next.filled() != bitboard.all && each(bitboard.sensible(next)).all(is_lost)
    };
    moves > 1 && each(bitboard.sensible(marks)).any(forces)
}

pub struct Sparring<'a> {
    pub quick: &'a Quick,
    pub practice: &'a mut Practice,
    pub rng: &'a mut fastrand::Rng,
    pub seat: Seat,
}

impl Sparring<'_> {
    fn any(&mut self, cells: Mask) -> Mask {
        each(cells).nth(self.rng.u32(..cells.count_ones()) as usize).unwrap_or(0)
    }

    fn is_its_turn(&self, marks: Marks) -> bool {
        marks.count().is_multiple_of(2) == (self.seat == Seat::First)
    }

    fn offers(&self, marks: Marks, cells: Mask) -> Vec<Vec<i32>> {
        let features = |offer| self.quick.windows.features(&offer, marks.count().is_multiple_of(2));
        self.quick.offers(marks, cells).map(features).collect()
    }

    fn is_safe(&self, marks: Marks, cell: Mask) -> bool {
        !can_force(&self.quick.bitboard, marks.after(cell), SIGHT)
    }

    /// A game against its own score with foresight added. Returns the first seat's share of the points.
    pub fn bout(&mut self) -> f64 {
        let (bitboard, mut marks) = (self.quick.bitboard, Marks::default());
        for _ in 0..self.rng.u32(2..=4) {
            marks = marks.after(self.any(bitboard.playable(marks.filled())));
        }
        while marks.filled() != bitboard.all {
            let (is_own, mut moves) = (self.is_its_turn(marks), bitboard.sensible(marks));
            let wins = bitboard.wins(marks) != 0 || !is_own && can_force(&bitboard, marks, SIGHT);
            if wins || moves == 0 {
                return f64::from(wins == marks.count().is_multiple_of(2));
            }
            let safe: Mask = each(moves).filter(|&cell| is_own || self.is_safe(marks, cell)).sum();
            moves = if safe == 0 { moves } else { safe };
            let offers = self.offers(marks, moves);
            let place = if is_own { self.practice.choose(self.seat, &offers) } else { self.practice.imitate(&offers) };
            marks = marks.after(each(moves).nth(place).unwrap_or(0));
        }
        0.5
    }

    /// An opening against random moves, such as a walk meets, in which it is shown each move that would lose.
    pub fn drill(&mut self) {
        let (bitboard, mut marks) = (self.quick.bitboard, Marks::default());
        while marks.count() < DRILLED_MARKS && bitboard.wins(marks) == 0 && bitboard.sensible(marks) != 0 {
            let moves = bitboard.sensible(marks);
            if !self.is_its_turn(marks) || moves.count_ones() == 1 {
                marks = marks.after(self.any(moves));
                continue;
            }
            let offers = self.offers(marks, moves);
            let chances = each(moves).zip(self.practice.chances(&offers)).collect_vec();
            if chances.iter().any(|&(cell, chance)| chance >= UNLIKELY && !self.is_safe(marks, cell)) {
                let judged = |(cell, features)| Candidate { features, worth: self.is_safe(marks, cell).into() };
                let sample = each(moves).zip(offers).map(judged).collect_vec();
                if sample.iter().any(|each| each.worth > 0.0) {
                    self.practice.drill(&sample);
                }
            }
            let favourite = chances.into_iter().max_by(|one, other| one.1.total_cmp(&other.1));
            marks = marks.after(favourite.map_or(0, |(cell, _)| cell));
        }
    }
}
