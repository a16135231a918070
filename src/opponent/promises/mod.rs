//! What is proven of Connect Four and 5×5: the books and the plan, what they promise, and the positions from which a
//! walk need go no further.

pub mod book;
pub mod plan;

use std::fmt;

use crate::game::LineGame;
use crate::search::bitboard::{Bitboard, Marks, Mask, each};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Wins,
    NeverLoses,
    /// The person makes no line with this many marks or fewer.
    Holds(u32),
}

impl Promise {
    /// Reads what [`Display`](fmt::Display) writes.
    pub fn parse(text: &str) -> Option<Self> {
        let holds = text.split(' ').find_map(|word| word.parse().ok()).map(Promise::Holds);
        [Promise::Wins, Promise::NeverLoses].into_iter().chain(holds).find(|promise| promise.to_string() == text)
    }
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Promise::Wins => f.write_str("always wins"),
            Promise::NeverLoses => f.write_str("never loses"),
            Promise::Holds(marks) => write!(f, "never loses within {marks} of the person's moves"),
        }
    }
}

/// A promise, on a board.
#[derive(Clone, Debug)]
pub struct Goal {
    pub promise: Promise,
    pub bitboard: Bitboard,
    lines: Vec<Mask>,
    length: u32,
}

impl Goal {
    pub fn new(game: &LineGame, promise: Promise) -> Option<Self> {
        let bitboard = Bitboard::new(game)?;
        Some(Self { promise, bitboard, lines: bitboard.lines(game), length: game.rules.length as u32 })
    }

    /// Whether the promise is kept whatever the computer, which is to move, plays from here on.
    #[inline]
    pub fn is_kept_anyhow(&self, marks: Marks) -> bool {
        let Promise::Holds(most) = self.promise else { return false };
        let (bitboard, filled) = (&self.bitboard, marks.filled());
        match most.saturating_sub(marks.other.count_ones()) {
            0 => true,
            1 => {
                let threats = bitboard.winning(marks.other, filled);
                (threats | bitboard.beneath(threats)) & bitboard.playable(filled) == 0
            }
            _ => false,
        }
    }

    /// The moves after which the computer cannot lose, provided that it goes on choosing among these moves.
    ///
    /// A line that the computer has not entered is a *danger* of 2 to the power of the person's marks in it. The person's
    /// move adds the danger through its cell. So if the computer takes the cell with the most, the total never grows
    /// from one of its moves to the next, and once below that of a line one mark short, it never holds a full line.
    /// The theorem is Erdős and Selfridge's (1973).
    pub fn securing(&self, marks: Marks) -> Mask {
        if self.promise != Promise::NeverLoses || self.bitboard.gravity {
            return 0;
        }
        let (mut total, mut through) = (0, [0; Mask::BITS as usize]);
        for line in self.lines.iter().filter(|&line| line & marks.own == 0) {
            let danger = 1_u32 << (line & marks.other).count_ones();
            total += danger;
            each(*line).for_each(|cell| through[cell.trailing_zeros() as usize] += danger);
        }
        let secures = |cell: &Mask| total - through[cell.trailing_zeros() as usize] < 1 << (self.length - 1);
        each(self.bitboard.playable(marks.filled())).filter(secures).sum()
    }
}
