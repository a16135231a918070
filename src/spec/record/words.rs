//! Cuts a record into words, whatever its game.

use crate::spec::Problem;
use crate::spec::problem::{TextPlace, quoted};

/// Keyboards and word processors make many.
pub(in crate::spec) const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];
const RESULTS: [&str; 11] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "2-0", "0-2", "1-1", "0-0", "*", "resign"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WordKind {
    /// One move or several, if it is anything.
    Moves,
    /// `12.`, `12...` or `12)`.
    Number,
    /// `{text}`
    Comment,
    /// `(moves that were not played)`
    Variation,
    /// `[Event "Final"]`
    Tag,
    /// `$4`, a lone `!`, or the dots that stand for the other side's move.
    Mark,
    Result,
}

pub(super) struct Word {
    pub kind: WordKind,
    pub place: TextPlace,
}

/// Every word of `record`, in order. Spaces, commas and semicolons part them.
pub(super) fn split(record: &TextPlace) -> Result<Vec<Word>, Problem> {
    let (text, mut words, mut at) = (record.text(), Vec::<Word>::new(), 0);
    while let Some(start) = text[at..].find(|symbol| !is_gap(symbol)).map(|gap| at + gap) {
        let place = |length: usize| record.part(start..start + length);
        let follows_a_move = || words.iter().any(|word| word.kind == WordKind::Moves);
        let (kind, length) = match text[start..].chars().next() {
            Some('{') => (WordKind::Comment, bracketed(&text[start..], '{', '}')),
            Some('(') if follows_a_move() => (WordKind::Variation, bracketed(&text[start..], '(', ')')),
            Some('[') if is_a_tag(&text[start..]) => (WordKind::Tag, bracketed(&text[start..], '[', ']')),
            _ => {
                let (kind, length) = plain(&text[start..]);
                (kind, Some(length))
            }
        };
        let unclosed = || place(1).problem(format!("this {} is never closed", quoted(place(1).text())), "close it");
        let length = length.ok_or_else(unclosed)?;
        words.push(Word { kind, place: place(length) });
        at = start + length;
    }
    Ok(words)
}

/// Such as `33-31`, the discs of each side.
pub(super) fn is_a_score(word: &str) -> bool {
    word.split_once(DASHES).is_some_and(|(one, other)| one.parse::<u16>().is_ok() && other.parse::<u16>().is_ok())
}

/// What annotators and sentences add to a move.
pub(super) fn is_a_mark(symbol: char) -> bool {
    "!?+#*.…".contains(symbol)
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || ",;，、\u{feff}".contains(symbol)
}

fn is_a_tag(text: &str) -> bool {
    text[1..].trim_start_matches(char::is_alphanumeric).starts_with(" \"")
}

/// The length of `text` up to the bracket that closes its first. Only variations nest, and they may hold comments.
fn bracketed(text: &str, open: char, close: char) -> Option<usize> {
    let (mut depth, mut in_a_comment) = (0, false);
    let is_last = |symbol: char| {
        if open == '(' {
            in_a_comment = symbol == '{' || in_a_comment && symbol != '}';
            depth += if in_a_comment { 0 } else { i32::from(symbol == open) - i32::from(symbol == close) };
        }
        symbol == close && depth == 0
    };
    text.find(is_last).map(|at| at + 1)
}

/// The kind and the length of the word that `text` starts with.
fn plain(text: &str) -> (WordKind, usize) {
    let end_of = |start: usize| {
        let ends = |&(at, symbol): &(usize, char)| at > 0 && (is_gap(symbol) || "{(".contains(symbol));
        start + text[start..].char_indices().find(ends).map_or(text.len() - start, |(at, _)| at)
    };
    let mut end = end_of(0);
    let word = &text[..end];
    let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…', ')']);
    if RESULTS.contains(&word.to_lowercase().replace(DASHES, "-").as_str()) {
        return (WordKind::Result, end);
    } else if after_dots.len() < after_digits.len() {
        let kind = if after_digits == word { WordKind::Mark } else { WordKind::Number };
        return (kind, end - after_dots.len());
    } else if word.chars().all(is_a_mark) || word.strip_prefix('$').is_some_and(|code| code.parse::<u8>().is_ok()) {
        return (WordKind::Mark, end);
    }
    // `c3 - d4` is one move.
    let is_a_link = |symbol: char| DASHES.contains(&symbol) || "x×:".contains(symbol);
    while let Some(next) =
        text[end..].strip_prefix(' ').and_then(|rest| rest.strip_prefix(is_a_link)?.strip_prefix(' '))
    {
        end = end_of(text.len() - next.len());
    }
    (WordKind::Moves, end)
}
