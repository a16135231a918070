//! Recognising the files that a build read, under any spelling and through any link.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use file_id::{FileId, get_file_id};

/// Each input under its own identity, and under that of each folder on the way to it: a link to a folder can be in the
/// way of a build too.
pub(super) struct InputIds<'a>(BTreeMap<FileId, &'a Path>);

impl<'a> InputIds<'a> {
    pub fn new(paths: &'a [PathBuf]) -> Self {
        let mut known = BTreeMap::new();
        for path in paths {
            let resolved = path.canonicalize().unwrap_or_default();
            let steps = path.ancestors().chain(resolved.ancestors());
            known.extend(steps.filter_map(|step| Some((get_file_id(step).ok()?, path.as_path()))));
        }
        Self(known)
    }

    /// The input that `path` is, or leads to.
    pub fn at(&self, path: &Path) -> Option<&'a Path> {
        self.0.get(&get_file_id(path).ok()?).copied()
    }
}
