//! `cssttt build`

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::args::{Build, Games};
use super::{grouped, progress, puzzle, say};
use crate::encode::{Encoding, Logic};
use crate::page::{self, Form, Format, Page};
use crate::site::{Destination, File, Overwrite, Stale};
use crate::spec::{Problem, Spec};

/// Every file of a build, with a few lines on each game.
#[derive(Default)]
pub struct Site {
    pub files: Vec<File>,
    pub notes: Vec<String>,
}

pub fn run(args: &Build) -> Result<(), Problem> {
    let games = args.game.load()?;
    let is_folder = games.is_folder;
    let inputs: Vec<PathBuf> = games.specs.iter().flat_map(Spec::inputs).collect();
    let format = |spec: &Spec| Format { form: form(args, spec, is_folder), minify: args.minify };
    let compile = |spec: &Spec| {
        let logic = progress::compile(spec, &args.game, args.exhaustive)?;
        if args.explain { logic.explained(spec, args.game.budget()) } else { Ok(logic) }
    };
    let mut site = Site::new(games, compile, format)?;
    if !args.embed {
        site.keep_from_jekyll(&args.output);
    }
    let overwrite = if args.force { Overwrite::Force } else { Overwrite::Refuse };
    let stale = if args.embed { Stale::Keep } else { Stale::Remove };
    let removed = Destination { folder: &args.output, inputs: &inputs, overwrite, stale }.write(&site.files)?;

    let shown = |path: &str| args.output.join(path).display().to_string();
    let width = site.files.iter().map(|file| shown(&file.path).chars().count()).max().unwrap_or(0);
    let wrote = site
        .files
        .iter()
        .map(|file| format!("Wrote {:width$} {:>9} bytes", shown(&file.path), grouped(file.bytes.len())));
    let removed = removed.iter().map(|path| format!("Removed {}", shown(path)));
    say(&wrote.chain(removed).chain(site.notes).collect::<Vec<String>>().join("\n"))
}

fn form(args: &Build, spec: &Spec, is_folder: bool) -> Form {
    if !args.embed {
        return if args.inline { Form::Inline } else { Form::Linked };
    }
    let id = match &args.id {
        Some(id) if is_folder => format!("{id}-{}", page::id_for(&spec.name)),
        Some(id) => id.clone(),
        None => page::id_for(&spec.name),
    };
    match &args.sheet_at {
        Some(site) if is_folder => Form::LinkedEmbed { id, folder: format!("{site}{}", page::folder_address(spec)) },
        Some(folder) => Form::LinkedEmbed { id, folder: folder.clone() },
        None => Form::Embed(id),
    }
}

impl Site {
    pub fn new(
        games: Games,
        mut compile: impl FnMut(&Spec) -> Result<Logic, Problem>,
        format: impl Fn(&Spec) -> Format,
    ) -> Result<Site, Problem> {
        let mut site = Site::default();
        let mut built = Vec::new();
        let gallery = if games.is_folder { games.specs.clone() } else { Vec::new() };
        for spec in games.specs {
            let logic = compile(&spec)?;
            let page = page::render_among(&gallery, &spec, &logic, &format(&spec))?;
            let grid = spec.game.grid();
            site.notes.push(format!("{}: the board is {}×{}.", spec.name, grid.columns, grid.rows));
            site.notes.push(summary(&spec, &logic));
            site.notes.extend(left_out(&spec, &logic));
            if matches!(&logic.encoding, Encoding::Selectors(selectors) if selectors.is_slow()) {
                site.notes.push(format!(
                    "{}: moves will lag with this many selectors; encoding = \"circuit\" is quicker.",
                    spec.name
                ));
            }
            site.add(&if games.is_folder { format!("{}/", spec.name) } else { String::new() }, page);
            built.push((spec, logic));
        }
        let format = format(&built[0].0);
        if games.is_folder && format.form.fragment_id().is_none() {
            site.add("", page::index(&built, &format));
        }
        Ok(site)
    }

    /// GitHub Pages runs Jekyll, which leaves out some names, unless it finds `.nojekyll`.
    fn keep_from_jekyll(&mut self, output: &Path) {
        const MARKER: &str = ".nojekyll";
        let is_left_out = |name: &&str| name.starts_with(['_', '#', '~']) || name.ends_with('~');
        let Some(name) = self.files.iter().flat_map(|file| file.path.split('/')).find(is_left_out) else { return };
        if output.join("_config.yml").exists() {
            // The marker would switch off the user's own site.
            self.notes.push(format!("Jekyll will leave out {name}; rename it, or `include` it in _config.yml."));
        } else if !output.join(MARKER).metadata().is_ok_and(|users_own| users_own.len() > 0) {
            self.notes.push(format!("GitHub Pages leaves out {name} unless {MARKER} is at the top of the site."));
            self.files.push(File::new(MARKER, ""));
        }
    }

    fn add(&mut self, folder: &str, page: Page) {
        let policy = page
            .style_hash
            .map(|hash| format!("Content-Security-Policy for {folder}{}: style-src {hash}", page.files[0].path));
        self.notes.extend(policy);
        self.files.extend(page.files.into_iter().map(|file| File::new(format!("{folder}{}", file.path), file.bytes)));
    }
}

/// One line on how a page works, one on how a puzzle is won, and one for each doubt about its game file.
pub fn summary(spec: &Spec, logic: &Logic) -> String {
    let encoding = match &logic.encoding {
        Encoding::Selectors(_) => "selectors".into(),
        Encoding::Circuit(machine) => {
            format!("a circuit of {} gates, for up to {} plies", grouped(machine.proof.gates), machine.limit())
        }
    };
    let win = puzzle::describe(spec, logic).map(|win| format!("{}: {win}.", spec.name));
    let hard = logic.policy.describe().filter(|_| win.is_none()).map(|hard| format!("; {hard}")).unwrap_or_default();
    [format!("{}: {encoding}{hard}.", spec.name)].into_iter().chain(win).chain(notes(spec)).join("\n")
}

/// A line for each part that the panel goes without.
pub fn left_out(spec: &Spec, logic: &Logic) -> Vec<String> {
    let parts = logic.explanation.iter().flat_map(|explanation| explanation.notes());
    parts.map(|part| format!("{}: note: the panel leaves out {part}.", spec.name)).collect()
}

pub fn notes(spec: &Spec) -> impl Iterator<Item = String> {
    spec.notes.iter().cloned().chain(page::notes(spec)).map(|note| format!("{}: note: {note}.", spec.name))
}
