//! Writing a site into a folder that may hold other people's files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::Path;

use itertools::Itertools;

use super::File;
use super::manifest::{self, Entry, Manifest};
use super::transaction::Transaction;
use crate::spec::Problem;

/// What to do about a file in the way that cssttt did not write, or that has been edited since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Refuse,
    Force,
}

/// What to do about files that cssttt wrote earlier and that this build lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stale {
    /// For a page or a folder of games.
    Remove,
    /// For an embed, which lives beside a page: it removes nothing, and no later build removes its files.
    Keep,
}

/// Puts `files` into `folder`, and returns the paths that it removed. On any failure the folder is left as it was.
pub fn write(folder: &Path, files: &[File], overwrite: Overwrite, stale: Stale) -> Result<Vec<String>, Problem> {
    check_paths(files)?;
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    if folder.symlink_metadata().is_ok() && !folder.is_dir() {
        return Err(Problem::new(format!("{} is not a folder", folder.display()), "give a folder to -o"));
    }
    let output = Output { folder, manifest: Manifest::read(folder) };
    let plan = output.plan(files, stale);
    if let Some(path) = plan.blocking_folders.first() {
        let message = format!("{} is a folder, and a file has to go there", folder.join(path).display());
        return Err(Problem::new(message, "move it away, or choose another output folder with -o"));
    }
    if overwrite == Overwrite::Refuse && !plan.foreign.is_empty() {
        return Err(output.refusal(&plan.foreign));
    }
    output.carry_out(files, plan)
}

fn check_paths(files: &[File]) -> Result<(), Problem> {
    const HELP: &str = "rename the game file or the image that it comes from";
    let mut taken = BTreeSet::new();
    let folders: BTreeSet<String> = files.iter().flat_map(|file| parents(&file.path)).map(str::to_lowercase).collect();
    for File { path, .. } in files {
        if !manifest::is_inside(path) {
            return Err(Problem::new(format!("`{path}` cannot be the path of a site's file"), HELP));
        }
        if folders.contains(&path.to_lowercase()) || !taken.insert(path.to_lowercase()) {
            return Err(Problem::new(format!("two parts of the site would both be called `{path}`"), HELP));
        }
    }
    Ok(())
}

/// `a` and `a/b`, for `a/b/c`.
fn parents(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

/// What stands at a path. Links are never followed.
#[derive(PartialEq, Eq)]
enum Found<'a> {
    Nothing,
    Folder,
    File {
        sha256: String,
    },
    /// A link or something unreadable at this path, or anything but a folder at one of its parents.
    Obstacle(&'a str),
}

#[derive(Default)]
struct Plan<'a> {
    manifest: Manifest,
    stale: Vec<&'a str>,
    /// In the way, and not ours.
    foreign: BTreeSet<&'a str>,
    blocking_folders: Vec<&'a str>,
}

struct Output<'a> {
    folder: &'a Path,
    manifest: Manifest,
}

impl Output<'_> {
    fn find<'p>(&self, path: &'p str) -> Found<'p> {
        for step in parents(path).chain([path]) {
            let Ok(found) = self.folder.join(step).symlink_metadata() else { return Found::Nothing };
            if step == path && found.is_file() {
                let hashed = fs::File::open(self.folder.join(path)).and_then(manifest::sha256);
                return hashed.map_or(Found::Obstacle(path), |sha256| Found::File { sha256 });
            } else if !found.is_dir() {
                return Found::Obstacle(step);
            }
        }
        Found::Folder
    }

    fn plan<'p>(&'p self, files: &'p [File], stale: Stale) -> Plan<'p> {
        let mut plan = Plan::default();
        let wanted: BTreeMap<&str, &File> = files.iter().map(|file| (file.path.as_str(), file)).collect();
        for (path, entry) in self.manifest.files.iter().filter(|(path, _)| !wanted.contains_key(path.as_str())) {
            if self.find(path) != (Found::File { sha256: entry.sha256.clone() }) {
                continue;
            } else if stale == Stale::Remove && !entry.kept {
                plan.stale.push(path);
            } else {
                plan.manifest.files.insert(path.clone(), entry.clone());
            }
        }
        for (path, file) in wanted {
            let new = hash(&file.bytes);
            match self.find(path) {
                Found::Nothing => {}
                Found::File { sha256 } if self.manifest.claims(path, &sha256) => {}
                // With `-o .` this is the user's original, which must never come to count as stale.
                Found::File { sha256 } if sha256 == new && file.is_copy() => continue,
                Found::File { sha256 } => plan.foreign.extend((sha256 != new).then_some(path)),
                Found::Obstacle(at) => plan.foreign.extend((!plan.stale.contains(&at)).then_some(at)),
                Found::Folder => plan.blocking_folders.push(path),
            }
            let kept = stale == Stale::Keep || self.manifest.files.get(path).is_some_and(|entry| entry.kept);
            plan.manifest.files.insert(path.into(), Entry { sha256: new, kept });
        }
        plan.blocking_folders.extend((self.find(manifest::NAME) == Found::Folder).then_some(manifest::NAME));
        plan
    }

    fn refusal(&self, foreign: &BTreeSet<&str>) -> Problem {
        let why = |path: &&str| match self.manifest.files.contains_key(*path) {
            true => format!("{}, which has been changed since cssttt wrote it", self.folder.join(path).display()),
            false => format!("{}, which cssttt did not write", self.folder.join(path).display()),
        };
        let more = if foreign.len() > 5 { format!("\nand {} more", foreign.len() - 5) } else { String::new() };
        Problem::new(
            format!("refusing to overwrite {}{more}", foreign.iter().take(5).map(why).join("\nand ")),
            "choose another folder with -o, or pass --force to overwrite",
        )
    }

    fn carry_out(&self, files: &[File], plan: Plan) -> Result<Vec<String>, Problem> {
        let record = File::new(manifest::NAME, plan.manifest.to_bytes());
        let mut transaction = Transaction::begin(self.folder).map_err(|error| failure(self.folder, error))?;
        let mut staged = Vec::new();
        for file in files.iter().chain([&record]) {
            let path = self.folder.join(&file.path);
            staged.push((file, transaction.stage(&file.bytes).map_err(|error| failure(&path, error))?, path));
        }
        for path in plan.stale.iter().chain(&plan.foreign).map(|path| self.folder.join(path)) {
            transaction.remove(&path).map_err(|error| failure(&path, error))?;
        }
        for (file, staged, path) in staged {
            // Looked at afresh: where case is ignored, a stale file may have been this very one.
            if self.find(&file.path) != (Found::File { sha256: hash(&file.bytes) }) {
                transaction.place(&staged, &path).map_err(|error| failure(&path, error))?;
            }
        }
        transaction.commit();
        // This fails, as it should, on a folder that still holds something.
        for parent in plan.stale.iter().flat_map(|path| parents(path).rev()) {
            fs::remove_dir(self.folder.join(parent)).ok();
        }
        Ok(plan.stale.into_iter().map(String::from).collect())
    }
}

fn hash(bytes: &[u8]) -> String {
    manifest::sha256(bytes).expect("reading from memory cannot fail")
}

fn failure(path: &Path, error: io::Error) -> Problem {
    let help = "check the folder's permissions and free space, or choose another with -o";
    Problem::new(format!("cannot write {}: {error}", path.display()), help)
}

#[cfg(test)]
mod tests;
