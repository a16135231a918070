//! The suite that every game passes: its rules agree with the engine, and its page keeps the invariants.

mod extremes;
mod invariants;

use cssttt::internals::encode::Encoding;
use cssttt::internals::encode::selectors::Selectors;
use cssttt::internals::page::Format;
use cssttt::internals::search::Budget;
use cssttt::internals::spec::built_ins;
use cssttt::internals::verify::{self, Coverage, Extent};
use itertools::Itertools;

use crate::support::built::{self, Built, MINIFIED, READABLE};
use crate::support::random;

/// A small part of what `cssttt check` spends on each opponent and first mover.
const WORK: usize = 1_500_000;

fn conforms(built: &Built, format: &Format) -> Vec<Coverage> {
    // Shown only when the test fails.
    println!("{format:?}\n{}", built.file);
    let covered = verify::check_within(&built.spec.game, &built.logic, Budget::default(), &|_, _| {}, WORK);
    let covered = covered.unwrap_or_else(|problem| panic!("{}", problem.plain()));
    assert_eq!(covered.len(), built.spec.play.opponents.len() * built.spec.play.first.sides().len());
    invariants::hold(built, format);
    covered
}

#[test]
fn every_built_in_conforms() {
    for built_in in built_ins() {
        let built = Built::new(built_in.text);
        conforms(&built, &READABLE);
        invariants::hold(&built, &MINIFIED);
        assert!(built.text(&READABLE) == Built::new(built_in.text).text(&READABLE), "two builds differ");
    }
}

#[test]
fn the_whole_table_conforms() {
    let built = Built::exhaustive("");
    conforms(&built, &READABLE);
    invariants::hold(&built, &MINIFIED);
}

fn random_files_conform(encoding: &'static str) {
    let formats = built::formats().collect_vec();
    let mut listed = 0;
    for (number, file) in random::game_files(encoding).take(formats.len() * random::COMBINATIONS).enumerate() {
        let (built, format) = (Built::new(&file), &formats[number / random::COMBINATIONS]);
        assert_eq!(built.logic.encoding_name(), encoding);
        listed += conforms(&built, format).iter().filter(|it| matches!(it.extent, Extent::All { .. })).count();
        assert!(built.text(format) == Built::new(&file).text(format), "two builds differ");
    }
    assert!(listed > 50, "only {listed} settings were checked in every position");
}

#[test]
fn random_selectors_pages_conform() {
    random_files_conform("selectors");
}

#[test]
fn random_circuits_conform() {
    random_files_conform("circuit");
}

/// What `check` says of tic-tac-toe against `hard` once its rules have been changed.
fn complaint(tamper: impl FnOnce(&mut Selectors)) -> String {
    let mut built = Built::new("play.opponents = ['hard']");
    let Encoding::Selectors(selectors) = &mut built.logic.encoding else { panic!("tic-tac-toe uses selectors") };
    tamper(selectors);
    verify::check(&built.spec.game, &built.logic, Budget::default(), &|_, _| {}).unwrap_err().to_string()
}

#[test]
fn check_shows_the_board_and_the_selector_of_a_wrong_reply() {
    // Every rule now fires whatever the board holds.
    let complaint = complaint(|selectors| selectors.replies.iter_mut().for_each(|reply| reply.chain.clear()));
    assert!(complaint.contains("against `hard`: it replies ["), "{complaint}");
    let is_row = |line: &&str| line.len() == 3 && line.chars().all(|symbol| "xo.".contains(symbol));
    assert_eq!(complaint.lines().filter(is_row).count(), 3, "{complaint}");
    assert!(complaint.lines().last().unwrap().starts_with(".table .computer [for=o-"), "{complaint}");
}

#[test]
fn check_catches_a_missing_turn_mark_or_verdict() {
    assert!(complaint(|selectors| drop(selectors.turns.remove(3))).contains("to move as"));
    assert!(complaint(|selectors| drop(selectors.marks.remove(0))).contains("it shows the board"));
    assert!(complaint(|selectors| drop(selectors.verdicts.remove(0))).contains("the engine has a draw"));
}

#[test]
fn check_catches_a_circuit_with_other_rules() {
    let file = "encoding = 'circuit'\nplay.opponents = ['friend']";
    let (usual, misere) = (Built::new(file), Built::new(&format!("{file}\nrules.misere = true")));
    let complaint =
        verify::check(&usual.spec.game, &misere.logic, Budget::default(), &|_, _| {}).unwrap_err().to_string();
    assert!(complaint.contains("it shows a win for") && complaint.contains("`verdicts` group"), "{complaint}");
}
