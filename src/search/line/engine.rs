//! A line game on bitboards.
//!
//! Only the cells that start empty get a bit, their *slot*, in reading order. The marks of the start are folded into
//! the lines, so a large puzzle with few empty cells is as cheap as a small board.
//!
//! ```text
//! x . .      - 0 1
//! . # .      2 - 3      x's top row becomes the line {0, 1}; o has no top row
//! . . o      4 5 -
//! ```

use itertools::Itertools;

use super::Bits;
use crate::game::{Board, BySide, Cell, LineGame, Side, Square, Symmetry};

/// The marks placed since the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State<const W: usize> {
    pub x: Bits<W>,
    pub o: Bits<W>,
}

impl<const W: usize> State<W> {
    pub const START: Self = Self { x: Bits::NONE, o: Bits::NONE };

    #[inline]
    pub fn of(self, side: Side) -> Bits<W> {
        if side == Side::X { self.x } else { self.o }
    }

    #[inline]
    pub fn filled(self) -> Bits<W> {
        self.x | self.o
    }

    #[inline]
    pub fn with(self, side: Side, slot: usize) -> Self {
        self.with_all(side, Bits::only(slot))
    }

    #[inline]
    fn with_all(self, side: Side, slots: Bits<W>) -> Self {
        if side == Side::X { Self { x: self.x | slots, ..self } } else { Self { o: self.o | slots, ..self } }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BitLine<const W: usize> {
    cells: Bits<W>,
    flanks: Bits<W>,
}

/// One value for each symmetry of the square. A game with fewer symmetries repeats them.
type PerSymmetry<T> = [T; 8];

/// A position under every symmetry of its game.
pub struct Images<const W: usize>(PerSymmetry<State<W>>);

impl<const W: usize> Images<W> {
    /// The image that stands for all of them.
    #[inline]
    pub fn least(&self) -> State<W> {
        if W > 1 {
            return self.0.into_iter().fold(self.0[0], Ord::min);
        }
        // The same order, but one number compares without a branch, which no processor could predict here.
        let packed = self.0.map(|image| u64::from(image.x.low_word()) << 32 | u64::from(image.o.low_word()));
        let least = packed.into_iter().fold(u64::MAX, u64::min);
        State { x: Bits::from_low_word((least >> 32) as u32), o: Bits::from_low_word(least as u32) }
    }

    /// How many different positions the images are.
    pub fn distinct(&self) -> u64 {
        (self.0.len() / self.0.iter().filter(|&&image| image == self.0[0]).count()) as u64
    }
}

pub struct Engine<const W: usize> {
    pub misere: bool,
    /// The cell of each slot.
    pub cells: Vec<Cell>,
    pub all: Bits<W>,
    /// The slots that need no other slot filled first.
    grounded: Bits<W>,
    /// For each slot, the slot that it supports, if any.
    above: Vec<Bits<W>>,
    lines: BySide<Vec<BitLine<W>>>,
    images: Vec<PerSymmetry<Bits<W>>>,
}

impl<const W: usize> Engine<W> {
    pub fn new(game: &LineGame) -> Self {
        let cells = game.start.cells_with(Square::Empty).collect_vec();
        let bits = |some: &[Cell]| some.iter().filter_map(|cell| cells.binary_search(cell).ok()).collect::<Bits<W>>();
        let lines = BySide::from_fn(|side| {
            let lines = game.lines().iter().filter(|line| line.is_open_to(side, &game.start));
            lines.map(|line| BitLine { cells: bits(&line.cells), flanks: bits(&line.flanks) }).unique().collect()
        });
        let symmetries = Symmetry::of(game);
        let images_of = |&cell: &Cell| {
            std::array::from_fn(|number| bits(&[symmetries[number % symmetries.len()].apply(game.grid(), cell)]))
        };
        Self {
            misere: game.rules.misere,
            all: bits(&cells),
            grounded: bits(&game.playable(&game.start).collect_vec()),
            above: cells.iter().map(|&cell| bits(game.above(cell).as_slice())).collect(),
            lines,
            images: cells.iter().map(images_of).collect(),
            cells,
        }
    }

    /// `board` must have the marks and holes of the start.
    pub fn state(&self, board: &Board) -> State<W> {
        let held = |side| self.cells.iter().positions(|&cell| board[cell] == Square::Mark(side)).collect();
        State { x: held(Side::X), o: held(Side::O) }
    }

    pub fn cells_of(&self, slots: Bits<W>) -> Vec<Cell> {
        slots.slots().map(|slot| self.cells[slot]).collect()
    }

    /// The slots of those `cells` that have one.
    pub fn slots_of(&self, cells: &[Cell]) -> Bits<W> {
        cells.iter().filter_map(|cell| self.cells.binary_search(cell).ok()).collect()
    }

    /// How many positions of a small game one position of this game costs, in time and memory.
    pub fn weight(&self) -> u64 {
        (W + W * (self.lines.x.len() + self.lines.o.len()) / 256) as u64
    }

    /// The slot that filling `slot` makes playable, if any.
    #[inline]
    pub fn above(&self, slot: usize) -> Bits<W> {
        self.above[slot]
    }

    #[inline]
    pub fn playable(&self, state: State<W>) -> Bits<W> {
        let filled = state.filled();
        if self.grounded == self.all {
            return self.all - filled;
        }
        filled.slots().fold(self.grounded, |supported, slot| supported | self.above[slot]) - filled
    }

    /// The empty slots, playable or not, where a mark of `side` would make a line.
    #[inline]
    pub fn completing(&self, state: State<W>, side: Side) -> Bits<W> {
        let own = state.of(side);
        let mut found = Bits::NONE;
        for line in &self.lines[side] {
            let missing = line.cells - own;
            found |= if missing.is_single() & !line.flanks.meets(own) { missing } else { Bits::NONE };
        }
        found - state.of(!side)
    }

    /// Whether `side` has a line that is free of the other side's marks.
    #[inline]
    pub fn has_hope(&self, state: State<W>, side: Side) -> bool {
        self.lines[side].iter().any(|line| !line.cells.meets(state.of(!side)))
    }

    /// The side that has made a line, if any.
    pub fn maker(&self, state: State<W>) -> Option<Side> {
        let made = |line: &BitLine<W>, own| line.cells.is_within(own) && !line.flanks.meets(own);
        Side::BOTH.into_iter().find(|&side| self.lines[side].iter().any(|line| made(line, state.of(side))))
    }

    /// The moves of `side` after which the game goes on.
    #[inline]
    pub fn continuing(&self, state: State<W>, side: Side) -> Bits<W> {
        let is_last = (self.all - state.filled()).is_single();
        if is_last { Bits::NONE } else { self.playable(state) - self.completing(state, side) }
    }

    /// The moves of `side` that do not lose at once, given that none of `playable` wins at once.
    #[inline]
    pub fn safe(&self, state: State<W>, side: Side, playable: Bits<W>) -> Bits<W> {
        if self.misere {
            return playable - self.completing(state, side);
        }
        let threats = self.completing(state, !side);
        let urgent = threats & playable;
        if !urgent.is_empty() && !urgent.is_single() {
            return Bits::NONE;
        }
        let moves = urgent.or(playable);
        if threats == urgent { moves } else { moves.slots().filter(|&slot| !self.above[slot].meets(threats)).collect() }
    }

    /// Those of `playable` with which `side` wins at once.
    #[inline]
    pub fn winning(&self, state: State<W>, side: Side, playable: Bits<W>) -> Bits<W> {
        if self.misere { Bits::NONE } else { self.completing(state, side) & playable }
    }

    /// How many lines pass through `slot`, counted for both sides.
    pub fn lines_through(&self, slot: usize) -> usize {
        self.lines.x.iter().chain(&self.lines.o).filter(|line| line.cells.has(slot)).count()
    }

    #[inline]
    pub fn images(&self, state: State<W>) -> Images<W> {
        let [x, o] = [state.x, state.o].map(|marks| {
            let mut images = [Bits::NONE; 8];
            for slot in marks.slots() {
                images.iter_mut().zip(&self.images[slot]).for_each(|(image, &bit)| *image |= bit);
            }
            images
        });
        Images(std::array::from_fn(|number| State { x: x[number], o: o[number] }))
    }

    #[inline]
    pub fn images_after(&self, before: &Images<W>, side: Side, slot: usize) -> Images<W> {
        let added = &self.images[slot];
        Images(std::array::from_fn(|number| before.0[number].with_all(side, added[number])))
    }
}
