//! `cssttt serve`

use std::collections::BTreeMap;

use super::args::{GameArgs, Serve};
use super::build::{self, Site};
use super::{progress, report, say};
use crate::encode::Logic;
use crate::page::Format;
use crate::site::{File, Preview};
use crate::spec::{Problem, Spec};

pub fn run(args: Serve) -> Result<(), Problem> {
    // A wrong name is a mistake in the command, and no edit will mend it.
    crate::spec::locate(args.game.source.as_deref())?;
    let preview = Preview::bind(args.port)?;
    say(&format!("Serving at http://127.0.0.1:{}/ (reload to see an edit; Ctrl+C stops)", preview.port()))?;
    let mut builder = Builder { args: args.game, explain: args.explain, solved: BTreeMap::new(), notes: Vec::new() };
    preview.run(move || builder.build().inspect_err(report), report)
}

struct Builder {
    args: GameArgs,
    explain: bool,
    /// By game. Solving is the slow part, and depends only on the rules and the settings, so a change of look skips it.
    solved: BTreeMap<String, (String, Logic)>,
    /// Those of the last build, which need no repeating at each reload.
    notes: Vec<String>,
}

impl Builder {
    fn build(&mut self) -> Result<Vec<File>, Problem> {
        let games = self.args.load()?;
        let notes: Vec<String> = games.specs.iter().flat_map(build::notes).collect();
        for note in notes.iter().filter(|note| !self.notes.contains(note)) {
            say(note)?;
        }
        self.notes = notes;
        Ok(Site::new(games, |spec| self.compile(spec), |_| Format::default())?.files)
    }

    fn compile(&mut self, spec: &Spec) -> Result<Logic, Problem> {
        let key = format!("{:?}", (&spec.game, &spec.play, spec.encoding));
        if let Some((_, logic)) = self.solved.get(&spec.name).filter(|(known, _)| *known == key) {
            return Ok(logic.clone());
        }
        let mut logic = progress::compile(spec, &self.args, false)?;
        if self.explain {
            logic = logic.explained(spec, self.args.budget())?;
        }
        build::left_out(spec, &logic).iter().try_for_each(|note| say(note))?;
        self.solved.insert(spec.name.clone(), (key, logic.clone()));
        Ok(logic)
    }
}
