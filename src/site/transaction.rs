//! Changes to a folder that happen entirely or not at all.
//!
//! New bytes are first written to a hidden folder on the same file system. Only renames touch the site, and the files
//! that they displace wait in that hidden folder until the last has succeeded.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

enum Step {
    MadeFolder(PathBuf),
    Moved { from: PathBuf, to: PathBuf },
}

/// Undoes its steps when dropped without [`Transaction::commit`].
pub(super) struct Transaction {
    scratch: Option<TempDir>,
    scratch_files: usize,
    steps: Vec<Step>,
}

impl Transaction {
    pub fn begin(folder: &Path) -> io::Result<Self> {
        let mut transaction = Self { scratch: None, scratch_files: 0, steps: Vec::new() };
        transaction.make_folder(folder)?;
        transaction.scratch = Some(tempfile::Builder::new().prefix(".cssttt-").tempdir_in(folder)?);
        Ok(transaction)
    }

    /// Writes `bytes` out of sight, for [`Transaction::place`].
    pub fn stage(&mut self, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = self.scratch_path();
        fs::write(&path, bytes).map(|()| path)
    }

    /// Takes away the file or link at `path`, if there is one.
    pub fn remove(&mut self, path: &Path) -> io::Result<()> {
        if path.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
            let aside = self.scratch_path();
            self.rename(path, &aside)?;
        }
        Ok(())
    }

    pub fn place(&mut self, staged: &Path, path: &Path) -> io::Result<()> {
        path.parent().map_or(Ok(()), |parent| self.make_folder(parent))?;
        self.remove(path)?;
        self.rename(staged, path)
    }

    pub fn commit(mut self) {
        self.steps.clear();
    }

    fn scratch_path(&mut self) -> PathBuf {
        self.scratch_files += 1;
        self.scratch.as_ref().expect("begin made it").path().join(self.scratch_files.to_string())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)?;
        self.steps.push(Step::Moved { from: from.into(), to: to.into() });
        Ok(())
    }

    fn make_folder(&mut self, path: &Path) -> io::Result<()> {
        let folders: Vec<&Path> = path.ancestors().filter(|folder| !folder.as_os_str().is_empty()).collect();
        for folder in folders.into_iter().rev().filter(|folder| !folder.is_dir()) {
            match fs::create_dir(folder) {
                Ok(()) => self.steps.push(Step::MadeFolder(folder.into())),
                // Builds that run side by side may share a parent folder.
                Err(_) if folder.is_dir() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        let mut occupied = Vec::new();
        for step in self.steps.drain(..).rev() {
            match step {
                Step::MadeFolder(folder) => occupied.extend(fs::remove_dir(&folder).is_err().then_some(folder)),
                // What cannot be put back must at least not be deleted.
                Step::Moved { from, to } => {
                    drop(fs::rename(to, from).map_err(|_| self.scratch.take().map(TempDir::keep)))
                }
            }
        }
        // The output folder, if it is new, is empty only once the scratch folder has gone.
        self.scratch = None;
        occupied.into_iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
