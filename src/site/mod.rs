//! Where built files go: into a folder, or to a browser from memory.

mod manifest;
mod preview;
mod transaction;
mod write;

pub use preview::Preview;
pub use write::{Overwrite, Stale, write};

/// One file of a built site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Relative to the site, with `/` between folders.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    /// Whether it is a copy of one of the user's files, rather than generated.
    fn is_copy(&self) -> bool {
        !self.path.ends_with(".html") && !self.path.ends_with(".css")
    }
}
