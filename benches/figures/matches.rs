//! How strong the opponents are.

use std::ops::Range;

use cssttt::internals::game::{Move, Position, Side};
use cssttt::internals::search::pick;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::is_wanted;
use crate::players::line_partners::LinePartner;
use crate::players::{Circuit, Results, Scored, built_in, machine, partners, play, play_match, script};
use crate::report::{Targets, row, table};

/// The seeds of the openings, each of which is played twice. A tree takes thirty times as long as a score, and so
/// plays fewer. No value or shape was chosen with these seeds.
const OPENINGS: Range<usize> = 0..500;
const TREE_OPENINGS: Range<usize> = 10_000..10_150;
const RUNG_OPENINGS: Range<usize> = 10_000..10_075;
const RUNGS: [(Opponent, Opponent); 2] = [(Opponent::Medium, Opponent::Easy), (Opponent::Hard, Opponent::Medium)];
pub const COMPOSED: [&str; 5] = ["reversi", "hex", "breakthrough", "checkers", "surakarta"];
/// Those whose turns have stages, or send the other side somewhere.
pub const STAGED: [&str; 4] = ["mancala", "dots-and-boxes", "nine-mens-morris", "ultimate-tic-tac-toe"];
const COLUMNS: [&str; 5] = ["Match", "Won", "Drawn", "Lost", "Points"];

fn report(targets: &mut Targets, title: String, results: Results, least: Option<f64>, most: Option<f64>) {
    let [won, drawn, lost] = [results.won, results.drawn, results.lost].map(|count| count.to_string());
    let what = format!("{title}: % of the points");
    row(&[title, won, drawn, lost, format!("{:.1}%", results.share())]);
    least.into_iter().for_each(|least| targets.at_least(&what, results.share(), least));
    most.into_iter().for_each(|most| targets.at_most(&what, results.share(), most));
}

pub fn against_partners(targets: &mut Targets) {
    table("Matches", &COLUMNS);
    let lines = [
        ("gomoku", LinePartner::TupleTable, Some(85.0)),
        ("gomoku", LinePartner::TwoSums, Some(85.0)),
        ("gomoku-19", LinePartner::TupleTable, None),
        ("gomoku-19", LinePartner::TwoSums, None),
        ("connect-four", LinePartner::Search(2), None),
        ("connect-four", LinePartner::Search(4), Some(72.0)),
        ("connect-four", LinePartner::Search(6), Some(60.0)),
    ];
    for (name, partner, target) in lines.into_iter().filter(|it| is_wanted(it.0)) {
        let spec = built_in(name);
        let (line, hard) = (spec.game.as_line().expect("a line game"), Scored::new(&spec, Opponent::Hard));
        let other = |at: &Position, rng: &mut Rng| pick(&partner.best(line, &at.board, at.turn), rng).map(Move::place);
        let machine = machine(name);
        let results = match machine.look_ahead() {
            Some(_) => play_match(
                &spec,
                TREE_OPENINGS,
                |seed| Circuit::new(&machine, Opponent::Hard, Side::X, seed),
                |_| other,
            ),
            None => play_match(&spec, OPENINGS, |_| hard.clone(), |_| other),
        };
        report(targets, format!("{name}, hard against {}", partner.name()), results, target, None);
    }
    for name in COMPOSED.into_iter().chain(STAGED).filter(|name| is_wanted(name)) {
        let (spec, machine, partner) = (built_in(name), machine(name), partners::of(name));
        let other = |at: &Position, rng: &mut Rng| Some((partner.choose)(&spec.game, at, rng));
        let openings = if STAGED.contains(&name) { RUNG_OPENINGS } else { TREE_OPENINGS };
        let results =
            play_match(&spec, openings, |seed| Circuit::new(&machine, Opponent::Hard, Side::X, seed), |_| other);
        report(targets, format!("{name}, hard against {}", partner.name), results, Some(partner.target), None);
    }
}

pub fn between_levels(targets: &mut Targets) {
    table("Levels", &COLUMNS);
    let names = ["five-by-five", "gomoku", "gomoku-19"]
        .into_iter()
        .chain(COMPOSED)
        .chain(STAGED)
        .filter(|name| is_wanted(name));
    for (name, (stronger, weaker)) in iproduct!(names, RUNGS) {
        let (spec, machine, title) = (built_in(name), machine(name), format!("{name}, {stronger} against {weaker}"));
        let results = if name == "five-by-five" {
            // A book starts from the empty board, so the seeds take the place of openings.
            let mut results = Results::default();
            for (seed, first) in iproduct!(0..OPENINGS.len() / 2, Side::BOTH) {
                let mut strong = Circuit::new(&machine, stronger, first, seed);
                let mut weak = Circuit::opposite(&machine, &spec.game, weaker, first, seed / machine.seeds());
                results.add(&play(&spec, first, &[], [&mut weak, &mut strong], &mut Rng::with_seed(0)), Side::O);
            }
            report(targets, title, results, None, None);
            continue;
        } else if spec.game.as_line().is_some() && stronger != Opponent::Hard {
            let [strong, weak] = [stronger, weaker].map(|level| Scored::new(&spec, level));
            play_match(&spec, OPENINGS, |_| strong.clone(), |_| weak.clone())
        } else {
            let circuit = |level: Opponent, seed: usize| Circuit::new(&machine, level, Side::X, seed);
            play_match(&spec, RUNG_OPENINGS, |seed| circuit(stronger, seed), |seed| circuit(weaker, seed))
        };
        report(targets, title, results, Some(70.0), Some(97.0));
    }
}

/// How far the moves that beat one seed carry.
pub fn scripts(targets: &mut Targets) {
    table("Memorised lines", &["Game", "Seeds beaten", "Fewest moves", "Other seeds beaten, mean", "Most"]);
    // The seeds attacked, and the attacker's tries at each.
    let attacks =
        [("connect-four", 24, 2000), ("gomoku", 8, 400)].into_iter().chain(COMPOSED.map(|name| (name, 24, 6)));
    for (name, seeds, tries) in attacks.filter(|it| is_wanted(it.0)) {
        let (spec, machine) = (built_in(name), machine(name));
        let mut scored = spec.game.as_line().map(|_| Scored::new(&spec, Opponent::Hard));
        let attack = |seed: usize| {
            let script = match &mut scored {
                Some(scored) => script::by_score(&mut scored.scorer, &machine, seed, tries)?,
                None => script::by_search(&spec, &machine, seed, tries)?,
            };
            let is_beaten = |&other: &usize| other != seed && script::beats(&spec, &machine, other, &script);
            Some((script.len(), (0..machine.seeds()).filter(is_beaten).count()))
        };
        let (moves, others): (Vec<usize>, Vec<usize>) = (0..seeds).filter_map(attack).unzip();
        let (fewest, most) = (moves.iter().min(), others.iter().max());
        let mean = others.iter().sum::<usize>() as f64 / others.len() as f64;
        let beaten = format!("{} of {seeds}", moves.len());
        row(&[name.into(), beaten, fewest.iter().join(""), format!("{mean:.1}"), most.iter().join("")]);
        let share = most.map_or(f64::NAN, |&most| 100.0 * most as f64 / (machine.seeds() - 1) as f64);
        // Where a tree plays, games vary only among sound moves, however few those are.
        if machine.look_ahead().is_none() {
            targets.at_most(&format!("{name}: % of the other seeds that one script beats"), share, 25.0);
        }
    }
}
