//! A game's title, which its file need not give, and its description.

use itertools::Itertools;

use super::keys::GameFile;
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

pub(super) struct Titles {
    pub title: String,
    pub game_name: Option<String>,
}

/// A puzzle or a record `is_an_example` of some game, which it names beside its own title.
pub(super) fn resolve(
    file: &GameFile,
    (setup, game): (&Setup, &Game),
    is_an_example: bool,
    record: Option<&Record>,
    text: &Messages,
    layers: &Layers,
) -> Result<Titles, Problem> {
    let written = line("title", file.title.as_deref(), layers)?;
    if !is_an_example {
        return Ok(Titles {
            title: written.map_or_else(|| described(setup, game, text, Start::Counts), Ok)?,
            game_name: None,
        });
    }
    let game_name =
        layers.title_of_the_rules.clone().map_or_else(|| described(setup, game, text, Start::Ignored), Ok)?;
    let own = written.clone().filter(|_| layers.is_own("title"));
    let title = own.or(record.and_then(of_a_record)).or(written).unwrap_or(game_name.clone());
    Ok(Titles { game_name: (game_name != title).then_some(game_name), title })
}

/// The players, or else the event.
fn of_a_record(record: &Record) -> Option<String> {
    let players = record.players[record.leader].name.as_ref().zip(record.players[!record.leader].name.as_ref());
    players.map(|(first, second)| format!("{first} – {second}")).or(record.occasion.first().cloned())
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
