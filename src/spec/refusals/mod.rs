//! Games that cannot work, or can never end, each refused at its line.
//!
//! What passes here can be played by the plain rules and wired as gates. Each test errs on the side of accepting.

mod blockade;
mod ends;
mod mix;
mod moves;
mod prospects;
mod start;

use super::Problem;
use super::layers::Layers;
use super::lists::{ENDS, MOVES};
use super::picture::size;
use super::setup::{COLUMNS, LAYOUT, ROWS, START, Setup};
use crate::game::{Game, LineRules, Rank};

/// For a game that is more than marks in a row: 13×13. Each cell has gates of its own, which a browser must keep up with.
pub(super) const MOST_CELLS: usize = 169;

const SIZE: [&str; 3] = [START, ROWS, COLUMNS];
const SHAPE: &str = "board.shape";
const WRAP: &str = "board.wrap";

pub(super) fn playable(setup: &Setup, layers: &Layers) -> Result<Game, Problem> {
    check_size(setup, layers)?;
    mix::check(setup, layers)?;
    let game = Game::new(setup.start.clone(), setup.topology, setup.rules.clone());
    start::check_pieces(&game, setup, layers)?;
    ends::check_lines_fit(&game, layers)?;
    start::check_not_over(&game, setup, layers)?;
    // A puzzle of marks in a row may well be a dead draw, and its board always fills.
    if game.as_line().is_none() {
        moves::check(&game, layers)?;
        ends::check(&game, layers)?;
    }
    Ok(game)
}

fn check_size(setup: &Setup, layers: &Layers) -> Result<(), Problem> {
    let (start, grid) = (&setup.start, setup.start.grid());
    let has_kings = grid.cells().any(|cell| start[cell].rank() == Some(Rank::King));
    if grid.area() <= MOST_CELLS || LineRules::of(setup.topology, &setup.rules).is_some() && !has_kings {
        return Ok(());
    }
    let message = format!("this {} board has {} cells, and these rules allow {MOST_CELLS}", size(grid), grid.area());
    Err(refuse(layers, &SIZE, message, "make it 13×13 or smaller: only plain games of marks in a row can be larger"))
}

/// Points at the latest of `keys` that the user set, or else at whatever else they changed about the game.
pub(super) fn refuse(layers: &Layers, keys: &[&str], message: impl Into<String>, help: impl Into<String>) -> Problem {
    let others = [MOVES, ENDS, START, LAYOUT, ROWS, COLUMNS, SHAPE, WRAP, "rules.crown", "rules.pass", "rules.line"];
    let culprit = Some(layers.culprit(keys)).filter(|key| layers.is_set_by_user(key));
    layers.problem(culprit.unwrap_or_else(|| layers.culprit(&others)), message, help)
}
