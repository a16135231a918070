//! What every game comes down to: guarded actions that carry their own writes, some counters, and a list of endings.
//!
//! The interpreter, the analyses, the gates and the computer read only this. None of them knows a primitive's name.

mod action;
mod block;
mod contents;
mod effect;
mod guard;
mod image;
mod pattern;
mod piece;
mod sowing;

use itertools::Itertools;

pub use action::{Action, Motion, Slot, Target, Term, Write};
pub use block::Block;
pub use contents::Contents;
pub use effect::Effect;
pub use guard::{Guard, Region, Scan};
pub(super) use image::Image;
pub use pattern::Pattern;
pub use piece::{Piece, Right};
pub use sowing::Sowing;

use super::{Award, Board, BySide, Cell, Rank, Ring, Side};

/// For a game that is more than marks in a row: 13×13. Each cell has gates of its own, which a browser must keep up with.
pub const MOST_CELLS: usize = 169;
/// A position has room for this many.
pub const MOST_COUNTERS: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// In the order of their picks: those that lift no piece come first.
    pub actions: BySide<Vec<Action>>,
    /// In the order of their targets.
    pub effects: BySide<Vec<Effect>>,
    /// The names of the stages of a turn after the first, which is number 0.
    pub stages: Vec<String>,
    /// Where it is there, every action sows.
    pub sowing: Option<Sowing>,
    pub blocks: Vec<Block>,
    pub counters: Vec<Counter>,
    /// Tested after each turn, in order; those that the mover makes also between its stages. One of them holds whenever nobody has a move to make.
    pub endings: Vec<Ending>,
    /// A side without a move passes, if the other has one.
    pub passes: bool,
    /// Only `x` ever moves.
    pub is_solitary: bool,
    /// The closed paths that scans follow.
    pub rings: Vec<Ring>,
    /// Empty unless the pieces have names. The least valuable comes first, and a royal one last.
    pub pieces: Vec<Piece>,
    pub rights: Vec<Right>,
    /// The rules as a weights file names them.
    pub signature: String,
}

/// A number that the position keeps beside its board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    /// Also the name of its gate.
    pub name: String,
    pub start: u16,
    /// It stays between 0 and this.
    pub most: u16,
    /// What a ply of each side adds.
    pub step: BySide<i16>,
    /// Whether it goes back to 0 when an enemy is taken or turned, and the pieces whose moves set it back too.
    pub restarts_on_capture: bool,
    pub restarted_by: Contents,
    /// The side whose pieces it counts, if they are pieces in hand.
    pub hand_of: Option<Side>,
    /// Or the side whose points it counts.
    pub points_of: Option<Side>,
}

impl Counter {
    /// One that no ply changes by itself.
    pub fn still(name: String, start: u16, most: u16) -> Self {
        let (step, restarted_by) = (BySide::default(), Contents::NONE);
        Self { name, start, most, step, restarts_on_capture: false, restarted_by, hand_of: None, points_of: None }
    }

    /// Whether it runs with the plies, as that of quiet moves does.
    pub fn is_a_clock(&self) -> bool {
        self.hand_of.or(self.points_of).is_none()
    }
}

#[derive(Clone, Debug)]
pub struct Ending {
    /// By the side that has just had its turn.
    pub holds: BySide<Guard>,
    /// Whether it is something that this side has made. Otherwise the award speaks of the side to move.
    pub is_made: bool,
    pub award: Award,
}

impl Ending {
    /// 1 if it makes the side that it speaks of win, −1 if lose, and otherwise 0.
    pub fn worth(&self) -> i32 {
        i32::from(self.award == Award::Win) - i32::from(self.award == Award::Lose)
    }

    /// Whether the mover wins by making it.
    pub fn is_a_goal(&self) -> bool {
        self.is_made && self.award == Award::Win
    }

    pub fn asks(&self, question: impl Fn(&Guard) -> bool) -> bool {
        self.holds.x.parts().into_iter().chain(self.holds.o.parts()).any(question)
    }

    /// Whether it holds once a side has no move.
    pub fn is_a_blockade(&self) -> bool {
        self.asks(|part| matches!(part, Guard::CanMove(_)))
    }

    /// Whether one piece makes it, by getting somewhere.
    pub fn is_a_race(&self) -> bool {
        let patterns = self.holds.x.patterns().iter().chain(self.holds.o.patterns());
        patterns.map(|pattern| pattern.facts().count()).all_equal_value() == Ok(1)
    }

    /// The cells that `side` must hold together, for each way to make it. None for a race.
    pub fn rows(&self, side: Side) -> Vec<Vec<Cell>> {
        let patterns = if self.is_a_race() { &[] } else { self.holds[side].patterns() };
        let rows = patterns.iter().map(|pattern| pattern.cells_of(Contents::of(side)).collect_vec());
        rows.filter(|row| !row.is_empty()).collect()
    }

    /// Whether there are pieces to show for it.
    pub fn is_shown(&self) -> bool {
        let is_drawn = |side: Side| !self.holds[side].patterns().is_empty();
        self.is_made && (Side::BOTH.into_iter().any(is_drawn) || self.asks(|it| matches!(it, Guard::Connected(..))))
    }
}

impl Program {
    pub fn all_actions(&self) -> impl Iterator<Item = &Action> + Clone {
        self.actions.x.iter().chain(&self.actions.o)
    }

    /// All that `start` holds, or a move or an effect puts down.
    pub fn contents(&self, start: &Board) -> Contents {
        let writes = self.all_actions().flat_map(|action| &action.writes);
        let put = writes.filter_map(|write| if let Term::Put(square) = write.value { Some(square) } else { None });
        let effects = self.effects.x.iter().chain(&self.effects.o).flat_map(|effect| &effect.writes);
        put.chain(effects.map(|&(_, square)| square)).chain(start.grid().cells().map(|cell| start[cell])).collect()
    }

    pub fn piece(&self, rank: Rank) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.rank == rank)
    }

    pub fn royal(&self) -> Option<&Piece> {
        self.pieces.last().filter(|piece| piece.is_royal)
    }

    /// The number of the counter that holds the pieces in a side's hand.
    pub fn hand(&self, side: Side) -> Option<usize> {
        self.counters.iter().position(|counter| counter.hand_of == Some(side))
    }

    /// The same for its points.
    pub fn points(&self, side: Side) -> Option<usize> {
        self.counters.iter().position(|counter| counter.points_of == Some(side))
    }

    /// The counter that is to the other side what this one is to its own. A clock is its own twin.
    pub fn twin(&self, number: usize) -> usize {
        let Counter { hand_of, points_of, .. } = self.counters[number];
        hand_of.and_then(|side| self.hand(!side)).or(points_of.and_then(|side| self.points(!side))).unwrap_or(number)
    }

    /// The effects of a move of `side` to `cell`.
    pub fn effects_at(&self, side: Side, cell: Cell) -> &[Effect] {
        let effects = &self.effects[side];
        &effects[effects.partition_point(|it| it.at < cell)..effects.partition_point(|it| it.at <= cell)]
    }

    /// Whether every move of this stage takes the enemy that is clicked.
    pub fn only_removes(&self, stage: u8) -> bool {
        let own = self.all_actions().filter(|action| action.stage == stage);
        own.map(|action| action.from.is_none() && action.always_takes()).all_equal_value() == Ok(true)
    }

    /// The two regions that `side` ends the game by joining.
    pub fn edges(&self, side: Side) -> Option<&[Region; 2]> {
        let mut parts = self.endings.iter().flat_map(|ending| ending.holds[side].parts());
        parts.find_map(|part| if let Guard::Connected(_, edges) = part { Some(edges) } else { None })
    }

    /// How often a position must stand to end the game.
    pub fn repetitions(&self) -> Option<u16> {
        let parts = self.endings.iter().flat_map(|ending| ending.holds.x.parts());
        parts.filter_map(|part| if let Guard::Repeated(times) = part { Some(*times) } else { None }).min()
    }

    /// How a limit on moves calls a game: by pieces if some ending counts them, and otherwise as a draw.
    pub fn at_the_limit(&self) -> Award {
        self.endings.iter().map(|ending| ending.award).find(|award| award.counts_pieces()).unwrap_or(Award::Draw)
    }

    /// Puts the actions in order, and makes one of two that differ at most in the rank of their piece.
    #[expect(clippy::result_large_err, reason = "`coalesce` hands both back as its error")]
    pub fn tidy(actions: impl IntoIterator<Item = Action>) -> Vec<Action> {
        let merge = |one: Action, other: Action| {
            let origins = one.origins | other.origins;
            let of_any_rank = |it: &Action| Action {
                needs: it.needs.only(|_, contents| !contents.is_a_rank()),
                origins,
                ..it.clone()
            };
            match one.target == other.target && of_any_rank(&one) == of_any_rank(&other) {
                true if one.needs == other.needs => Ok(Action { origins, ..one }),
                true => Ok(of_any_rank(&one)),
                false => Err((one, other)),
            }
        };
        actions.into_iter().sorted_by_key(|it| (it.from, it.to().is_none(), it.to())).coalesce(merge).collect()
    }
}
