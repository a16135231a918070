//! How strong the opponents are.

use cssttt::internals::encode::circuit::Session;
use cssttt::internals::encode::{Effort, Encoding, Logic};
use cssttt::internals::game::{Cell, Move, Side};
use cssttt::internals::spec::Opponent;
use itertools::iproduct;

use crate::report::{Targets, row, table};
use crate::sparring::{self, Attacker, Partner, Player, Score};

const OPENINGS: u64 = 500;
pub const RUNGS: [(Opponent, Opponent); 2] = [(Opponent::Medium, Opponent::Easy), (Opponent::Hard, Opponent::Medium)];

pub fn section(targets: &mut Targets) {
    table("Matches", &["Match", "Won", "Drawn", "Lost", "Points"]);
    let mut report = |name: String, score: Score, target: Option<f64>| {
        row(&[
            name.clone(),
            score.won.to_string(),
            score.drawn.to_string(),
            score.lost.to_string(),
            format!("{:.1}%", score.share()),
        ]);
        target
            .into_iter()
            .for_each(|target| targets.at_least(&format!("{name}: % of the points"), score.share(), target));
    };
    let partners = [
        ("gomoku", Partner::TupleTable, Some(85.0)),
        ("gomoku", Partner::TwoSums, Some(85.0)),
        ("gomoku-19", Partner::TupleTable, None),
        ("gomoku-19", Partner::TwoSums, None),
        ("connect-four", Partner::Search(2), None),
        ("connect-four", Partner::Search(4), Some(72.0)),
        ("connect-four", Partner::Search(6), Some(60.0)),
    ];
    for (name, partner, target) in partners {
        let score = sparring::play_match(&sparring::built_in(name), Opponent::Hard, Player::Partner(partner), OPENINGS);
        report(format!("{name}, hard against {}", partner.name()), score, target);
    }
    let mut rungs = Vec::new();
    for (name, (stronger, weaker)) in iproduct!(["gomoku", "gomoku-19"], RUNGS) {
        let score = sparring::play_match(&sparring::built_in(name), stronger, Player::Level(weaker), OPENINGS);
        rungs.push((format!("{name}, {stronger} against {weaker}"), score.share()));
        report(format!("{name}, {stronger} against {weaker}"), score, Some(70.0));
    }
    for (stronger, weaker) in RUNGS {
        report(format!("five-by-five, {stronger} against {weaker}"), levels("five-by-five", stronger, weaker), None);
    }
    rungs.iter().for_each(|(name, share)| targets.at_most(&format!("{name}: % of the points"), *share, 97.0));
    scripts(targets);
}

/// How far the moves that beat one seed carry.
fn scripts(targets: &mut Targets) {
    table("Scripts", &["Game", "Seeds beaten", "Fewest moves", "Other seeds beaten, mean", "Most"]);
    for (name, seeds, tries) in [("connect-four", 24, 2000), ("gomoku", 8, 400)] {
        let spec = sparring::built_in(name);
        let Encoding::Circuit(machine) = Logic::new(&spec, Effort::default()).expect("built-ins build").encoding else {
            panic!("{name} is not a circuit")
        };
        let (game, scorer) = (spec.game.as_line().expect("a line game"), sparring::scorer(&spec));
        let mut attacker = Attacker { game, machine: &machine, scorer };
        let (moves, others): (Vec<usize>, Vec<usize>) =
            (0..seeds).filter_map(|seed| attacker.reach(seed, tries)).unzip();
        let (fewest, most) = (moves.iter().min().expect("some seed is beaten"), others.iter().max().unwrap_or(&0));
        let mean = others.iter().sum::<usize>() as f64 / others.len() as f64;
        row(&[
            name.into(),
            format!("{} of {seeds}", moves.len()),
            fewest.to_string(),
            format!("{mean:.1}"),
            most.to_string(),
        ]);
        let share = 100.0 * *most as f64 / (machine.seeds() - 1) as f64;
        targets.at_most(&format!("{name}: % of the other seeds that one script beats"), share, 25.0);
    }
}

/// 500 games between two copies of a page's own circuit. Each computer plays `o`, so one sees the board turned round.
fn levels(name: &str, stronger: Opponent, weaker: Opponent) -> Score {
    let spec = sparring::built_in(name);
    let Encoding::Circuit(machine) = Logic::new(&spec, Effort::default()).expect("built-ins build").encoding else {
        panic!("{name} is not a circuit")
    };
    let turn = |cell: Cell| Cell(spec.game.grid().area() as u16 - 1 - cell.0);
    let turned = |made: Move| Move { from: made.from.map(turn), to: turn(made.to) };
    let mut score = Score::default();
    for game in 0..500 {
        let (first, seeds) = (Side::BOTH[game % 2], machine.seeds());
        let mut strong = Session::start(&machine, stronger, first, game / 2 % seeds);
        let mut weak = Session::start(&machine, weaker, !first, game / 2 / seeds % seeds);
        while strong.outcome().is_none() {
            if strong.is_computers_turn() {
                weak.play(turned(strong.reply()))
            } else {
                strong.play(turned(weak.reply()))
            }
        }
        strong.outcome().into_iter().for_each(|outcome| score.add(outcome, Side::O));
    }
    score
}
