//! What a command's `SOURCE` stands for: one game, or the games of a site.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::input::{has_extension, real};
use super::layers::Layers;
use super::source::refusal;
use super::{BuiltIn, Problem, Source, Spec, built_ins, record, suggest, title};

pub const DEFAULT_FILE: &str = "cssttt.toml";
/// Each game of a file is read from it anew, so the work grows with the square of their number.
const MOST_GAMES_A_FILE: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Located {
    Game(Source),
    /// A folder, or a file of several records. Never empty. Each folder's files come by name, and then its subfolders.
    Site(Vec<Member>),
}

/// One game of a site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub source: Source,
    /// Its folder within the site, with `/` after each folder that holds it.
    pub name: String,
    /// Its number in a file of several records.
    record: Option<usize>,
}

impl Member {
    pub fn alone(source: Source) -> Self {
        Self { name: source.name(), source, record: None }
    }

    pub fn load(&self, sets: &[String]) -> Result<Spec, Problem> {
        let chosen = self.record.map(|number| format!("{}={number}", record::GAME));
        let layers = Layers::read(&self.source, &sets.iter().cloned().chain(chosen).collect_vec())?;
        let mut file = layers.values();
        // What is said of a file of several records is said of their gallery.
        if self.record.is_some() {
            let title = file.title.take_if(|_| layers.is_own("title"));
            for (key, message, words) in
                [("title", "games", title), ("description", "games-about", file.description.take())]
            {
                file.text.extend(title::line(key, words.as_deref(), &layers)?.map(|words| (message.into(), words)));
            }
        }
        let mut spec = Spec::resolve(self.name.clone(), file, layers)?;
        spec.sharing.is_of_the_site |= self.record.is_some();
        Ok(spec)
    }
}

/// Finds a file, a folder or a built-in. Without an argument: `cssttt.toml` if it exists, else the default built-in.
pub fn locate(argument: Option<&Path>, sets: &[String]) -> Result<Located, Problem> {
    // A dangling link counts as present, so that it is reported rather than passed over.
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    let Some(path) = argument else {
        let found = exists(DEFAULT_FILE.as_ref()).then(|| Source::File(DEFAULT_FILE.into()));
        return alone(found.unwrap_or(Source::BuiltIn(BuiltIn::DEFAULT)), sets);
    };
    let built_in = built_ins().iter().find(|built_in| path.as_os_str() == built_in.name);
    let files = if path.is_dir() { Some(files_under(path, "", &mut BTreeSet::new())?) } else { None };
    match (files, built_in) {
        (Some(files), _) if !files.is_empty() => site(files, sets),
        (None, _) if exists(path) => alone(Source::File(path.into()), sets),
        // `build gomoku -o gomoku` must also work the second time.
        (_, Some(built_in)) => alone(Source::BuiltIn(built_in), sets),
        (Some(_), None) => Err(Problem::new(
            format!("the folder {} holds no game files", path.display()),
            "a game file's name ends in .toml; `cssttt init` writes one",
        )),
        (None, None) => Err(not_found(path)),
    }
}

fn alone(source: Source, sets: &[String]) -> Result<Located, Problem> {
    Ok(match Survey::of(&source, sets).records_of(&source, "")? {
        records if records.is_empty() => Located::Game(source),
        records => Located::Site(records),
    })
}

/// `files` are paths, each with its name in the site. Those that only serve another file get no page.
fn site(files: Vec<(String, PathBuf)>, sets: &[String]) -> Result<Located, Problem> {
    let surveys = files.iter().map(|(_, path)| Survey::of(&Source::File(path.clone()), sets)).collect_vec();
    let used: BTreeSet<&PathBuf> = surveys.iter().flat_map(|survey| &survey.uses).collect();
    let is_a_game = |(_, path): &(String, PathBuf), survey: &Survey| survey.has_a_title || !used.contains(&real(path));
    let (games, others): (Vec<_>, Vec<_>) =
        files.iter().zip(&surveys).partition(|(file, survey)| is_a_game(file, survey));
    // Files that only name each other are built, so that their fault shows.
    let games = if games.is_empty() { others } else { games };
    let mut members = Vec::new();
    for ((name, path), survey) in games {
        let source = Source::File(path.clone());
        let records = survey.records_of(&source, &format!("{name}/"))?;
        members.extend(records.is_empty().then(|| Member { source, name: name.clone(), record: None }));
        members.extend(records);
    }
    let by_name = members.iter().sorted_by_cached_key(|member| member.name.to_lowercase());
    let clash = by_name.tuple_windows().find(|(one, other)| one.name.to_lowercase() == other.name.to_lowercase());
    if let Some((Member { source: Source::File(one), .. }, Member { source: Source::File(other), .. })) = clash {
        return Err(Problem::new(
            format!("{} and {} would be built into the same folder", one.display(), other.display()),
            "rename one of them: many file systems do not tell capitals from small letters",
        ));
    }
    Ok(Located::Site(members))
}

/// What must be known of a file before any is built. One that cannot be read is a game, whose build says what is wrong.
#[derive(Default)]
struct Survey {
    /// The other files that it extends, or takes its moves from.
    uses: Vec<PathBuf>,
    has_a_title: bool,
    /// How many games its file of records holds, unless it chooses one.
    records: usize,
}

impl Survey {
    fn of(source: &Source, sets: &[String]) -> Self {
        let Ok(layers) = Layers::read(source, sets) else { return Self::default() };
        let keys = layers.values().record.unwrap_or_default();
        let games = record::file_of(&keys, &layers).and_then(|file| record::file::games(file, &layers).ok());
        let own = if let Source::File(path) = source { Some(real(path)) } else { None };
        let uses =
            layers.inputs.paths().iter().map(|path| real(path)).filter(|path| Some(path) != own.as_ref()).collect();
        let records = games.filter(|_| keys.game.is_none()).map_or(0, |games| games.len());
        Self { uses, has_a_title: layers.is_in_own_file("title"), records }
    }

    /// A member for each record, in `folder`. None unless there are several.
    fn records_of(&self, source: &Source, folder: &str) -> Result<Vec<Member>, Problem> {
        if self.records > MOST_GAMES_A_FILE {
            let message = format!(
                "{} has {} games, and a gallery takes {MOST_GAMES_A_FILE} from one file",
                source.name(),
                self.records
            );
            return Err(Problem::new(
                message,
                format!("split the file, or choose one game with --set {}=1", record::GAME),
            ));
        }
        let member =
            |number| Member { source: source.clone(), name: format!("{folder}{number}"), record: Some(number) };
        Ok((1..=self.records).filter(|_| self.records > 1).map(member).collect())
    }
}

/// The games of a folder and then of its subfolders, each with its name after `prefix`. A link can lead back to a
/// folder that was `seen`.
fn files_under(folder: &Path, prefix: &str, seen: &mut BTreeSet<PathBuf>) -> Result<Vec<(String, PathBuf)>, Problem> {
    if !seen.insert(real(folder)) {
        return Ok(Vec::new());
    }
    let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) = entries(folder)?.into_iter().partition(|path| path.is_dir());
    let named = |path: PathBuf| (format!("{prefix}{}", Source::File(path.clone()).name()), path);
    let mut found = files.into_iter().filter(|path| is_a_game(path)).map(named).collect_vec();
    for folder in folders {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if !name.starts_with('_') {
            found.extend(files_under(&folder, &format!("{prefix}{name}/"), seen)?);
        }
    }
    Ok(found)
}

/// Hidden ones are left out: editors keep their locks and backups there.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map_ok(|entry| entry.path()).collect())
        .map_err(|error| refusal(&folder.display().to_string(), error.into()))?;
    let is_shown = |path: &PathBuf| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."));
    Ok(paths.into_iter().filter(is_shown).sorted_by_key(|path| (path.with_extension(""), path.clone())).collect())
}

fn is_a_game(path: &Path) -> bool {
    (has_extension(path, "toml") || BuiltIn::recorded_in(path).is_some()) && !path.is_dir()
}

fn not_found(path: &Path) -> Problem {
    let siblings = entries(&Path::new(".").join(path.parent().unwrap_or(path))).unwrap_or_default();
    let siblings =
        siblings.iter().filter(|sibling| is_a_game(sibling)).filter_map(|sibling| sibling.file_name()?.to_str());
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
