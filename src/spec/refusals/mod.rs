//! Games that cannot work, or can never end, each refused at its line.
//!
//! A primitive knows what it does not go with, and the rest is read off the program. What passes here can be played and
//! wired as gates. Each test errs on the side of accepting.

mod ends;
mod moves;
mod named;
mod start;

use super::Problem;
use super::layers::Layers;
use super::lists::{ENDS, MOVES, entry_key, option_key};
use super::setup::{COLUMNS, LAYOUT, ROWS, START, Setup};
use crate::game::program::MOST_CELLS;
use crate::game::{Game, Shape};
use crate::rules::{Misfit, SHAPE, SIZE, WRAP};

const GRAVITY: &str = "board.gravity";

pub(super) fn playable(setup: &Setup, layers: &Layers) -> Result<Game, Problem> {
    let Setup { start, topology, rules, .. } = setup;
    if topology.gravity && topology.shape == Shape::Hex {
        let message = "gravity needs square cells: no hexagon has a cell straight below it";
        return Err(refuse(layers, &[GRAVITY, SHAPE], message, format!("remove `{GRAVITY}` or `{SHAPE}`")));
    }
    named::check_fit(setup, layers)?;
    let ground = rules.on(start, *topology);
    moves::check_fit(&ground, layers)?;
    ends::check_fit(&ground, layers)?;
    let (game, grid) = (named::started(ground.lower(), setup)?, start.grid());
    if grid.area() > MOST_CELLS && game.as_line().is_none() {
        let message =
            format!("this {} board has {} cells, and these rules allow {MOST_CELLS}", grid.size(), grid.area());
        return Err(refuse(
            layers,
            &SIZE,
            message,
            "make it 13×13 or smaller: only plain games of marks in a row can be larger",
        ));
    }
    start::check_pieces(&game, setup, layers)?;
    start::check_not_over(&game, setup, layers)?;
    // A puzzle of marks in a row may well be a dead draw, and its board always fills.
    if game.as_line().is_none() {
        // An ending has no use for the pieces that are gone from it.
        if !game.traits.names_pieces {
            moves::check(&game, rules, layers)?;
        }
        ends::check(&game, rules, layers)?;
    }
    Ok(game)
}

/// For entry number `number` of `list`.
fn misfit(layers: &Layers, list: &str, number: usize, misfit: Misfit) -> Problem {
    let own = misfit.option.map_or_else(|| entry_key(list, number), |option| option_key(list, number, option));
    refuse(layers, &[&[own.as_str()], &misfit.keys[..]].concat(), misfit.message, misfit.help)
}

/// Points at the latest of `keys` that the user set, or else at whatever else they changed about the game.
pub(super) fn refuse(layers: &Layers, keys: &[&str], message: impl Into<String>, help: impl Into<String>) -> Problem {
    let others = [
        MOVES,
        super::pieces::PIECES,
        ENDS,
        START,
        LAYOUT,
        ROWS,
        COLUMNS,
        SHAPE,
        WRAP,
        "rules.crown",
        "rules.pass",
        "rules.line",
    ];
    let culprit = Some(layers.culprit(keys)).filter(|key| layers.is_set_by_user(key));
    layers.problem(culprit.unwrap_or_else(|| layers.culprit(&others)), message, help)
}
