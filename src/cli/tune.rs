//! `cssttt tune`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::Builder;

use super::args::Tune;
use super::{grouped, progress, say};
use crate::opponent::signature::Signature;
use crate::opponent::weights::WeightsFile;
use crate::spec::Problem;
use crate::training::{self, Schedule};

pub fn run(args: &Tune) -> Result<(), Problem> {
    let games = args.game.load()?;
    let ([spec], false) = (&games.specs[..], games.is_folder) else {
        return Err(Problem::new("`tune` takes one game, not a folder", "Name one of the folder's game files."));
    };
    let path = args.output.clone().unwrap_or_else(|| {
        let folder = args.game.source.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        folder.join(format!("{}.weights", spec.name))
    });
    // Before the long work, not after it.
    let mut draft = draft_beside(&path)?;
    let mut training = training::of(spec, args.seed)?;
    let tuned = progress::with_bar(format!("Tuning {}", spec.name), "of the work", |progress| {
        training::tune(
            training.as_mut(),
            Schedule { positions: args.positions, games: args.games, seed: args.seed },
            progress,
        )
    });
    if tuned.lessons == 0 {
        let message = format!("in {} positions, the choice of a move never mattered", grouped(args.positions));
        return Err(Problem::new(message, "Raise --positions. A game this simple may need no weights."));
    }
    let file = WeightsFile { game: Signature::of(&spec.game), weights: tuned.weights };
    write!(draft, "{file}")
        .and_then(|()| Ok(draft.persist(&path).map(drop)?))
        .map_err(|error| unwritable(&path, &error))?;
    say(&format!(
        "{}: fitted {} weights to {} positions in which the choice mattered.\n\
         Wrote {}. To play by it, name it in the game file:\n\n  [play]\n  weights = {}",
        spec.name,
        file.weights.0.len(),
        grouped(tuned.lessons),
        path.display(),
        toml::Value::from(path.file_name().unwrap_or_default().to_string_lossy().as_ref()),
    ))
}

/// A temporary file that can take the place of `path`, which may hold nothing but earlier weights.
fn draft_beside(path: &Path) -> Result<tempfile::NamedTempFile, Problem> {
    let holds_weights =
        || path.is_file() && std::fs::read_to_string(path).is_ok_and(|it| WeightsFile::parse(&it).is_ok());
    if path.exists() && !holds_weights() {
        let message = format!("`{}` exists, and is not a weights file", path.display());
        return Err(Problem::new(message, "Name another file with --output."));
    }
    let folder: PathBuf = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    // Made like any other file, and not for its owner alone as a temporary one would be.
    Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft)).map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Problem {
    Problem::new(
        format!("cannot write `{}`: {error}", path.display()),
        "Name a file in a folder that you may write to.",
    )
}
