//! Makes the files of one game's or one record's page, in the form that was asked for.

use itertools::Itertools;

use super::art::Palette;
use super::record::RecordView;
use super::view::View;
use super::{Content, Form, Format, Page, PageFile, SitePlace, assemble, extra};
use crate::css;
use crate::encode::Logic;
use crate::spec::{Problem, Record, Spec, short_hash};

/// The page of a game that is played, on its own.
pub fn render(spec: &Spec, logic: &Logic, format: &Format) -> Result<Page, Problem> {
    render_at(spec, Subject::Game(logic), format, None)
}

/// What a page is of.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Game(&'a Logic),
    Record(&'a Record),
}

impl<'a> Subject<'a> {
    fn content(self, spec: &'a Spec, format: &Format, place: Option<&'a SitePlace>) -> Box<dyn Content + 'a> {
        match self {
            Subject::Game(logic) => Box::new(View::new(spec, logic, format, place)),
            Subject::Record(record) => Box::new(RecordView::new(spec, record, &format.form, place)),
        }
    }

    /// The readable sheet of the page.
    pub fn sheet(self, spec: &'a Spec) -> String {
        self.content(spec, &Format::default(), None).css()
    }
}

/// With a `place`, the page is one game of a site. It lies in a folder of its own, and links back to the gallery.
pub fn render_at(
    spec: &Spec,
    subject: Subject<'_>,
    format: &Format,
    place: Option<&SitePlace>,
) -> Result<Page, Problem> {
    if Palette::confuses_the_sides(&spec.theme) {
        let key = if spec.theme.colors.o.is_some() { "theme.colors.o" } else { "theme.colors.x" };
        let help = "give two colours that differ clearly, or set `theme.marks`";
        return Err(spec.problem(key, "both sides have the same colour".into(), help.into()));
    }
    let extra = extra::section(spec)?;
    let folder = place.map(|_| format!("{}/", spec.name)).unwrap_or_default();
    let Some(id) = format.form.fragment_id() else {
        let content = subject.content(spec, format, place);
        let mut page = assemble::document(content.head(), &content.html(), &content.css(), &extra, format);
        page.files.extend(assets(spec, &format.form));
        page.files.iter_mut().for_each(|file| file.path.insert_str(0, &folder));
        return Ok(page);
    };
    let with_id = |id: &str| subject.content(spec, &Format { form: Form::Embed(id.into()), ..*format }, None);
    let draft = with_id(id);
    let (css, right_to_left) = (draft.css(), draft.head().right_to_left);
    // Two games may have one id, and a heading of the host may have it too. What a fragment holds is its own. A diagram
    // has no ids and no rule about its position, so all that look alike have one key, and so one sheet.
    let is_a_diagram = matches!(subject, Subject::Record(record) if record.is_a_diagram());
    let key = match is_a_diagram {
        true => format!("diagram-{}", short_hash(format!("{css}{extra}{right_to_left}"))),
        false => format!("{id}-{}", short_hash([draft.html().as_str(), &css, &extra].concat())),
    };
    let sheet_path = if is_a_diagram && place.is_some() { format!("{key}.css") } else { format!("{folder}embed.css") };
    let root = css::Root { key: &key, right_to_left };
    let fragment =
        assemble::Fragment { id, root, head: draft.head(), body: &with_id(&key).html(), sheet_path: &sheet_path };
    let mut page = fragment.join([&css, &extra], format);
    page.files[0].path.insert_str(0, &folder);
    Ok(page)
}

/// The images that lie beside a page. Other sites fetch a preview's by its address, so that one is always a file.
fn assets(spec: &Spec, form: &Form) -> Vec<PageFile> {
    let theme = &spec.theme;
    let shown = theme.background.iter().chain(&theme.icon).chain(theme.images.iter().map(|image| &image.asset));
    let shown =
        shown.chain(spec.about.iter().flat_map(|about| about.images.values())).filter(|_| *form == Form::Linked);
    let all = shown.chain(spec.sharing.file());
    all.unique_by(|asset| &asset.file_name).map(PageFile::from).collect()
}
