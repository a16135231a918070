//! Where game files come from.

use std::path::{Path, PathBuf};

use super::input::{self, Inputs, Unusable};
use super::problem::Document;
use super::{BuiltIn, Problem};

const MOST_MEGABYTES: usize = 1;

/// One game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
    /// A game file held in memory. Its paths are relative to the current folder.
    Text {
        name: String,
        text: String,
    },
}

impl Source {
    pub fn built_in(name: &str) -> Result<Source, Problem> {
        BuiltIn::named(name).map(Source::BuiltIn)
    }

    /// The file's stem, or the built-in's name.
    pub fn name(&self) -> String {
        match self {
            Source::BuiltIn(built_in) => built_in.name.into(),
            Source::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
            Source::Text { name, .. } => name.strip_suffix(".toml").unwrap_or(name).into(),
        }
    }

    pub(super) fn read(&self, inputs: &Inputs) -> Result<Document, Problem> {
        let (name, text) = match self {
            Source::File(path) => {
                let implied = BuiltIn::recorded_in(path).map(|game| game_file_for(path, game));
                return implied
                    .map_or_else(|| read_document(path, inputs), Ok)
                    .map_err(|unusable| refusal(&path.display().to_string(), unusable));
            }
            Source::BuiltIn(built_in) => (built_in.name, built_in.text),
            Source::Text { name, text } => (name.as_str(), text.as_str()),
        };
        let text = input::check_size(text.as_bytes(), MOST_MEGABYTES).and_then(|()| input::decode(text.as_bytes()));
        Ok(Document {
            name: name.into(),
            text: text.map_err(|unusable| refusal(name, unusable))?,
            folder: PathBuf::new(),
        })
    }
}

/// The game file that a record stands for, when it is built on its own.
fn game_file_for(record: &Path, game: &str) -> Document {
    let file = toml::Value::from(record.file_name().unwrap_or_default().to_string_lossy().as_ref());
    Document {
        name: record.display().to_string(),
        text: format!("extends = \"{game}\"\nrecord.file = {file}"),
        folder: record.parent().map(Path::to_owned).unwrap_or_default(),
    }
}

pub(super) fn read_document(path: &Path, inputs: &Inputs) -> Result<Document, Unusable> {
    let text = input::decode(&inputs.read(path, MOST_MEGABYTES)?)?;
    Ok(Document {
        name: path.display().to_string(),
        text,
        folder: path.parent().map(Path::to_owned).unwrap_or_default(),
    })
}

pub(super) fn refusal(name: &str, Unusable { reason, help }: Unusable) -> Problem {
    Problem::new(format!("{name} {reason}"), help)
}
