//! Joins markup and sheets into the files of a whole page or of a fragment.

use askama::Template;
use base64::Engine;
use sha2::{Digest, Sha256};

use super::{BASE64, Form, Format, Head, PUBLIC_PROPERTIES, Page, PageFile, address_in_site, html, short_hash, text};
use crate::css::{self, Restyle, Root};

enum Style {
    /// The address ends in a hash of the sheet, so that a cached one never meets new HTML.
    Linked(String),
    Inline(String),
}

impl Style {
    fn linked(address: &str, css: &str) -> Self {
        Style::Linked(format!("{address}?{}", short_hash(css)))
    }

    fn policy_hash(&self) -> Option<String> {
        let Style::Inline(css) = self else { return None };
        Some(format!("'sha256-{}'", BASE64.encode(Sha256::digest(css))))
    }
}

#[derive(Template)]
#[template(path = "document.html")]
struct DocumentHtml<'a> {
    head: &'a Head,
    style: &'a Style,
    body: &'a str,
}

#[derive(Template)]
#[template(path = "embed.html")]
struct FragmentHtml<'a> {
    id: &'a str,
    root: Root<'a>,
    head: &'a Head,
    style: &'a Style,
    body: &'a str,
}

pub fn document(head: &Head, body: &str, css: &str, extra: &str, format: &Format) -> Page {
    let css = match format.minify {
        true => Restyle { minify: true, prefix: None, public: PUBLIC_PROPERTIES }.apply(css, extra),
        false => format!("{css}{extra}"),
    };
    let (style, sheet) = match format.form {
        Form::Inline => (Style::Inline(inline(&css)), None),
        _ => (Style::linked("style.css", &css), Some(PageFile::new("style.css", css))),
    };
    let page = text(&DocumentHtml { head, style: &style, body: body.trim() });
    let page = if format.minify { html::tighten(&page) } else { page + "\n" };
    files(PageFile::new("index.html", page), sheet, &style)
}

pub struct Fragment<'a> {
    pub id: &'a str,
    pub root: Root<'a>,
    pub head: &'a Head,
    pub body: &'a str,
    /// Where a linked sheet lies in the output folder.
    pub sheet_path: &'a str,
}

impl Fragment<'_> {
    /// Attributes keep their quotes even when minified, since kramdown prints a tag without them as text.
    pub fn join(&self, sheets: [&str; 2], format: &Format) -> Page {
        let Self { id, root, head, sheet_path, .. } = *self;
        let [css, extra] = css::isolate(root, sheets);
        let restyle = Restyle { minify: format.minify, prefix: Some(root.key.into()), public: PUBLIC_PROPERTIES };
        let css = restyle.apply(&css, &extra);
        let (style, sheet) = match &format.form {
            Form::LinkedEmbed { folder, .. } => {
                let address = format!("{folder}{}", address_in_site(sheet_path));
                (Style::linked(&address, &css), Some(PageFile::new(sheet_path, css)))
            }
            _ => (Style::Inline(html::flatten(&inline(&css))), None),
        };
        let body = if format.minify { html::long_lines(self.body) } else { html::flatten(self.body) };
        let html = text(&FragmentHtml { id, root, head, style: &style, body: &body }) + "\n";
        files(PageFile::new("embed.html", html), sheet, &style)
    }
}

fn files(page: PageFile, sheet: Option<PageFile>, style: &Style) -> Page {
    Page { files: [page].into_iter().chain(sheet).collect(), style_hash: style.policy_hash() }
}

/// A sheet as it must be written in a `<style>` element, of a file that a site generator may read as a template.
fn inline(css: &str) -> String {
    let css = css::without_template_tags(&css.replace("\r\n", "\n").replace(['\r', '\0'], " "));
    html_escape::encode_style(&css).into_owned()
}
