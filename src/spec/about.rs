//! `about`: the author's own paragraphs, in Markdown.

use std::collections::BTreeMap;

use itertools::Itertools;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

use super::layers::Layers;
use super::problem::quoted;
use super::{Asset, Problem};

const KEY: &str = "about";
/// Others, such as `javascript:` and `data:`, can run a script.
const SCHEMES: [&str; 4] = ["http", "https", "mailto", "tel"];

#[derive(Clone, Debug)]
pub struct About {
    markdown: String,
    /// By their addresses in the Markdown.
    pub images: BTreeMap<String, Asset>,
}

impl About {
    pub(super) fn read(written: &str, layers: &Layers) -> Result<Self, Problem> {
        let (markdown, mut images) = (unindented(written), BTreeMap::new());
        let refuse = |address: &str, fault: &str, help: &str| {
            let place = layers.place(KEY).expect("the key is set").within(address, 0..address.len());
            Err(place.problem(format!("{} {fault}", quoted(address)), help))
        };
        for event in parse(&markdown) {
            match event {
                Event::Start(Tag::Link { link_type, dest_url, .. })
                    if link_type != LinkType::Email && scheme(&dest_url).is_some_and(|it| !SCHEMES.contains(&&*it)) =>
                {
                    return refuse(&dest_url, "is not the address of a page", "link to https://…, mailto:… or a path");
                }
                Event::Start(Tag::Image { dest_url, .. })
                    if scheme(&dest_url).is_some() || dest_url.starts_with("//") =>
                {
                    let help = "download it, and give its path relative to the game file: a page asks no other host";
                    return refuse(&dest_url, "is not a file", help);
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    let path = percent_encoding::percent_decode_str(&dest_url).decode_utf8_lossy();
                    images.insert(dest_url.to_string(), Asset::read(KEY, &path, Asset::LARGE, layers)?.fingerprinted());
                }
                _ => {}
            }
        }
        Ok(Self { markdown, images })
    }

    pub fn events(&self) -> Parser<'_> {
        parse(&self.markdown)
    }
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TABLES)
}

/// As a browser reads it, which ignores white space and capitals.
fn scheme(address: &str) -> Option<String> {
    let (scheme, _) = address.split_once(':').filter(|(scheme, _)| !scheme.contains(['/', '?', '#']))?;
    Some(scheme.replace(|symbol: char| symbol <= ' ', "").to_ascii_lowercase())
}

/// Text that is indented to suit the game file would be a block of code to Markdown.
fn unindented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = text.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    text.lines().map(|line| &line[least.min(indent(line))..]).join("\n")
}
