//! The board, as variables.

use itertools::Itertools;

use super::super::log::sign;
use super::super::wiring::{PLAY, Topic, Wiring};
use super::roles::Roles;
use crate::game::program::{Contents, Pattern};
use crate::game::{BySide, Cell, Game, Rank, Side, Square};
use crate::gates::{Expr, Graph, Var};

#[derive(Clone)]
pub(super) struct PieceGates {
    /// What moves write. Everything else reads the flags below, which are constants where the rules allow no doubt.
    pub codes: Vec<Var>,
    pub owned: BySide<Vec<Expr>>,
    empty: Vec<Expr>,
    king: Vec<Expr>,
    shared: Vec<Expr>,
}

/// The code of one shared piece. Each more on the cell adds 1.
pub(super) const SHARED: i32 = 3;

/// 1 for a man of `x` and 2 for its king, the same below zero for `o`, [`SHARED`] or more for shared pieces, and
/// otherwise 0.
pub(in crate::encode) fn code(square: Square) -> i32 {
    match square {
        Square::Shared(count) => SHARED - 1 + i32::from(count),
        _ => square.owner().map_or(0, |side| sign(side) * size(square.rank())),
    }
}

/// The reverse.
pub(in super::super) fn square(code: i32) -> Square {
    let side = if code > 0 { Side::X } else { Side::O };
    match code.abs() {
        0 => Square::Empty,
        SHARED.. => Square::Shared((code - SHARED + 1) as u8),
        size => Square::piece(side, if size == 1 { Rank::Man } else { Rank::King }),
    }
}

pub(super) fn size(rank: Option<Rank>) -> i32 {
    if rank == Some(Rank::King) { 2 } else { 1 }
}

/// The greatest code in a game.
pub(super) fn largest(game: &Game) -> i32 {
    code(Square::heap(game.tallest_heap() as u8)).max(size(game.has_kings().then_some(Rank::King)))
}

impl PieceGates {
    pub fn new(graph: &mut Graph<Wiring>, game: &Game, roles: &Roles) -> Self {
        let (grid, cells) = (game.grid(), game.grid().cells().collect_vec());
        let name = |stem: &str, cell: Cell| format!("{stem}-{}", grid.name(cell));
        let codes = cells.iter().map(|&cell| graph.state(name("piece", cell), code(game.start[cell]))).collect_vec();
        let plain = Self::of_codes(game, codes.iter().map(|code| code.get()));
        let by_role = Self::of_codes(game, codes.iter().map(|code| code.get() * roles.rules.clone()));
        let note =
            "Flags for what stands on each cell, from --piece: 1 is a man of x, 2 its king, and o counts below 0.";
        let sharing = "Flags for what stands on each cell, from --piece: 1 is a man of x, 2 its king, and o counts below 0.\n\
                       3 is a piece of neither side, and more is a heap of them.";
        let note = if game.traits.shares_pieces { sharing } else { note };
        graph.block(Wiring::new(Topic::Marks, PLAY).note(note), |gates| {
            let mut flags = |stem: &str, values: &[Expr], varies: Contents, otherwise: Contents| {
                let flag = |&cell: &Cell| match game.possible(cell) {
                    possible if possible.meets(varies) => gates.publish(name(stem, cell), values[cell.index()].clone()),
                    possible => possible.meets(otherwise).into(),
                };
                cells.iter().map(flag).collect_vec()
            };
            let owned = BySide::from_fn(|side| {
                flags(&format!("has-{side}"), &by_role.owned[side], Contents::of(side), Contents::NONE)
            });
            let empty = flags("empty", &plain.empty, !Contents::EMPTY, Contents::EMPTY);
            let king = flags("king", &plain.king, Contents::ranked(Rank::King), Contents::NONE);
            let shared = flags("shared", &plain.shared, Contents::SHARED, Contents::NONE);
            Self { codes: codes.clone(), owned, empty, king, shared }
        })
    }

    /// Flags that are worked out from these codes wherever they are read. The first code stands for cell 0.
    pub fn of_codes(game: &Game, codes: impl IntoIterator<Item = Expr>) -> Self {
        let codes = codes.into_iter().collect_vec();
        let flags = |flag: &dyn Fn(Expr) -> Expr| codes.iter().cloned().map(flag).collect_vec();
        let is_shared = |code: Expr| (code.clone() * code).reaches(SHARED * SHARED).only_if(game.traits.shares_pieces);
        Self {
            codes: Vec::new(),
            shared: flags(&is_shared),
            owned: BySide::from_fn(|side| {
                flags(&|code| (code.clone() * sign(side)).positive() * is_shared(code).not())
            }),
            empty: flags(&|code| (code.clone() * code).positive().not()),
            king: flags(&|code| (code.clone() * code.clone()).reaches(2) * is_shared(code).not()),
        }
    }

    /// The same flags, each made by `seen` from those of a cell and of its image: as they are, and for the other side.
    pub fn seen(&self, mut seen: impl FnMut(&str, [&[Expr]; 2]) -> Vec<Expr>) -> Self {
        Self {
            codes: Vec::new(),
            owned: BySide {
                o: seen("own", [&self.owned.o, &self.owned.x]),
                x: seen("foe", [&self.owned.x, &self.owned.o]),
            },
            empty: seen("empty", [&self.empty; 2]),
            king: seen("king", [&self.king; 2]),
            shared: seen("shared", [&self.shared; 2]),
        }
    }

    /// 1 if `cell` holds one of `contents`.
    pub fn holds(&self, cell: Cell, contents: Contents) -> Expr {
        let flags = [
            (Contents::NONE, &Expr::FALSE),
            (Contents::EMPTY, &self.empty[cell.index()]),
            (Contents::of(Side::X), &self.owned.x[cell.index()]),
            (Contents::of(Side::O), &self.owned.o[cell.index()]),
            (Contents::ranked(Rank::King), &self.king[cell.index()]),
            (Contents::SHARED, &self.shared[cell.index()]),
        ];
        let by_one_flag = flags.into_iter().find_map(|(flagged, flag)| {
            (contents == flagged).then(|| flag.clone()).or_else(|| (contents == !flagged).then(|| flag.clone().not()))
        });
        let exactly = |square: Square| match square.owner().zip(square.rank()) {
            Some((side, rank)) => self.owned(side, cell).and(self.holds(cell, Contents::ranked(rank))),
            None if square == Square::Empty => self.empty(cell),
            None => self.shared[cell.index()].clone(),
        };
        let unnamed = contents.squares().filter(|square| !matches!(square, Square::Named(..)));
        by_one_flag.unwrap_or_else(|| Expr::any(unnamed.map(exactly)))
    }

    pub fn empty(&self, cell: Cell) -> Expr {
        self.empty[cell.index()].clone()
    }

    pub fn owned(&self, side: Side, cell: Cell) -> Expr {
        self.owned[side][cell.index()].clone()
    }

    /// Whether any piece can ever stand on `cell`.
    pub fn is_in_play(&self, cell: Cell) -> bool {
        Side::BOTH.into_iter().any(|side| !self.owned(side, cell).is_false()) || !self.shared[cell.index()].is_false()
    }

    pub fn show(&self, pattern: &Pattern) -> Expr {
        Expr::all(pattern.facts().map(|(cell, contents)| self.holds(cell, contents)))
    }

    /// 1 if `pattern` holds, given that `known` does.
    pub fn show_given(&self, pattern: &Pattern, known: &Pattern) -> Expr {
        pattern.given(known).map_or(Expr::FALSE, |rest| self.show(&rest))
    }

    /// 1 if any of `patterns` holds.
    pub fn show_any<'p>(&self, patterns: impl IntoIterator<Item = &'p Pattern>) -> Expr {
        Expr::any(patterns.into_iter().map(|pattern| self.show(pattern)))
    }
}
