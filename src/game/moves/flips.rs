//! `flips`: a placed piece turns every straight run of enemies that lies between it and a piece of its own.

use crate::game::{Board, Cell, Game, Heading, Side};

pub(super) fn bracketed<'a>(game: &'a Game, board: &'a Board, side: Side, at: Cell) -> impl Iterator<Item = Cell> + 'a {
    Heading::ALL.into_iter().flat_map(move |heading| {
        let ray = game.terrain.ray(at, heading);
        let end = ray.clone().enumerate().find(|&(_, cell)| board[cell].owner() != Some(!side));
        ray.take(end.filter(|&(_, cell)| board[cell].owner() == Some(side)).map_or(0, |(enemies, _)| enemies))
    })
}
