//! Drives Chromium, Firefox and WebKitGTK over WebDriver, behind a blocking interface.
//!
//! The benchmark includes this module too, so it depends on nothing else in the tests. Every failure is a panic that
//! names the engine: a test that cannot reach its browser must not pass.
#![allow(dead_code, unused_imports, reason = "the tests and the benchmark each use a part")]

mod browser;
mod engine;
mod process;
mod server;

pub use browser::{Browser, Point, eventually};
pub use engine::{Engine, Options};
pub use fantoccini::key::Key;
pub use process::find;
pub use server::Server;

/// The `file:` address of an absolute path.
pub fn file_url(path: &std::path::Path) -> String {
    url::Url::from_file_path(path).expect("an absolute path").into()
}
