//! The public API, kept apart so that everything behind it can change.

use std::fmt;

use crate::encode::{Effort, Logic};
use crate::page::{self, Form, Format, Subject};
use crate::spec::{Problem, Source, Spec};

/// Builds the page for a game.
///
/// `game_file` is the TOML text, and `name` is what errors call it. The empty text is tic-tac-toe. Paths in its
/// `[theme]` are relative to the current folder. Nothing is written to disk.
///
/// # Errors
///
/// When the game file is wrong, or asks for more than a page can hold.
pub fn build(name: &str, game_file: &str, options: &Options) -> Result<Vec<File>, Error> {
    let spec = Spec::load(&Source::Text { name: name.into(), text: game_file.into() }, &[]).map_err(Error)?;
    let page = match &spec.record {
        Some(record) => page::render_at(&spec, Subject::Record(record), &options.0, None),
        None => Logic::new(&spec, Effort::default()).and_then(|logic| page::render(&spec, &logic, &options.0)),
    };
    Ok(page.map_err(Error)?.files.into_iter().map(File).collect())
}

/// The form of the output. By default, `index.html` and a readable `style.css`.
#[derive(Clone, Debug, Default)]
pub struct Options(Format);

impl Options {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to make the page as small as possible.
    #[must_use]
    pub fn minify(self, minify: bool) -> Self {
        Self(Format { minify, ..self.0 })
    }

    /// Asks for one self-contained `index.html`.
    #[must_use]
    pub fn inline(self) -> Self {
        Self(Format { form: Form::Inline, ..self.0 })
    }

    /// Asks for `embed.html`, a fragment for another page. Fragments on one page need different ids.
    #[must_use]
    pub fn embed(self, id: &str) -> Self {
        Self(Format { form: Form::Embed(page::id_for(id)), ..self.0 })
    }
}

/// One file of a page.
#[derive(Clone, Debug)]
pub struct File(page::PageFile);

impl File {
    /// Its name, relative to the page's folder.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// Its contents.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }
}

/// What was wrong. It displays as the command line shows it: the line, a caret and a fix.
#[derive(Debug)]
pub struct Error(Problem);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.plain())
    }
}

impl std::error::Error for Error {}
