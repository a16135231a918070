//! The ways in which each piece moves from any cell, read off the actions of `x`.

use itertools::Itertools;

use crate::game::program::{Action, Contents, Guard, Piece};
use crate::game::{Game, Heading, Side, Square};

/// So many rows down, and so many columns right.
pub(super) type Offset = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Way {
    Slide(Heading),
    /// A step is a leap too.
    Leap(Offset),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Gait {
    /// That of the piece.
    pub code: i32,
    pub way: Way,
    /// Whether it can end on an empty cell, and on an enemy.
    pub walks: bool,
    pub takes: bool,
}

impl Way {
    /// Its first step.
    pub fn offset(self) -> Offset {
        match self {
            Way::Slide(heading) => heading.step(),
            Way::Leap(offset) => offset,
        }
    }

    fn map(self, change: impl Fn(Offset) -> Offset) -> Self {
        match self {
            Way::Slide(heading) => Way::Slide(heading_of(change(heading.step())).unwrap_or(heading)),
            Way::Leap(offset) => Way::Leap(change(offset)),
        }
    }

    /// As the other side's piece goes.
    pub fn mirrored(self) -> Self {
        self.map(|(down, right)| (-down, right))
    }

    pub fn reversed(self) -> Self {
        self.map(|(down, right)| (-down, -right))
    }
}

/// The line along which an offset lies, if it does.
pub(super) fn heading_of((down, right): Offset) -> Option<Heading> {
    let is_straight = down == 0 || right == 0 || down.abs() == right.abs();
    Heading::ALL.into_iter().find(|heading| is_straight && heading.step() == (down.signum(), right.signum()))
}

/// Whether an action is open only on some cells, or only after some moves. It is then part of no gait.
pub(super) fn is_special(action: &Action) -> bool {
    action.when != Guard::ALWAYS || action.trail.is_some()
}

pub(super) fn offset_of(game: &Game, action: &Action) -> Offset {
    let (grid, to) = (game.grid(), action.targets()[0]);
    let from = action.from.unwrap_or(to);
    (grid.row(to) - grid.row(from), grid.column(to) - grid.column(from))
}

/// The code of the piece that makes an action of `x`, unless that is never on the board.
pub(super) fn maker(pieces: &[&Piece], action: &Action) -> Option<i32> {
    let allowed = action.needs.allows(action.from?);
    pieces.iter().position(|piece| allowed.has(Square::piece(Side::X, piece.rank))).map(|place| place as i32 + 1)
}

impl Gait {
    pub fn all(game: &Game, pieces: &[&Piece]) -> Vec<Self> {
        let of = |action: &Action| {
            let (offset, to) = (offset_of(game, action), action.targets()[0]);
            let has_a_path = action.needs.cells_of(Contents::EMPTY).any(|cell| cell != to);
            let way = heading_of(offset).filter(|_| has_a_path).map_or(Way::Leap(offset), Way::Slide);
            let walks = action.needs.allows(to).has(Square::Empty);
            Some(Self { code: maker(pieces, action)?, way, walks, takes: action.attacks() })
        };
        let all =
            game.program.actions.x.iter().filter(|it| !is_special(it)).filter_map(of).sorted().dedup().collect_vec();
        let begins_a_slide = |gait: &Self| match gait.way {
            Way::Leap(offset) => Heading::ALL
                .into_iter()
                .any(|it| it.step() == offset && all.contains(&Self { way: Way::Slide(it), ..*gait })),
            Way::Slide(_) => false,
        };
        all.iter().copied().filter(|gait| !begins_a_slide(gait)).collect()
    }
}
