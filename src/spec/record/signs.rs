//! The signs with which annotators judge a move or a position.

use super::words::DASHES;

/// Each sign as it is printed, its numbers in PGN, and its other spellings. Few fonts have `⩲` and `⩱`.
const SIGNS: [(&str, &[u8], &[&str]); 24] = [
    ("!", &[1], &[]),
    ("?", &[2], &[]),
    ("!!", &[3], &[]),
    ("??", &[4], &[]),
    ("!?", &[5], &[]),
    ("?!", &[6], &[]),
    ("□", &[7, 8], &[]),
    ("=", &[10, 11, 12], &[]),
    ("∞", &[13], &["~"]),
    ("+=", &[14], &["⩲", "+/="]),
    ("=+", &[15], &["⩱", "=/+"]),
    ("±", &[16], &["+/-"]),
    ("∓", &[17], &["-/+"]),
    ("+−", &[18, 20], &["+-", "+--"]),
    ("−+", &[19, 21], &["-+", "--+"]),
    ("⊙", &[22, 23], &[]),
    ("↻", &[32, 33], &[]),
    ("↑", &[36, 37], &[]),
    ("→", &[40, 41], &[]),
    ("=∞", &[44, 45], &[]),
    ("⇆", &[132, 133], &[]),
    ("⊕", &[138, 139], &[]),
    ("∆", &[140], &[]),
    ("N", &[146], &[]),
];

fn number(word: &str) -> Option<u8> {
    word.strip_prefix('$')?.parse().ok()
}

/// A lone `N` could be a column.
pub(super) fn is_one(word: &str) -> bool {
    number(word).is_some() || word != "N" && printed(word).is_some()
}

/// `None` for a number that has no sign in print.
pub(super) fn printed(word: &str) -> Option<&'static str> {
    let (typed, number) = (word.replace(DASHES, "-"), number(word));
    let is_it = |(sign, numbers, spellings): &&(&str, &[u8], &[&str])| {
        *sign == word || spellings.contains(&&*typed) || number.is_some_and(|number| numbers.contains(&number))
    };
    SIGNS.iter().find(is_it).map(|&(sign, ..)| sign)
}

/// The signs that are written on to a move, as in `Nf3!?±`.
pub(super) fn after(word: &str) -> impl Iterator<Item = &'static str> {
    let judges_the_position = |&at: &usize| !word[at..].starts_with(['!', '?', 'N']) && printed(&word[at..]).is_some();
    let (judged, position) =
        word.split_at(word.char_indices().map(|(at, _)| at).find(judges_the_position).unwrap_or(word.len()));
    let bare = judged.trim_end_matches(['!', '?']);
    [&judged[bare.len()..], position].into_iter().filter_map(printed)
}
