//! The record, kept in the output folder, of which files there are cssttt's.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufReader, ErrorKind};
use std::path::{Component, Path};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub(super) const NAME: &str = ".cssttt";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Manifest {
    /// By path.
    pub files: BTreeMap<String, ManifestEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ManifestEntry {
    /// Of the bytes as written. A file that differs has been edited, and is the user's from then on.
    sha256: String,
    /// Part of an embed, which other builds into the same folder leave alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub kept: bool,
}

impl Manifest {
    /// Empty if there is no such file.
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut manifest: Self = match path.symlink_metadata() {
            Ok(found) if found.is_file() => serde_json::from_reader(BufReader::new(fs::File::open(path)?))?,
            Ok(_) => return Err(io::Error::other("it is not a plain file")),
            Err(error) if error.kind() == ErrorKind::NotFound => Self::default(),
            Err(error) => return Err(error),
        };
        manifest.files.retain(|path, _| is_inside(path));
        Ok(manifest)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let json = serde_json::to_string_pretty(self).expect("its keys are strings");
        (json + "\n").into()
    }
}

impl ManifestEntry {
    pub fn new(bytes: &[u8], kept: bool) -> Self {
        Self { sha256: sha256(bytes), kept }
    }

    /// Git changes line endings as it checks a file in or out, and that is no edit.
    pub fn describes(&self, bytes: &[u8]) -> bool {
        let with_endings = |text: &str, ending| sha256(text.replace("\r\n", "\n").replace('\n', ending).as_bytes());
        sha256(bytes) == self.sha256
            || str::from_utf8(bytes)
                .is_ok_and(|text| ["\n", "\r\n"].iter().any(|it| with_endings(text, it) == self.sha256))
    }
}

/// Whether `path` names a file below the output folder, other than the manifest.
pub(super) fn is_inside(path: &str) -> bool {
    let is_name = |part: &str| matches!(Path::new(part).components().exactly_one(), Ok(Component::Normal(_)));
    path.split('/').all(is_name) && !path.eq_ignore_ascii_case(NAME)
}

fn sha256(bytes: &[u8]) -> String {
    format!("{:02x}", Sha256::digest(bytes).iter().format(""))
}
