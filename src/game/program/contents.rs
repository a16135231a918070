//! Sets of what a cell can hold.

use std::iter::successors;
use std::ops::{BitAnd, BitOr, Not};

use crate::game::{Rank, Side, Square};

/// A bit for an empty cell, and then one for each side's men, its kings, and its pieces of each letter. The last is
/// for any number of shared pieces. A hole is in no set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Contents(u64);

impl Contents {
    /// The bit of the piece `a` of `x`, and how many bits the sides' pieces end at.
    const FIRST_NAMED: u8 = 5;
    const BITS: u8 = Self::FIRST_NAMED + 2 * 26;
    pub const NONE: Self = Self(0);
    pub const EMPTY: Self = Self::just(Square::Empty);
    pub const SHARED: Self = Self::just(Square::Shared(1));
    /// It is even, which keeps it out of the bits of `x`.
    const SHARED_BIT: u8 = Self::BITS + 1;
    const ALL: Self = Self(((1 << Self::BITS) - 1) | Self::SHARED.0);
    const OF_X: u64 = 0xaaaa_aaaa_aaaa_aaaa & Self::ALL.0;

    pub const fn just(square: Square) -> Self {
        Self(match square {
            Square::Empty => 1,
            Square::Mark(side) => 2 << side as u8,
            Square::King(side) => 8 << side as u8,
            Square::Named(side, letter) => 1 << (Self::FIRST_NAMED + 2 * (letter - b'a') + side as u8),
            Square::Shared(_) => 1 << Self::SHARED_BIT,
            Square::Hole => 0,
        })
    }

    /// Every piece of `side`.
    pub fn of(side: Side) -> Self {
        Self(Self::OF_X << side as u8)
    }

    /// Both sides' pieces of one rank. An empty cell counts with the men, so that one flag tells the ranks apart.
    pub fn ranked(rank: Rank) -> Self {
        let both = |rank: Rank| Self::just(Square::piece(Side::X, rank)) | Self::just(Square::piece(Side::O, rank));
        if rank == Rank::Man { !both(Rank::King) } else { both(rank) }
    }

    pub fn has(self, square: Square) -> bool {
        self.meets(Self::just(square))
    }

    pub fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    pub fn is_within(self, other: Self) -> bool {
        self & other == self
    }

    /// Whether it speaks of ranks alone, and treats both sides alike.
    pub fn is_a_rank(self) -> bool {
        [Rank::Man, Rank::King].map(Self::ranked).contains(&self)
    }

    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let sets = successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1))).take_while(|&bits| bits != 0);
        sets.map(|bits| {
            let bit = bits.trailing_zeros() as u8;
            let side = if bit % 2 == 1 { Side::X } else { Side::O };
            match bit {
                0 => Square::Empty,
                1 | 2 => Square::Mark(side),
                3 | 4 => Square::King(side),
                Self::SHARED_BIT => Square::Shared(1),
                _ => Square::Named(side, b'a' + (bit - Self::FIRST_NAMED) / 2),
            }
        })
    }

    /// The same pieces, of the other side.
    pub fn turned(self) -> Self {
        Self(self.0 & (Self::EMPTY.0 | Self::SHARED.0) | (self.0 & Self::OF_X) << 1 | self.0 >> 1 & Self::OF_X)
    }
}

impl FromIterator<Square> for Contents {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().map(Self::just).fold(Self::NONE, BitOr::bitor)
    }
}

impl BitOr for Contents {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Contents {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Contents {
    type Output = Self;

    fn not(self) -> Self {
        Self(Self::ALL.0 & !self.0)
    }
}
