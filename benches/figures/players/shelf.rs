//! Four games whose turns have stages, written again for the speed of UCT's playouts.

use std::cmp::Ordering;
use std::sync::LazyLock;

use cssttt::internals::game::{Cell, Move, Position, Side, Square};
use itertools::Itertools;

use super::built_in;
use super::uct::{State, nth_bit, pieces};

fn leader([x, o]: [u32; 2]) -> Option<Side> {
    match x.cmp(&o) {
        Ordering::Equal => None,
        lead => Some(if lead == Ordering::Greater { Side::X } else { Side::O }),
    }
}

/// The pits of `x` and its store, then those of `o`.
#[derive(Clone, Copy)]
pub struct Mancala([u8; 14], Side);

impl Mancala {
    fn cell(place: usize) -> Cell {
        Cell(if place < 6 { 6 + place } else { 12 - place } as u16)
    }

    fn open(self) -> impl Iterator<Item = usize> {
        (7 * self.1 as usize..).take(6).filter(move |&place| self.0[place] > 0)
    }
}

impl State for Mancala {
    fn of(position: &Position) -> Self {
        let seeds = |place: usize| match place % 7 {
            6 => position.counters[place / 7] as u8,
            _ => position.board[Self::cell(place)].shared(),
        };
        Self(std::array::from_fn(seeds), position.turn)
    }

    fn turn(self) -> Side {
        self.1
    }

    fn branches(self) -> u32 {
        if Self(self.0, !self.1).open().next().is_none() { 0 } else { self.open().count() as u32 }
    }

    fn nth_move(self, number: u32) -> Move {
        Move::place(Self::cell(self.open().nth(number as usize).expect("a pit")))
    }

    fn after(self, made: Move) -> Self {
        let (Self(mut pits, side), store) = (self, 7 * self.1 as usize + 6);
        let mut at = self.open().find(|&place| Self::cell(place) == made.to).expect("a pit");
        for _ in 0..std::mem::take(&mut pits[at]) {
            at = (at + 1 + usize::from((at + 8) % 14 == store)) % 14;
            pits[at] += 1;
        }
        if (store - 6..store).contains(&at) && pits[at] == 1 && pits[12 - at] > 0 {
            pits[store] += std::mem::take(&mut pits[at]) + std::mem::take(&mut pits[12 - at]);
        }
        Self(pits, if at == store { side } else { !side })
    }

    fn winner(self) -> Option<Side> {
        leader([&self.0[..7], &self.0[7..]].map(|half| half.iter().map(|&seeds| u32::from(seeds)).sum()))
    }
}

/// The edges that are left, and each side's boxes.
#[derive(Clone, Copy)]
pub struct Dots(u64, [u32; 2], Side);

impl State for Dots {
    fn of(position: &Position) -> Self {
        let edges = position.board.cells_with(Square::Empty).filter(|cell| cell.0 % 2 == 1);
        Self(edges.map(|cell| 1 << cell.0).sum(), pieces(position).map(u64::count_ones), position.turn)
    }

    fn turn(self) -> Side {
        self.2
    }

    fn branches(self) -> u32 {
        self.0.count_ones()
    }

    fn nth_move(self, number: u32) -> Move {
        Move::place(Cell(nth_bit(self.0.into(), number)))
    }

    fn after(self, made: Move) -> Self {
        /// The four edges of the first box.
        const SIDES: u64 = 1 << 1 | 1 << 7 | 1 << 9 | 1 << 15;
        let (Self(left, mut boxes, side), edge) = (self, 1 << made.to.0);
        let closed = (0..9).filter(|at| left & SIDES << (at / 3 * 14 + at % 3 * 2) == edge).count() as u32;
        boxes[side as usize] += closed;
        Self(left & !edge, boxes, if closed > 0 { side } else { !side })
    }

    fn winner(self) -> Option<Side> {
        leader(self.1)
    }
}

/// Nine bits for each small board of each side, the boards that each has won, and where play is sent.
#[derive(Clone, Copy)]
pub struct Ultimate {
    marks: [u128; 2],
    won: [u128; 2],
    sent: Option<usize>,
    turn: Side,
}

fn has_a_row(nine: u128) -> bool {
    [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124].into_iter().any(|row| nine & row == row)
}

impl Ultimate {
    /// From a cell's number to its bit, and back.
    fn regrouped(at: u16) -> u16 {
        at / 27 * 27 + at % 9 / 3 * 9 + at / 9 % 3 * 3 + at % 3
    }

    fn open(self) -> u128 {
        let free = |board: usize| {
            let is_won = (self.won[0] | self.won[1]) >> board & 1 == 1;
            if is_won { 0 } else { 0o777 << (9 * board) & !(self.marks[0] | self.marks[1]) }
        };
        self.sent.map(free).filter(|&free| free != 0).unwrap_or_else(|| (0..9).map(free).sum())
    }
}

impl State for Ultimate {
    fn of(position: &Position) -> Self {
        let marks: [u128; 2] =
            Side::BOTH.map(|side| position.board.pieces(side).map(|it| 1 << Self::regrouped(it.0)).sum());
        let won = marks.map(|marks| (0..9).map(|board| u128::from(has_a_row(marks >> (9 * board))) << board).sum());
        Self {
            marks,
            won,
            sent: position.recall.trail.map(|it| usize::from(Self::regrouped(it.0) / 9)),
            turn: position.turn,
        }
    }

    fn turn(self) -> Side {
        self.turn
    }

    fn branches(self) -> u32 {
        if self.winner().is_some() { 0 } else { self.open().count_ones() }
    }

    fn nth_move(self, number: u32) -> Move {
        Move::place(Cell(Self::regrouped(nth_bit(self.open(), number))))
    }

    fn after(mut self, made: Move) -> Self {
        let (side, bit) = (self.turn as usize, Self::regrouped(made.to.0));
        self.marks[side] |= 1 << bit;
        self.won[side] |= u128::from(has_a_row(self.marks[side] >> (bit / 9 * 9))) << (bit / 9);
        Self { sent: Some(usize::from(bit % 9)), turn: !self.turn, ..self }
    }

    fn winner(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| has_a_row(self.won[side as usize]))
    }
}

/// The sixteen mills, and by cell its neighbours.
static MORRIS: LazyLock<(Vec<u64>, Vec<u64>)> = LazyLock::new(|| {
    let game = built_in("nine-mens-morris").game;
    let mills = game.program.effects.x.iter().map(|mill| mill.needs.facts().map(|(cell, _)| 1 << cell.0).sum());
    let beside = |cell: Cell| game.terrain.touching(cell).map(|it| 1 << it.0).sum();
    (mills.unique().collect(), game.grid().cells().map(beside).collect())
});

/// It knows the draw by fifty quiet moves each, but not that by repetition.
#[derive(Clone, Copy)]
pub struct Morris {
    men: [u64; 2],
    empty: u64,
    hands: [u32; 2],
    quiet: u16,
    takes: bool,
    turn: Side,
}

impl Morris {
    fn milled(men: u64) -> u64 {
        MORRIS.0.iter().filter(|&&mill| men & mill == mill).fold(0, |all, mill| all | mill)
    }

    /// Each piece that can be lifted, or `None`, with the cells that can then be clicked.
    fn options(self) -> impl Iterator<Item = (Option<Cell>, u64)> {
        let (own, other, hand) =
            (self.men[self.turn as usize], self.men[!self.turn as usize], self.hands[self.turn as usize]);
        let clicks = match self.takes {
            true => Some(other & !Self::milled(other)).filter(|&free| free != 0).unwrap_or(other),
            false => self.empty * u64::from(hand > 0),
        };
        let lifted = (0..if clicks == 0 { own.count_ones() } else { 0 }).map(move |it| Cell(nth_bit(own.into(), it)));
        let reach =
            move |from: Cell| self.empty & if own.count_ones() == 3 { u64::MAX } else { MORRIS.1[from.index()] };
        [(None, clicks)].into_iter().chain(lifted.map(move |from| (Some(from), reach(from))))
    }
}

impl State for Morris {
    fn of(position: &Position) -> Self {
        let [x, o, quiet, ..] = position.counters;
        let empty = position.board.cells_with(Square::Empty).map(|cell| 1 << cell.0).sum();
        Self {
            men: pieces(position),
            empty,
            hands: [x.into(), o.into()],
            quiet,
            takes: position.recall.stage > 0,
            turn: position.turn,
        }
    }

    fn turn(self) -> Side {
        self.turn
    }

    fn branches(self) -> u32 {
        let is_over = !self.takes
            && (self.quiet >= 100 || self.men[self.turn as usize].count_ones() + self.hands[self.turn as usize] < 3);
        if is_over { 0 } else { self.options().map(|(_, cells)| cells.count_ones()).sum() }
    }

    fn nth_move(self, mut number: u32) -> Move {
        for (from, cells) in self.options() {
            match number.checked_sub(cells.count_ones()) {
                Some(rest) => number = rest,
                None => return Move::new(from, Cell(nth_bit(cells.into(), number))),
            }
        }
        unreachable!("it has so many moves")
    }

    fn after(mut self, made: Move) -> Self {
        let (side, to) = (self.turn as usize, 1 << made.to.0);
        let changed = to | made.from.map_or(0, |from| 1 << from.0);
        self.men[side ^ usize::from(self.takes)] ^= changed;
        self.hands[side] -= u32::from(made.from.is_none() && !self.takes);
        let takes = !self.takes && Self::milled(self.men[side]) & to != 0 && self.men[1 - side] != 0;
        let quiet = if self.takes { 0 } else { self.quiet + 1 };
        Self { empty: self.empty ^ changed, quiet, takes, turn: if takes { self.turn } else { !self.turn }, ..self }
    }

    fn winner(self) -> Option<Side> {
        (self.quiet < 100).then_some(!self.turn)
    }
}
