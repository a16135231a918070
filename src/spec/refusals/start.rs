//! Starts from which there is nothing to play.

use itertools::Itertools;

use super::ends::inherited_line_help;

use super::refuse;
use crate::game::{Award, Cell, Game, Side, Square};
use crate::spec::Problem;
use crate::spec::layers::Layers;
use crate::spec::setup::{LAYOUT, START, Setup};

pub(super) fn check_pieces(game: &Game, setup: &Setup, layers: &Layers) -> Result<(), Problem> {
    let places = setup.rules.moves.iter().any(|entry| !entry.action.lifts());
    if places && game.start.count(Square::Empty) == 0 {
        let help = if setup.picture.is_some() { "write . for an empty cell" } else { "make the board larger" };
        return Err(refuse(layers, &[START], "the start has no empty cell to play on", help));
    }
    let needs_pieces = !places || game.traits.turns_pieces;
    if let Some(side) = Side::BOTH.into_iter().find(|&side| needs_pieces && game.start.pieces(side).next().is_none()) {
        let otherwise = if places { "since `flips` brackets an enemy against one" } else { "or add a `place` move" };
        let help = format!("give each side a piece with `{START}` or `{LAYOUT}`, {otherwise}");
        return Err(refuse(layers, &[START], format!("the start is already over: {side} has no pieces"), help));
    }
    let floats = |cell: Cell| game.terrain.support(cell).is_some_and(|below| game.start[below] == Square::Empty);
    match &setup.picture {
        Some(picture) => picture.check_nothing_floats(&game.terrain),
        None if Side::BOTH.into_iter().any(|side| game.start.pieces(side).any(floats)) => Err(refuse(
            layers,
            &["board.gravity", LAYOUT],
            format!("the pieces of `{LAYOUT}` float: under gravity they would fall"),
            format!("draw the start with `{START}`, or set `board.gravity` to false"),
        )),
        None => Ok(()),
    }
}

/// Whether a side is stuck depends on who moves first, so `[play]` tests that.
pub(super) fn check_not_over(game: &Game, setup: &Setup, layers: &Layers) -> Result<(), Problem> {
    for (side, (end, ending)) in
        Side::BOTH.into_iter().cartesian_product(setup.rules.ends.iter().zip(&game.program.endings))
    {
        let Some((cell, what, help)) = end.when.achievement(game, ending, side).filter(|_| end.speaks_of(side)) else {
            continue;
        };
        let verdict = match end.result {
            Award::Win => "won",
            Award::Lose => "lost",
            Award::Draw | Award::Most | Award::Fewest => "over",
        };
        let message = format!("the start is already {verdict}: {side} {what}");
        let help = inherited_line_help(layers).unwrap_or(help.into());
        return Err(match &setup.picture {
            Some(picture) if layers.is_set_by_user(START) => picture.problem(cell, message, help),
            _ => refuse(layers, &[], message, format!("change `rules.ends`, or draw another start with `{START}`")),
        });
    }
    Ok(())
}
