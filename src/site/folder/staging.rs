//! Hidden folders, such as `.cssttt-a1B2c3`, in which a build's files wait under numbers for their turn.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::manifest::Manifest;
use crate::page::PageFile;

const PREFIX: &str = ".cssttt-";
const RANDOM_LETTERS: usize = 6;

#[derive(Default)]
pub(super) struct Staging {
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
}

pub(super) struct StagedFile {
    /// Within the site.
    pub path: String,
    pub waits_at: PathBuf,
}

impl Staging {
    /// On the file system of `output`, so that its files can be renamed into place.
    pub fn new(output: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).rand_bytes(RANDOM_LETTERS).tempdir_in(output)?;
        Ok(Self { folder: folder.keep(), files: Vec::new() })
    }

    pub fn write(&mut self, file: &PageFile) -> io::Result<StagedFile> {
        let waits_at = self.folder.join(self.files.len().to_string());
        // Listed first, so that what a full disk leaves of it is removed too.
        self.files.push(waits_at.clone());
        fs::write(&waits_at, &file.bytes).map(|()| StagedFile { path: file.path.clone(), waits_at })
    }

    /// What interrupted builds left in `output`.
    pub fn leftovers(output: &Path) -> Vec<Self> {
        let entries = fs::read_dir(output).into_iter().flatten().flatten();
        entries.filter_map(|entry| Self::open(&entry)).sorted_by(|one, other| one.folder.cmp(&other.folder)).collect()
    }

    /// `None` for a folder that only has a name like ours.
    fn open(entry: &fs::DirEntry) -> Option<Self> {
        entry.file_name().to_str()?.strip_prefix(PREFIX).filter(|rest| rest.len() == RANDOM_LETTERS)?;
        entry.file_type().ok().filter(fs::FileType::is_dir)?;
        let numbered = |file: io::Result<fs::DirEntry>| {
            let file = file.ok()?;
            file.file_name().to_str()?.parse::<usize>().ok().map(|_| file.path())
        };
        let files = fs::read_dir(entry.path()).ok()?.map(numbered).collect::<Option<_>>()?;
        Some(Self { folder: entry.path(), files })
    }

    /// The manifest that never reached its place. It lists the files that did.
    pub fn manifests(&self) -> impl Iterator<Item = Manifest> {
        self.files.iter().filter_map(|file| Manifest::read(file).ok())
    }

    /// What cannot be removed now is left to the next build.
    pub fn remove(&self) {
        for file in &self.files {
            fs::remove_file(file).ok();
        }
        fs::remove_dir(&self.folder).ok();
    }
}
