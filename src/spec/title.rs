//! A game's title, which its file need not give, and its description.

use itertools::Itertools;

use super::layers::Layers;
use super::setup::Setup;
use super::{Messages, Problem, Record, Source, built_ins};
use crate::game::{Award, Board, Game, Shape, Square};
use crate::rules::End;

/// The title or the description, if the file gives it.
pub(super) fn line(key: &str, written: Option<&str>, layers: &Layers) -> Result<Option<String>, Problem> {
    match written.map(str::trim) {
        Some("") => Err(layers.problem(key, format!("the {key} is blank"), "write one, or remove the key")),
        line => Ok(line.map(String::from)),
    }
}

/// What the game is called where its start makes no difference, as in a puzzle or a record.
pub(super) fn of_the_rules(setup: &Setup, game: &Game, text: &Messages) -> Result<String, Problem> {
    described(setup, game, text, Start::Ignored)
}

/// The title of a game whose file gives none.
pub(super) fn of_the_game(setup: &Setup, game: &Game, text: &Messages) -> Result<String, Problem> {
    described(setup, game, text, Start::Counts)
}

/// The players, or else the event.
pub(super) fn of_a_record(record: &Record) -> Option<String> {
    let players = record.players.x.name.as_ref().zip(record.players.o.name.as_ref());
    players.map(|(x, o)| format!("{x} – {o}")).or(record.occasion.first().cloned())
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Counts,
    Ignored,
}

/// The title of the built-in with the same rules, or else a description of the rules.
fn described(setup: &Setup, game: &Game, text: &Messages, start: Start) -> Result<String, Problem> {
    let is_alike = |other: &Board| match start {
        Start::Counts => other.to_string() == setup.start.to_string(),
        Start::Ignored => other.grid().size() == game.grid().size() && other.solid_cells().eq(game.start.solid_cells()),
    };
    let mut relative = None;
    for built_in in built_ins() {
        let layers = Layers::read(&Source::BuiltIn(built_in), &[])?;
        let other = Setup::resolve(&layers.values(), &layers)?;
        if (setup.topology, setup.rules.signature()) == (other.topology, other.rules.signature()) {
            let name = text.get(&format!("title-{}", built_in.name));
            if is_alike(&other.start) {
                return Ok(name.into());
            }
            // Many a game has the rules of tic-tac-toe on another board, and none of them goes by that name.
            relative = game.as_line().is_none().then_some((name, other.start.grid().size()));
        }
    }
    let (size, has_holes) = (game.grid().size(), game.start.count(Square::Hole) > 0);
    // The end that says most about the game is the first that names a winner.
    let chief = setup.rules.ends.iter().find(|end| end.result != Award::Draw);
    let (name, traits) = match relative {
        Some((name, usual)) if usual == size && !has_holes => return Ok(name.into()),
        Some((name, _)) => (name.into(), Vec::from_iter(has_holes.then_some("holes"))),
        None => (goal(chief, text), traits(setup, game, chief)),
    };
    let traits = traits.into_iter().filter(|&key| key != "start" || start == Start::Counts);
    let traits = traits.map(|key| text.get(&format!("title-with-{key}")));
    Ok([name.as_str(), &size].into_iter().chain(traits).join(" · "))
}

fn goal(chief: Option<&End>, text: &Messages) -> String {
    match chief {
        Some(End { result: Award::Most, .. }) => text.get("title-most").into(),
        Some(End { result: Award::Fewest, .. }) => text.get("title-fewest").into(),
        Some(end) => end.when.title(&|key| text.get(key).into()),
        None => text.get("title-other").into(),
    }
}

/// The words that follow the size.
fn traits(setup: &Setup, game: &Game, chief: Option<&End>) -> Vec<&'static str> {
    let Setup { start, topology, rules, .. } = setup;
    let those = |flags: &[(bool, &'static str)]| flags.iter().filter(|it| it.0).map(|it| it.1).collect_vec();
    let board = [
        (topology.shape == Shape::Hex, "hex"),
        (topology.gravity, "gravity"),
        (topology.wrap, "wrap"),
        (start.count(Square::Hole) > 0, "holes"),
    ];
    let is_misere = chief.is_some_and(|end| end.result == if end.when.is_made() { Award::Lose } else { Award::Win });
    let is_a_head_start = start.marks() > 0 && game.traits.only_adds_pieces();
    [those(&board), rules.nouns(), those(&[(rules.crown, "kings"), (is_misere, "misere"), (is_a_head_start, "start")])]
        .concat()
}
