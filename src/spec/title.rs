//! A game's title, which its file need not give, and its description.

use std::sync::LazyLock;

use itertools::Itertools;

use super::keys::GameFile;
use super::layers::Layers;
use super::setup::Setup;
use super::{BuiltIn, Messages, Problem, Record, Source, built_ins};
use crate::game::{Award, Board, Game, Shape, Square, Topology};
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
            title: written.unwrap_or_else(|| described(setup, game, text, Start::Counts)),
            game_name: None,
        });
    }
    let game_name = layers.title_of_the_rules.clone().unwrap_or_else(|| described(setup, game, text, Start::Ignored));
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

struct KnownGame {
    name: &'static str,
    /// Its board's shape, and the signature of its rules.
    kind: (Topology, String),
    start: Board,
}

/// Read once, since a site can have a thousand games to name.
static KNOWN_GAMES: LazyLock<Vec<KnownGame>> = LazyLock::new(|| {
    let known = |built_in: &'static BuiltIn| {
        let layers = Layers::read(&Source::BuiltIn(built_in), &[])?;
        let Setup { topology, rules, start, .. } = Setup::resolve(&layers.values(), &layers)?;
        Ok(KnownGame { name: built_in.name, kind: (topology, rules.signature()), start })
    };
    built_ins().iter().map(known).collect::<Result<_, Problem>>().expect("the built-ins are well formed")
});

/// The title of the built-in with the same rules, or else a description of the rules.
fn described(setup: &Setup, game: &Game, text: &Messages, start: Start) -> String {
    let is_alike = |other: &Board| match start {
        Start::Counts => other.to_string() == setup.start.to_string(),
        Start::Ignored => other.grid().size() == game.grid().size() && other.solid_cells().eq(game.start.solid_cells()),
    };
    let mut relative = None;
    let kind = (setup.topology, setup.rules.signature());
    for known in KNOWN_GAMES.iter().filter(|known| known.kind == kind) {
        let name = text.get(&format!("title-{}", known.name));
        if is_alike(&known.start) {
            return name.into();
        }
        // Many a game has the rules of tic-tac-toe on another board, and none of them goes by that name.
        relative = game.as_line().is_none().then_some((name, known.start.grid().size()));
    }
    let (size, has_holes) = (game.grid().size(), game.start.count(Square::Hole) > 0);
    // The end that says most about the game is the first that names a winner.
    let chief = setup.rules.ends.iter().find(|end| end.result != Award::Draw);
    let (name, traits) = match relative {
        Some((name, usual)) if usual == size && !has_holes => return name.into(),
        Some((name, _)) => (name.into(), Vec::from_iter(has_holes.then_some("holes"))),
        None => (goal(chief, text), traits(setup, game, chief)),
    };
    let traits = traits.into_iter().filter(|&key| key != "start" || start == Start::Counts);
    let traits = traits.map(|key| text.get(&format!("title-with-{key}")));
    [name.as_str(), &size].into_iter().chain(traits).join(" · ")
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
