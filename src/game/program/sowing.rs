//! Seeds that go round two rows of pits. Each side's store is its score.

use super::Region;
use crate::game::{Board, BySide, Cell, Side, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sowing {
    /// In the order of sowing, so that each pit lies opposite the one as far from the other end of the other list.
    pub pits: BySide<Region>,
    /// A last seed in an empty pit of the mover takes the seeds opposite, if there are any, and goes with them.
    pub captures: bool,
    /// A last seed in the store gives another turn.
    pub again: bool,
}

impl Sowing {
    /// The most seeds in a game, which one pit could come to hold.
    pub const MOST_SEEDS: usize = 99;

    /// The way round for `side`, from its first pit. `None` is its store.
    pub fn round(&self, side: Side) -> Vec<Option<Cell>> {
        let pits = |side: Side| self.pits[side].iter().copied().map(Some);
        pits(side).chain([None]).chain(pits(!side)).collect()
    }

    /// Sows `seeds` from the pit `from`, which has been emptied. Returns what each store gains, and whether the mover
    /// goes again. Once a row is empty, the other side stores what it has left.
    pub fn sow(&self, board: &mut Board, side: Side, from: Cell, seeds: u8) -> (BySide<u16>, bool) {
        let (round, mut stored) = (self.round(side), BySide::<u16>::default());
        let start = round.iter().position(|&pit| pit == Some(from)).unwrap_or(0);
        for step in 1..=usize::from(seeds) {
            match round[(start + step) % round.len()] {
                Some(pit) => board[pit] = Square::Shared(board[pit].shared() + 1),
                None => stored[side] += 1,
            }
        }
        let mut empty = |board: &mut Board, owner: Side, pits: &[Cell]| {
            for &pit in pits {
                stored[owner] += u16::from(std::mem::replace(&mut board[pit], Square::Empty).shared());
            }
        };
        let last = (start + usize::from(seeds)) % round.len();
        if let (Some(&own), Some(opposite)) = (self.pits[side].get(last), round[round.len() - 1 - last])
            && self.captures
            && board[own].shared() == 1
            && board[opposite] != Square::Empty
        {
            empty(board, side, &[own, opposite]);
        }
        if Side::BOTH.into_iter().any(|side| self.pits[side].iter().all(|&pit| board[pit] == Square::Empty)) {
            Side::BOTH.into_iter().for_each(|side| empty(board, side, &self.pits[side]));
        }
        (stored, self.again && round[last].is_none())
    }
}
