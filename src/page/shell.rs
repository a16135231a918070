//! What every page has round its board, whether it is played or only shown.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::art::Art;
use super::gallery::SitePlace;
use super::head::{Head, OpenGraph};
use super::{Form, about, address_of};
use crate::css;
use crate::spec::Spec;

pub struct Shell<'a> {
    pub(super) spec: &'a Spec,
    pub(super) art: Art<'a>,
    pub(super) head: Head,
    pub(super) embedded: bool,
    /// Where the page is one of a site.
    pub(super) place: Option<&'a SitePlace>,
    /// What every id starts with.
    pub(super) prefix: String,
    pub(super) heading: &'static str,
    /// What stands before the description, such as "Chess · Puzzle 3 of 10".
    pub(super) series: Option<String>,
    /// The background image's address, as a CSS string.
    pub(super) background: Option<String>,
    /// As HTML.
    pub(super) about: Option<String>,
    /// The height of the panel on a phone, in `--unit`.
    pub(super) panel_height: usize,
}

impl<'a> Shell<'a> {
    pub(super) fn new(
        spec: &'a Spec,
        art: Art<'a>,
        description: &str,
        form: &Form,
        place: Option<&'a SitePlace>,
    ) -> Self {
        let sharing = &spec.sharing;
        // Without the tags, other sites take the title and the description all the same.
        let is_published = sharing.url.is_some() || sharing.image.is_some() || spec.description.is_some();
        let open_graph = is_published.then(|| OpenGraph::new(sharing, place.map(|_| spec.name.as_str())));
        let id = form.fragment_id();
        Self {
            spec,
            head: Head { open_graph, ..Head::new(&spec.language, &spec.title, description, art.icon()) },
            art,
            embedded: id.is_some(),
            place,
            prefix: id.map(|id| format!("{id}-")).unwrap_or_default(),
            heading: if id.is_some() { "h2" } else { "h1" },
            series: None,
            background: spec.theme.background.as_ref().map(|asset| css::string(&address_of(asset, form))),
            about: spec.about.as_ref().map(|about| about::html(about, form)),
            panel_height: 0,
        }
    }

    /// The address of the puzzle that follows this one in its site.
    pub(super) fn next_puzzle(&self) -> Option<&str> {
        self.place?.next_puzzle.as_deref()
    }

    /// The size of type at which a button's words still fit a narrow screen.
    pub(super) fn largest_type(&self) -> &'static str {
        if self.embedded { "var(--largest-type)" } else { "6vw" }
    }

    /// The head of the rules for a layout with the panel beside the board.
    pub(super) fn wide(&self) -> &'static str {
        if self.embedded {
            "@container (min-width: 600px)"
        } else {
            "@media (min-aspect-ratio: 5/4) and (min-width: 34em)"
        }
    }

    /// The property for the side where a line of text starts, and that for where it ends.
    pub(super) fn line_ends(&self) -> (&'static str, &'static str) {
        if self.head.right_to_left { ("right", "left") } else { ("left", "right") }
    }

    /// The height, in `--unit`, of all that stands above and below the board on a phone.
    pub(super) fn surroundings(&self) -> usize {
        const TOP: usize = 10;
        const LINKS: usize = 3;
        TOP + LINKS * usize::from(self.place.is_some())
            + extra_lines(&self.series.iter().chain([&self.head.description]).join(" "))
            + self.panel_height
    }
}

/// The lines after its first that a text takes on a phone.
pub(super) fn extra_lines(text: &str) -> usize {
    const LETTERS_IN_A_LINE: usize = 44;
    text.width() / LETTERS_IN_A_LINE
}
