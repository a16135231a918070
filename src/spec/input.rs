//! Reading files as editors save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

pub(super) const MEGABYTE: usize = 1 << 20;

/// Why a file could not be used: the end of a sentence that starts with its name, and a fix.
pub(super) struct Unusable {
    pub reason: String,
    pub help: String,
}

impl Unusable {
    fn new(reason: impl Into<String>, help: impl Into<String>) -> Self {
        Self { reason: reason.into(), help: help.into() }
    }
}

impl From<io::Error> for Unusable {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new("does not exist", "check the spelling of the path"),
            _ => Self::new(format!("cannot be read: {error}"), "check that it is a file that you may read"),
        }
    }
}

/// The only way to read a user's file, so that a build knows them all and can keep from overwriting one.
#[derive(Clone, Debug, Default)]
pub(super) struct Inputs(Arc<Mutex<Vec<PathBuf>>>);

impl Inputs {
    /// Stops one byte past the limit, so that an endless file costs no more than a long one.
    pub fn read(&self, path: &Path, megabytes: usize) -> Result<Vec<u8>, Unusable> {
        let mut bytes = Vec::new();
        File::open(path)?.take((megabytes * MEGABYTE) as u64 + 1).read_to_end(&mut bytes)?;
        check_size(&bytes, megabytes)?;
        self.paths().push(path.into());
        Ok(bytes)
    }

    pub fn paths(&self) -> MutexGuard<'_, Vec<PathBuf>> {
        self.0.lock().expect("nothing panics while it holds the list")
    }
}

/// Two paths can lead to one file.
pub(super) fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn check_size(bytes: &[u8], megabytes: usize) -> Result<(), Unusable> {
    if bytes.len() > megabytes * MEGABYTE {
        let help = format!("check that it is the right file, and keep it to {} bytes", megabytes * MEGABYTE);
        return Err(Unusable::new(format!("is larger than the limit of {megabytes} MB"), help));
    }
    Ok(())
}

/// Text from UTF-8, or from what its byte-order mark says, with every line ended by `\n`.
pub(super) fn decode(bytes: &[u8]) -> Result<String, Unusable> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_wrong = |symbol| matches!(symbol, '\0' | '\u{1a}') || is_damaged && symbol == char::REPLACEMENT_CHARACTER;
    let Some((at, wrong)) = text.match_indices(is_wrong).next() else { return Ok(text) };
    let line = text[..at].split('\n').count();
    let resave = "save it again with the encoding UTF-8";
    let (fault, help) = match wrong {
        "\0" => ("a zero byte, as UTF-32 does, and UTF-16 without a byte-order mark".into(), resave),
        "\u{1a}" => ("a Ctrl-Z, the end-of-file mark of DOS".into(), "delete that character"),
        _ => (format!("bytes that are not {}", encoding.name()), resave),
    };
    Err(Unusable::new(format!("cannot be read as text: line {line} has {fault}"), help))
}
