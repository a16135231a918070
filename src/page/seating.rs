//! Whether the seats of a page trade sides, as they do where one side always opens and the other seat starts.

use crate::game::{Game, Side};
use crate::spec::{First, Play};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    Usual,
    Swapped,
    /// Swapped in the games that this seat starts, which the set-up's switch decides.
    SwappedFor(Side),
}

impl Seating {
    pub fn of(game: &Game, play: &Play) -> Self {
        match play.first.sides().iter().find(|&&first| game.is_swapped(first)) {
            None => Seating::Usual,
            Some(&first) if play.first == First::Choose => Seating::SwappedFor(first),
            Some(_) => Seating::Swapped,
        }
    }

    pub fn varies(self) -> bool {
        matches!(self, Seating::SwappedFor(_))
    }

    /// The selector of the form's children while the seats are swapped.
    pub fn selector(self) -> Option<&'static str> {
        match self {
            Seating::Usual => None,
            Seating::Swapped => Some(".game > *"),
            Seating::SwappedFor(Side::X) => Some("#first-o:not(:checked) ~ *"),
            Seating::SwappedFor(Side::O) => Some("#first-o:checked ~ *"),
        }
    }

    /// Whether a swap also turns the board half round, so that the visitor still sits at the bottom.
    pub fn turns(self, game: &Game) -> bool {
        let rows = |side: Side| game.start.pieces(side).map(|cell| game.grid().row(cell));
        let face_each_other = rows(Side::X).min().zip(rows(Side::O).max()).is_some_and(|(x, o)| x > o);
        self != Seating::Usual && game.traits.moves_pieces && (game.traits.has_a_forward || face_each_other)
    }
}
