//! `cssttt init` and `cssttt games`: ways to get started.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};

use itertools::Itertools;

use super::output::say;
use crate::game::{Action, Award, Condition, Game, Shape};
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
        Ok(format!("{:19}{:22}{size:7}{}", spec.name, spec.title, outline(&spec.game)))
    };
    say(&spec::built_ins().iter().map(line).collect::<Result<Vec<String>, Problem>>()?.iter().join("\n"))
}

/// The rules in a few words. A plain `place` goes without saying.
fn outline(game: &Game) -> String {
    let Game { rules, terrain, .. } = game;
    let ends = rules.ends.iter().map(|end| {
        let condition = match end.when {
            Condition::Line { length, .. } => format!("{length} in a row"),
            Condition::Connect => "joining the edges".into(),
            Condition::Reach => "reaching the far row".into(),
            Condition::Stuck => "having no move".into(),
            Condition::Repetition { .. } => "repetition".into(),
            Condition::Quiet { plies, .. } => format!("{plies} quiet plies"),
        };
        match end.result {
            Award::Win => condition,
            Award::Lose => format!("{condition} loses"),
            Award::Draw => format!("{condition} draws"),
            Award::Most => "most pieces".into(),
            Award::Fewest => "fewest pieces".into(),
        }
    });
    let moves = rules.moves.iter().filter_map(|rule| match rule.action {
        Action::Place(placing) => placing.flips.then_some("flips"),
        Action::Step(_) => Some("steps"),
        Action::Jump(_) => Some("jumps"),
        Action::Loop => Some("loop captures"),
    });
    let others = [
        (rules.crown, "kings"),
        (terrain.topology.gravity, "gravity"),
        (terrain.topology.shape == Shape::Hex, "hexagons"),
    ];
    let traits = moves.unique().chain(others.into_iter().filter_map(|(applies, word)| applies.then_some(word)));
    ends.take(1).chain(traits.map(String::from)).join(", ")
}
