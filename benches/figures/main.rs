//! Every published figure, as Markdown tables: `cargo bench`, or `cargo bench -- SECTION…`.

#[path = "../contest/mod.rs"]
mod contest;
#[path = "../../tests/browser/driver/mod.rs"]
mod driver;
#[path = "../../tests/it/plain_negamax.rs"]
mod plain_negamax;
#[path = "../sparring/mod.rs"]
mod sparring;

mod build;
mod contests;
mod latency;
mod matches;
mod report;
mod solver;

use report::Targets;

type Section = fn(&mut Targets);

/// Builds come first: a child's peak memory starts from that of this process.
const SECTIONS: [(&str, Section); 7] = [
    ("builds", build::section),
    ("solver", solver::section),
    ("matches", matches::section),
    ("contests", contests::section),
    ("browsers", latency::section),
    ("release", latency::against_release),
    ("growth", latency::growth),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let names = SECTIONS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no section `{unknown}`. The sections are {}.", names.join(", "));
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
