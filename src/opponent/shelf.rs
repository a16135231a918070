//! The weights, books and plans that take too long to find in a build. Each belongs to a board and its rules.
//!
//! A book or a plan is plain text: comments, then `key: value` lines, an empty line, and an entry a line.

use super::promises::Promise;
use super::promises::book::Book;
use super::promises::plan::Plan;
use super::scoring::LineScore;
use super::signature::Signature;
use super::weights::{Weights, WeightsFile};
use crate::game::{BySide, Game, LineGame};
use crate::search::bitboard::Bitboard;

macro_rules! shelved {
    ($name:literal) => {
        include_str!(concat!("../../games/opponents/", $name))
    };
}

/// These also serve the line games that have no weights of their own: under gravity, on a small board, and on the rest.
const GRAVITY: &str = shelved!("connect-four.weights");
const SMALL: &str = shelved!("five-by-five.weights");
const LARGE: &str = shelved!("gomoku.weights");

const WEIGHTS: &[&str] = &[
    GRAVITY,
    SMALL,
    LARGE,
    shelved!("reversi.weights"),
    shelved!("hex.weights"),
    shelved!("checkers.weights"),
    shelved!("breakthrough.weights"),
    shelved!("surakarta.weights"),
    shelved!("mancala.weights"),
];
const BOOKS: &[&str] = &[shelved!("five-by-five.book"), shelved!("connect-four.book")];
const PLANS: &[&str] = &[shelved!("connect-four.plan")];

const SOUND: &str = "the shelf's files are well formed";

pub fn weights(game: &Game) -> Option<WeightsFile> {
    let signature = Signature::of(game);
    let mut files = WEIGHTS.iter().map(|text| WeightsFile::parse(text).expect(SOUND));
    files.find(|file| file.game == signature)
}

pub fn usual_weights(game: &LineGame) -> Weights {
    let text = match (game.rules.gravity, LineScore::surveys(game)) {
        (true, _) => GRAVITY,
        (false, true) => SMALL,
        (false, false) => LARGE,
    };
    let weights = WeightsFile::parse(text).expect(SOUND).weights;
    if game.rules.misere { weights.negated() } else { weights }
}

/// For a line game on a large board.
pub fn usual_value() -> Weights {
    WeightsFile::parse(LARGE).expect(SOUND).value
}

/// With its promises, by the side that moves first.
pub fn book(game: &Game, line: &LineGame) -> Option<(Book, BySide<Option<Promise>>)> {
    let text = find(BOOKS, game)?;
    let promises = BySide::from_fn(|side| value(text, &format!("{side} first")).and_then(Promise::parse));
    Some((Book::parse(line, entries(text)).expect(SOUND), promises))
}

pub fn plan(game: &Game, line: &LineGame) -> Option<Plan> {
    let text = find(PLANS, game)?;
    Some(Plan::parse(Bitboard::new(line)?, entries(text)).expect(SOUND))
}

fn find(texts: &[&'static str], game: &Game) -> Option<&'static str> {
    let signature = Signature::of(game).to_string();
    texts.iter().copied().find(|text| value(text, "game") == Some(&signature))
}

fn value<'t>(text: &'t str, key: &str) -> Option<&'t str> {
    text.lines().take_while(|line| !line.is_empty()).find_map(|line| line.strip_prefix(key)?.strip_prefix(": "))
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.lines().skip_while(|line| !line.is_empty()).skip(1)
}
