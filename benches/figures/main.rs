//! Every published figure, as Markdown tables: `cargo bench`, or `cargo bench -- SECTION… GAME…`.

#[path = "../../tests/browser/driver/mod.rs"]
mod driver;
#[path = "../../tests/it/support/mixes.rs"]
mod mixes;
#[path = "../../tests/it/plain_negamax.rs"]
mod plain_negamax;

mod blunders;
mod build;
mod chess;
mod latency;
mod matches;
mod players;
mod replies;
mod report;
mod solver;

use cssttt::internals::spec::built_ins;
use report::Targets;

type Section = fn(&mut Targets);

/// Builds come first: a child's peak memory starts from that of this process.
const SECTIONS: [(&str, Section); 11] = [
    ("builds", build::section),
    ("solver", solver::section),
    ("matches", matches::against_partners),
    ("levels", matches::between_levels),
    ("scripts", matches::scripts),
    ("blunders", blunders::section),
    ("strength", chess::section),
    ("replies", replies::section),
    ("browsers", latency::section),
    ("release", latency::against_release),
    ("growth", latency::growth),
];

/// The games that the command line names, and its other words.
fn arguments() -> (Vec<String>, Vec<String>) {
    let words = std::env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    words.partition(|word| built_ins().iter().any(|game| game.name == word))
}

/// Whether a game is to be measured.
fn is_wanted(game: &str) -> bool {
    let (games, _) = arguments();
    games.is_empty() || games.iter().any(|name| name == game)
}

fn main() {
    let (_, wanted) = arguments();
    let names = SECTIONS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no section or game `{unknown}`. The sections are {}.", names.join(", "));
        std::process::exit(2);
    }
    let mut targets = Targets::default();
    for (_, section) in SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|each| each == name))
    {
        section(&mut targets);
    }
    targets.print();
    std::process::exit(i32::from(targets.any_is_missed()));
}
