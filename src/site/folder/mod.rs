//! Writing a site into a folder that may hold other people's files.
//!
//! A build writes each file to a hidden folder as it is made, so that a site of any size fits in memory. Then it plans,
//! and any refusal comes then. It adds the new manifest, and renames the files into place, the manifest last. Wherever
//! it stops, each file of the site is whole, and is listed in either the old manifest or the hidden one. So nothing is
//! ever undone: the next build reads both, and carries on.

mod inputs;
mod manifest;
mod plan;
mod staging;

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::page::PageFile;
use crate::spec::Problem;
use inputs::InputIds;
use plan::{Changes, OldSite};
use staging::{StagedFile, Staging};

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

/// A site on its way into a folder. Until it is published, dropping it leaves no trace.
pub struct SiteDraft {
    folder: PathBuf,
    /// The folders that had to be made, innermost first.
    made: Vec<PathBuf>,
    staging: Staging,
    files: Vec<StagedFile>,
    /// Builds take turns, or one would tidy away the other's hidden folder. Not every system can lock a folder.
    _turn: io::Result<fs::File>,
}

impl SiteDraft {
    pub fn new(folder: &Path) -> Result<Self, Problem> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        if folder.symlink_metadata().is_ok() && !folder.is_dir() {
            return Err(Problem::new(format!("{} is not a folder", folder.display()), "give a folder to -o"));
        }
        let made = folder.ancestors().take_while(|step| !step.exists()).map(PathBuf::from).collect();
        let open = || {
            fs::create_dir_all(folder)?;
            let _turn = fs::File::open(folder).and_then(|handle| fs4::FileExt::lock(&handle).map(|()| handle));
            // The build whose turn it was may have made the folder, failed, and removed it.
            fs::create_dir_all(folder)?;
            Ok(Self { folder: folder.into(), made, staging: Staging::new(folder)?, files: Vec::new(), _turn })
        };
        open().map_err(|error| failure(folder, error))
    }

    pub fn add(&mut self, file: &PageFile) -> Result<(), Problem> {
        self.files.push(self.staging.write(file).map_err(|error| failure(&self.folder, error))?);
        Ok(())
    }

    /// Puts the files into place, and returns the paths that it removed. `inputs` are the files that the build read,
    /// none of which is ever overwritten or removed.
    pub fn publish(mut self, inputs: &[PathBuf], overwrite: Overwrite, stale: Stale) -> Result<Vec<String>, Problem> {
        check_paths(&self.files)?;
        let folder = self.folder.as_path();
        let old = OldSite::new(folder, &self.staging, InputIds::new(inputs));
        let plan = old.plan(&self.files, overwrite, stale)?;
        let manifest = self.staging.write(&PageFile::new(manifest::NAME, plan.manifest.to_bytes()));
        let manifest = manifest.map_err(|error| failure(folder, error))?;
        // From here on, a failure must leave the hidden manifest for the next build.
        let staging = std::mem::take(&mut self.staging);
        carry_out(folder, &plan, &manifest)?;
        old.leftovers.iter().chain([&staging]).for_each(Staging::remove);
        Ok(plan.stale.into_iter().map(String::from).collect())
    }
}

impl Drop for SiteDraft {
    fn drop(&mut self) {
        self.staging.remove();
        // This fails, as it should, on a folder that holds something.
        self.made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

fn carry_out(folder: &Path, plan: &Changes<'_>, manifest: &StagedFile) -> Result<(), Problem> {
    for path in plan.stale.iter().chain(&plan.foreign).map(|path| folder.join(path)) {
        fs::remove_file(&path).map_err(|error| failure(&path, error))?;
    }
    for parent in plan.stale.iter().flat_map(|path| parents(path).rev()) {
        fs::remove_dir(folder.join(parent)).ok();
    }
    for file in plan.write.iter().chain([&manifest]) {
        let path = folder.join(&file.path);
        let placed =
            fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::rename(&file.waits_at, &path));
        placed.map_err(|error| failure(&path, error))?;
    }
    Ok(())
}

fn check_paths(files: &[StagedFile]) -> Result<(), Problem> {
    const HELP: &str = "rename the game file or the image that it comes from";
    let mut taken = BTreeSet::new();
    let folders: BTreeSet<String> = files.iter().flat_map(|file| parents(&file.path)).map(str::to_lowercase).collect();
    for StagedFile { path, .. } in files {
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
