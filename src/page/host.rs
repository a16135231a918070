//! A stand-in for the author's own site, in which `serve` shows a fragment.

use askama::Template;

use super::{Page, PageFile, text};

#[derive(Template)]
#[template(path = "host.html")]
struct HostHtml<'a> {
    title: &'a str,
    fragment: &'a str,
}

/// A post that holds the fragment of `page`, as the `index.html` beside it.
pub fn host_page(title: &str, page: &Page) -> PageFile {
    let PageFile { path, bytes } = &page.files[0];
    let folder = path.trim_end_matches(|symbol| symbol != '/');
    PageFile::new(format!("{folder}index.html"), text(&HostHtml { title, fragment: &String::from_utf8_lossy(bytes) }))
}
