//! The games that `SOURCE` names. A folder may hold thousands, so only one is in memory at a time.

use itertools::Itertools;
use serde_json::Value;

use super::args::GameArgs;
use super::output::{note, say};
use crate::page::Gallery;
use crate::spec::{self, Located, Problem, Source, Spec};

pub struct Games<'a> {
    pub sources: Vec<Source>,
    pub is_folder: bool,
    sets: &'a [String],
}

impl<'a> Games<'a> {
    pub fn locate(args: &'a GameArgs) -> Result<Self, Problem> {
        let (sources, is_folder) = match spec::locate(args.source.as_deref())? {
            Located::Game(source) => (vec![source], false),
            Located::Folder(sources) => (sources, true),
        };
        Ok(Self { sources, is_folder, sets: &args.set })
    }

    pub fn load(&self, source: &Source) -> Result<Spec, Problem> {
        Spec::load(source, self.sets)
    }

    pub fn gallery(&self) -> Result<Gallery, Problem> {
        self.sources.iter().map(|source| self.load(source)).process_results(|specs| Gallery::new(specs))
    }

    /// Works on each game in turn, after saying what is doubtful in its file.
    pub fn each(&self, mut work: impl FnMut(&Spec) -> Result<(), Problem>) -> Result<(), Problem> {
        self.sources.iter().try_for_each(|source| {
            let spec = self.load(source)?;
            doubts(&spec).for_each(|doubt| note(&doubt));
            work(&spec)
        })
    }

    /// Prints the text about each game as it comes, or else the JSON, which for a folder is an array.
    pub fn answer(
        &self,
        as_json: bool,
        ask: impl Fn(&Spec) -> Result<(Value, String), Problem>,
    ) -> Result<(), Problem> {
        if !self.is_folder {
            return self.each(|spec| {
                ask(spec).and_then(|(json, text)| say(&if as_json { format!("{json:#}") } else { text }))
            });
        }
        // A slip in the last file should not come after half an answer.
        self.sources.iter().try_for_each(|source| self.load(source).map(drop))?;
        let mut answered = 0;
        self.each(|spec| {
            let (json, text) = ask(spec)?;
            answered += 1;
            let (opening, closing) =
                (if answered == 1 { "[\n" } else { "" }, if answered == self.sources.len() { "\n]" } else { "," });
            say(&match as_json {
                true => format!("{opening}  {}{closing}", format!("{json:#}").replace('\n', "\n  ")),
                false => format!("{}{text}", if answered == 1 { "" } else { "\n" }),
            })
        })
    }
}

pub fn doubts(spec: &Spec) -> impl Iterator<Item = String> {
    spec.notes.iter().map(|doubt| format!("{}: note: {doubt}.", spec.name))
}
