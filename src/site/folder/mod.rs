//! Writing a site into a folder that may hold other people's files.
//!
//! A build first plans, and any refusal comes then. It writes every new file and the new manifest to a hidden folder,
//! and renames them into place, the manifest last. Wherever it stops, each file of the site is whole, and is listed in
//! either the old manifest or the hidden one. So nothing is ever undone: the next build reads both, and carries on.

mod inputs;
mod manifest;
mod plan;
mod staging;

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::File;
use crate::spec::Problem;
use inputs::Inputs;
use plan::{Plan, Survey};
use staging::Staging;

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

/// Where a site goes, and what must not suffer for it.
#[derive(Clone, Copy, Debug)]
pub struct Destination<'a> {
    pub folder: &'a Path,
    /// The files that the build read. None is ever overwritten or removed.
    pub inputs: &'a [PathBuf],
    pub overwrite: Overwrite,
    pub stale: Stale,
}

impl Destination<'_> {
    /// Puts `files` into the folder, and returns the paths that it removed.
    pub fn write(&self, files: &[File]) -> Result<Vec<String>, Problem> {
        check_paths(files)?;
        let folder = if self.folder.as_os_str().is_empty() { Path::new(".") } else { self.folder };
        if folder.symlink_metadata().is_ok() && !folder.is_dir() {
            return Err(Problem::new(format!("{} is not a folder", folder.display()), "give a folder to -o"));
        }
        fs::create_dir_all(folder).map_err(|error| failure(folder, error))?;
        // Builds take turns, or one would tidy away the other's hidden folder. Not every system can lock a folder.
        let _turn = fs::File::open(folder).and_then(|handle| fs4::FileExt::lock(&handle).map(|()| handle));
        let survey = Survey::new(folder, Inputs::new(self.inputs));
        let plan = survey.plan(files, self.overwrite, self.stale)?;
        carry_out(folder, &plan)?;
        survey.leftovers.iter().for_each(Staging::remove);
        Ok(plan.stale.into_iter().map(String::from).collect())
    }
}

fn carry_out(folder: &Path, plan: &Plan<'_>) -> Result<(), Problem> {
    let manifest = File::new(manifest::NAME, plan.manifest.to_bytes());
    let files: Vec<&File> = plan.write.iter().copied().chain([&manifest]).collect();
    let staging = Staging::write(folder, files.iter().map(|file| file.bytes.as_slice()));
    let staging = staging.map_err(|error| failure(folder, error))?;
    for path in plan.stale.iter().chain(&plan.foreign).map(|path| folder.join(path)) {
        fs::remove_file(&path).map_err(|error| failure(&path, error))?;
    }
    // This fails, as it should, on a folder that still holds something.
    for parent in plan.stale.iter().flat_map(|path| parents(path).rev()) {
        fs::remove_dir(folder.join(parent)).ok();
    }
    for (file, staged) in files.iter().zip(&staging.files) {
        let path = folder.join(&file.path);
        let placed = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::rename(staged, &path));
        placed.map_err(|error| failure(&path, error))?;
    }
    staging.remove();
    Ok(())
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

fn failure(path: &Path, error: io::Error) -> Problem {
    let help = "check the folder's permissions and free space, or choose another with -o";
    Problem::new(format!("cannot write {}: {error}", path.display()), help)
}

#[cfg(test)]
mod tests;
