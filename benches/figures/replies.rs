//! How long `hard` takes to look ahead, in real browsers and in real time.

use cssttt::internals::encode::circuit::{Machine, Session};
use cssttt::internals::game::{Grid, Side};
use cssttt::internals::spec::Opponent;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::build::Built;
use crate::driver::{Browser, Engine, file_url};
use crate::is_wanted;
use crate::latency::{early_and_late, is_released, launch, release, typical_move};
use crate::matches::{COMPOSED, STAGED};
use crate::players::{built_in, machine};
use crate::report::{Targets, median, row, table};

const MOST_TURNS: usize = 24;
/// A machine's speed drifts, so a page and the release's take turns this many times, and the median ratio counts.
const ROUNDS: usize = 3;

/// The longest game of any seed in which the person plays as `hard` would without its tree.
fn longest_game(machine: &Machine, grid: Grid) -> [Value; 2] {
    let turns = |seed: usize| {
        let (mut page, mut turns, mut goes_on) =
            (Session::start(machine, Opponent::Hard, Side::X, seed), Vec::new(), false);
        while page.outcome().is_none() && turns.len() < MOST_TURNS {
            let chosen = page.clone().without_trees().suggestion();
            // A promotion takes one more click.
            if chosen.becomes.is_some() {
                break;
            }
            page.play(chosen);
            // In a chain of jumps the piece is lifted already.
            let from = chosen.from.filter(|_| !goes_on).map(|cell| grid.name(cell));
            turns.push(json!({ "from": from, "to": grid.name(chosen.to), "isAnswered": page.is_computers_turn() }));
            goes_on = !page.is_computers_turn();
            while page.is_computers_turn() {
                page.reply();
            }
        }
        (seed, turns)
    };
    let (seed, turns) = (0..machine.seeds()).rev().map(turns).max_by_key(|(_, turns)| turns.len()).expect("a seed");
    [json!(seed), json!(turns)]
}

/// Medians, in milliseconds.
struct Timing {
    lifted: f64,
    painted: f64,
    reply: f64,
    early_and_late: (f64, f64),
    longest_frame: f64,
}

impl Timing {
    fn of(browser: &Browser, built: &Built, game: &[Value]) -> Self {
        browser.open("about:blank");
        browser.open(&file_url(&built.page()));
        let times: Vec<[f64; 4]> = browser.run_async(include_str!("replies.js"), game);
        let [painted, replies, frames, lifts] =
            [0, 1, 2, 3].map(|part| times.iter().map(|turn| turn[part]).collect_vec());
        Self {
            lifted: median(&lifts),
            painted: median(&painted),
            reply: median(&replies),
            early_and_late: early_and_late(&replies),
            longest_frame: median(&frames),
        }
    }

    fn row(&self, name: &str, shape: &str) {
        let (early, late) = self.early_and_late;
        let times =
            [self.lifted, self.painted, self.reply, early, late, self.longest_frame].map(|time| format!("{time:.0}"));
        row(&[&[name.into(), shape.into()][..], &times].concat());
    }
}

pub fn section(targets: &mut Targets) {
    let names = ["gomoku", "gomoku-19"]
        .into_iter()
        .chain(COMPOSED)
        .chain(STAGED)
        .chain(["chess"])
        .filter(|name| is_wanted(name));
    let with_a_tree = |name: &'static str| {
        let (spec, machine) = (built_in(name), machine(name));
        let shape = machine.look_ahead()?.shape.to_string();
        Some((name, shape, Built::new(&[name]), longest_game(&machine, spec.game.grid())))
    };
    let (pages, release) = (names.filter_map(with_a_tree).collect_vec(), release());
    for engine in Engine::ALL {
        let browser = launch(engine);
        let title = format!("Looking ahead in {engine:?} {}, in ms", browser.version());
        table(
            &title,
            &["Game", "Tree", "A piece lifts", "The move shows", "The reply shows", "Early", "Late", "Longest frame"],
        );
        for (name, shape, built, game) in &pages {
            let Some(release) = release.as_ref().filter(|_| engine == Engine::Chromium) else {
                Timing::of(&browser, built, game).row(name, shape);
                continue;
            };
            let is_new = !is_released(release, name);
            let released = [if is_new { "gomoku" } else { name }, "gomoku"].map(|name| Built::by(release, &[name]));
            let round =
                |_| (Timing::of(&browser, built, game), released.each_ref().map(|it| typical_move(&browser, it)));
            let rounds = [(); ROUNDS].map(round);
            let typical = |ratio: &dyn Fn(&Timing, [f64; 2]) -> f64| {
                median(&rounds.each_ref().map(|(now, then)| ratio(now, *then)))
            };
            rounds
                .iter()
                .sorted_by(|a, b| a.0.reply.total_cmp(&b.0.reply))
                .nth(ROUNDS / 2)
                .expect("a round")
                .0
                .row(name, shape);
            if is_new {
                type Part = fn(&Timing) -> f64;
                let parts: [(&str, Part, f64); 3] = [
                    ("lift", |it| it.lifted, 1.0),
                    ("move", |it| it.painted, 1.0),
                    ("reply", |it| it.reply, if *name == "chess" { 12.0 } else { 9.0 }),
                ];
                for (part, time, most) in parts {
                    let ratio = typical(&|now, [_, gomoku]| time(now) / gomoku);
                    targets.at_most(&format!("{name}: {part} ÷ the released Gomoku's move"), ratio, most);
                }
                continue;
            }
            let most = if ["gomoku", "reversi", "checkers"].contains(name) { 0.6 } else { 1.0 };
            targets.at_most(
                &format!("{name}: move ÷ the release's"),
                typical(&|now, [own, _]| now.painted / own),
                most,
            );
            targets.at_most(
                &format!("{name}: reply ÷ the released Gomoku's move"),
                typical(&|now, [_, gomoku]| now.reply / gomoku),
                9.0,
            );
            targets.at_most(
                &format!("{name}: late ÷ early reply"),
                typical(&|now, _| now.early_and_late.1 / now.early_and_late.0),
                1.3,
            );
            let growth = built.size().brotli as f64 / released[0].size().brotli as f64;
            targets.at_most(&format!("{name}: brotli ÷ the release's"), growth, 1.5);
        }
    }
}
