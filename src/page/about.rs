//! The author's own paragraphs, from Markdown to HTML.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::html::{self, escaped};
use super::{Form, address_of};
use crate::spec::About;

pub fn html(about: &About, form: &Form) -> String {
    // The author's highest heading comes just under the page's title.
    let levels =
        about.events().filter_map(|it| if let Event::End(TagEnd::Heading(level)) = it { Some(level) } else { None });
    let (highest, title) = (levels.min().unwrap_or(HeadingLevel::H1), if form.fragment_id().is_some() { 2 } else { 1 });
    let lowered = |level: HeadingLevel| {
        HeadingLevel::try_from(level as usize - highest as usize + title + 1).unwrap_or(HeadingLevel::H6)
    };
    let mut open_images = 0;
    let events = about.events().map(|event| match event {
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
            open_images += 1;
            let dest_url = address_of(&about.images[&*dest_url], form).into();
            Event::Start(Tag::Image { link_type, dest_url, title, id })
        }
        Event::End(TagEnd::Image) => {
            open_images -= 1;
            event
        }
        // It becomes an attribute, which the writer escapes.
        _ if open_images > 0 => event,
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Event::InlineHtml(escaped(&text).into()),
        Event::Code(text) => Event::InlineHtml(format!("<code>{}</code>", escaped(&text)).into()),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Event::Start(Tag::Heading { level: lowered(level), id, classes, attrs })
        }
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lowered(level))),
        // To align a column takes a `style` attribute, which a strict host refuses.
        Event::Start(Tag::Table(_)) => Event::Start(Tag::Table(Vec::new())),
        Event::SoftBreak => Event::InlineHtml(" ".into()),
        other => other,
    });
    let mut written = String::new();
    pulldown_cmark::html::push_html(&mut written, events);
    html::without_braces(&written)
}
