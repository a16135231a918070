//! The games that `SOURCE` names. A folder may hold thousands, so only one is in memory at a time.

use itertools::Itertools;
use serde_json::Value;

use super::args::GameArgs;
use super::output::{note, say};
use crate::page::{Format, Gallery};
use crate::spec::{self, Located, Member, Problem, Spec};

pub struct Games<'a> {
    pub members: Vec<Member>,
    /// Whether they have a gallery, as those of a folder or of a file of several records do.
    pub is_a_site: bool,
    sets: &'a [String],
}

impl<'a> Games<'a> {
    pub fn locate(args: &'a GameArgs) -> Result<Self, Problem> {
        let (members, is_a_site) = match spec::locate(args.source.as_deref(), &args.set)? {
            Located::Game(source) => (vec![Member::alone(source)], false),
            Located::Site(members) => (members, true),
        };
        Ok(Self { members, is_a_site, sets: &args.set })
    }

    pub fn load(&self, member: &Member) -> Result<Spec, Problem> {
        member.load(self.sets)
    }

    pub fn gallery(&self, format: &Format) -> Result<Gallery, Problem> {
        self.members.iter().map(|member| self.load(member)).process_results(|specs| Gallery::new(specs, format))
    }

    /// Works on each game in turn, after saying what is doubtful in its file.
    pub fn each(&self, mut work: impl FnMut(&Spec) -> Result<(), Problem>) -> Result<(), Problem> {
        self.members.iter().try_for_each(|member| {
            let spec = self.load(member)?;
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
        if !self.is_a_site {
            return self.each(|spec| {
                ask(spec).and_then(|(json, text)| say(&if as_json { format!("{json:#}") } else { text }))
            });
        }
        // A slip in the last file should not come after half an answer.
        self.members.iter().try_for_each(|member| self.load(member).map(drop))?;
        let mut answered = 0;
        self.each(|spec| {
            let (json, text) = ask(spec)?;
            answered += 1;
            let (opening, closing) =
                (if answered == 1 { "[\n" } else { "" }, if answered == self.members.len() { "\n]" } else { "," });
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
