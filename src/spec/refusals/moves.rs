//! Moves that no piece can ever make.

use super::{GRAVITY, misfit, refuse};
use crate::game::program::{Action, Contents};
use crate::game::{Game, Rank, Square};
use crate::rules::{Ground, Rules};
use crate::spec::layers::Layers;
use crate::spec::lists::{MOVES, entry_key, option_key};
use crate::spec::{Problem, pieces};

pub(super) fn check_fit(ground: &Ground<'_>, layers: &Layers) -> Result<(), Problem> {
    for (number, entry) in ground.rules.moves.iter().enumerate() {
        let (list, place) = pieces::origin(ground.rules, number);
        if (entry.action.lifts() || entry.action.is_pictured()) && ground.terrain.topology.gravity {
            let message = "gravity is for pieces that are only placed, and this game moves them";
            let help = format!("set `{GRAVITY}` to false, or keep only the `place` move");
            return Err(refuse(layers, &[&entry_key(&list, place), GRAVITY], message, help));
        }
        ground.misfit(number).map_or(Ok(()), |found| Err(misfit(layers, &list, place, found)))?;
    }
    Ok(())
}

pub(super) fn check(game: &Game, rules: &Rules, layers: &Layers) -> Result<(), Problem> {
    for (number, entry) in rules.moves.iter().enumerate().filter(|(_, entry)| entry.action.lifts()) {
        let (name, movers) =
            (entry.action.name(), entry.by.map_or(!Contents::NONE, Contents::ranked) & !Contents::EMPTY);
        if let Some(rank) = entry.by.filter(|_| !game.grid().cells().any(|cell| game.possible(cell).meets(movers))) {
            let (pieces, help) = match rank {
                Rank::King if rules.crown => ("kings", "give the men a move toward the far row"),
                Rank::King => ("kings", "set `rules.crown` to true, or draw kings as k and q in `board.start`"),
                // An endgame, in which every man has been crowned.
                Rank::Man if rules.crown => continue,
                Rank::Man | Rank::Named(_) => ("men", "remove `by`, or draw men as x and o in `board.start`"),
            };
            let message = format!("this `{name}` is for {pieces}, and the game can never have any");
            return Err(refuse(layers, &[&option_key(MOVES, number, "by"), "rules.crown"], message, help));
        }
        if let Some((reason, help)) = obstacle(game, number, movers) {
            let message = format!("no piece can ever make this `{name}`: {reason}");
            return Err(refuse(layers, &[&entry_key(MOVES, number)], message, help));
        }
    }
    Ok(())
}

/// Why none of `movers` can ever use entry number `number`, and a fix.
fn obstacle(game: &Game, number: usize, movers: Contents) -> Option<(&'static str, &'static str)> {
    let is_ready = |action: &&Action| {
        action.from.is_some_and(|from| game.possible(from).meets(action.needs.allows(from) & movers))
    };
    let own = game.program.all_actions().filter(|action| action.origins >> number & 1 == 1).filter(is_ready);
    let lands_on_enemies = |action: &Action| action.victims().any(|cell| action.targets().contains(&cell));
    // Only by passing can one side keep its hand while the other empties its own.
    let hands =
        game.program.counters.iter().filter(|it| it.hand_of.is_some()).take(if game.program.passes { 1 } else { 2 });
    let is_full = hands.map(|hand| usize::from(hand.start)).sum::<usize>() >= game.start.count(Square::Empty);
    if own.clone().next().is_none() {
        Some((
            "its directions always lead off the board",
            "change its `directions`, or the start; x sits at the bottom",
        ))
    } else if own.clone().all(|action| action.always_takes() && !game.may_take(action)) {
        Some(("no enemy can ever stand in its way", "remove it, or change the start so that the sides can meet"))
    } else if is_full && !game.program.all_actions().any(lands_on_enemies) {
        Some(("the board is full by then", "leave an empty cell to move to"))
    } else {
        None
    }
}
