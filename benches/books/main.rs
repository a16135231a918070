//! Finds the books and the plan in `games/opponents/`, from the weights there. Every run writes the same bytes.
//!
//! `cargo bench --features books --bench books` makes them all; a file's name after `--` makes that one.
//! A file takes effect once `src/opponent/shelf.rs` lists it.

mod diagram;
mod patch;
mod simplify;
mod tree;

use std::fmt::Display;
use std::path::Path;

use cssttt::internals::game::Game;
use cssttt::internals::opponent::promises::Promise;
use cssttt::internals::opponent::shelf;
use cssttt::internals::opponent::signature::Signature;
use cssttt::internals::spec::{Source, Spec};
use patch::Styles;

const SEED: u64 = 1;

const BOOK: &str = "\
# Where `hard` departs from its score, to keep the promises below. Made by the `books` tool from the weights beside it.
# An entry is a style, the board from its top row, and the reply of o.";

const PLAN: &str = "\
# How `hard` wins when it moves first. Made by the `books` tool; the idea is 2swap's, and the rule of digits dave-zyx's.
# A turn plays a column, and then names the node for an answer in each column: ' reads it mirrored, and - loses at once.
# A diagram gives each cell a digit, from the top row. The lowest to show just once among the safe moves is played.";

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let make = |file: &str, comment: &str, find: &dyn Fn(&Game) -> String| {
        if wanted.is_empty() || wanted.iter().any(|name| name == file) {
            let source = Source::built_in(file.split('.').next().unwrap_or(file)).expect("a built-in");
            let game = Spec::load(&source, &[]).expect("built-ins are valid").game;
            let text = format!("{comment}\ngame: {}\n{}", Signature::of(&game), find(&game));
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("games/opponents").join(file);
            std::fs::write(path, text).expect("the checkout can be written to");
        }
    };
    make("five-by-five.book", BOOK, &|game| {
        book(game, Promise::NeverLoses, &["x", "o"], Styles { count: 4, openings: 4 })
    });
    make("connect-four.book", BOOK, &|game| book(game, Promise::Holds(12), &["x"], Styles { count: 4, openings: 2 }));
    make("connect-four.plan", PLAN, &|game| {
        let mut plan = tree::Tree::plan(game.as_line().expect("a line game"), SEED);
        simplify::simplify(&mut plan, SEED);
        format!("\n{plan}")
    });
}

fn book(game: &Game, promise: Promise, firsts: &[impl Display], styles: Styles) -> String {
    let weights = shelf::weights(game).expect("the game has weights");
    let promises: String = firsts.iter().map(|first| format!("{first} first: {promise}\n")).collect();
    format!("{promises}\n{}", patch::book(game.as_line().expect("a line game"), &weights, promise, styles))
}
