//! Escaping users' text, and tightening the templates' HTML.
//!
//! A general HTML minifier would not do: it unquotes a fragment's attributes, which kramdown then prints as text.

use std::fmt;

use itertools::Itertools;

/// What askama applies to every value in an HTML template.
#[derive(Clone, Copy)]
pub struct HtmlEscaper;

impl askama::filters::Escaper for HtmlEscaper {
    fn write_escaped_str<W: fmt::Write>(&self, mut out: W, text: &str) -> fmt::Result {
        out.write_str(&escaped(text))
    }
}

/// A line break as a reference is safe from the passes below, which work line by line.
pub fn escaped(text: &str) -> String {
    without_braces(&html_escape::encode_double_quoted_attribute(text).replace('\n', "&#10;"))
}

/// A brace could open or close a tag of the site generator that a fragment passes through.
pub fn without_braces(html: &str) -> String {
    html.replace('{', "&#123;").replace('}', "&#125;")
}

/// Without blank lines or indentation, either of which would end an HTML block in Markdown.
pub fn flatten(text: &str) -> String {
    text.lines().map(|line| line.trim_start_matches([' ', '\t'])).filter(|line| !line.is_empty()).join("\n")
}

/// Without indentation, and with only a few of the templates' line breaks. For each tag, kramdown reads on to the end
/// of its line, which on a single line would take it minutes.
pub fn long_lines(html: &str) -> String {
    const LONG: usize = 2000;
    let join = |line: String, next: String| if line.len() < LONG { Ok(line + &next) } else { Err((line, next)) };
    flatten(html).lines().map(String::from).coalesce(join).join("\n")
}

/// On one line, and without the quotes that HTML does not need. Users' text holds no raw `"`, `<` or `>`.
pub fn tighten(html: &str) -> String {
    if let Some((start, end)) = html.find("<style>").zip(html.rfind("</style>")) {
        return format!("{}{}{}", tighten(&html[..start]), &html[start..end], tighten(&html[end..]));
    }
    let markup: String = html.lines().map(|line| line.trim_start_matches(' ')).collect();
    let mut tight = String::with_capacity(markup.len());
    for (place, part) in markup.split('"').enumerate() {
        let is_bare = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.' | '_' | '?');
        let quote = if place % 2 == 0 || !part.is_empty() && part.chars().all(is_bare) { "" } else { "\"" };
        tight.extend([quote, part, quote]);
    }
    tight
}
