//! `play.win-in`: the settings that a puzzle fixes. Whether it can be won is for the solver to say.

use super::keys::GameFile;
use super::layers::Layers;
use super::refusals::refuse;
use super::setup::START;
use super::{First, Opponent, Play, Problem};
use crate::game::{Game, Puzzle, Side};

pub const WIN_IN: &str = "play.win-in";

/// A puzzle's settings take the place of an earlier layer's, and contradict those of its own or a later one.
pub(super) fn play(moves: u16, file: &GameFile, game: &Game, layers: &Layers) -> Result<Play, Problem> {
    let keys = &file.play;
    let has_others = keys.opponents.iter().flatten().any(|&opponent| opponent != Opponent::Hard);
    let clashes = [
        ("play.opponents", has_others, "its only opponent is `hard`"),
        ("play.first", keys.first.is_some_and(|first| first != First::X), "x always moves first"),
        ("play.max-moves", keys.max_moves.is_some(), "its length follows from that"),
    ];
    let applies = |&(key, clashes, _): &(&str, bool, &str)| clashes && layers.layer(key) >= layers.layer(WIN_IN);
    if let Some((key, _, reason)) = clashes.into_iter().find(applies) {
        return Err(layers.problem(key, format!("`{WIN_IN}` makes a puzzle, and {reason}"), format!("remove `{key}`")));
    }
    if game.start(Side::X).passed {
        return Err(refuse(layers, &[START], "a puzzle starts with a move of x, but x has none", "leave x a move"));
    }
    let puzzle = Puzzle::new(game, moves);
    Ok(Play {
        opponents: vec![Opponent::Hard],
        first: First::X,

        max_moves: Some(puzzle.plies(game)),
        puzzle: Some(puzzle),
        look_ahead: None,
    })
}
