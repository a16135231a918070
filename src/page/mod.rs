//! From logic to files: the templates, the theme, and the forms that a page can take.

mod about;
mod art;
mod assemble;
mod extra;
mod gallery;
mod head;
mod host;
mod html;
mod markup;
mod record;
mod render;
mod seating;
mod shell;
mod view;
mod words;

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub use art::PUBLIC as PUBLIC_PROPERTIES;
pub use extra::notes;
pub use gallery::{Gallery, SitePlace};
use head::Head;
pub use host::host_page;
pub use html::HtmlEscaper;
pub use render::{Subject, render, render_at};

use crate::css::Restyle;
use crate::encode::{Encoding, Logic};
use crate::spec::{Asset, short_hash};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// `index.html` and `style.css`.
    #[default]
    Linked,
    /// `index.html` alone.
    Inline,
    /// `embed.html`, a fragment whose names all start with this id.
    Embed(String),
    /// The same fragment with a link to its sheet. The host serves the output folder from the address `folder`.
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

/// What a page holds, before it is joined into files.
trait Content {
    fn head(&self) -> &Head;
    fn html(&self) -> String;
    /// With its comments, before any minifying or scoping.
    fn css(&self) -> String;
}

/// A path of the output folder, as a link spells it.
fn address_in_site(path: &str) -> String {
    const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/');
    utf8_percent_encode(path, NOT_IN_A_PATH).to_string()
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

/// A template that sees the whole of a view beside fields of its own.
macro_rules! template {
    ($name:ident, $path:literal, $view:ident, { $($field:ident: $type:ty),* }) => {
        #[derive(Template)]
        #[template(path = $path)]
        struct $name<'a> {
            view: &'a $view<'a>,
            $($field: $type),*
        }

        impl<'a> Deref for $name<'a> {
            type Target = $view<'a>;

            fn deref(&self) -> &$view<'a> {
                self.view
            }
        }
    };
}

use template;
