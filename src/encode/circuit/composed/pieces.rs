//! The board, as variables.

use itertools::Itertools;

use super::super::log::sign;
use super::super::wiring::{PLAY, Topic, Wiring};
use super::pattern::{Fact, Pattern};
use crate::game::{BySide, Cell, Game, Rank, Side, Square};
use crate::gates::{Expr, Graph, Var};

#[derive(Clone)]
pub(super) struct Pieces {
    /// What moves write. Everything else reads the flags below, which are constants where the rules allow no doubt.
    pub codes: Vec<Var>,
    pub owned: BySide<Vec<Expr>>,
    empty: Vec<Expr>,
    king: Vec<Expr>,
}

/// 1 for a man of `x` and 2 for its king, the same below zero for `o`, and otherwise 0.
pub(super) fn code(square: Square) -> i32 {
    square.owner().map_or(0, |side| sign(side) * size(square.rank()))
}

pub(super) fn size(rank: Option<Rank>) -> i32 {
    if rank == Some(Rank::King) { 2 } else { 1 }
}

impl Pieces {
    pub fn new(graph: &mut Graph<Wiring>, game: &Game) -> Self {
        let (grid, cells) = (game.grid(), game.grid().cells().collect_vec());
        let name = |stem: &str, cell: Cell| format!("{stem}-{}", grid.name(cell));
        let codes = cells.iter().map(|&cell| graph.state(name("piece", cell), code(game.start[cell]))).collect_vec();
        let ranges = BySide::from_fn(|side| [Rank::Man, Rank::King].map(|rank| game.range(side, rank)));
        let note =
            "Flags for what stands on each cell, from --piece: 1 is a man of x, 2 its king, and o counts below 0.";
        graph.block(Wiring::new(Topic::Marks, PLAY).note(note), |gates| {
            let mut flags = |stem: &str, value: &dyn Fn(usize) -> Expr| {
                cells.iter().map(|&cell| gates.publish(name(stem, cell), value(cell.index()))).collect_vec()
            };
            let owned = BySide::from_fn(|side| {
                let may_own = |cell: usize| i32::from(ranges[side].iter().any(|range| range[cell]));
                flags(&format!("has-{side}"), &|cell| (codes[cell].get() * sign(side) * may_own(cell)).positive())
            });
            let empty = flags("empty", &|cell| match game.start[cells[cell]] {
                Square::Hole => 0.into(),
                _ => {
                    let is_in_play = Side::BOTH.into_iter().any(|side| owned[side][cell] != 0.into());
                    (codes[cell].get() * codes[cell] * i32::from(is_in_play)).positive().negated()
                }
            });
            let king = flags("king", &|cell| {
                let may_be_one = Side::BOTH.into_iter().any(|side| ranges[side][Rank::King as usize][cell]);
                (codes[cell].get() * codes[cell] * i32::from(may_be_one)).reaches(2)
            });
            Self { codes: codes.clone(), owned, empty, king }
        })
    }

    pub fn fact(&self, cell: Cell, fact: Fact) -> Expr {
        let cell = cell.index();
        match fact {
            Fact::Empty => self.empty[cell].clone(),
            Fact::Filled => self.empty[cell].clone().negated(),
            Fact::Owned(side) => self.owned[side][cell].clone(),
            Fact::NotOwned(side) => self.owned[side][cell].clone().negated(),
            Fact::Is(Rank::King) => self.king[cell].clone(),
            Fact::Is(Rank::Man) => self.king[cell].clone().negated(),
        }
    }

    pub fn empty(&self, cell: Cell) -> Expr {
        self.fact(cell, Fact::Empty)
    }

    pub fn owned(&self, side: Side, cell: Cell) -> Expr {
        self.fact(cell, Fact::Owned(side))
    }

    /// Whether any piece can ever stand on `cell`.
    pub fn is_in_play(&self, cell: Cell) -> bool {
        Side::BOTH.into_iter().any(|side| self.owned(side, cell) != 0.into())
    }

    pub fn show(&self, pattern: &Pattern) -> Expr {
        Expr::product(pattern.facts().map(|(cell, fact)| self.fact(cell, fact)))
    }

    /// 1 if any of `patterns` holds.
    pub fn show_any<'p>(&self, patterns: impl IntoIterator<Item = &'p Pattern>) -> Expr {
        Expr::any(patterns.into_iter().map(|pattern| self.show(pattern)))
    }
}
