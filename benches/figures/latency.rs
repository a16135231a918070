//! Load time and the time of a move, in real browsers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use cssttt::internals::spec::built_ins;
use serde_json::json;

use crate::build::{Built, ONE_CLICK};
use crate::driver::{Browser, Engine, Options, file_url};
use crate::is_wanted;
use crate::report::{Targets, grouped, median, row, table};

/// The longest of three games, played three times: the median of each click, in milliseconds.
struct Timing {
    ready: f64,
    moves: Vec<f64>,
    lifts: Vec<f64>,
}

impl Timing {
    fn of(browser: &Browser, page: &Path, most_turns: u32) -> Self {
        let play = |seed: u32| {
            browser.open("about:blank");
            browser.open(&file_url(page));
            browser.run_async::<(f64, Vec<f64>, Vec<f64>)>(include_str!("play.js"), &[json!(seed), json!(most_turns)])
        };
        let (seed, longest) = [11, 222, 3333]
            .map(|seed| (seed, play(seed)))
            .into_iter()
            .max_by_key(|(_, game)| game.1.len())
            .expect("three games");
        let runs = [longest, play(seed), play(seed)];
        let each_click = |times: [&Vec<f64>; 3]| {
            itertools::izip!(times[0], times[1], times[2]).map(|(a, b, c)| median(&[*a, *b, *c])).collect()
        };
        Self {
            ready: median(&runs.each_ref().map(|run| run.0)),
            moves: each_click(runs.each_ref().map(|run| &run.1)),
            lifts: each_click(runs.each_ref().map(|run| &run.2)),
        }
    }

    fn row(&self, name: &str) {
        let (early, late) = early_and_late(&self.moves);
        let times = [self.ready, median(&self.moves), early, late, self.moves[self.moves.len() - 1]]
            .map(|time| format!("{time:.0}"));
        let lift = if self.lifts.is_empty() { "–".into() } else { format!("{:.0}", median(&self.lifts)) };
        row(&[&[name.into(), self.moves.len().to_string()][..], &times, &[lift]].concat());
    }
}

/// The median time in which a page shows a click.
pub fn typical_move(browser: &Browser, built: &Built) -> f64 {
    median(&Timing::of(browser, &built.page(), 20).moves)
}

pub fn release() -> Option<PathBuf> {
    let release = std::env::var_os("CSSTTT_RELEASE").map(PathBuf::from);
    if release.is_none() {
        println!("\nSkipped: the comparison with a release, as CSSTTT_RELEASE is not set.");
    }
    release
}

pub fn is_released(release: &Path, game: &str) -> bool {
    let games = Command::new(release).arg("games").output().expect("the release runs").stdout;
    String::from_utf8_lossy(&games).lines().any(|line| line.split(' ').next() == Some(game))
}

/// The medians of the first and the last quarter of a game.
pub fn early_and_late(times: &[f64]) -> (f64, f64) {
    let quarter = times.len().div_ceil(4);
    (median(&times[..quarter]), median(&times[times.len() - quarter..]))
}

pub fn launch(engine: Engine) -> Browser {
    Browser::launch(engine, Options { viewport: (1000, 1000), ..Options::default() })
}

pub fn section(targets: &mut Targets) {
    let baseline = std::env::var_os("CSSTTT_BASELINE")
        .map(PathBuf::from)
        .map(|page| page.canonicalize().expect("CSSTTT_BASELINE is a file"));
    if baseline.is_none() {
        println!("\nSkipped: the comparison with a baseline page, as CSSTTT_BASELINE is not set.");
    }
    let mut pages: Vec<(&str, Built)> = built_ins().iter().map(|game| (game.name, Built::new(&[game.name]))).collect();
    pages.push(("3×3, one click", Built::new(&ONE_CLICK)));
    for engine in Engine::ALL {
        let browser = launch(engine);
        let title = format!("{engine:?} {}, in ms", browser.version());
        table(&title, &["Game", "Clicks", "Ready", "Move", "Early", "Late", "Last", "Choose a piece"]);
        let baseline = baseline.as_ref().map(|page| Timing::of(&browser, page, 60));
        baseline.iter().for_each(|timing| timing.row("baseline"));
        let mut moves = BTreeMap::new();
        for (name, built) in &pages {
            let timing = Timing::of(&browser, &built.page(), 60);
            timing.row(name);
            moves.insert(*name, median(&timing.moves));
            if engine == Engine::Chromium {
                judge(targets, name, &timing, baseline.as_ref());
            }
        }
        for name in ["three-mens-morris", "reversi", "hex", "breakthrough", "checkers"]
            .into_iter()
            .filter(|_| engine == Engine::Chromium)
        {
            targets.at_most(&format!("{name}: move ÷ Gomoku's"), moves[name] / moves["gomoku"], 1.0);
        }
    }
}

/// A machine's speed drifts, so two pages take turns this many times, and the pair with the median ratio counts.
const PAIRS: usize = 5;

/// Times this build's pages against those of the release that `CSSTTT_RELEASE` names. No move is to get slower.
pub fn against_release(targets: &mut Targets) {
    let Some(release) = release() else { return };
    let browser = launch(Engine::Chromium);
    table("A move in Chromium beside the release's, in ms", &["Game", "Release", "Now", "Ratio"]);
    for name in built_ins().iter().map(|game| game.name).filter(|name| is_wanted(name) && is_released(&release, name)) {
        let pages = [Built::by(&release, &[name]), Built::new(&[name])];
        let pair = |_| pages.each_ref().map(|built| typical_move(&browser, built));
        let mut pairs = [(); PAIRS].map(pair);
        pairs.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
        let [then, now] = pairs[PAIRS / 2];
        row(&[name.into(), format!("{then:.0}"), format!("{now:.0}"), format!("{:.2}", now / then)]);
        targets.at_most(&format!("{name}: move ÷ the release's"), now / then, 1.0);
    }
}

fn judge(targets: &mut Targets, name: &str, timing: &Timing, baseline: Option<&Timing>) {
    let (early, late) = early_and_late(&timing.moves);
    let (typical, growth) = (("move, ms", median(&timing.moves).round()), ("late ÷ early", late / early));
    let ready = ("ready, ms", timing.ready.round());
    let relative = baseline.map(|baseline| ("move ÷ baseline", median(&timing.moves) / median(&baseline.moves)));
    let limits = match name {
        "four-by-four" => vec![(Some(typical), 50.0)],
        "connect-four" => vec![(Some(typical), 40.0)],
        "gomoku" => vec![(relative, 3.0), (Some(growth), 1.5), (Some(ready), 1000.0)],
        "gomoku-19" => vec![(relative, 6.0), (Some(growth), 1.5), (Some(ready), 2000.0)],
        "surakarta" => vec![
            (Some(("choose a piece, ms", median(&timing.lifts).round())), 50.0),
            (Some(typical), 150.0),
            (Some(growth), 1.5),
        ],
        _ => vec![],
    };
    for ((what, measured), limit) in limits.into_iter().filter_map(|(figure, limit)| Some((figure?, limit))) {
        targets.at_most(&format!("{name}: {what}"), measured, limit);
    }
}

pub fn growth(_: &mut Targets) {
    let browser = launch(Engine::Chromium);
    let selectors: &[&str] = &["--set", "encoding=selectors", "--set", "play.opponents=medium,friend"];
    for (encoding, sets, turns) in [("a circuit", &[][..], 10), ("selectors", selectors, 3)] {
        let title = format!("Growth: five in a row as {encoding}, in Chromium");
        table(&title, &["Board", "Build, ms", "brotli", "Elements", "Ready, ms", "Move, ms"]);
        for side in [5, 9, 13, 15, 19, 26] {
            let (rows, columns) = (format!("board.rows={side}"), format!("board.columns={side}"));
            let built = Built::new(&[&["gomoku", "--set", &rows, "--set", &columns], sets].concat());
            let (size, timing) = (built.size(), Timing::of(&browser, &built.page(), turns));
            let [build, ready, typical] =
                [built.cost.milliseconds, timing.ready, median(&timing.moves)].map(|time| format!("{time:.0}"));
            row(&[format!("{side}×{side}"), build, grouped(size.brotli), grouped(size.elements), ready, typical]);
        }
    }
}
