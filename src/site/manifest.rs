//! The record, kept in the output folder, of which files there are cssttt's.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub(super) const NAME: &str = ".cssttt";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Manifest {
    /// By path.
    pub files: BTreeMap<String, Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    /// Of the bytes as written. A file that differs has been edited, and is the user's from then on.
    pub sha256: String,
    /// Part of an embed, which other builds into the same folder leave alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub kept: bool,
}

impl Manifest {
    /// A missing or damaged manifest claims nothing, so the worst that follows is a refusal to overwrite.
    pub fn read(folder: &Path) -> Self {
        let path = folder.join(NAME);
        let file = path.symlink_metadata().is_ok_and(|found| found.is_file()).then(|| fs::File::open(path).ok());
        let parsed = file.flatten().and_then(|file| serde_json::from_reader(io::BufReader::new(file)).ok());
        let mut manifest: Self = parsed.unwrap_or_default();
        manifest.files.retain(|path, _| is_inside(path));
        manifest
    }

    /// Case is ignored because the file system may ignore it; the hash still has to match.
    pub fn claims(&self, path: &str, sha256: &str) -> bool {
        self.files.iter().any(|(known, entry)| entry.sha256 == sha256 && known.to_lowercase() == path.to_lowercase())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let json = serde_json::to_string_pretty(self).expect("its keys are strings");
        (json + "\n").into()
    }
}

/// Whether `path` names a file below the output folder, other than the manifest.
pub(super) fn is_inside(path: &str) -> bool {
    let is_name = |part: &str| matches!(Path::new(part).components().exactly_one(), Ok(Component::Normal(_)));
    path.split('/').all(is_name) && !path.eq_ignore_ascii_case(NAME)
}

pub(super) fn sha256(mut bytes: impl Read) -> io::Result<String> {
    let (mut hash, mut buffer) = (Sha256::new(), [0; 1 << 14]);
    loop {
        match bytes.read(&mut buffer)? {
            0 => return Ok(format!("{:02x}", hash.finalize().iter().format(""))),
            length => hash.update(&buffer[..length]),
        }
    }
}
