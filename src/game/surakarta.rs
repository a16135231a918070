//! Surakarta: pieces step to a neighbouring point, or capture by sliding round a loop.

use std::cmp::Ordering;

use itertools::{Itertools, iproduct};

use super::{Board, Cell, Grid, Move, Outcome, Side, Square};

/// One of the two circuits, as a ring of slots. A point where the circuit crosses itself has two slots.
#[derive(Clone, Debug)]
pub struct Ring {
    /// How far its straights lie from the edge, which is also the radius of its arcs.
    pub inset: i32,
    /// In the order of travel, with an arc after each.
    pub straights: [[Cell; 6]; 4],
}

impl Ring {
    fn new(inset: i32) -> Self {
        let (near, far) = (inset, 5 - inset);
        let straight = |point: &dyn Fn(i32) -> (i32, i32)| {
            std::array::from_fn(|along| {
                let (row, column) = point(along as i32);
                Cell((row * 6 + column) as u16)
            })
        };
        let straights = [
            straight(&|along| (near, along)),
            straight(&|along| (along, far)),
            straight(&|along| (far, 5 - along)),
            straight(&|along| (5 - along, near)),
        ];
        Self { inset, straights }
    }

    fn reversed(&self) -> Self {
        let mut straights = self.straights;
        straights.reverse();
        straights.iter_mut().for_each(|straight| straight.reverse());
        Self { inset: self.inset, straights }
    }

    /// The first piece that the piece on `slot` meets, if an arc lies between them.
    fn target(&self, board: &Board, slot: usize) -> Option<Cell> {
        let slots = self.straights.as_flattened();
        let ahead = (slot + 1..slot + slots.len()).map(|place| (place, slots[place % slots.len()]));
        let (place, cell) = ahead.into_iter().find(|&(_, cell)| cell != slots[slot] && board[cell] != Square::Empty)?;
        (place / 6 != slot / 6).then_some(cell)
    }
}

#[derive(Clone, Debug)]
pub struct Surakarta {
    pub start: Board,
    /// Both circuits, each in one direction and then in the other.
    pub rings: [Ring; 4],
}

impl Surakarta {
    pub const GRID: Grid = Grid { rows: 6, columns: 6 };
    /// Plies without a capture after which the pieces are counted.
    pub const QUIET_LIMIT: u16 = 50;

    /// `start` must be 6×6, without holes.
    pub fn new(start: Board) -> Self {
        let (outer, inner) = (Ring::new(1), Ring::new(2));
        Self { start, rings: [outer.reversed(), outer, inner.reversed(), inner] }
    }

    pub fn opening_board() -> Board {
        Board::from_fn(Self::GRID, |cell| match Self::GRID.row(cell) {
            0 | 1 => Square::Mark(Side::O),
            4 | 5 => Square::Mark(Side::X),
            _ => Square::Empty,
        })
    }

    pub fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let grid = Self::GRID;
        iproduct!(-1..=1, -1..=1)
            .filter_map(move |(down, right)| grid.cell(grid.row(cell) + down, grid.column(cell) + right))
            .filter(move |&neighbour| neighbour != cell)
    }

    /// Every capture of `side` with the inset of its circuit. A move appears once for each way of making it.
    pub fn captures<'a>(&'a self, board: &'a Board, side: Side) -> impl Iterator<Item = (Move, i32)> + 'a {
        iproduct!(&self.rings, 0..24).filter_map(move |(ring, slot)| {
            let from = Some(ring.straights.as_flattened()[slot]).filter(|&from| board[from] == Square::Mark(side))?;
            let to = ring.target(board, slot).filter(|&to| board[to] == Square::Mark(!side))?;
            Some((Move { from: Some(from), to }, ring.inset))
        })
    }

    fn steps(board: &Board, side: Side) -> impl Iterator<Item = Move> + '_ {
        board.cells_with(Square::Mark(side)).flat_map(move |from| {
            let free = Self::neighbours(from).filter(move |&to| board[to] == Square::Empty);
            free.map(move |to| Move { from: Some(from), to })
        })
    }

    pub fn moves(&self, board: &Board, side: Side) -> Vec<Move> {
        let captures = self.captures(board, side).map(|(capture, _)| capture);
        Self::steps(board, side).chain(captures).sorted_unstable().dedup().collect()
    }

    pub fn outcome(&self, board: &Board, turn: Side, quiet: u16) -> Option<Outcome> {
        if Self::steps(board, turn).next().is_none() && self.captures(board, turn).next().is_none() {
            Some(Outcome::Won(!turn))
        } else if board.count(Square::Mark(!turn)) == 0 {
            Some(Outcome::Won(turn))
        } else {
            (quiet >= Self::QUIET_LIMIT).then(|| Self::by_pieces(board))
        }
    }

    pub fn by_pieces(board: &Board) -> Outcome {
        match board.count(Square::Mark(Side::X)).cmp(&board.count(Square::Mark(Side::O))) {
            Ordering::Greater => Outcome::Won(Side::X),
            Ordering::Less => Outcome::Won(Side::O),
            Ordering::Equal => Outcome::Draw,
        }
    }
}
