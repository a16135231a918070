//! A file that a key names.

use std::path::{Path, PathBuf};

use super::Problem;
use super::input::{self, Unusable};
use super::layers::Layers;

pub(super) struct NamedFile<'a> {
    key: &'a str,
    pub path: PathBuf,
    layers: &'a Layers,
}

impl<'a> NamedFile<'a> {
    pub fn new(key: &'a str, written: &str, layers: &'a Layers) -> Result<Self, Problem> {
        if written.contains("://") {
            let help = "download it, and give its path relative to the game file";
            return Err(layers.problem(key, format!("`{key}` must be a file, not a web address"), help));
        }
        Ok(Self { key, path: layers.place(key).expect("the key names a file").document.path_to(written), layers })
    }

    pub fn has_extension(&self, wanted: &str) -> bool {
        input::has_extension(&self.path, wanted)
    }

    pub fn read(&self, megabytes: usize) -> Result<Vec<u8>, Problem> {
        if !self.path.is_file() {
            let reason = if self.path.exists() { "is not a file" } else { "does not exist" };
            return Err(self.problem(reason, "paths are relative to the game file, or in --set to the current folder"));
        }
        self.layers.inputs.read(&self.path, megabytes).map_err(|Unusable { reason, help }| self.problem(&reason, help))
    }

    pub fn text(&self, megabytes: usize) -> Result<String, Problem> {
        input::decode(&self.read(megabytes)?).map_err(|Unusable { reason, help }| self.problem(&reason, help))
    }

    pub fn problem(&self, reason: &str, help: impl Into<String>) -> Problem {
        /// Enough for any real path, and no flood from a key that holds something else.
        const MOST_SHOWN: usize = 300;
        let path: String = self.path.to_string_lossy().chars().take(MOST_SHOWN).collect();
        // A record that is built on its own has no game file to point at.
        match self.layers.place(self.key).is_some_and(|place| Path::new(&place.document.name) == self.path) {
            true => Problem::new(format!("{path} {reason}"), help),
            false => self.layers.problem(self.key, format!("`{path}` {reason}"), help),
        }
    }
}
