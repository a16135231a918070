//! A title for a game whose file gives none.

use itertools::Itertools;

use super::keys::GameFile;
use super::layers::Layers;
use super::picture::size;
use super::setup::Setup;
use super::{Messages, Problem, Source, built_ins};
use crate::game::{Action, Award, Condition, End, LineRules, Shape, Side, Square};

/// The file's title; else that of the built-in with the same rules; else a description of the rules.
pub(super) fn resolve(file: &GameFile, setup: &Setup, text: &Messages, layers: &Layers) -> Result<String, Problem> {
    match file.title.as_deref().map(str::trim) {
        Some("") => return Err(layers.problem("title", "the title is blank", "write one, or remove the key")),
        Some(title) => return Ok(title.into()),
        None => {}
    }
    let mut relative = None;
    for built_in in built_ins() {
        let layers = Layers::read(&Source::BuiltIn(built_in), &[])?;
        let other = Setup::resolve(&layers.values(), &layers)?;
        if has_the_rules_of(setup, &other) {
            let name = text.get(&format!("title-{}", built_in.name));
            if other.start == setup.start {
                return Ok(name.into());
            }
            // Many a game has the rules of tic-tac-toe on another board, and none of them goes by that name.
            relative = LineRules::of(other.topology, &other.rules).is_none().then_some((name, other.start.grid()));
        }
    }
    let (grid, has_holes) = (setup.start.grid(), setup.start.count(Square::Hole) > 0);
    let (name, traits) = match relative {
        Some((name, usual)) if usual == grid && !has_holes => return Ok(name.into()),
        Some((name, _)) => (name.into(), vec![(has_holes, "holes")]),
        None => (goal(setup, text), traits(setup)),
    };
    let traits =
        traits.into_iter().filter(|&(applies, _)| applies).map(|(_, key)| text.get(&format!("title-with-{key}")));
    Ok([name.as_str(), &size(grid)].into_iter().chain(traits).join(" · "))
}

fn has_the_rules_of(setup: &Setup, other: &Setup) -> bool {
    let [ours, theirs] = [setup, other]
        .map(|it| (it.topology, &it.rules.moves, it.rules.all_ends().collect_vec(), it.rules.pass, it.rules.crown));
    ours == theirs
}

/// The end that says most about the game: the first that names a winner.
fn chief_end(setup: &Setup) -> Option<End> {
    setup.rules.ends.iter().copied().find(|end| end.result != Award::Draw)
}

fn goal(setup: &Setup, text: &Messages) -> String {
    let key = match chief_end(setup).map(|end| (end.when, end.result)) {
        Some((_, Award::Most)) => "title-most",
        Some((_, Award::Fewest)) => "title-fewest",
        Some((Condition::Line { length, exact }, _)) => {
            return text.get(if exact { "title-line-exact" } else { "title-line" }).replace("{n}", &length.to_string());
        }
        Some((Condition::Connect, _)) => "title-connect",
        Some((Condition::Reach, _)) => "title-reach",
        Some((Condition::Stuck, _)) => "title-stuck",
        Some((Condition::Quiet { .. } | Condition::Repetition { .. }, _)) | None => "title-other",
    };
    text.get(key).into()
}

/// Each word that may follow the size, and whether it does.
fn traits(setup: &Setup) -> Vec<(bool, &'static str)> {
    let Setup { start, topology, rules, .. } = setup;
    let is_misere = chief_end(setup)
        .is_some_and(|end| end.result == if end.when == Condition::Stuck { Award::Win } else { Award::Lose });
    let has_pieces = Side::BOTH.into_iter().any(|side| start.pieces(side).next().is_some());
    vec![
        (topology.shape == Shape::Hex, "hex"),
        (topology.gravity, "gravity"),
        (topology.wrap, "wrap"),
        (start.count(Square::Hole) > 0, "holes"),
        (rules.flips(), "flips"),
        (rules.moves.iter().any(|rule| matches!(rule.action, Action::Step(_))), "steps"),
        (rules.jumps().next().is_some(), "jumps"),
        (rules.has_loops(), "loops"),
        (rules.crown, "kings"),
        (is_misere, "misere"),
        (has_pieces && !rules.moves_pieces() && !rules.flips(), "start"),
    ]
}
