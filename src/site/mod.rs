//! Where built files go: into a folder, or to a browser from memory.

#[cfg(feature = "cli")]
mod folder;
#[cfg(feature = "cli")]
mod preview;

#[cfg(feature = "cli")]
pub use {
    folder::{Destination, Overwrite, Stale},
    preview::Preview,
};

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
}
