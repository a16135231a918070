//! What follows from a move, by the picture that it has made.

use super::{Contents, Pattern};
use crate::game::{Cell, Side, Square};

/// All the effects of a move look at the board as that move left it. Where two write on one cell, the piece of
/// the greater [precedence](Effect::precedence) stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Effect {
    /// The target of the move.
    pub at: Cell,
    pub needs: Pattern,
    pub writes: Vec<(Cell, Square)>,
    pub points: u16,
    /// The stage in which the mover then decides again.
    pub then: Option<u8>,
}

impl Effect {
    /// For an effect of `side`. It depends on no order of rules or cells, and so keeps a game's symmetries.
    pub fn precedence(square: Square, side: Side) -> impl Ord + use<> {
        (square == Square::Empty, square.shared(), square.owner() == Some(side), square.rank())
    }

    /// The pieces that it takes from `side`, less those that it gives.
    pub fn cost_to(&self, side: Side) -> i32 {
        let had = |cell: Cell| self.needs.allows(cell).is_within(Contents::of(side));
        self.writes.iter().map(|&(cell, square)| i32::from(had(cell)) - i32::from(square.owner() == Some(side))).sum()
    }

    /// The same effect for the other side.
    pub fn turned(&self) -> Self {
        Self {
            needs: Pattern::new(self.needs.facts().map(|(cell, contents)| (cell, contents.turned()))),
            writes: self.writes.iter().map(|&(cell, square)| (cell, square.turned())).collect(),
            ..*self
        }
    }
}
