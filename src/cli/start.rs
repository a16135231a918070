//! `cssttt init` and `cssttt games`: ways to get started.

use std::fs::File;
use std::io::{ErrorKind, Write};

use itertools::Itertools;

use super::say;
use crate::game::Game;
use crate::spec::{self, Problem, Source, Spec};

pub fn init(built_in: &str) -> Result<(), Problem> {
    let text = spec::starter(built_in)?;
    File::create_new("cssttt.toml").and_then(|mut file| file.write_all(text.as_bytes())).map_err(
        |error| match error.kind() {
            ErrorKind::AlreadyExists => {
                Problem::new("cssttt.toml already exists", "Edit it, or move it away and run `cssttt init` again.")
            }
            _ => Problem::new(
                format!("cannot write cssttt.toml: {error}"),
                "Run `cssttt init` in a folder that you can write to.",
            ),
        },
    )?;
    say("Wrote cssttt.toml. Edit it, preview it with `cssttt serve`, and publish what `cssttt build` writes.")
}

pub fn games() -> Result<(), Problem> {
    let line = |built_in: &'static spec::BuiltIn| {
        let spec = Spec::load(&Source::BuiltIn(built_in), &[])?;
        let rules = match &spec.game {
            Game::Line(game) => {
                let (gravity, misere) =
                    (game.rules.gravity.then_some(", gravity"), game.rules.misere.then_some(" loses"));
                format!("{} in a row{}{}", game.rules.length, misere.unwrap_or_default(), gravity.unwrap_or_default())
            }
            Game::Surakarta(_) => "moving pieces, loop captures".into(),
        };
        let size = format!("{}×{}", spec.game.grid().columns, spec.game.grid().rows);
        Ok(format!("{:14}{:22}{size:7}{rules}", spec.name, spec.title))
    };
    say(&spec::built_ins().iter().map(line).collect::<Result<Vec<String>, Problem>>()?.iter().join("\n"))
}
