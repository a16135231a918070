//! A static-site generator for board games that run on HTML and CSS alone.
//!
//! The library has one job: a game file in, the files of its page out.
//!
//! ```
//! let game = "title = 'Three up'\nboard = { rows = 3, columns = 4, gravity = true }";
//! let files = cssttt::build("three-up", game, &cssttt::Options::new().minify(true))?;
//!
//! let paths: Vec<&str> = files.iter().map(|file| file.path()).collect();
//! assert_eq!(paths, ["index.html", "style.css"]);
//! assert!(!String::from_utf8_lossy(files[0].bytes()).contains("<script"));
//! # Ok::<(), cssttt::Error>(())
//! ```
//!
//! The default feature `cli` builds the `cssttt` command. With `default-features = false`, the library does the same
//! without compiling the command's dependencies.

// Much of the crate serves only the commands. The build that has them finds whatever is truly unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "cli")]
mod cli;
mod count;
mod css;
mod encode;
mod game;
mod gates;
mod opponent;
mod page;
mod rules;
mod search;
#[cfg(feature = "cli")]
mod site;
mod spec;
mod training;
mod verify;

/// The private modules, for this crate's own tests and benchmarks.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($name:ident),*) => {$(pub mod $name { pub use crate::$name::*; })*};
    }
    open!(encode, game, gates, opponent, page, rules, search, spec, training, verify);
}

pub use api::{Error, File, Options, build};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
