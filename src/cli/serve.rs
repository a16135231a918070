//! `cssttt serve`

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;

use super::args::ServeArgs;
use super::games::{Games, doubts};
use super::output::{note, report, say};
use super::progress;
use super::summary::omissions;
use crate::encode::Logic;
use crate::page::{self, Form, Format, PageFile, SitePlace, Subject};
use crate::site::Preview;
use crate::spec::{DEFAULT_FILE, Member, Problem, Source, Spec};

/// Enough for the games that an author goes back and forth between.
const MOST_COMPILED: usize = 4;

pub fn run(args: ServeArgs) -> Result<(), Problem> {
    let (port, mut site) =
        (args.port, LiveSite { args, is_on_disk: false, compiled: VecDeque::new(), noted: BTreeSet::new() });
    // A wrong name is a mistake in the command, and no edit will mend it.
    site.check_source()?;
    let preview = Preview::bind(port)?;
    say(&format!("Serving at http://127.0.0.1:{}/ (reload to see an edit; Ctrl+C stops)", preview.port()))?;
    preview.run(move |path| site.build(path).inspect_err(report), report)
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
    /// In a site, only the game whose folder holds `path`, or else the gallery.
    fn build(&mut self, path: &str) -> Result<Vec<PageFile>, Problem> {
        self.check_source()?;
        let games = Games::locate(&self.args.game)?;
        let holds_it = |member: &&Member| !games.is_a_site || Path::new(path).starts_with(&member.name);
        let Some(member) = games.members.iter().filter(holds_it).max_by_key(|member| member.name.len()) else {
            return Ok(games.gallery(&Format::default())?.page().files);
        };
        let spec = games.load(member)?;
        let (subject, logic) = match &spec.record {
            Some(record) => (Subject::Record(record), None),
            None => compile(&spec, &self.args, &mut self.compiled).map(|logic| (Subject::Game(logic), Some(logic)))?,
        };
        doubts(&spec)
            .chain(omissions(&spec, logic))
            .filter(|it| self.noted.insert(it.clone()))
            .for_each(|it| note(&it));
        // Only a puzzle's links depend on the other games, and a fault in one of those need not hide this one.
        let place = match spec.play.puzzle {
            _ if !games.is_a_site => None,
            Some(_) => games.gallery(&Format::default())?.places().remove(&spec.name),
            None => Some(SitePlace::of(&spec.name)),
        };
        let form = if self.args.embed { Form::Embed(page::id_for(&spec.name)) } else { Form::Linked };
        let mut page = page::render_at(&spec, subject, &Format { form, minify: false }, place.as_ref())?;
        let host = self.args.embed.then(|| page::host_page(&spec.title, &page));
        page.files.extend(host);
        Ok(page.files)
    }

    /// A built-in must not take the place of a file that has gone.
    fn check_source(&mut self) -> Result<(), Problem> {
        let is_built_in =
            matches!(Games::locate(&self.args.game)?.members[..], [Member { source: Source::BuiltIn(_), .. }]);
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
