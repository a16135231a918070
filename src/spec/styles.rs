//! `theme.board` and `theme.pieces`: the ways to draw a game, and which suit its rules.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::game::{Game, Shape};
use crate::rules::{Course, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Pieces {
    #[default]
    Marks,
    Stones,
    Discs,
    Counters,
    Figures,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BoardStyle {
    #[default]
    Tiles,
    Go,
    Frame,
    Felt,
    Hexagons,
    Checkered,
    Lines,
    Pegs,
    Dots,
    Pits,
}

impl Pieces {
    pub(super) fn usual(game: &Game, board: Option<BoardStyle>) -> Self {
        match board {
            _ if game.traits.names_pieces => Pieces::Figures,
            Some(BoardStyle::Frame) => Pieces::Discs,
            Some(BoardStyle::Dots | BoardStyle::Pegs) => Pieces::Counters,
            _ if game.traits.moves_pieces || game.traits.only_shares && board.is_none() => Pieces::Counters,
            Some(BoardStyle::Go | BoardStyle::Felt) => Pieces::Stones,
            _ if game.traits.turns_pieces => Pieces::Stones,
            _ => Pieces::Marks,
        }
    }
}

impl BoardStyle {
    pub(super) fn usual(game: &Game, rules: &Rules, pieces: Pieces) -> Self {
        let topology = game.terrain.topology;
        let follows_lines = rules.moves.iter().any(|entry| entry.action.courses().contains(&Course::Lines));
        match pieces {
            _ if !game.rings().is_empty() => BoardStyle::Go,
            _ if game.program.sowing.is_some() => BoardStyle::Pits,
            _ if follows_lines || game.terrain.is_linked => BoardStyle::Lines,
            _ if topology.shape == Shape::Hex => BoardStyle::Hexagons,
            Pieces::Marks => BoardStyle::Tiles,
            _ if game.traits.is_solitary || game.traits.only_shares => BoardStyle::Pegs,
            _ if game.traits.moves_pieces => BoardStyle::Checkered,
            _ if game.traits.turns_pieces && !topology.gravity => BoardStyle::Felt,
            Pieces::Discs => BoardStyle::Frame,
            Pieces::Stones | Pieces::Counters | Pieces::Figures => BoardStyle::Go,
        }
    }

    pub fn has_square_cells(self) -> bool {
        matches!(self, BoardStyle::Tiles | BoardStyle::Felt | BoardStyle::Checkered)
    }

    /// Whether each cell has a shadow of its own.
    pub fn casts_shadows(self) -> bool {
        matches!(self, BoardStyle::Tiles | BoardStyle::Frame)
    }

    /// Whether pieces stand on points, rather than in cells with sides.
    pub fn has_points(self) -> bool {
        matches!(self, BoardStyle::Go | BoardStyle::Lines | BoardStyle::Pegs | BoardStyle::Dots | BoardStyle::Pits)
    }
}
