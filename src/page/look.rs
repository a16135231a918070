//! The kinds of board and piece that a page can draw.

use crate::spec::{Pieces, Spec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Marks,
    Stones,
    Discs,
    Surakarta,
}

impl Look {
    pub fn of(spec: &Spec) -> Look {
        match (spec.game.as_line(), spec.theme.pieces) {
            (None, _) => Look::Surakarta,
            (_, Pieces::Marks) => Look::Marks,
            (_, Pieces::Stones) => Look::Stones,
            (_, Pieces::Discs) => Look::Discs,
        }
    }

    pub(super) fn on_crossings(&self) -> bool {
        matches!(self, Look::Stones | Look::Surakarta)
    }

    /// The gap round a piece and its width, in cells.
    pub(super) fn piece_size(&self) -> (&'static str, &'static str) {
        match self {
            Look::Stones => (".03", ".94"),
            Look::Surakarta => (".15", ".7"),
            Look::Marks | Look::Discs => (".08", ".84"),
        }
    }
}
