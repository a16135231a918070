//! Guesses at what a misspelt word meant.

use itertools::Itertools;

/// The choice that `word` most resembles, if it resembles any.
pub(super) fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(64).collect::<String>().to_lowercase().replace(['_', ' '], "-");
    let likeness = |choice: &str| {
        let (edits, longer) = (strsim::damerau_levenshtein(&word, choice), word.chars().count().max(choice.len()));
        let score = strsim::jaro_winkler(&word, choice);
        (edits * 3 <= longer || score >= 0.82).then_some((edits, -(score * 1000.0) as i32))
    };
    choices.into_iter().filter_map(|choice| Some((likeness(choice)?, choice))).min().map(|(_, choice)| choice)
}

/// A help line: the nearest choice, or else all of them.
pub(super) fn help(word: &str, choices: &[&str]) -> String {
    match nearest(word, choices.iter().copied()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None => one_of(choices),
    }
}

pub(super) fn one_of(choices: &[&str]) -> String {
    format!("use one of: {}", choices.iter().format(", "))
}

/// The plain character behind a wide or unbreakable one, such as an East Asian keyboard or a word processor types.
pub(super) fn ascii_twin(symbol: char) -> Option<char> {
    match symbol {
        '\u{a0}' | '\u{202f}' | '\u{3000}' => Some(' '),
        // Unicode's full-width forms are in the order of ASCII.
        '！'..='～' => char::from_u32(u32::from(symbol) - u32::from('！') + u32::from('!')),
        _ => None,
    }
}
