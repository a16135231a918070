//! Sets of what a cell can hold.

use std::ops::{BitAnd, BitOr, Not};

use crate::game::{Rank, Side, Square};

/// A bit for each of [`Contents::SQUARES`]. A hole is in no set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Contents(u8);

impl Contents {
    const SQUARES: [Square; 5] =
        [Square::Empty, Square::Mark(Side::X), Square::Mark(Side::O), Square::King(Side::X), Square::King(Side::O)];
    pub const NONE: Self = Self(0);
    pub const EMPTY: Self = Self::just(Square::Empty);
    const ALL: Self = Self((1 << Self::SQUARES.len()) - 1);

    pub const fn just(square: Square) -> Self {
        Self(match square {
            Square::Empty => 1,
            Square::Mark(side) => 2 << side as u8,
            Square::King(side) => 8 << side as u8,
            Square::Hole => 0,
        })
    }

    /// Every piece of `side`.
    pub fn of(side: Side) -> Self {
        Self::just(Square::Mark(side)) | Self::just(Square::King(side))
    }

    /// Both sides' pieces of one rank. An empty cell counts with the men, so that one flag tells the ranks apart.
    pub fn ranked(rank: Rank) -> Self {
        let kings = Self::just(Square::King(Side::X)) | Self::just(Square::King(Side::O));
        if rank == Rank::King { kings } else { !kings }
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
        Self::SQUARES.into_iter().filter(move |&square| self.has(square))
    }

    /// The same pieces, of the other side.
    pub fn turned(self) -> Self {
        self.squares().map(Square::turned).collect()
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
