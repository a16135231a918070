//! Where built files go: into a folder, or to a browser from memory.

mod folder;
mod preview;

pub use folder::{Overwrite, SiteDraft, Stale};
pub use preview::Preview;
