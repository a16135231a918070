//! Keeps a reader of the gates in sight of a comment. None of this reaches a minified sheet.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::glossary::{family, meaning};
use crate::css::{Item, Rule};

/// About a screenful: after this many lines, a comment says again what is being read.
const LINES_BETWEEN_COMMENTS: usize = 60;
/// A block of fewer lines is explained well enough by the note above it.
const LINES_OF_A_LONG_BLOCK: usize = 12;

/// In a long block, says what each family of gates holds: where it starts, and again after each screenful.
pub(super) fn with_meanings(mut rule: Rule) -> Rule {
    let starts = rule.line_of_each_declaration();
    if starts.last().is_none_or(|&lines| lines < LINES_OF_A_LONG_BLOCK) {
        return rule;
    }
    let (mut introduced, mut last) = (BTreeSet::new(), 0);
    for (place, ((property, _), line)) in rule.declarations.iter().zip(starts).enumerate() {
        let family = family(property);
        let meaning = meaning(&family);
        if let Some(meaning) = meaning.filter(|_| introduced.insert(family) || line >= last + LINES_BETWEEN_COMMENTS) {
            rule.remarks.insert(place, format!("{property} {meaning}"));
            last = line;
        }
    }
    rule
}

/// Where like rules run on for more than a screenful, says so.
pub(super) fn with_reminders(items: impl IntoIterator<Item = Item>) -> Vec<Item> {
    let (mut out, mut topic, mut lines) = (Vec::new(), String::new(), 0);
    for item in items {
        match &item {
            Item::Comment(text) => {
                topic = text.split_inclusive(['.', ':']).next().unwrap_or_default().trim_end_matches(['.', ':']).into();
                lines = 0;
            }
            _ if lines >= LINES_BETWEEN_COMMENTS => {
                out.push(Item::Comment(format!("More of the same. {}.", topic.split_whitespace().join(" "))));
                lines = 0;
            }
            _ => {}
        }
        for line in item.to_string().lines() {
            lines = if line.contains("/*") { 0 } else { lines + 1 };
        }
        out.push(item);
    }
    out
}

/// Headings for the `@property` rules, each naming the first and last under it.
pub(super) fn with_headings(registrations: Vec<Item>) -> Vec<Item> {
    let name = |item: Option<&Item>| {
        if let Some(Item::Integer { property, .. }) = item { property.clone() } else { String::new() }
    };
    let headed = |page: &[Item]| {
        let heading = Item::Comment(format!("Integers, from {} to {}.", name(page.first()), name(page.last())));
        [heading].into_iter().chain(page.iter().cloned()).collect_vec()
    };
    registrations.chunks(LINES_BETWEEN_COMMENTS).flat_map(headed).collect()
}
