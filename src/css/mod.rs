//! Typed CSS and its printer. Nothing here knows of games.
//!
//! Logic is built from [`Rule`]s and printed in a readable form. That text, the templates' and the user's own then
//! pass through [`isolate`], if they are to live in someone else's page, and through one [`Restyle`], which minifies
//! a sheet and renames what is private to it.

mod address;
mod inert;
mod isolate;
mod restyle;
mod rule;
mod scope;
mod selector;
mod sheet;
mod syntax;
mod wrap;

pub use address::{addresses, is_remote};
pub use inert::without_template_tags;
pub use isolate::{Root, isolate};
pub use restyle::Restyle;
pub use rule::{Item, Items, Rule, StyleTest, string};
pub use scope::scoped;
pub use selector::Selector;
pub use sheet::{Group, MAX_RULES, RUN_LIMIT, RuleCount, keep_apart};
