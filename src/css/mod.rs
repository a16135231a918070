//! Typed CSS and its printer. Nothing here knows of games.
//!
//! Logic is built from [`Rule`]s and printed in a readable form. That text, the templates' and the user's own then
//! pass through one [`Restyle`], which minifies a sheet or confines it to one element.

mod remote;
mod restyle;
mod rule;
mod selector;
mod sheet;
mod syntax;

pub use remote::first_remote_address;
pub use restyle::Restyle;
pub use rule::{Item, Items, Rule, string};
pub use selector::Selector;
pub use sheet::{Group, MAX_RULES, RUN_LIMIT, Tally, keep_apart};
