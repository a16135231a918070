//! Games that cannot work, or can never end, each refused at its line.
//!
//! A primitive knows what it does not go with, and the rest is read off the program. What passes here can be played and
//! wired as gates. Each test errs on the side of accepting.

mod ends;
mod moves;
mod named;
mod start;
mod turns;

use super::Problem;
use super::layers::Layers;
use super::lists::{EFFECTS, ENDS, MOVES, entry_key, option_key};
use super::setup::{COLUMNS, LAYOUT, ROWS, START, Setup};
use crate::game::program::MOST_CELLS;
use crate::game::{Game, Grid, Shape};
use crate::rules::{Misfit, SHAPE, SIZE, WRAP};

const GRAVITY: &str = "board.gravity";

/// The game, if its rules go with each other and with its board. That is all that a record needs.
pub(super) fn lowered(setup: &Setup, layers: &Layers) -> Result<Game, Problem> {
    let Setup { start, topology, rules, .. } = setup;
    if topology.gravity && topology.shape == Shape::Hex {
        let message = "gravity needs square cells: no hexagon has a cell straight below it";
        return Err(refuse(layers, &[GRAVITY, SHAPE], message, format!("remove `{GRAVITY}` or `{SHAPE}`")));
    }
    named::check_fit(setup, layers)?;
    // To lay pictures all over a larger board would take long, only for it to be refused.
    if !rules.effects.is_empty() || rules.moves.iter().any(|entry| entry.action.lifts() || entry.action.is_pictured()) {
        check_size(start.grid(), layers)?;
    }
    let ground = rules.on(start, *topology);
    turns::check_fit(&ground, layers)?;
    moves::check_fit(&ground, layers)?;
    ends::check_fit(&ground, layers)?;
    let game = ground.lower();
    if game.as_line().is_none() {
        check_size(start.grid(), layers)?;
    }
    if !game.traits.is_plain {
        turns::check(&game, setup, layers)?;
    }
    Ok(game)
}

/// The game, if there is also something to play for from its start.
pub(super) fn playable(setup: &Setup, layers: &Layers) -> Result<Game, Problem> {
    let (game, rules) = (named::started(lowered(setup, layers)?, setup)?, &setup.rules);
    match game.traits.is_plain {
        true => start::check_pieces(&game, setup, layers)?,
        false => turns::check_no_move_is_idle(&game, setup, layers)?,
    }
    start::check_not_over(&game, setup, layers)?;
    // A puzzle of marks in a row may well be a dead draw, and its board always fills.
    if game.as_line().is_none() {
        // An ending has no use for the pieces that are gone from it.
        if game.traits.is_plain && !game.traits.names_pieces {
            moves::check(&game, rules, layers)?;
        }
        ends::check(&game, rules, layers)?;
    }
    Ok(game)
}

fn check_size(grid: Grid, layers: &Layers) -> Result<(), Problem> {
    let message = format!("this {} board has {} cells, and these rules allow {MOST_CELLS}", grid.size(), grid.area());
    let help = "make it 13×13 or smaller: only plain games of marks in a row can be larger";
    if grid.area() > MOST_CELLS { Err(refuse(layers, &SIZE, message, help)) } else { Ok(()) }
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
        EFFECTS,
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
