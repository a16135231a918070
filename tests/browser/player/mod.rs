//! Plays pages as a visitor would, and checks every step against the engine.
//!
//! A [`Site`] is a built game. A [`Page`] sees and presses it through the public hooks. A [`Model`] is what it ought
//! to show. A [`Match`] moves the last two in step.

mod game;
mod model;
mod page;
mod pool;
mod site;

pub use game::Match;
pub use model::Model;
pub use page::{Hand, Hook, Page, Sight};
pub use pool::{Loan, browser, browser_with, without_scripts};
pub use site::{ENCODINGS, SMALL_TREE, Site, scratch};
