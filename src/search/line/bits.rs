//! Sets of cells, as wide as the game needs.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

/// A set of up to `32 * W` slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<const W: usize>([u32; W]);

/// Evaluates `$body` with `$width` set to a width that holds the empty cells of `$game`.
macro_rules! with_width {
    ($game:expr, $width:ident => $body:expr) => {
        match $game.start.count($crate::game::Square::Empty) {
            0..=32 => {
                const $width: usize = 1;
                $body
            }
            33..=128 => {
                const $width: usize = 4;
                $body
            }
            _ => {
                const $width: usize = ($crate::game::Grid::MAX_SIDE.pow(2) as usize).div_ceil(32);
                $body
            }
        }
    };
}
pub(crate) use with_width;

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Self([0; W]);

    #[inline]
    pub fn only(slot: usize) -> Self {
        let mut words = [0; W];
        words[slot / 32] = 1 << (slot % 32);
        Self(words)
    }

    #[inline]
    pub fn has(self, slot: usize) -> bool {
        self.0[slot / 32] >> (slot % 32) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn is_single(self) -> bool {
        if W == 1 { self.0[0] != 0 && self.0[0] & (self.0[0] - 1) == 0 } else { self.len() == 1 }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Slots 0 to 31, as a number.
    #[inline]
    pub fn low_word(self) -> u32 {
        self.0[0]
    }

    #[inline]
    pub fn from_low_word(word: u32) -> Self {
        let mut words = [0; W];
        words[0] = word;
        Self(words)
    }

    /// The slots in rising order.
    #[inline]
    pub fn slots(self) -> Slots<W> {
        Slots { words: self.0, word: 0 }
    }

    /// This set, or `other` if this one is empty.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        if self.is_empty() { other } else { self }
    }

    #[inline]
    fn zip(mut self, other: Self, join: impl Fn(u32, u32) -> u32) -> Self {
        for word in 0..W {
            self.0[word] = join(self.0[word], other.0[word]);
        }
        self
    }
}

#[derive(Clone)]
pub struct Slots<const W: usize> {
    words: [u32; W],
    word: usize,
}

impl<const W: usize> Iterator for Slots<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word + 1 < W && self.words[self.word] == 0 {
            self.word += 1;
        }
        let word = &mut self.words[self.word];
        let bit = (*word != 0).then(|| word.trailing_zeros() as usize)?;
        *word &= *word - 1;
        Some(self.word * 32 + bit)
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(slots: I) -> Self {
        let mut words = [0; W];
        slots.into_iter().for_each(|slot| words[slot / 32] |= 1 << (slot % 32));
        Self(words)
    }
}

/// The derived hash would feed the length and then bytes; whole words are cheaper.
impl<const W: usize> std::hash::Hash for Bits<W> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u32(word));
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $join:expr) => {
        impl<const W: usize> $name for Bits<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $join)
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(BitXor, bitxor, |a, b| a ^ b);
operator!(Sub, sub, |a, b| a & !b);

impl<const W: usize> BitOrAssign for Bits<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
