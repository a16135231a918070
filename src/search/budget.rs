//! How much work is allowed, in counts, so that every machine accepts the same games.

use std::hash::Hash;

use crate::count::HumanCount;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The most positions to visit. It bounds memory too: positions of large boards count as several.
    pub positions: u64,
}

impl Default for Budget {
    /// Admits 4×4 with four in a row, which has 9,722,011 positions.
    fn default() -> Self {
        Self { positions: 12_000_000 }
    }
}

impl Budget {
    pub(crate) fn exceeded(self) -> TooLarge {
        TooLarge::Positions { limit: self.positions }
    }
}

/// Told, now and then, how much work has been done and the most that there can be.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// The limit that a game went past. A larger [`Budget`] raises those of `Positions`, `Reach` and `Steps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error("the game needs more than the budget of {} positions", HumanCount(*.limit))]
    Positions { limit: u64 },
    #[error("the game's positions do not fit in memory")]
    Memory,
    #[error("there are too many move sequences to count to depth {depth}")]
    Depth { depth: u32 },
    #[error("neither side can force a win within {plies} plies")]
    Horizon { plies: u16 },
    #[error("the tree has more than {} nodes", HumanCount(*.limit as u64))]
    Nodes { limit: usize },
    #[error("perfect play needs more than {} rules", HumanCount(*.limit as u64))]
    Rules { limit: usize },
    #[error("perfect play reaches more than {} positions, too many to find rules for", HumanCount(*.limit as u64))]
    Reach { limit: usize },
    #[error("finding rules for perfect play takes more than {} steps", HumanCount(*.limit))]
    Steps { limit: u64 },
    #[error("the whole table has more than {} rows", HumanCount(*.limit as u64))]
    Rows { limit: usize },
}

/// Work between two reports of progress.
pub(super) const REPORT_EVERY: u64 = 1 << 14;

/// Makes room for `more` entries, so that a raised budget ends in an error and not in an abort.
pub(super) fn reserve<K: Eq + Hash, V>(map: &mut FxHashMap<K, V>, more: usize) -> Result<(), TooLarge> {
    map.try_reserve(more).map_err(|_| TooLarge::Memory)
}
