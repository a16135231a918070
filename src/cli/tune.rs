//! `cssttt tune`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use itertools::Itertools;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::args::TuneArgs;
use super::games::Games;
use super::output::{grouped, say};
use super::progress;
use crate::encode;
use crate::opponent::signature::Signature;
use crate::opponent::weights::{Weights, WeightsFile};
use crate::spec::{Problem, Spec};
use crate::training::{self, Schedule};

/// Starts the last line of a file, which goes on with a hash of all the others.
const SEAL: &str = "# `cssttt tune` replaces this file only while it has the checksum ";

/// Unless told, the value is fitted to one game for so many positions.
const POSITIONS_A_GAME: u64 = 4;

pub fn run(args: &TuneArgs) -> Result<(), Problem> {
    let games = Games::locate(&args.game)?;
    if games.is_a_site {
        return Err(Problem::new("`tune` takes one game, not a folder", "Name one of the folder's game files."));
    }
    games.each(|spec| tune(spec, args))
}

fn tune(spec: &Spec, args: &TuneArgs) -> Result<(), Problem> {
    if spec.record.is_some() {
        return Err(spec.problem("record", "a record has no computer to tune".into(), "Name a game to play.".into()));
    }
    let folder = args.game.source.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let path = args.output.clone().unwrap_or_else(|| folder.join(format!("{}.weights", spec.name)));
    // A refusal comes before the long work. The draft goes at once, so that Ctrl+C leaves nothing.
    draft_for(&path, spec, args.force)?;
    let (weights, lessons) = if args.value_only { (encode::present_weights(spec)?, None) } else { score(spec, args)? };
    let games = args.value_games.unwrap_or(args.positions.div_ceil(POSITIONS_A_GAME));
    let value = encode::aspect_circuit(spec, &weights)?.map(|machine| {
        progress::with_bar(format!("Valuing {}", spec.name), "of the games", |progress| {
            training::value::fit(&machine, games, args.seed, progress)
        })
    });
    if args.value_only && value.is_none() {
        return Err(Problem::new(
            format!("{} does not look ahead, and so has no value to fit", spec.name),
            "Leave out --value-only.",
        ));
    }
    let file = WeightsFile { game: Signature::of(&spec.game), weights, value: value.unwrap_or_default() };
    let mut draft = draft_for(&path, spec, args.force)?;
    let written = draft.write_all(sealed(&format!("{file}\n")).as_bytes()).and_then(|()| Ok(draft.persist(&path)?));
    written.map_err(|error| unwritable(&path, &error))?;

    let is_named = spec.weights.as_ref().is_some_and(|named| resolved(&named.path) == resolved(&path));
    let advice = match is_named {
        true => "The game plays by it from the next build.".into(),
        false => format!(
            "To play by it, name it in the game file:\n\n  [play]\n  weights = {}",
            toml::Value::from(relative(folder, &path))
        ),
    };
    let scored = lessons.map(|lessons| {
        format!("{} weights to {} positions in which the choice mattered", file.weights.0.len(), grouped(lessons))
    });
    let valued = (!file.value.is_empty()).then(|| format!("the value of a position to {} games", grouped(games)));
    let fitted = scored.into_iter().chain(valued).join(", and ");
    say(&format!("{}: fitted {fitted}.\nWrote {}. {advice}", spec.name, path.display()))
}

/// The weights of a move's score, and the positions that taught them.
fn score(spec: &Spec, args: &TuneArgs) -> Result<(Weights, Option<usize>), Problem> {
    let mut training = training::of(spec, args.seed)?;
    let schedule = Schedule { positions: args.positions, games: args.games, seed: args.seed };
    let tuned = progress::with_bar(format!("Tuning {}", spec.name), "of the work", |progress| {
        training::tune(training.as_mut(), schedule, progress)
    });
    if tuned.lessons == 0 {
        let message = format!("in {} positions, the choice of a move never mattered", grouped(args.positions));
        return Err(Problem::new(message, "Raise --positions. A game this simple may need no weights."));
    }
    Ok((tuned.weights, Some(tuned.lessons)))
}

fn sealed(text: &str) -> String {
    format!("{text}{SEAL}{:02x}\n", Sha256::digest(text)[..8].iter().format(""))
}

/// A temporary file that may take the place of `path`.
fn draft_for(path: &Path, spec: &Spec, force: bool) -> Result<NamedTempFile, Problem> {
    if path.symlink_metadata().is_ok() {
        check_replaceable(path, spec, force)?;
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    // Made like any other file, and not for its owner alone as a temporary one would be.
    tempfile::Builder::new()
        .make_in(folder, |draft| fs::File::create_new(draft))
        .map_err(|error| unwritable(path, &error))
}

/// Without `force`, only what `tune` wrote for this game may go. Not even with it does anything but weights.
fn check_replaceable(path: &Path, spec: &Spec, force: bool) -> Result<(), Problem> {
    // Git changes line endings, and that is no edit.
    let text =
        path.is_file().then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default().replace("\r\n", "\n");
    let is_named_so = path.is_file() && path.extension().is_some_and(|extension| extension == "weights");
    let reason = match (WeightsFile::parse(&text), text.split_once(SEAL)) {
        (Err(_), _) if !is_named_so => {
            let message = format!("`{}` exists, and is not a weights file", path.display());
            return Err(Problem::new(message, "Name another file with --output."));
        }
        _ if force => return Ok(()),
        (Ok(file), _) if file.game != Signature::of(&spec.game) => "was fitted to another game",
        (_, Some((body, _))) if sealed(body) == text => return Ok(()),
        (_, Some(_)) => "has been edited since `tune` wrote it",
        (_, None) => "has no checksum, and so may have been edited",
    };
    let message = format!("refusing to overwrite `{}`, which {reason}", path.display());
    Err(Problem::new(message, "Name another file with --output, or pass --force to overwrite."))
}

fn resolved(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.into())
}

/// `path` as a game file in `folder` must spell it.
fn relative(folder: &Path, path: &Path) -> String {
    let (folder, path) = (resolved(folder), resolved(path));
    let shared = folder.iter().zip(&path).take_while(|(one, other)| one == other).count();
    let ups = iter::repeat_n("..".into(), folder.iter().count() - shared);
    ups.chain(path.iter().skip(shared).map(|name| name.to_string_lossy())).join("/")
}

fn unwritable(path: &Path, error: &io::Error) -> Problem {
    Problem::new(
        format!("cannot write `{}`: {error}", path.display()),
        "Name a file in a folder that you may write to.",
    )
}
