//! Moves that no piece can ever make.

use super::prospects::{actions, may_take};
use super::refuse;
use crate::game::program::{self, Contents};
use crate::game::{Action, Game, Rank, Square};
use crate::spec::Problem;
use crate::spec::layers::Layers;
use crate::spec::lists::{MOVES, entry_key, option_key};

pub(super) fn check(game: &Game, layers: &Layers) -> Result<(), Problem> {
    check_supply(game, layers)?;
    for (number, rule) in game.rules.moves.iter().enumerate() {
        let name = match rule.action {
            Action::Place(_) => continue,
            Action::Step(_) => "step",
            Action::Jump(_) => "jump",
            Action::Loop => "loop",
        };
        if let Some(rank) = rule.by.filter(|&rank| {
            !game.grid().cells().any(|cell| game.possible(cell).meets(Contents::ranked(rank) & !Contents::EMPTY))
        }) {
            let (pieces, help) = match rank {
                Rank::King if game.rules.crown => ("kings", "give the men a move toward the far row"),
                Rank::King => ("kings", "set `rules.crown` to true, or draw kings as k and q in `board.start`"),
                // An endgame, in which every man has been crowned.
                Rank::Man if game.rules.crown => continue,
                Rank::Man => ("men", "remove `by`, or draw men as x and o in `board.start`"),
            };
            let message = format!("this `{name}` is for {pieces}, and the game can never have any");
            return Err(refuse(layers, &[&option_key(MOVES, number, "by"), "rules.crown"], message, help));
        }
        if let Some((reason, help)) = obstacle(game, number) {
            let message = format!("no piece can ever make this `{name}`: {reason}");
            return Err(refuse(layers, &[&entry_key(MOVES, number)], message, help));
        }
    }
    Ok(())
}

/// The cells that are still empty when the first piece moves, at most. Negative if that moment never comes.
fn room(game: &Game) -> i32 {
    // Only by passing can one side keep its hand while the other empties its own.
    let hands = if game.rules.pass { 1 } else { 2 };
    game.start.count(Square::Empty) as i32 - hands * i32::from(game.rules.supply().unwrap_or(0))
}

fn check_supply(game: &Game, layers: &Layers) -> Result<(), Problem> {
    let place = game.rules.moves.iter().position(|rule| matches!(rule.action, Action::Place(_)));
    let Some(number) = place.filter(|_| game.rules.moves_pieces() && room(game) < 0) else { return Ok(()) };
    let empty = game.start.count(Square::Empty);
    Err(refuse(
        layers,
        &[&option_key(MOVES, number, "supply")],
        format!("the other moves would never begin: the {empty} empty cells fill before the hands are empty"),
        "lower `supply`, or make more room on the board",
    ))
}

/// Why move rule number `rule` can never be used, and a fix.
fn obstacle(game: &Game, rule: usize) -> Option<(&'static str, &'static str)> {
    let mut own = actions(game, rule, game.rules.moves[rule].by.map_or(!Contents::NONE, Contents::ranked));
    let lands_on_enemies = |action: &program::Action| action.victims().any(|cell| action.targets().contains(&cell));
    let (fits, must_take) = (own.clone().next().is_some(), own.clone().all(program::Action::always_takes));
    if !fits {
        Some((
            "its directions always lead off the board",
            "change its `directions`, or the start; x sits at the bottom",
        ))
    } else if must_take && !own.any(|action| may_take(game, action)) {
        Some(("no enemy can ever stand in its way", "remove it, or change the start so that the sides can meet"))
    } else if room(game) <= 0 && !game.program.all_actions().any(lands_on_enemies) {
        Some(("the board is full by then", "leave an empty cell to move to"))
    } else {
        None
    }
}
