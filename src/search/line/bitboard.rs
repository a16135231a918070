//! A plain line game in one machine word, for the searches and walks that visit millions of positions.
//!
//! A column takes one bit more than it has cells, so that no shift joins two columns. On 3×3:
//!
//! ```text
//! .  .  .
//! 2  6 10
//! 1  5  9
//! 0  4  8
//! ```

use crate::game::{Board, Cell, Grid, LineGame, Side, Square};

/// A set of cells.
pub type Mask = u64;

#[derive(Clone, Copy, Debug)]
pub struct Bitboard {
    pub grid: Grid,
    pub gravity: bool,
    length: usize,
    /// Bits from one column to the next.
    stride: u32,
    bottom: Mask,
    pub all: Mask,
}

/// A position, as the side to move sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Marks {
    pub own: Mask,
    pub other: Mask,
}

impl Marks {
    #[inline]
    pub fn filled(self) -> Mask {
        self.own | self.other
    }

    pub fn count(self) -> u32 {
        self.filled().count_ones()
    }

    /// The position after the mover takes `cell`, as the next side sees it.
    #[inline]
    pub fn after(self, cell: Mask) -> Marks {
        Marks { own: self.other, other: self.own | cell }
    }
}

/// Each cell of a set, as a set of its own.
#[inline]
pub fn each(mut cells: Mask) -> impl Iterator<Item = Mask> + Clone {
    std::iter::from_fn(move || {
        let cell = first(cells);
        cells ^= cell;
        (cell != 0).then_some(cell)
    })
}

/// The lowest cell of the leftmost column.
#[inline]
pub fn first(cells: Mask) -> Mask {
    cells & cells.wrapping_neg()
}

#[inline]
pub fn has_several(cells: Mask) -> bool {
    cells != first(cells)
}

impl Bitboard {
    /// `None` unless the board is empty and fits, and three or more in a row simply win.
    pub fn new(game: &LineGame) -> Option<Self> {
        let (grid, rules) = (game.grid(), game.rules);
        let stride = grid.rows as u32 + 1;
        let longest_shift = (stride + 1) * (rules.length as u32 - 1);
        let fits = stride * grid.columns as u32 <= Mask::BITS && longest_shift < Mask::BITS;
        let is_plain = !(rules.exact || rules.misere || rules.wrap) && game.start.count(Square::Empty) == grid.area();
        (fits && is_plain && rules.length >= 3).then(|| {
            let bottom: Mask = (0..grid.columns as u32).map(|column| 1 << (column * stride)).sum();
            let all = bottom * ((1 << grid.rows) - 1);
            Self { grid, gravity: rules.gravity, length: rules.length, stride, bottom, all }
        })
    }

    pub fn bit(&self, cell: Cell) -> Mask {
        1 << (self.grid.column(cell) * self.stride as i32 + self.grid.height(self.grid.row(cell)) - 1)
    }

    pub fn cell(&self, bit: Mask) -> Cell {
        let row = self.grid.rows as u32 - 1 - bit.trailing_zeros() % self.stride;
        Cell((row * self.grid.columns as u32 + self.column_of(bit) as u32) as u16)
    }

    #[inline]
    pub fn column(&self, column: usize) -> Mask {
        ((1 << self.grid.rows) - 1) << (column as u32 * self.stride)
    }

    pub fn column_of(&self, bit: Mask) -> usize {
        (bit.trailing_zeros() / self.stride) as usize
    }

    /// With left and right swapped.
    pub fn mirrored(&self, cells: Mask) -> Mask {
        let columns = self.grid.columns as u32;
        let moved =
            |column: u32| (cells >> (column * self.stride) & self.column(0)) << ((columns - 1 - column) * self.stride);
        (0..columns).map(moved).sum()
    }

    pub fn mirrored_marks(&self, marks: Marks) -> Marks {
        Marks { own: self.mirrored(marks.own), other: self.mirrored(marks.other) }
    }

    pub fn lines(&self, game: &LineGame) -> Vec<Mask> {
        game.lines().iter().map(|line| line.cells.iter().map(|&cell| self.bit(cell)).sum()).collect()
    }

    pub fn marks(&self, board: &Board, mover: Side) -> Marks {
        let of = |side: Side| board.cells_with(Square::Mark(side)).map(|cell| self.bit(cell)).sum();
        Marks { own: of(mover), other: of(!mover) }
    }

    pub fn board(&self, marks: Marks, mover: Side) -> Board {
        Board::from_fn(self.grid, |cell| match self.bit(cell) {
            bit if marks.own & bit != 0 => Square::Mark(mover),
            bit if marks.other & bit != 0 => Square::Mark(!mover),
            _ => Square::Empty,
        })
    }

    /// One number for each position, under gravity or on a board of at most 32 bits.
    #[inline]
    pub fn key(&self, marks: Marks) -> Option<u64> {
        match self.gravity {
            true => Some(marks.own + marks.filled()),
            false => (self.all >> 32 == 0).then_some(marks.own << 32 | marks.other),
        }
    }

    #[inline]
    pub fn playable(&self, filled: Mask) -> Mask {
        // Under gravity the carry runs up each column to its first empty cell.
        self.all & if self.gravity { filled + self.bottom } else { !filled }
    }

    /// The cells whose filling would let the next side play one of `cells`.
    #[inline]
    pub fn beneath(&self, cells: Mask) -> Mask {
        if self.gravity { cells >> 1 } else { 0 }
    }

    /// The empty cells, playable or not, on which one more mark would make `marks` a line.
    #[inline(always)]
    pub fn winning(&self, marks: Mask, filled: Mask) -> Mask {
        let cells = if self.length == 4 { self.completing_four(marks) } else { self.completing(marks) };
        cells & self.all & !filled
    }

    /// Bits from a cell to the next along each direction.
    #[inline(always)]
    fn steps(&self) -> [u32; 4] {
        [1, self.stride - 1, self.stride, self.stride + 1]
    }

    #[inline(never)]
    fn completing(&self, marks: Mask) -> Mask {
        let mut cells = 0;
        for step in self.steps() {
            for before in 0..self.length {
                let behind = (0..before).fold(Mask::MAX, |run, _| (run & marks) << step);
                cells |= behind & (before + 1..self.length).fold(Mask::MAX, |run, _| (run & marks) >> step);
            }
        }
        cells
    }

    /// The same for four in a row, where the long searches spend their time.
    #[inline(always)]
    fn completing_four(&self, marks: Mask) -> Mask {
        let along = |step: u32| {
            let (before, after) = (marks << step, marks >> step);
            let (two_before, two_after) = ((before & marks) << step, (after & marks) >> step);
            two_before & (after | two_before << step) | two_after & (before | two_after >> step)
        };
        let [up, falling, across, rising] = self.steps();
        along(up) | along(falling) | along(across) | along(rising)
    }

    /// The moves after which the other side cannot win at once. The mover is taken to have no win.
    #[inline(always)]
    pub fn sensible(&self, marks: Marks) -> Mask {
        let (playable, threats) = (self.playable(marks.filled()), self.winning(marks.other, marks.filled()));
        let moves = match playable & threats {
            0 => playable,
            forced if has_several(forced) => 0,
            forced => forced,
        };
        moves & !self.beneath(threats)
    }

    /// The moves that win at once.
    #[inline(always)]
    pub fn wins(&self, marks: Marks) -> Mask {
        self.winning(marks.own, marks.filled()) & self.playable(marks.filled())
    }
}
