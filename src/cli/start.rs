//! `cssttt init` and `cssttt games`: ways to get started.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};

use itertools::Itertools;

use super::output::say;
use crate::game::{Award, Shape, Side};
use crate::spec::{self, DEFAULT_FILE, Problem, Source, Spec};

pub fn init(built_in: &str) -> Result<(), Problem> {
    let text = spec::starter(built_in)?;
    create(DEFAULT_FILE, &text).map_err(|error| match error.kind() {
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
        let size = format!("{}×{}", spec.game.grid().columns, spec.game.grid().rows);
        Ok(format!("{:22}{:22}{size:7}{}", spec.name, spec.title, outline(&spec)))
    };
    say(&spec::built_ins().iter().map(line).collect::<Result<Vec<String>, Problem>>()?.iter().join("\n"))
}

/// The rules in a few words. A plain `place` goes without saying.
fn outline(Spec { rules, game, .. }: &Spec) -> String {
    let counted = if game.program.points(Side::X).is_some() { "points" } else { "pieces" };
    let chief = rules.ends.first().map(|end| match end.result {
        Award::Win => end.when.outline(),
        Award::Lose => format!("{} loses", end.when.outline()),
        Award::Draw => format!("{} draws", end.when.outline()),
        Award::Most => format!("most {counted}"),
        Award::Fewest => format!("fewest {counted}"),
    });
    let topology = game.terrain.topology;
    let others = [
        (game.traits.is_solitary, "for one"),
        (rules.crown, "kings"),
        (topology.gravity, "gravity"),
        (topology.shape == Shape::Hex, "hexagons"),
    ];
    let others = others.into_iter().filter_map(|(applies, word)| applies.then_some(word));
    chief.into_iter().chain(rules.nouns().into_iter().chain(others).map(String::from)).join(", ")
}
