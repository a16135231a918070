//! A file of games, as PGN lays it out: each has its tags, and then its moves.
//!
//! The crates that read PGN's comments and variations are under the GPL, and know no game but chess.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::words::{self, QUOTES, Semicolon, Word, WordKind};
use crate::spec::Problem;
use crate::spec::layers::Layers;
use crate::spec::named_file::NamedFile;
use crate::spec::problem::{Document, TextPlace};

pub(in crate::spec) const FILE: &str = "record.file";
const MOST_MEGABYTES: usize = 4;

/// The text of each game of the file. There is at least one.
pub(in crate::spec) fn games(written: &str, layers: &Layers) -> Result<Vec<TextPlace>, Problem> {
    let file = NamedFile::new(FILE, written, layers)?;
    let text = file.text(MOST_MEGABYTES)?;
    if text.trim().is_empty() {
        return Err(file.problem("is empty", "save the game again"));
    }
    let cuts =
        [0].into_iter().chain(later_starts(&text, Semicolon::in_a_record(layers))).chain([text.len()]).collect_vec();
    let document = Arc::new(Document { name: file.path.display().to_string(), text, folder: Default::default() });
    Ok(cuts.into_iter().tuple_windows().map(|(start, end)| TextPlace::new(&document, start..end)).collect())
}

/// Where each game but the first begins: at a tag that follows moves or repeats a game's first,
/// or at moves that follow a result.
fn later_starts(text: &str, semicolon: Semicolon) -> Vec<usize> {
    let (mut starts, mut at, mut first_tag) = (Vec::new(), 0, None);
    let (mut has_moves, mut is_over, mut is_in_a_comment) = (false, false, false);
    for whole in text.split_inclusive('\n') {
        // Files that were joined can have a byte-order mark in the middle.
        let mut line = whole.trim_start_matches('\u{feff}').trim();
        if !is_in_a_comment && words::is_a_tag(line) {
            let name = line.split(QUOTES).next();
            let begins_a_game = has_moves || name == first_tag;
            starts.extend(begins_a_game.then_some(at));
            first_tag = first_tag.filter(|_| !begins_a_game).or(name);
            (has_moves, is_over) = (false, false);
            while let Some(length) = words::is_a_tag(line).then(|| words::tag_length(line)).flatten() {
                line = line[length..].trim_start();
            }
        }
        if (is_in_a_comment || !line.starts_with('%'))
            && let Some(last) = without_comments(line, semicolon, &mut is_in_a_comment).split_whitespace().next_back()
        {
            starts.extend(is_over.then_some(at));
            (has_moves, is_over) = (true, words::verdict(last).is_some() && !words::may_be_castling(last));
        }
        at += whole.len();
    }
    starts
}

fn without_comments(line: &str, semicolon: Semicolon, is_in_a_comment: &mut bool) -> String {
    let mut kept = String::new();
    for symbol in line.chars() {
        match (*is_in_a_comment, symbol) {
            (false, ';') if semicolon == Semicolon::Comment => break,
            (false, '{') | (true, '}') => *is_in_a_comment = symbol == '{',
            (false, _) => kept.push(symbol),
            (true, _) => {}
        }
    }
    kept
}

/// The place of each tag's value, by its name in small letters.
pub(super) struct Tags(BTreeMap<String, TextPlace>);

impl Tags {
    pub fn of(words: &[Word]) -> Self {
        let tag = |word: &Word| {
            let (name, rest) = word.place.text().strip_prefix('[')?.split_once(QUOTES)?;
            let start = word.place.text().len() - rest.len();
            Some((name.trim().to_lowercase(), word.place.part(start..start + rest.rfind(QUOTES)?)))
        };
        Self(words.iter().filter(|word| word.kind == WordKind::Tag).filter_map(tag).collect())
    }

    /// `None` also where PGN has a stand-in for what is not known.
    pub fn place(&self, name: &str) -> Option<&TextPlace> {
        self.0.get(name).filter(|place| !place.text().trim_matches(['?', '.', '-', '*', ' ']).is_empty())
    }

    pub fn text(&self, name: &str) -> Option<String> {
        let text = self.place(name)?.text().replace("\\\"", "\"").replace("\\\\", "\\");
        Some(text.replace(char::is_control, " ").trim().into())
    }

    /// The event, the place and the date, as far as they are known.
    pub fn occasion(&self) -> Vec<String> {
        let site = self.text("site").filter(|site| !site.contains("://"));
        let date = self.text("date").map(|date| date.split('.').take_while(|part| !part.contains('?')).join("-"));
        [self.text("event"), site, date].into_iter().flatten().filter(|text| !text.is_empty()).unique().collect()
    }
}
