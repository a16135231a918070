//! Cuts a record into words, whatever its game.

use super::signs;
use crate::spec::Problem;
use crate::spec::layers::Layers;
use crate::spec::pieces::PIECES;
use crate::spec::problem::{TextPlace, quoted};

/// Keyboards and word processors make many.
pub(in crate::spec) const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];
pub(super) const QUOTES: [char; 3] = ['"', '“', '”'];
const RESULTS: [(Verdict, &[&str]); 5] = [
    (Verdict::First, &["1-0", "2-0"]),
    (Verdict::Second, &["0-1", "0-2"]),
    (Verdict::Draw, &["1/2-1/2", "½-½", "0.5-0.5", "1-1"]),
    (Verdict::Resigned, &["resign", "resigns"]),
    (Verdict::Unknown, &["*", "0-0"]),
];

/// What the last word of a record says: which side won, or that the one to move gave up.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    First,
    Second,
    Draw,
    Resigned,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WordKind {
    /// One move or several, if it is anything.
    Moves,
    /// `12.`, `12...` or `12)`.
    Number,
    /// `{text}`, or in PGN the rest of a line after `;`.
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

impl Word {
    /// Whether it says what was played, rather than something about that.
    pub fn is_of_the_line(&self) -> bool {
        matches!(self.kind, WordKind::Moves | WordKind::Number | WordKind::Result)
    }
}

/// What a `;` means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Semicolon {
    Gap,
    Comment,
}

impl Semicolon {
    /// As in PGN where pieces have names. The players of other games part moves with it.
    pub fn in_a_record(layers: &Layers) -> Self {
        if layers.has_any_under(PIECES) { Semicolon::Comment } else { Semicolon::Gap }
    }
}

/// Every word of `record`, in order. Spaces and commas part them.
pub(super) fn split(record: &TextPlace, semicolon: Semicolon) -> Result<Vec<Word>, Problem> {
    let opens_a_comment = |symbol: char| symbol == ';' && semicolon == Semicolon::Comment;
    let (text, mut words, mut at) = (record.text(), Vec::<Word>::new(), 0);
    while let Some(start) = text[at..].find(|symbol| !is_gap(symbol) || opens_a_comment(symbol)).map(|gap| at + gap) {
        let place = |length: usize| record.part(start..start + length);
        let follows_a_move = || words.iter().any(|word| word.kind == WordKind::Moves);
        let rest = &text[start..];
        let line = || rest.lines().next().unwrap_or(rest);
        let (kind, length) = match rest.chars().next() {
            Some('{') => (WordKind::Comment, rest.find('}').map(|at| at + 1)),
            Some(';') => (WordKind::Comment, Some(line().len())),
            // In PGN, such a line is for other programs.
            Some('%') if start == 0 || text[..start].ends_with('\n') => (WordKind::Tag, Some(line().len())),
            Some('(') if follows_a_move() => (WordKind::Variation, variation_length(rest, semicolon)),
            Some('[') if is_a_tag(rest) => (WordKind::Tag, tag_length(line())),
            _ => {
                let (kind, length) = plain(rest);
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

pub(super) fn verdict(word: &str) -> Option<Verdict> {
    let word = word.to_lowercase().replace(DASHES, "-");
    RESULTS.into_iter().find(|(_, spellings)| spellings.contains(&word.as_str())).map(|(verdict, _)| verdict)
}

/// `0-0` is also a result.
pub(super) fn may_be_castling(word: &str) -> bool {
    word.replace(DASHES, "") == "00"
}

/// Such as `33-31`, the discs of each side.
pub(super) fn is_a_score(word: &str) -> bool {
    word.split_once(DASHES).is_some_and(|(one, other)| one.parse::<u16>().is_ok() && other.parse::<u16>().is_ok())
}

/// What annotators and sentences add to a move.
pub(super) fn is_a_mark(symbol: char) -> bool {
    "!?+#*.…±∓⩲⩱∞".contains(symbol)
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || ",;，、\u{feff}".contains(symbol)
}

pub(super) fn is_a_tag(text: &str) -> bool {
    let after_name = text
        .strip_prefix('[')
        .map(|it| it.trim_start().trim_start_matches(|it: char| it.is_alphanumeric() || it == '_'));
    after_name.is_some_and(|rest| rest.trim_start_matches([' ', '\t']).starts_with(QUOTES))
}

/// A tag ends at the first bracket after a quote, since many programs leave the quotes within a name unescaped.
pub(super) fn tag_length(line: &str) -> Option<usize> {
    let value = line.find(QUOTES)?;
    let closes = |&at: &usize| line[..at].trim_end().strip_suffix(QUOTES).is_some_and(|before| before.len() > value);
    line.match_indices(']').map(|(at, _)| at).find(closes).map(|at| at + 1)
}

/// Up to the bracket that closes the first. Variations nest, and may hold comments.
fn variation_length(text: &str, semicolon: Semicolon) -> Option<usize> {
    let (mut depth, mut comment_ends_at) = (0, None);
    let is_last = |symbol: char| {
        match (comment_ends_at, symbol) {
            (Some(end), _) => comment_ends_at = Some(end).filter(|&end| end != symbol),
            (None, '{') => comment_ends_at = Some('}'),
            (None, ';') if semicolon == Semicolon::Comment => comment_ends_at = Some('\n'),
            (None, '(') => depth += 1,
            (None, ')') => depth -= 1,
            (None, _) => {}
        }
        depth == 0
    };
    text.find(is_last).map(|at| at + 1)
}

/// The kind and the length of the word that `text` starts with.
fn plain(text: &str) -> (WordKind, usize) {
    let end_of = |start: usize| {
        let ends = |&(at, symbol): &(usize, char)| at > 0 && (is_gap(symbol) || "{($".contains(symbol));
        start + text[start..].char_indices().find(ends).map_or(text.len() - start, |(at, _)| at)
    };
    let mut end = end_of(0);
    let word = &text[..end];
    let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…', ')']);
    if verdict(word).is_some() {
        return (WordKind::Result, end);
    } else if after_dots.len() < after_digits.len() {
        let kind = if after_digits == word { WordKind::Mark } else { WordKind::Number };
        return (kind, end - after_dots.len());
    } else if word.chars().all(is_a_mark) || signs::is_one(word) {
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
