//! The same offers from a bitboard, several times as fast. A search for a book scores millions of positions.

use super::{Interest, KIND_BASE, ON_TOP, OfferedMove, Outlook, Windows};
use crate::game::{Cell, Direction};
use crate::search::bitboard::{Bitboard, Marks, Mask, each};

pub struct Quick {
    pub windows: Windows,
    pub bitboard: Bitboard,
    /// By bit: the lines through the cell, and whether each can gain a winning cell.
    through: Vec<Vec<(Mask, bool)>>,
    /// By a window's marks.
    worths: Vec<i32>,
    odd_ranks: Mask,
}

impl Quick {
    pub fn new(windows: Windows) -> Option<Self> {
        let (game, bitboard) = (&windows.game, Bitboard::new(&windows.game)?);
        let gains = game.lines().iter().map(|line| bitboard.gravity && line.direction != Direction::Down);
        let lines: Vec<(Mask, bool)> = bitboard.lines(game).into_iter().zip(gains).collect();
        let through = |bit: u32| lines.iter().copied().filter(|line| line.0 >> bit & 1 == 1).collect();
        let length = game.rules.length as i32;
        let worth =
            |marks: i32| u32::try_from(marks + windows.top + 1 - length).map_or(0, |power| windows.base.pow(power));
        let odd = game.grid().cells().filter(|&cell| game.grid().height(game.grid().row(cell)) % 2 == 1);
        let (worths, odd_ranks) = ((0..length).map(worth).collect(), odd.map(|cell| bitboard.bit(cell)).sum());
        Some(Self { through: (0..Mask::BITS).map(through).collect(), worths, odd_ranks, bitboard, windows })
    }

    /// The offers of the playable `cells`, none of which is taken to secure a draw.
    pub fn offers(&self, marks: Marks, cells: Mask) -> impl Iterator<Item = OfferedMove<i32>> {
        let (bitboard, filled) = (&self.bitboard, marks.filled());
        let (open, sides) = (bitboard.playable(filled), [marks.own, marks.other]);
        let wins = sides.map(|side| bitboard.winning(side, filled));
        let up = move |cells: Mask| if bitboard.gravity { cells << 1 & bitboard.all } else { 0 };
        let clear = [1, 0].map(|other| !(0..bitboard.grid.rows).fold(0, |shadow, _| up(shadow | wins[other])));
        let kinds = [0, 1].map(|side| {
            let (lasting, stacked) =
                (clear[side] & !open, clear[side] & (up(wins[side]) | bitboard.beneath(wins[side])));
            [open, lasting & self.odd_ranks, lasting & !self.odd_ranks, stacked].map(|cells| cells & !wins[side])
        });
        let interest = move |side: usize, cell: Mask| {
            let (mut rows, mut gains, mut on_top) = (0, 0, wins[side] & up(cell) != 0);
            let lines = self.through.get(cell.trailing_zeros() as usize).map_or(&[][..], Vec::as_slice);
            for &(line, can_gain) in lines.iter().filter(|line| line.0 & sides[1 - side] == 0) {
                let held = (line & filled).count_ones() as usize;
                rows += self.worths[held];
                let gained = if held + 2 == self.worths.len() { line & !filled & !cell } else { 0 };
                if can_gain && gained != 0 {
                    let [playable, odd, even, stacked] = kinds[side].map(|kind| i32::from(kind & gained != 0));
                    gains += playable * (1 + stacked) + KIND_BASE * (odd + KIND_BASE * (even + KIND_BASE * stacked));
                }
                on_top |= gained != 0 && gained == up(cell & open);
            }
            let unit = KIND_BASE.pow(ON_TOP as u32);
            Interest { rows, gains: gains.min(unit - 1) + i32::from(on_top) * unit }
        };
        // Under gravity, the moves that are not asked for may hold a fork.
        let offers = each(if bitboard.gravity { open } else { cells }).map(|cell| {
            let column = if bitboard.gravity { bitboard.column(bitboard.column_of(cell)) } else { 0 };
            let [own, other] = [0, 1].map(|side| Outlook {
                here: interest(side, cell),
                above: interest(side, up(cell)),
                waiting: [self.odd_ranks, !self.odd_ranks]
                    .map(|ranks| (wins[side] & clear[side] & column & ranks != 0).into()),
            });
            OfferedMove { playable: 1, landing: bitboard.cell(cell).0.into(), own, other, secures: 0, fork_looms: 0 }
        });
        let mut offers: Vec<OfferedMove<i32>> = offers.collect();
        self.windows.compare(&mut offers, &mut |_, value| value);
        offers.into_iter().filter(move |offer| bitboard.bit(Cell(offer.landing as u16)) & cells != 0)
    }
}
