//! Ends that can never decide a game, and games that can never end.

use itertools::Itertools;

use super::prospects::{everywhere, may_stand, may_take};
use super::{SHAPE, SIZE, WRAP, blockade, refuse};
use crate::game::{Condition, End, Game, Rules, Side, Square};
use crate::spec::Problem;
use crate::spec::layers::Layers;
use crate::spec::lists::{ENDS, MOVES, entry_key, option_key};
use crate::spec::picture::size;
use crate::spec::shorthand::LINE;

pub(super) fn check_lines_fit(game: &Game, layers: &Layers) -> Result<(), Problem> {
    for (number, end) in game.rules.ends.iter().enumerate().filter(|&(number, _)| game.lines(number).is_empty()) {
        let Condition::Line { length, .. } = end.when else { continue };
        let holes = if game.start.count(Square::Hole) > 0 { " with its holes" } else { "" };
        let option = option_key(ENDS, number, "length");
        let key = if layers.layer(ENDS) > layers.layer(LINE) && layers.is_set_by_user(ENDS) { "length" } else { LINE };
        let help = format!("set `{key}` to {} or less, or make more room on the board", longest_line(game, length));
        return Err(refuse(
            layers,
            &[&[&option, LINE], &SIZE[..], &[WRAP, SHAPE]].concat(),
            format!("a line of {length} fits nowhere on this {} board{holes}", size(game.grid())),
            inherited_line_help(layers).unwrap_or(help),
        ));
    }
    Ok(())
}

/// The longest line that fits, given that `too_long` does not.
fn longest_line(game: &Game, too_long: usize) -> usize {
    let fits = |&length: &usize| {
        let ends = vec![End { when: Condition::Line { length, exact: false }, ..game.rules.ends[0] }];
        !Game::new(game.start.clone(), game.terrain.topology, Rules { ends, ..Rules::default() }).lines(0).is_empty()
    };
    (1..too_long).collect_vec().partition_point(fits)
}

/// Someone who lists moves but no ends may not know that the game still ends with a line.
pub(super) fn inherited_line_help(layers: &Layers) -> Option<String> {
    let is_inherited = layers.is_set_by_user(MOVES) && layers.layer(ENDS).is_none() && !layers.is_set_by_user(LINE);
    is_inherited.then(|| format!("list your own `{ENDS}`; without them, the game ends with a line"))
}

pub(super) fn check(game: &Game, layers: &Layers) -> Result<(), Problem> {
    let ends = &game.rules.ends;
    for (number, end) in ends.iter().enumerate() {
        let key = entry_key(ENDS, number);
        if let Some((other, help)) =
            ends.iter().enumerate().find_map(|(it, _)| Some((it, forestalls(ends, it, number)?)))
        {
            let message = format!("this end can never decide a game: end number {} always holds first", other + 1);
            return Err(refuse(layers, &[&key, LINE], message, help));
        }
        if let Some((reason, help)) = obstacle(game, number, end.when) {
            let help = inherited_line_help(layers).unwrap_or_else(|| format!("{help}, or remove this end"));
            return Err(refuse(layers, &[&key, LINE], reason, help));
        }
    }
    if ends.iter().all(|end| end.when == Condition::Stuck) && !may_get_stuck(game) {
        let message = "this game can never end: no piece can be taken, and no side can be left without a move";
        let help = "add an end that can hold, such as { when = \"quiet\", plies = 50, result = \"draw\" }";
        return Err(refuse(layers, &[ENDS], message, help));
    }
    Ok(())
}

/// A fix, if end number `other` always holds before end number `number` gets its say.
fn forestalls(ends: &[End], other: usize, number: usize) -> Option<&'static str> {
    use Condition::{Line, Quiet};
    match (ends[other].when, ends[number].when) {
        (Quiet { plies: fewer, .. }, Quiet { plies, .. }) if (fewer, other) < (plies, number) => {
            Some("keep only one `quiet` end")
        }
        _ if other >= number => None,
        (earlier, later) if earlier == later => Some("remove one of the two"),
        (Line { length: shorter, exact: false }, Line { length, .. }) if shorter <= length => {
            Some("put this end before that one, since the first that holds decides")
        }
        _ => None,
    }
}

/// Why end number `number` can never hold, and a fix. A `stuck` that never holds is a harmless precaution.
fn obstacle(game: &Game, number: usize, when: Condition) -> Option<(String, &'static str)> {
    let nobody = |can: &dyn Fn(Side) -> bool| !Side::BOTH.into_iter().any(can);
    let has_enough = |side: Side, needed: usize| game.most_pieces(side) >= needed;
    match when {
        Condition::Line { length, .. } if nobody(&|side| has_enough(side, length)) => Some((
            format!("nobody can make a line of {length}: neither side can have {length} pieces"),
            "give them more",
        )),
        Condition::Line { length, .. } => nobody(&|side| {
            let mut lines = game.lines(number).into_iter();
            has_enough(side, length) && lines.any(|line| line.cells.iter().all(|&it| may_stand(game, side, it)))
        })
        .then(|| {
            (format!("nobody can make a line of {length}: no side can get to every cell of one"), "change the start")
        }),
        Condition::Connect => nobody(&|side| {
            let span = if side == Side::X { game.grid().rows } else { game.grid().columns };
            has_enough(side, span as usize)
                && game
                    .program
                    .edges(side)
                    .is_some_and(|edges| game.terrain.joining(&everywhere(game, side), side, edges).is_some())
        })
        .then(|| ("neither side can ever `connect` its edges".into(), "give a side enough pieces and an open way")),
        Condition::Reach => {
            nobody(&|side| game.terrain.far_row(side).into_iter().any(|cell| may_stand(game, side, cell)))
                .then(|| ("no piece can ever `reach` its far row".into(), "add a move that leads forward"))
        }
        Condition::Quiet { .. }
            if game.program.all_actions().all(|it| it.always_takes() || it.runs().next().is_some()) =>
        {
            Some(("play can never be `quiet`: every move captures".into(), "add a move that does not"))
        }
        Condition::Quiet { plies, .. } => {
            game.longest().filter(|&longest| longest < plies && !game.traits.moves_pieces).map(|longest| {
                (
                    format!("play can never be `quiet` for {plies} plies: no game lasts more than {longest}"),
                    "lower `plies`",
                )
            })
        }
        Condition::Stuck | Condition::Repetition { .. } => None,
    }
}

fn may_get_stuck(game: &Game) -> bool {
    let blocked = Side::BOTH.into_iter().filter(|&side| blockade::is_possible(game, side));
    game.longest().is_some()
        || game.traits.turns_pieces
        || game.program.all_actions().any(|action| may_take(game, action))
        || blocked.count() >= if game.rules.pass { 2 } else { 1 }
}
