//! What a build will write and remove, decided before it touches anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use itertools::Itertools;

use super::inputs::InputIds;
use super::manifest::{self, Manifest, ManifestEntry};
use super::staging::{StagedFile, Staging};
use super::{Overwrite, Stale, failure, parents};
use crate::page::PageFile;
use crate::spec::Problem;

#[derive(Default)]
pub(super) struct Changes<'a> {
    /// A file that is right already is left out, and keeps its date.
    pub write: Vec<&'a StagedFile>,
    /// Ours, and no longer wanted.
    pub stale: BTreeSet<&'a str>,
    /// In the way, and not ours.
    pub foreign: BTreeSet<&'a str>,
    pub manifest: Manifest,
}

/// What stands at a path. Links are never followed.
enum OnDisk<'a> {
    Nothing,
    Folder,
    File(Vec<u8>),
    /// A link or something unreadable at this path, or anything but a folder at one of its parents.
    Obstacle(&'a str),
}

/// The output folder as a build finds it.
pub(super) struct OldSite<'a> {
    folder: &'a Path,
    inputs: InputIds<'a>,
    /// From the manifest, and from those of interrupted builds.
    claims: Vec<(String, ManifestEntry)>,
    /// Why the manifest could not be read. It then claims nothing, so the worst that follows is a refusal.
    damage: Option<io::Error>,
    pub leftovers: Vec<Staging>,
}

impl<'a> OldSite<'a> {
    pub fn new(folder: &'a Path, own: &Staging, inputs: InputIds<'a>) -> Self {
        let (manifest, damage) = match Manifest::read(&folder.join(manifest::NAME)) {
            Ok(manifest) => (manifest, None),
            Err(error) => (Manifest::default(), Some(error)),
        };
        let mut leftovers = Staging::leftovers(folder);
        leftovers.retain(|staging| {
            staging.folder.file_name() != own.folder.file_name() && inputs.at(&staging.folder).is_none()
        });
        let manifests = [manifest].into_iter().chain(leftovers.iter().flat_map(Staging::manifests));
        let claims = manifests.flat_map(|manifest| manifest.files).collect();
        Self { folder, inputs, claims, damage, leftovers }
    }

    pub fn plan(&'a self, files: &'a [StagedFile], overwrite: Overwrite, stale: Stale) -> Result<Changes<'a>, Problem> {
        let mut plan = Changes::default();
        let wanted: BTreeMap<&str, &StagedFile> = files.iter().map(|file| (file.path.as_str(), file)).collect();
        for (path, entry) in self.claims.iter().filter(|(path, _)| !wanted.contains_key(path.as_str())) {
            let is_unchanged = matches!(self.find(path), Ok(OnDisk::File(bytes)) if entry.describes(&bytes));
            // A file that has become an input is the user's from then on.
            if !is_unchanged || self.input_at(path).is_some() {
                continue;
            } else if stale == Stale::Remove && !entry.kept {
                plan.stale.insert(path);
            } else {
                plan.manifest.files.insert(path.clone(), entry.clone());
            }
        }
        for file in wanted.into_values() {
            self.plan_file(file, stale, &mut plan)?;
        }
        self.check_replaceable(manifest::NAME, &self.find(manifest::NAME)?)?;
        if overwrite == Overwrite::Refuse && !plan.foreign.is_empty() {
            return Err(self.refusal(&plan.foreign));
        }
        Ok(plan)
    }

    fn plan_file(&'a self, staged: &'a StagedFile, stale: Stale, plan: &mut Changes<'a>) -> Result<(), Problem> {
        let path = staged.path.as_str();
        let file = &PageFile::new(path, fs::read(&staged.waits_at).map_err(|error| failure(self.folder, error))?);
        let entry =
            ManifestEntry::new(&file.bytes, stale == Stale::Keep || self.claims_on(path).any(|entry| entry.kept));
        let found = self.find(path)?;
        // With `-o .` an image's place may hold the user's original, which must never come to count as ours.
        if self.input_at(path).is_some() && self.holds(file) {
            return Ok(());
        }
        self.check_replaceable(path, &found)?;
        match &found {
            OnDisk::File(bytes) if self.claims_on(path).any(|claim| claim.describes(bytes)) => {}
            OnDisk::File(bytes) if entry.describes(bytes) && is_copy(file) => return Ok(()),
            OnDisk::File(bytes) if !entry.describes(bytes) => drop(plan.foreign.insert(path)),
            OnDisk::Obstacle(at) if !plan.stale.contains(at) => drop(plan.foreign.insert(at)),
            _ => {}
        }
        // Where case is ignored, a stale file may be this very one.
        let is_going = plan.stale.iter().any(|stale| is_same_name(stale, path));
        if is_going || !matches!(found, OnDisk::File(bytes) if bytes == file.bytes) {
            plan.write.push(staged);
        }
        plan.manifest.files.insert(path.into(), entry);
        Ok(())
    }

    /// Not even `--force` replaces a folder or an input.
    fn check_replaceable(&self, path: &str, found: &OnDisk<'_>) -> Result<(), Problem> {
        let path = if let OnDisk::Obstacle(at) = found { at } else { path };
        match (found, self.input_at(path)) {
            (OnDisk::Folder, _) => Err(Problem::new(
                format!("{} is a folder, and a file has to go there", self.shown(path)),
                "move it away, or choose another output folder with -o",
            )),
            (_, Some(input)) => Err(Problem::new(
                format!("refusing to overwrite {}: this build reads it, as {}", self.shown(path), input.display()),
                "rename that file, or choose another output folder with -o; --force never overwrites an input",
            )),
            _ => Ok(()),
        }
    }

    fn refusal(&self, foreign: &BTreeSet<&str>) -> Problem {
        const LISTED: usize = 5;
        let why = |path: &&str| match (self.claims_on(path).next(), &self.damage) {
            (_, Some(_)) => self.shown(path),
            (Some(_), _) => format!("{}, which has been changed since cssttt wrote it", self.shown(path)),
            (None, _) => format!("{}, which cssttt did not write", self.shown(path)),
        };
        let more = (foreign.len() > LISTED).then(|| format!("{} more", foreign.len() - LISTED));
        let message =
            format!("refusing to overwrite {}", foreign.iter().take(LISTED).map(why).chain(more).join("\nand "));
        match &self.damage {
            Some(error) => Problem::new(
                format!(
                    "{}, the list of the files that cssttt wrote, is damaged: {error}\n{message}",
                    self.shown(manifest::NAME)
                ),
                "restore the list, or pass --force to overwrite those files and write a new one",
            ),
            None => Problem::new(message, "choose another folder with -o, or pass --force to overwrite"),
        }
    }

    fn find<'p>(&self, path: &'p str) -> Result<OnDisk<'p>, Problem> {
        for step in parents(path).chain([path]) {
            let on_disk = self.folder.join(step);
            match on_disk.symlink_metadata() {
                Ok(found) if found.is_dir() => {}
                Ok(found) if found.is_file() && step == path => {
                    return Ok(fs::read(on_disk).map_or(OnDisk::Obstacle(path), OnDisk::File));
                }
                Ok(_) => return Ok(OnDisk::Obstacle(step)),
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(OnDisk::Nothing),
                Err(error) => return Err(failure(&on_disk, error)),
            }
        }
        Ok(OnDisk::Folder)
    }

    /// Whether the file's path gives its bytes already, through a link if need be.
    fn holds(&self, file: &PageFile) -> bool {
        let path = self.folder.join(&file.path);
        path.is_file() && fs::read(path).is_ok_and(|bytes| bytes == file.bytes)
    }

    fn claims_on(&self, path: &str) -> impl Iterator<Item = &ManifestEntry> {
        self.claims.iter().filter(move |(claimed, _)| is_same_name(claimed, path)).map(|(_, entry)| entry)
    }

    fn input_at(&self, path: &str) -> Option<&Path> {
        self.inputs.at(&self.folder.join(path))
    }

    fn shown(&self, path: &str) -> String {
        self.folder.join(path).display().to_string()
    }
}

/// The file system may ignore case.
fn is_same_name(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

/// Whether the user could have made the same file, as with an image, or whether only cssttt generates it.
fn is_copy(file: &PageFile) -> bool {
    !file.path.ends_with(".html") && !file.path.ends_with(".css")
}
