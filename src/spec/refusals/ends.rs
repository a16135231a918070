//! Ends that can never decide a game, and games that can never end.

use std::any::Any;

use super::{misfit, refuse};
use crate::game::Game;
use crate::game::program::Ending;
use crate::rules::{Ground, Rules};
use crate::spec::Problem;
use crate::spec::layers::Layers;
use crate::spec::lists::{ENDS, MOVES, entry_key};
use crate::spec::shorthand::LINE;

pub(super) fn check_fit(ground: &Ground<'_>, layers: &Layers) -> Result<(), Problem> {
    let ends = ground.rules.ends.iter().enumerate();
    let Some((number, mut found)) = { ends }.find_map(|(number, end)| Some((number, end.when.misfit(ground)?))) else {
        return Ok(());
    };
    if layers.layer(ENDS) <= layers.layer(LINE) || !layers.is_set_by_user(ENDS) {
        found.help = found.help.replace("`length`", &format!("`{LINE}`"));
    }
    found.help = inherited_line_help(layers).unwrap_or(found.help);
    Err(misfit(layers, ENDS, number, found))
}

/// Someone who lists moves but no ends may not know that the game still ends with a line.
pub(super) fn inherited_line_help(layers: &Layers) -> Option<String> {
    let is_inherited = layers.is_set_by_user(MOVES) && layers.layer(ENDS).is_none() && !layers.is_set_by_user(LINE);
    is_inherited.then(|| format!("list your own `{ENDS}`; without them, the game ends with a line"))
}

pub(super) fn check(game: &Game, rules: &Rules, layers: &Layers) -> Result<(), Problem> {
    let (ends, endings) = (&rules.ends, &game.program.endings);
    for (number, end) in ends.iter().enumerate() {
        let key = entry_key(ENDS, number);
        let forestalls = |other: usize| match other < number
            && endings[other].holds == endings[number].holds
            && ends[other].when.name() == end.when.name()
        {
            true => Some("remove one of the two"),
            false if ends[other].scope.side.is_some() && end.when.counter(rules).is_none() => None,
            false => ends[other].when.forestalls(&*end.when as &dyn Any, other < number).filter(|_| other != number),
        };
        if let Some((other, help)) = (0..ends.len()).find_map(|other| Some((other, forestalls(other)?))) {
            let message = format!("this end can never decide a game: end number {} always holds first", other + 1);
            return Err(refuse(layers, &[&key, LINE], message, help));
        }
        if let Some((reason, help)) = end.when.obstacle(game, &endings[number]).filter(|_| game.traits.is_plain) {
            let help = inherited_line_help(layers).unwrap_or_else(|| format!("{help}, or remove this end"));
            return Err(refuse(layers, &[&key, LINE], reason, help));
        }
    }
    if endings.iter().all(Ending::is_a_blockade) && !game.may_get_stuck() {
        let message = "this game can never end: no piece can be taken, and no side can be left without a move";
        let help = "add an end that can hold, such as { when = \"quiet\", plies = 50, result = \"draw\" }";
        return Err(refuse(layers, &[ENDS], message, help));
    }
    Ok(())
}
