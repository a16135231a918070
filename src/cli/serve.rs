//! `cssttt serve`

use std::collections::{BTreeSet, VecDeque};

use super::args::ServeArgs;
use super::games::{Games, doubts};
use super::output::{note, report, say};
use super::progress;
use super::summary::omissions;
use crate::encode::Logic;
use crate::page::{self, Format, PageFile};
use crate::site::Preview;
use crate::spec::{DEFAULT_FILE, Problem, Source, Spec};

/// Enough for the games that an author goes back and forth between.
const MOST_COMPILED: usize = 4;

pub fn run(args: ServeArgs) -> Result<(), Problem> {
    let (port, mut site) =
        (args.port, LiveSite { args, is_on_disk: false, compiled: VecDeque::new(), noted: BTreeSet::new() });
    // A wrong name is a mistake in the command, and no edit will mend it.
    site.check_source()?;
    let preview = Preview::bind(port)?;
    say(&format!("Serving at http://127.0.0.1:{}/ (reload to see an edit; Ctrl+C stops)", preview.port()))?;
    preview.run(move |name| site.build(name).inspect_err(report), report)
}

struct LiveSite {
    args: ServeArgs,
    /// Whether the source has ever been the user's own, rather than a built-in.
    is_on_disk: bool,
    /// The latest first, each under all that it depends on. Solving is the slow part, and a change of look skips it.
    compiled: VecDeque<(String, Logic)>,
    /// What need not be repeated at each reload.
    noted: BTreeSet<String>,
}

impl LiveSite {
    /// In a folder, only the game called `name`, or else the gallery.
    fn build(&mut self, name: &str) -> Result<Vec<PageFile>, Problem> {
        self.check_source()?;
        let games = Games::locate(&self.args.game)?;
        let Some(source) = games.sources.iter().find(|source| !games.is_folder || source.name() == name) else {
            return Ok(games.gallery()?.page(&Format::default()).files);
        };
        let spec = games.load(source)?;
        let logic = compile(&spec, &self.args, &mut self.compiled)?;
        doubts(&spec)
            .chain(omissions(&spec, logic))
            .filter(|it| self.noted.insert(it.clone()))
            .for_each(|it| note(&it));
        if !games.is_folder {
            return Ok(page::render(&spec, logic, &Format::default())?.files);
        }
        let next_puzzle = if spec.play.puzzle.is_some() { games.gallery()?.next_puzzles().remove(name) } else { None };
        Ok(page::render_at(
            &spec,
            logic,
            &Format::default(),
            Some(&page::SitePlace { gallery: "../index.html".into(), next_puzzle }),
        )?
        .files)
    }

    /// A built-in must not take the place of a file that has gone.
    fn check_source(&mut self) -> Result<(), Problem> {
        let is_built_in = matches!(Games::locate(&self.args.game)?.sources[..], [Source::BuiltIn(_)]);
        if is_built_in && self.is_on_disk {
            let path = self.args.game.source.as_deref().unwrap_or(DEFAULT_FILE.as_ref()).display();
            return Err(Problem::new(
                format!("{path} is gone"),
                "put it back, or start `cssttt serve` again with its new name",
            ));
        }
        self.is_on_disk = !is_built_in;
        Ok(())
    }
}

fn compile<'a>(
    spec: &Spec,
    args: &ServeArgs,
    compiled: &'a mut VecDeque<(String, Logic)>,
) -> Result<&'a Logic, Problem> {
    let key = format!("{:?}", (&spec.game, &spec.play, spec.encoding, &spec.weights));
    let known = compiled.iter().position(|(other, _)| *other == key).and_then(|place| compiled.remove(place));
    let logic = match known {
        Some((_, logic)) => logic,
        None if args.explain => progress::compile(spec, &args.game, false)?.explained(spec, args.game.budget())?,
        None => progress::compile(spec, &args.game, false)?,
    };
    compiled.truncate(MOST_COMPILED - 1);
    compiled.push_front((key, logic));
    Ok(&compiled[0].1)
}
