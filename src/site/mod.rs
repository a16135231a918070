//! Where built files go: into a folder, or to a browser from memory.
#![cfg(feature = "cli")]

mod folder;
mod preview;

pub use folder::{Draft, Overwrite, Stale};
pub use preview::Preview;
