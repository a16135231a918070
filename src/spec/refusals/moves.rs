//! Moves that no piece can ever make.

use super::prospects::Prospects;
use super::refuse;
use crate::game::{Action, Game, Onto, Rank, Square, Step};
use crate::spec::Problem;
use crate::spec::layers::Layers;
use crate::spec::lists::{MOVES, entry_key, option_key};

pub(super) fn check(prospects: &Prospects<'_>, layers: &Layers) -> Result<(), Problem> {
    check_supply(prospects.game, layers)?;
    for (number, rule) in prospects.game.rules.moves.iter().enumerate() {
        let name = match rule.action {
            Action::Place(_) => continue,
            Action::Step(_) => "step",
            Action::Jump(_) => "jump",
            Action::Loop => "loop",
        };
        if let Some(rank) = rule.by.filter(|_| prospects.movers(number).next().is_none()) {
            let (pieces, help) = match rank {
                Rank::King if prospects.game.rules.crown => ("kings", "give the men a move toward the far row"),
                Rank::King => ("kings", "set `rules.crown` to true, or draw kings as k and q in `board.start`"),
                // An endgame, in which every man has been crowned.
                Rank::Man if prospects.game.rules.crown => continue,
                Rank::Man => ("men", "remove `by`, or draw men as x and o in `board.start`"),
            };
            let message = format!("this `{name}` is for {pieces}, and the game can never have any");
            return Err(refuse(layers, &[&option_key(MOVES, number, "by"), "rules.crown"], message, help));
        }
        if let Some((reason, help)) = obstacle(prospects, number) {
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
fn obstacle(prospects: &Prospects<'_>, rule: usize) -> Option<(&'static str, &'static str)> {
    let game = prospects.game;
    let action = &game.rules.moves[rule].action;
    let lands_on_enemies =
        |action: &Action| matches!(action, Action::Loop | Action::Step(Step { onto: Onto::Enemy | Onto::Any, .. }));
    let fits = prospects.movers(rule).any(|(side, from)| match action {
        Action::Step(_) => game.steps(rule, side, from).next().is_some(),
        Action::Jump(_) => game.leaps(rule, side, from).next().is_some(),
        Action::Place(_) | Action::Loop => true,
    });
    let must_take = !matches!(action, Action::Step(Step { onto: Onto::Empty | Onto::Any, .. }));
    if !fits {
        Some((
            "its directions always lead off the board",
            "change its `directions`, or the start; x sits at the bottom",
        ))
    } else if must_take && !prospects.may_take(rule) {
        Some(("no enemy can ever stand in its way", "remove it, or change the start so that the sides can meet"))
    } else if room(game) <= 0 && !game.rules.moves.iter().any(|rule| lands_on_enemies(&rule.action)) {
        Some(("the board is full by then", "leave an empty cell to move to"))
    } else {
        None
    }
}
