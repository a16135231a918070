//! Win, draw or loss of one position of a game that is too large to solve, such as Connect Four. Unlike the solver it
//! has a table of fixed size, and gives up after a number of steps.

use std::cmp::Reverse;

use crate::game::LineGame;
use crate::search::bitboard::{Bitboard, Marks, Mask, each};
use crate::search::value::Bounds;

/// 64 MB of table.
const TABLE_BITS: u32 = 22;

pub struct BitboardSolver {
    pub bitboard: Bitboard,
    lines: Vec<Mask>,
    /// By bit: the lines through the cell.
    reach: [u8; Mask::BITS as usize],
    /// Keys, with bounds on the value, which is −1, 0 or 1 for the side to move. A newcomer takes its slot over.
    table: Vec<(u64, Bounds)>,
    steps_left: u64,
}

impl BitboardSolver {
    pub fn new(game: &LineGame) -> Option<Self> {
        let bitboard = Bitboard::new(game).filter(|bitboard| bitboard.key(Marks::default()).is_some())?;
        let lines = bitboard.lines(game);
        let reach = std::array::from_fn(|bit| lines.iter().filter(|&line| line >> bit & 1 == 1).count() as u8);
        Some(Self { bitboard, lines, reach, table: Vec::new(), steps_left: 0 })
    }

    /// Lets the searches that follow take this many steps between them.
    pub fn allow(&mut self, steps: u64) {
        self.table.resize(1 << TABLE_BITS, (0, Bounds::UNKNOWN));
        self.steps_left = steps;
    }

    /// The value for the side to move.
    pub fn value(&mut self, marks: Marks) -> Option<i8> {
        Some(if !self.reaches(marks, 0)? { -1 } else { self.reaches(marks, 1)?.into() })
    }

    /// Whether the value for the side to move is at least `goal`, which is 0 or 1.
    pub fn reaches(&mut self, marks: Marks, goal: i8) -> Option<bool> {
        if self.bitboard.wins(marks) != 0 { Some(true) } else { self.search(marks, goal) }
    }

    fn search(&mut self, marks: Marks, goal: i8) -> Option<bool> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let (bitboard, filled) = (self.bitboard, marks.filled());
        let mut moves = bitboard.sensible(marks);
        if moves == 0 {
            return Some(filled == bitboard.all && goal == 0);
        }
        if !bitboard.gravity {
            // An extra mark never hurts here, so only the lines of the side that needs a win matter.
            let defender = if goal == 1 { marks.other } else { marks.own };
            let live = self.lines.iter().filter(|&line| line & defender == 0).fold(0, |cells, line| cells | line);
            if live == 0 {
                return Some(goal == 0);
            }
            if moves & live != 0 {
                moves &= live;
            }
        }
        let key = bitboard.key(marks)?;
        let slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - TABLE_BITS)) as usize;
        let mut known = if self.table[slot].0 == key { self.table[slot].1 } else { Bounds::UNKNOWN };
        if let Some(is_reached) = known.reaches(goal) {
            return Some(is_reached);
        }
        // Moves that make the most winning cells first, and then the most central.
        let mut ranked = [(0_u16, 0_u8); u32::BITS as usize];
        let ranked = &mut ranked[..moves.count_ones() as usize];
        for (place, cell) in ranked.iter_mut().zip(each(moves)) {
            let (bit, threats) = (cell.trailing_zeros(), bitboard.winning(marks.own | cell, filled | cell));
            *place = ((threats.count_ones() as u16) << 8 | u16::from(self.reach[bit as usize]), bit as u8);
        }
        ranked.sort_unstable_by_key(|&ranked| Reverse(ranked));
        let mut holds = false;
        for &(_, bit) in &*ranked {
            holds = !self.search(marks.after(1 << bit), 1 - goal)?;
            if holds {
                break;
            }
        }
        known.learn(goal, holds);
        self.table[slot] = (key, known);
        Some(holds)
    }
}
