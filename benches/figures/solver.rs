//! The solver, beside a plain memoised negamax.

use std::time::Instant;

use cssttt::internals::game::{Outcome, Side};
use cssttt::internals::search::{Budget, sequences};

use crate::build::cost;
use crate::plain_negamax::PlainNegamax;
use crate::players::built_in;
use crate::report::{Targets, grouped, row, table};

pub fn section(targets: &mut Targets) {
    table("Solver", &["Work", "ms", "MB"]);
    let mut solve = |name: &str, game: &[&str], limit: f64| {
        let cost = cost(&[&["solve"], game].concat());
        row(&[format!("`solve`, {name}"), format!("{:.0}", cost.milliseconds), format!("{:.0}", cost.megabytes)]);
        targets.at_most(&format!("solve {name}: ms"), cost.milliseconds.round(), limit);
        targets.at_most(&format!("solve {name}: MB"), cost.megabytes.round(), 200.0);
    };
    solve("4×4, four in a row", &["four-by-four"], 1000.0);
    solve("Connect Four 5×4", &["connect-four", "--set", "board.columns=5", "--set", "board.rows=4"], 2000.0);

    let timed =
        |name: String, start: Instant| row(&[name, format!("{:.0}", start.elapsed().as_secs_f64() * 1e3), "–".into()]);
    let (game, start) = (built_in("four-by-four").game.as_line().expect("a line game").clone(), Instant::now());
    let mut plain = PlainNegamax::new(&game);
    assert_eq!(plain.value(&game.start, Side::X), Outcome::Draw);
    timed(format!("Plain negamax, the same 4×4 ({} positions)", grouped(plain.positions() as usize)), start);

    let (game, start) = (built_in("surakarta").game, Instant::now());
    let counts =
        sequences(&game, &game.start(Side::X), 6, Budget::default(), &|_, _| {}).expect("depth 6 fits the budget");
    // The count on which three public engines agree.
    assert_eq!(counts[5], 58_479_230);
    timed("Surakarta to depth 6 (58,479,230 sequences)".into(), start);
}
