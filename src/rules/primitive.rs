//! What moves and ends have in common: how one is read, refused and put into words.

use std::sync::Arc;

use schemars::{Schema, SchemaGenerator};
use serde_json::Value;

/// The keys of the board that a refusal can blame.
pub const SIZE: [&str; 3] = ["board.start", "board.rows", "board.columns"];
pub const SHAPE: &str = "board.shape";
pub const WRAP: &str = "board.wrap";

/// One primitive of the language. The fields of its type are its options, and their doc comments are what editors show.
pub struct Kind<P: ?Sized> {
    pub name: &'static str,
    pub schema: fn(&mut SchemaGenerator) -> Schema,
    /// From options that suit the schema.
    pub read: fn(Value) -> Arc<P>,
}

/// The games that a primitive can be part of, by whether their pieces have names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suits {
    Unnamed,
    Named,
    Both,
}

/// The list of some primitives' kinds, in the order in which messages name them.
macro_rules! kinds {
    ($($primitive:ty),*) => {
        &[$($crate::rules::Kind {
            name: <$primitive>::NAME,
            schema: <$primitive as schemars::JsonSchema>::json_schema,
            read: |options| std::sync::Arc::new(serde_json::from_value::<$primitive>(options).expect("the schema has checked them")),
        }),*]
    };
}
pub(super) use kinds;

/// Why an entry does not go with the board, or with the other entries.
pub struct Misfit {
    /// The entry's own option to blame, if not all of it, and the other keys that could be.
    pub option: Option<&'static str>,
    pub keys: Vec<&'static str>,
    pub message: String,
    pub help: String,
}

impl Misfit {
    pub(super) fn new(keys: &[&'static str], message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { option: None, keys: keys.into(), message: message.into(), help: help.into() }
    }

    pub(super) fn at(self, option: &'static str) -> Self {
        Self { option: Some(option), ..self }
    }
}

/// The messages of a page.
pub trait Phrases {
    fn text(&self, key: &str) -> String;

    /// With the sides named as the rules name them, whichever seats play them.
    fn unseated(&self, key: &str) -> String;

    /// What the page calls the piece of this name.
    fn piece_name(&self, name: &str) -> String;

    /// What it says as a stage of this name begins.
    fn stage(&self, name: &str) -> String;

    /// The author's own sentence, or the message whose key that is.
    fn own(&self, says: &str) -> String;

    /// `closer` says more exactly what `usual` says, but gives way if the game file words only the latter.
    fn closer<'k>(&self, closer: &'k str, usual: &'k str) -> &'k str;

    /// The messages that apply.
    fn those(&self, keys: &[(bool, &str)]) -> String {
        keys.iter().filter(|(applies, _)| *applies).map(|(_, key)| self.text(key)).collect::<Vec<String>>().join(" ")
    }
}
