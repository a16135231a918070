//! `cssttt init` and `cssttt games`: ways to get started.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};

use itertools::Itertools;

use super::say;
use crate::spec::{self, Problem, Source, Spec};

pub fn init(built_in: &str) -> Result<(), Problem> {
    let text = spec::starter(built_in)?;
    create("cssttt.toml", &text).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Problem::new("cssttt.toml already exists", "Edit it, or move it away and run `cssttt init` again.")
        }
        _ => Problem::new(
            format!("cannot write cssttt.toml: {error}"),
            "Run `cssttt init` in a folder that you can write to, on a disk with free space.",
        ),
    })?;
    say("Wrote cssttt.toml. Edit it, preview it with `cssttt serve`, and publish what `cssttt build` writes.")
}

/// Writes a new file whole, or leaves none to block the next attempt.
fn create(path: &str, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

pub fn games() -> Result<(), Problem> {
    let line = |built_in: &'static spec::BuiltIn| {
        let spec = Spec::load(&Source::BuiltIn(built_in), &[])?;
        let rules = match spec.game.as_line() {
            Some(game) => {
                let (gravity, misere) =
                    (game.rules.gravity.then_some(", gravity"), game.rules.misere.then_some(" loses"));
                format!("{} in a row{}{}", game.rules.length, misere.unwrap_or_default(), gravity.unwrap_or_default())
            }
            None => "moving pieces, loop captures".into(),
        };
        let size = format!("{}×{}", spec.game.grid().columns, spec.game.grid().rows);
        Ok(format!("{:14}{:22}{size:7}{rules}", spec.name, spec.title))
    };
    say(&spec::built_ins().iter().map(line).collect::<Result<Vec<String>, Problem>>()?.iter().join("\n"))
}
