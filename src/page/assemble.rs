//! Joins markup and sheets into the files of a whole page or of a fragment.

use askama::Template;
use base64::Engine;
use sha2::{Digest, Sha256};

use super::{BASE64, Form, Format, Head, PUBLIC_PROPERTIES, Page, PageFile, html, short_hash, text};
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

/// Attributes keep their quotes even when minified, since kramdown prints a tag without them as text.
pub fn fragment(root: Root<'_>, head: &Head, body: &str, sheets: [&str; 2], format: &Format) -> Page {
    let [css, extra] = css::isolate(root, sheets);
    let restyle = Restyle { minify: format.minify, prefix: Some(root.key.into()), public: PUBLIC_PROPERTIES };
    let css = restyle.apply(&css, &extra);
    let (style, sheet) = match &format.form {
        Form::LinkedEmbed { folder, .. } => {
            (Style::linked(&format!("{folder}embed.css"), &css), Some(PageFile::new("embed.css", css)))
        }
        _ => (Style::Inline(html::flatten(&inline(&css))), None),
    };
    let body = if format.minify { html::long_lines(body) } else { html::flatten(body) };
    files(
        PageFile::new("embed.html", text(&FragmentHtml { root, head, style: &style, body: &body }) + "\n"),
        sheet,
        &style,
    )
}

fn files(page: PageFile, sheet: Option<PageFile>, style: &Style) -> Page {
    Page { files: [page].into_iter().chain(sheet).collect(), style_hash: style.policy_hash() }
}

/// A sheet as it must be written in a `<style>` element, of a file that a site generator may read as a template.
fn inline(css: &str) -> String {
    let css = css::without_template_tags(&css.replace("\r\n", "\n").replace(['\r', '\0'], " "));
    html_escape::encode_style(&css).into_owned()
}
