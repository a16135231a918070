//! From logic to files: the templates, the theme, and the forms that a page can take.

mod about;
mod art;
mod assemble;
mod extra;
mod gallery;
mod head;
mod html;
mod markup;
mod seating;
mod shell;
mod view;
mod words;

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use itertools::Itertools;

pub use art::PUBLIC as PUBLIC_PROPERTIES;
use art::Palette;
pub use extra::notes;
pub use gallery::{Gallery, SitePlace, folder_address};
use head::Head;
pub use html::HtmlEscaper;
pub use view::View;

use crate::css::{self, Restyle};
use crate::encode::{Encoding, Logic};
use crate::spec::{Asset, Problem, Spec, short_hash};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// `index.html` and `style.css`.
    #[default]
    Linked,
    /// `index.html` alone.
    Inline,
    /// `embed.html`, a fragment whose names all start with this id.
    Embed(String),
    /// The same fragment with a link to its sheet, `embed.css`, which the host serves from the address `folder`.
    LinkedEmbed { id: String, folder: String },
}

impl Form {
    /// `None` for a whole page.
    pub fn fragment_id(&self) -> Option<&str> {
        match self {
            Form::Linked | Form::Inline => None,
            Form::Embed(id) | Form::LinkedEmbed { id, .. } => Some(id),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Format {
    pub form: Form,
    pub minify: bool,
}

#[derive(Clone, Debug)]
pub struct Page {
    pub files: Vec<PageFile>,
    /// The `style-src` value that lets an inline sheet through a Content-Security-Policy.
    pub style_hash: Option<String>,
}

/// One file of a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageFile {
    /// Relative to the site, with `/` between folders.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl PageFile {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

impl From<&Asset> for PageFile {
    fn from(asset: &Asset) -> Self {
        Self::new(&asset.file_name, asset.bytes.clone())
    }
}

impl Page {
    /// The same page as one game of a site.
    fn under(self, folder: &str) -> Self {
        let moved = |file: PageFile| PageFile::new(format!("{folder}/{}", file.path), file.bytes);
        Self { files: self.files.into_iter().map(moved).collect(), ..self }
    }
}

pub fn render(spec: &Spec, logic: &Logic, format: &Format) -> Result<Page, Problem> {
    render_at(spec, logic, format, None)
}

/// With a `place`, the page is one game of a site. It lies in a folder of its own, and links back to the gallery.
pub fn render_at(spec: &Spec, logic: &Logic, format: &Format, place: Option<&SitePlace>) -> Result<Page, Problem> {
    if Palette::confuses_the_sides(&spec.theme) {
        let key = if spec.theme.colors.o.is_some() { "theme.colors.o" } else { "theme.colors.x" };
        let help = "give two colours that differ clearly, or set `theme.marks`";
        return Err(spec.problem(key, "both sides have the same colour".into(), help.into()));
    }
    let extra = extra::section(spec)?;
    let view_as = |form: Form, place| View::new(spec, logic, &Format { form, minify: format.minify }, place);
    let mut page = match format.form.fragment_id() {
        None => {
            let view = view_as(format.form.clone(), place);
            assemble::document(&view.head, &view.html(), &view.css(), &extra, format)
        }
        Some(id) => {
            // Two games may have one id, and a heading of the host may have it too. What a fragment holds is its own.
            let draft = view_as(Form::Embed(id.into()), None);
            let css = draft.css();
            let key = format!("{id}-{}", short_hash([draft.html().as_str(), &css, &extra].concat()));
            let (head, body) = (&draft.head, view_as(Form::Embed(key.clone()), None).html());
            let root = css::Root { id, key: &key, right_to_left: head.right_to_left };
            assemble::fragment(root, head, &body, [&css, &extra], format)
        }
    };
    page.files.extend(assets(spec, &format.form));
    Ok(if place.is_some() { page.under(&spec.name) } else { page })
}

/// The images that lie beside a page. Other sites fetch a preview's by its address, so that one is always a file.
fn assets(spec: &Spec, form: &Form) -> Vec<PageFile> {
    let theme = &spec.theme;
    let shown = theme.background.iter().chain(&theme.icon).chain(theme.images.iter().map(|image| &image.asset));
    let shown =
        shown.chain(spec.about.iter().flat_map(|about| about.images.values())).filter(|_| *form == Form::Linked);
    let all = shown.chain(spec.sharing.file().filter(|_| form.fragment_id().is_none()));
    all.unique_by(|asset| &asset.file_name).map(PageFile::from).collect()
}

/// Only a linked page has its images beside it. Any other holds them.
fn address_of(asset: &Asset, form: &Form) -> String {
    match form {
        Form::Linked => asset.file_name.clone(),
        _ => format!("data:{};base64,{}", asset.media_type, BASE64.encode(&asset.bytes)),
    }
}

/// How many elements of a host's `<body>` may enclose a circuit, before parsers flatten its last plies.
pub fn host_levels(logic: &Logic) -> Option<usize> {
    /// Parsers nest 512 levels. `<html>` and `<body>` take two, and a circuit eleven besides its two a ply.
    const FREE_LEVELS: usize = 499;
    let Encoding::Circuit(machine) = &logic.encoding else { return None };
    Some(FREE_LEVELS.saturating_sub(2 * machine.plies().len() + usize::from(logic.explanation.is_some())))
}

/// A sheet as `--minify` writes it.
pub fn minified(css: &str) -> String {
    Restyle { minify: true, prefix: None, public: PUBLIC_PROPERTIES }.apply(css, "")
}

/// An id that is safe in HTML and CSS without escaping. Different names give different ids.
pub fn id_for(name: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_plain) {
        return name.into();
    }
    format!("game-{}-{}", name.chars().filter(|&c| is_plain(c)).collect::<String>(), short_hash(name))
}

fn text(template: &impl Template) -> String {
    template.render().expect("templates only format values into a string")
}
