//! `cssttt build`

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::args::BuildArgs;
use super::games::Games;
use super::output::{grouped, say};
use super::progress;
use super::summary::{record_summary, summary};
use crate::encode::{Encoding, Logic};
use crate::page::{self, Form, Format, Page, PageFile, Subject};
use crate::site::{Overwrite, SiteDraft, Stale};
use crate::spec::Problem;

/// Googlebot reads no more of a page than this.
const MOST_BYTES_CRAWLED: usize = 2_000_000;
/// How deep a site's theme may well nest a post.
const USUAL_HOST_LEVELS: usize = 40;

pub fn run(args: &BuildArgs) -> Result<(), Problem> {
    let games = Games::locate(&args.game)?;
    let mut site = NewSite::open(&args.output)?;
    let (mut places, mut inputs) = (BTreeMap::new(), Vec::new());
    if games.is_a_site {
        let gallery = games.gallery(&format(args, "", false))?;
        places = gallery.places();
        if !args.embed {
            site.add(&gallery.page())?;
        }
    }
    games.each(|spec| {
        inputs.extend(spec.inputs());
        let (format, place) = (format(args, &spec.name, games.is_a_site), places.get(&spec.name));
        if let Some(record) = &spec.record {
            site.notes.push(record_summary(spec, record));
            return site.add(&page::render_at(spec, Subject::Record(record), &format, place)?);
        }
        let logic = progress::compile(spec, &args.game, args.exhaustive)?;
        let logic = if args.explain { logic.explained(spec, args.game.budget())? } else { logic };
        let (page, grid) = (page::render_at(spec, Subject::Game(&logic), &format, place)?, spec.game.grid());
        site.notes
            .extend([format!("{}: the board is {}×{}.", spec.name, grid.columns, grid.rows), summary(spec, &logic)]);
        site.notes.extend(cautions(&logic, &page, args.embed).map(|caution| format!("{}: {caution}.", spec.name)));
        site.add(&page)
    })?;
    if !args.embed {
        site.keep_from_jekyll(&args.output)?;
    }
    let overwrite = if args.force { Overwrite::Force } else { Overwrite::Refuse };
    let stale = if args.embed { Stale::Keep } else { Stale::Remove };
    // While the lock is held, Ctrl+C waits.
    let removed = locked(&site.draft).take().map(|draft| draft.publish(&inputs, overwrite, stale)).transpose()?;

    let shown = |path: &str| args.output.join(path).display().to_string();
    let width = site.sizes.iter().map(|(path, _)| shown(path).chars().count()).max().unwrap_or(0);
    let wrote =
        site.sizes.iter().map(|(path, size)| format!("Wrote {:width$} {:>9} bytes", shown(path), grouped(*size)));
    let removed = removed.iter().flatten().map(|path| format!("Removed {}", shown(path)));
    say(&wrote.chain(removed).chain(site.notes.iter().cloned()).collect::<Vec<String>>().join("\n"))
}

fn format(args: &BuildArgs, name: &str, is_a_site: bool) -> Format {
    let id = match &args.id {
        Some(id) if is_a_site => format!("{id}-{}", page::id_for(name)),
        Some(id) => id.clone(),
        None => page::id_for(name),
    };
    let form = match &args.sheet_at {
        Some(folder) => Form::LinkedEmbed { id, folder: folder.clone() },
        None if args.embed => Form::Embed(id),
        None if args.inline => Form::Inline,
        None => Form::Linked,
    };
    Format { form, minify: args.minify }
}

/// What whoever publishes the page would otherwise find out too late.
fn cautions(logic: &Logic, page: &Page, is_a_fragment: bool) -> impl Iterator<Item = String> {
    let lags = matches!(&logic.encoding, Encoding::Selectors(selectors) if selectors.is_slow());
    let lag = lags.then(|| "moves will lag with this many selectors; encoding = \"circuit\" is quicker".into());
    let size = (page.files[0].bytes.len() > MOST_BYTES_CRAWLED)
        .then(|| "is over 2 MB, and Google reads no further into a page; put it last".into());
    let depth = page::host_levels(logic).filter(|&levels| levels < USUAL_HOST_LEVELS).map(|levels| {
        format!("loses its last moves inside more than {levels} elements of a page; lower `play.max-moves`")
    });
    let of_a_fragment = [size, depth].into_iter().flatten().filter(move |_| is_a_fragment);
    lag.into_iter().chain(of_a_fragment.map(|fault: String| {
        format!("note: the fragment {fault}, or build without --embed and show the game in an iframe")
    }))
}

/// What a build has made so far, and what it will say of it.
struct NewSite {
    /// Shared with the thread that waits for Ctrl+C.
    draft: Arc<Mutex<Option<SiteDraft>>>,
    sizes: Vec<(String, usize)>,
    notes: Vec<String>,
}

impl NewSite {
    fn open(folder: &Path) -> Result<Self, Problem> {
        let site = Self { draft: Arc::default(), sizes: Vec::new(), notes: Vec::new() };
        #[cfg(unix)]
        discard_when_stopped(Arc::downgrade(&site.draft));
        let draft = SiteDraft::new(folder)?;
        *locked(&site.draft) = Some(draft);
        Ok(site)
    }

    fn add(&mut self, page: &Page) -> Result<(), Problem> {
        let policy = |hash| format!("Content-Security-Policy for {}: style-src {hash}", page.files[0].path);
        self.notes.extend(page.style_hash.as_ref().map(policy));
        page.files.iter().try_for_each(|file| self.add_file(file))
    }

    fn add_file(&mut self, file: &PageFile) -> Result<(), Problem> {
        // Diagrams share a sheet, which is named after its contents.
        if file.path.ends_with(".css") && self.sizes.iter().any(|(path, _)| *path == file.path) {
            return Ok(());
        }
        self.sizes.push((file.path.clone(), file.bytes.len()));
        locked(&self.draft).iter_mut().try_for_each(|draft| draft.add(file))
    }

    /// GitHub Pages runs Jekyll, which leaves out some names, unless it finds `.nojekyll`.
    fn keep_from_jekyll(&mut self, output: &Path) -> Result<(), Problem> {
        const MARKER: &str = ".nojekyll";
        let is_left_out = |name: &&str| name.starts_with(['_', '#', '~']) || name.ends_with('~');
        let Some(name) = self.sizes.iter().flat_map(|(path, _)| path.split('/')).find(is_left_out) else {
            return Ok(());
        };
        if output.join("_config.yml").exists() {
            // The marker would switch off the user's own site.
            self.notes.push(format!("Jekyll will leave out {name}; rename it, or `include` it in _config.yml."));
        } else if !output.join(MARKER).metadata().is_ok_and(|users_own| users_own.len() > 0) {
            self.notes.push(format!("GitHub Pages leaves out {name} unless {MARKER} is at the top of the site."));
            self.add_file(&PageFile::new(MARKER, ""))?;
        }
        Ok(())
    }
}

fn locked(draft: &Mutex<Option<SiteDraft>>) -> MutexGuard<'_, Option<SiteDraft>> {
    draft.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A signal ends the process without dropping anything. Where this fails, the next build tidies up instead.
#[cfg(unix)]
fn discard_when_stopped(draft: std::sync::Weak<Mutex<Option<SiteDraft>>>) {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let draft = draft.upgrade().unwrap_or_default();
            let mut held = locked(&draft);
            *held = None;
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    });
}
