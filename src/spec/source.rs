//! Where game files come from.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::input::{self, Inputs, Unusable};
use super::problem::Document;
use super::{BuiltIn, Problem, built_ins, suggest};

pub const DEFAULT_FILE: &str = "cssttt.toml";
const MOST_MEGABYTES: usize = 1;

/// One game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
    /// A game file held in memory. Its paths are relative to the current folder.
    Text {
        name: String,
        text: String,
    },
}

/// What a command's `SOURCE` argument stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Located {
    Game(Source),
    /// Never empty, and sorted by name.
    Folder(Vec<Source>),
}

impl Source {
    pub fn built_in(name: &str) -> Result<Source, Problem> {
        BuiltIn::named(name).map(Source::BuiltIn)
    }

    /// The file's stem, or the built-in's name.
    pub fn name(&self) -> String {
        match self {
            Source::BuiltIn(built_in) => built_in.name.into(),
            Source::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
            Source::Text { name, .. } => name.strip_suffix(".toml").unwrap_or(name).into(),
        }
    }

    pub(super) fn read(&self, inputs: &Inputs) -> Result<Document, Problem> {
        let (name, text) = match self {
            Source::File(path) => {
                return read_document(path, inputs).map_err(|unusable| refusal(&path.display().to_string(), unusable));
            }
            Source::BuiltIn(built_in) => (built_in.name, built_in.text),
            Source::Text { name, text } => (name.as_str(), text.as_str()),
        };
        let text = input::check_size(text.as_bytes(), MOST_MEGABYTES).and_then(|()| input::decode(text.as_bytes()));
        Ok(Document {
            name: name.into(),
            text: text.map_err(|unusable| refusal(name, unusable))?,
            folder: PathBuf::new(),
        })
    }
}

pub(super) fn read_document(path: &Path, inputs: &Inputs) -> Result<Document, Unusable> {
    let text = input::decode(&inputs.read(path, MOST_MEGABYTES)?)?;
    Ok(Document {
        name: path.display().to_string(),
        text,
        folder: path.parent().map(Path::to_owned).unwrap_or_default(),
    })
}

fn refusal(name: &str, Unusable { reason, help }: Unusable) -> Problem {
    Problem::new(format!("{name} {reason}"), help)
}

/// Finds a file, a folder or a built-in. Without an argument: `cssttt.toml` if it exists, else the default built-in.
pub fn locate(argument: Option<&Path>) -> Result<Located, Problem> {
    // A dangling link counts as present, so that it is reported rather than passed over.
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    let Some(path) = argument else {
        let found = exists(DEFAULT_FILE.as_ref()).then(|| Source::File(DEFAULT_FILE.into()));
        return Ok(Located::Game(found.unwrap_or(Source::BuiltIn(BuiltIn::DEFAULT))));
    };
    let built_in = built_ins().iter().find(|built_in| path.as_os_str() == built_in.name);
    let files = if path.is_dir() { Some(game_files(path)?) } else { None };
    match (files, built_in) {
        (Some(files), _) if !files.is_empty() => folder(files),
        (None, _) if exists(path) => Ok(Located::Game(Source::File(path.into()))),
        // `build gomoku -o gomoku` must also work the second time.
        (_, Some(built_in)) => Ok(Located::Game(Source::BuiltIn(built_in))),
        (Some(_), None) => Err(Problem::new(
            format!("the folder {} holds no game files", path.display()),
            "a game file's name ends in .toml; `cssttt init` writes one",
        )),
        (None, None) => Err(not_found(path)),
    }
}

/// Hidden files are left out: editors keep their locks and backups there.
fn game_files(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map_ok(|entry| entry.path()).collect())
        .map_err(|error| refusal(&folder.display().to_string(), error.into()))?;
    let is_game = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            && path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
            && !path.is_dir()
    };
    Ok(paths.into_iter().filter(is_game).sorted_by_key(|path| (path.with_extension(""), path.clone())).collect())
}

fn folder(files: Vec<PathBuf>) -> Result<Located, Problem> {
    let named = files.iter().map(|path| (Source::File(path.clone()).name().to_lowercase(), path));
    if let Some(((_, one), (_, other))) = named.sorted().tuple_windows().find(|(one, other)| one.0 == other.0) {
        return Err(Problem::new(
            format!("{} and {} would be built into the same folder", one.display(), other.display()),
            "rename one of them: many file systems do not tell capitals from small letters",
        ));
    }
    Ok(Located::Folder(files.into_iter().map(Source::File).collect()))
}

fn not_found(path: &Path) -> Problem {
    let siblings = game_files(&Path::new(".").join(path.parent().unwrap_or(path))).unwrap_or_default();
    let siblings = siblings.iter().filter_map(|sibling| sibling.file_name()?.to_str());
    let (word, names) = (path.file_name().unwrap_or_default().to_string_lossy(), BuiltIn::names());
    let is_meant = |name: &&str| Path::new(name).file_stem() == path.file_name();
    let file = siblings.clone().find(is_meant).or_else(|| suggest::nearest(&word, siblings));
    let file = file.map(|name| path.with_file_name(name).display().to_string());
    let help = match file.as_deref().or_else(|| suggest::nearest(&word, names.iter().copied())) {
        Some(guess) => format!("did you mean `{guess}`?"),
        None => format!("the built-in games are: {}", names.join(", ")),
    };
    Problem::new(format!("there is no game file, folder or built-in game called `{}`", path.display()), help)
}
