//! `extends`: the chain of files under a game file, and the built-in at its end.

use std::path::{Path, PathBuf};

use super::input::{Inputs, Unusable, real};
use super::problem::quoted;
use super::shape::{self, Setting, Settings};
use super::source::read_document;
use super::{BuiltIn, Problem, suggest};

const KEY: &str = "extends";
/// Far more than a site needs.
const MOST_FILES: usize = 16;

/// The built-in, and the files that lie over it, lowest first. `top` is the game's own settings, and `path` its file.
pub(super) fn chain(
    top: Settings,
    path: Option<&Path>,
    set: &Settings,
    inputs: &Inputs,
) -> Result<(Option<&'static BuiltIn>, Vec<Settings>), Problem> {
    let mut next = set.get(KEY).or(top.get(KEY)).cloned();
    let mut seen: Vec<PathBuf> = path.map(real).into_iter().collect();
    let mut files = vec![top];
    while let Some(setting) = next.take_if(|setting| names_a_file(written(setting))) {
        let Setting { place, .. } = &setting;
        let path = place.document.path_to(written(&setting));
        let document = read_document(&path, inputs).map_err(|Unusable { reason, help }| {
            place.problem(
                format!("{} {reason}", path.display()),
                format!("{help}; a path starts from the file that gives it"),
            )
        })?;
        if seen.contains(&real(&path)) {
            let message = format!("{} extends itself in the end, so the files go round in a circle", path.display());
            return Err(place.problem(message, "remove this `extends`, or name a built-in"));
        } else if files.len() > MOST_FILES {
            return Err(place.problem(format!("a game can extend up to {MOST_FILES} files"), "merge some of them"));
        }
        seen.push(real(&path));
        files.insert(0, shape::read_file(document)?);
        next = files[0].get(KEY).cloned();
    }
    Ok((next.as_ref().map(built_in).transpose()?, files))
}

fn written(setting: &Setting) -> &str {
    setting.value.as_str().unwrap_or_default()
}

/// No built-in has a dot or a slash in its name.
fn names_a_file(written: &str) -> bool {
    written.contains(['.', '/', '\\'])
}

fn built_in(setting: &Setting) -> Result<&'static BuiltIn, Problem> {
    let name = written(setting);
    BuiltIn::named(name).map_err(|_| {
        let help = match setting.place.document.folder.join(name).with_extension("toml").is_file() {
            true => format!("for the file, write \"./{name}.toml\""),
            false => suggest::help(name, &BuiltIn::names()),
        };
        setting.place.problem(format!("`{KEY}` cannot be {}", quoted(name)), help)
    })
}
