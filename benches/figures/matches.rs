//! How strong the opponents are.

use cssttt::internals::encode::circuit::Session;
use cssttt::internals::encode::{Effort, Encoding, Logic};
use cssttt::internals::game::{Cell, Move, Side};
use cssttt::internals::opponent::scoring::Weights;
use cssttt::internals::spec::Opponent;

use crate::report::{Targets, row, table};
use crate::sparring::{self, FIRST_TUNING_SEED, Partner, Score};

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
    for (name, target) in [("gomoku", Some(65.0)), ("gomoku-19", None), ("connect-four", Some(60.0))] {
        let game = sparring::line_game(name);
        for &partner in Partner::of(&game) {
            let score = sparring::play_match(&game, Weights::for_rules(game.rules), partner, 0..FIRST_TUNING_SEED);
            report(format!("{name}, hard against {}", partner.name()), score, target);
        }
    }
    for name in ["five-by-five", "surakarta"] {
        for (stronger, weaker) in [(Opponent::Medium, Opponent::Easy), (Opponent::Hard, Opponent::Medium)] {
            report(
                format!("{name}, {stronger} against {weaker}"),
                levels(name, stronger, weaker),
                (name == "surakarta").then_some(65.0),
            );
        }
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
