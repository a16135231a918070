//! From logic to files: the templates, the theme, and the forms that a page can take.

mod contrast;
mod geometry;
mod head;
mod html;
mod index;
mod look;
mod marks;
mod markup;
mod palette;
mod room;
mod view;

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use sha2::{Digest, Sha256};

use head::Head;
pub use html::HtmlEscaper;
pub use index::index;
use look::Look;
use marks::CustomMarks;
pub use palette::PUBLIC as PUBLIC_PROPERTIES;
use palette::Palette;
pub use view::View;

use crate::css::{self, Restyle};
use crate::encode::Logic;
use crate::site::File;
use crate::spec::{Problem, Spec};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// `index.html` and `style.css`.
    #[default]
    Linked,
    /// `index.html` alone.
    Inline,
    /// `embed.html`, a fragment whose names all start with this id.
    Embed(String),
}

#[derive(Clone, Debug, Default)]
pub struct Format {
    pub form: Form,
    pub minify: bool,
}

#[derive(Clone, Debug)]
pub struct Page {
    pub files: Vec<File>,
    /// The `style-src` value that lets an inline sheet through a Content-Security-Policy.
    pub style_hash: Option<String>,
}

pub fn render(spec: &Spec, logic: &Logic, format: &Format) -> Result<Page, Problem> {
    let extra = spec.theme.css.as_deref().unwrap_or_default();
    if let Some(address) = css::first_remote_address(extra) {
        let message = format!("the extra stylesheet would fetch `{address}` from another host");
        return Err(spec.problem("theme.css", message, "Use a data: address, or a file beside the page.".into()));
    }
    let view = View::new(spec, logic, format);
    let mut page = assemble(&view.head(), &view.html(), &view.css(), extra, format);
    let background = spec.theme.background.iter().filter(|_| format.form == Form::Linked);
    page.files.extend(background.map(|asset| File::new(&asset.file_name, asset.bytes.clone())));
    Ok(page)
}

/// A sheet as `--minify` writes it.
pub fn minified(css: &str) -> String {
    Restyle { minify: true, scope: None, public: PUBLIC_PROPERTIES }.apply(css, "")
}

/// An id that is safe in HTML and CSS without escaping. Different names give different ids.
pub fn id_for(name: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_plain) {
        return name.into();
    }
    format!("game-{}-{}", name.chars().filter(|&c| is_plain(c)).collect::<String>(), short_hash(name))
}

enum Style<'a> {
    /// With a hash of the sheet, so that a cached one never meets new HTML.
    Linked(String),
    Inline(&'a str),
}

#[derive(Template)]
#[template(path = "document.html")]
struct Document<'a> {
    head: &'a Head,
    style: Style<'a>,
    body: &'a str,
}

#[derive(Template)]
#[template(path = "embed.html")]
struct Fragment<'a> {
    head: &'a Head,
    id: &'a str,
    css: &'a str,
    body: &'a str,
}

fn assemble(head: &Head, body: &str, css: &str, extra: &str, format: &Format) -> Page {
    let scope = if let Form::Embed(id) = &format.form { Some(id.clone()) } else { None };
    let extra = match extra.trim() {
        "" => String::from("\n"),
        extra => format!("\n\n/* == extra {:=<67} */\n{extra}\n", ""),
    };
    let css = match (format.minify, &scope) {
        (false, None) => format!("{css}{extra}"),
        _ => Restyle { minify: format.minify, scope, public: PUBLIC_PROPERTIES }.apply(css, &extra),
    };
    let body = if format.minify { html::tighten(body) } else { body.trim().into() };
    let document = |style: Style<'_>| {
        let shell = text(&Document { head, style, body: "\0" });
        let (before, _) = shell.rsplit_once('\0').expect("the document has a place for its body");
        match format.minify {
            true => html::tighten(before) + &body,
            false => format!("{before}{body}\n"),
        }
    };
    let inline =
        |css: &str| html_escape::encode_style(&css.replace("\r\n", "\n").replace(['\r', '\0'], " ")).into_owned();
    let (files, sheet) = match &format.form {
        Form::Linked => {
            let html = File::new("index.html", document(Style::Linked(short_hash(&css))));
            (vec![html, File::new("style.css", css)], None)
        }
        Form::Inline => {
            let css = inline(&css);
            (vec![File::new("index.html", document(Style::Inline(&css)))], Some(css))
        }
        Form::Embed(id) => {
            let (css, body) = (html::flatten(&inline(&css)), html::flatten(&body));
            (vec![File::new("embed.html", text(&Fragment { head, id, css: &css, body: &body }) + "\n")], Some(css))
        }
    };
    Page { files, style_hash: sheet.map(|css| format!("'sha256-{}'", BASE64.encode(Sha256::digest(css)))) }
}

fn short_hash(text: &str) -> String {
    Sha256::digest(text)[..3].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn text(template: &impl Template) -> String {
    template.render().expect("templates only format values into a string")
}
