//! A title for a game whose file gives none.

use itertools::Itertools;

use super::keys::GameFile;
use super::layers::Layers;
use super::picture::size;
use super::rules::Setup;
use super::{Messages, Problem, Source, built_ins};
use crate::game::{Side, Square};

/// The file's title; else that of the built-in with the same rules; else a description of the rules.
pub(super) fn resolve(file: &GameFile, setup: &Setup, text: &Messages, layers: &Layers) -> Result<String, Problem> {
    match file.title.as_deref().map(str::trim) {
        Some("") => return Err(layers.problem("title", "the title is blank", "write one, or remove the key")),
        Some(title) => return Ok(title.into()),
        None => {}
    }
    let Some(rules) = setup.rules else { return Ok(text.get("title-surakarta").into()) };
    for built_in in built_ins() {
        let layers = Layers::read(&Source::BuiltIn(built_in), &[])?;
        let other = Setup::resolve(&layers.values(), &layers)?;
        if (other.rules, &other.start) == (setup.rules, &setup.start) {
            return Ok(text.get(&format!("title-{}", built_in.name)).into());
        }
    }
    let has = |square| setup.start.count(square) > 0;
    let traits = [
        (rules.gravity, "title-with-gravity"),
        (rules.wrap, "title-with-wrap"),
        (has(Square::Hole), "title-with-holes"),
        (rules.misere, "title-with-misere"),
        (Side::BOTH.map(Square::Mark).into_iter().any(has), "title-with-start"),
    ];
    let traits = traits.into_iter().filter(|&(applies, _)| applies).map(|(_, key)| text.get(key));
    let goal = text.get(if rules.exact { "title-line-exact" } else { "title-line" });
    Ok([goal, &size(setup.start.grid())].into_iter().chain(traits).join(" · "))
}
