//! The gates behind one reply of `hard`, cut out of a page so that a walk can run them on millions of positions.

use super::wiring::{Phase, Stage, When, Wiring};
use super::{Machine, Session};
use crate::game::Square;
use crate::game::{Cell, Side};
use crate::gates::{Batch, LANES, Slice};
use crate::opponent::scoring::code;
use crate::search::bitboard::{Bitboard, Marks};

/// What the computer carries from move to move, besides the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Memory {
    pub style: i32,
    pub link: i32,
}

/// The first inputs are the cells, and then come the count of plies, the style and the link.
pub struct ReplyGates {
    batch: Batch,
    bitboard: Bitboard,
}

impl Machine {
    /// What a page holds when `hard` is to move: the board as it sees it turned, and its memory.
    pub fn sight(&self, page: &Session<'_>, bitboard: &Bitboard) -> Option<(Marks, Memory)> {
        let sight = self.parts.sight.as_ref()?;
        let of = |side: Side| {
            let held =
                bitboard.grid.cells().filter(|cell| page.tip[sight.board[cell.index()]] == code(Square::Mark(side)));
            held.map(|cell| bitboard.bit(cell)).sum()
        };
        let memory = Memory { style: page.tip[sight.style], link: sight.link.map_or(0, |(link, _)| page.tip[link]) };
        Some((Marks { own: of(Side::O), other: of(Side::X) }, memory))
    }

    /// Whether the plan has come to a diagram, which it then keeps.
    pub fn is_diagram(&self, memory: Memory) -> bool {
        self.parts.sight.iter().filter_map(|sight| sight.link).any(|(_, first_diagram)| memory.link >= first_diagram)
    }

    /// `pages` have just been started, one with each seed. `None` if the reply depends on more than the sight, such as
    /// on a value in which they differ.
    pub fn reply_gates(&self, pages: &[Session<'_>], bitboard: Bitboard) -> Option<ReplyGates> {
        let sight = self.parts.sight.as_ref()?;
        let is_there = |stage: Stage| {
            move |wiring: &Wiring| {
                wiring.stages.contains(&stage)
                    && wiring.when.iter().all(|when| matches!(when, When::Mover(Side::O) | When::NothingPicked))
            }
        };
        let is_a_setting = |var| {
            let mut writers =
                self.graph.blocks().iter().filter(|block| block.assignments.iter().any(|set| set.0 == var));
            writers.all(|block| block.placement.stages == [Stage::Log])
        };
        let fixed = |var| {
            let value = pages.first()?.tip[var];
            (is_a_setting(var) && pages.iter().all(|page| page.tip[var] == value)).then_some(value)
        };
        let others = [self.log.count, sight.style].into_iter().chain(sight.link.map(|(link, _)| link));
        let slice = Slice {
            elements: &[&is_there(Stage::Choose), &is_there(Stage::Play)],
            inputs: &sight.board.iter().copied().chain(others).collect::<Vec<_>>(),
            pinned: &[(self.log.state, Phase::Computer as i32)],
            inherited: &fixed,
        };
        Some(ReplyGates { batch: self.graph.batch(&slice, sight.choice)?, bitboard })
    }
}

impl ReplyGates {
    pub const MOST_POSITIONS: usize = LANES;

    /// The reply in each position, on the board as the computer sees it.
    pub fn replies(&mut self, memory: Memory, positions: &[Marks]) -> impl Iterator<Item = Cell> {
        let (grid, x_code) = (self.bitboard.grid, code(Square::Mark(Side::X)));
        for cell in grid.cells() {
            let shift = self.bitboard.bit(cell).trailing_zeros();
            let held = |marks: &Marks| (marks.own >> shift & 1) as i32 + (marks.other >> shift & 1) as i32 * x_code;
            self.batch.set(cell.index(), positions.iter().map(held));
        }
        self.batch.set(grid.area(), positions.iter().map(|marks| marks.count() as i32 + 1));
        self.batch.set(grid.area() + 1, [memory.style; LANES].into_iter());
        self.batch.set(grid.area() + 2, [memory.link; LANES].into_iter());
        self.batch.run().take(positions.len()).map(|cell| Cell(cell as u16))
    }
}
