//! What a build costs, and what it writes.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use cssttt::internals::game::Side;
use cssttt::internals::spec::{Source, Spec, built_ins};
use serde_json::Value;
use tempfile::TempDir;
use wait4::Wait4;

use crate::matches::STAGED;
use crate::report::{Targets, grouped, median, row, table};

pub const HARD_ALONE: [&str; 3] = ["tic-tac-toe", "--set", "play.opponents=['hard']"];
pub const ONE_CLICK: [&str; 5] = ["tic-tac-toe", "--set", "play.opponents=['hard']", "--set", "encoding=circuit"];

pub struct Cost {
    pub milliseconds: f64,
    pub megabytes: f64,
}

const PROGRAM: &str = env!("CARGO_BIN_EXE_cssttt");

/// The median of three runs of the command.
pub fn cost(args: &[&str]) -> Cost {
    cost_of(Path::new(PROGRAM), args)
}

fn cost_of(program: &Path, args: &[&str]) -> Cost {
    let run = |_| {
        let start = Instant::now();
        let child = Command::new(program).args(args).stdout(Stdio::null()).spawn();
        let usage = child.expect("the binary runs").wait4().expect("the binary ends");
        assert!(usage.status.success(), "cssttt {args:?} failed");
        (start.elapsed().as_secs_f64() * 1e3, usage.rusage.maxrss as f64 / 1e6)
    };
    let (times, peaks): (Vec<f64>, Vec<f64>) = (0..3).map(run).unzip();
    Cost { milliseconds: median(&times), megabytes: median(&peaks) }
}

/// A minified page in a temporary folder.
pub struct Built {
    folder: TempDir,
    pub cost: Cost,
}

pub struct Size {
    pub raw: usize,
    pub gzip: usize,
    pub brotli: usize,
    pub elements: usize,
}

impl Built {
    pub fn new(game: &[&str]) -> Self {
        Self::by(Path::new(PROGRAM), game)
    }

    pub fn by(program: &Path, game: &[&str]) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let cost = cost_of(program, &[&["build", "--minify", "-o", &folder.path().to_string_lossy()], game].concat());
        Self { folder, cost }
    }

    pub fn page(&self) -> PathBuf {
        self.folder.path().join("index.html")
    }

    /// The HTML and the CSS are compressed apart, as a host would send them.
    pub fn size(&self) -> Size {
        let files =
            ["index.html", "style.css"].map(|name| std::fs::read(self.folder.path().join(name)).expect("it was built"));
        let gzip = |bytes: &Vec<u8>| {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes every write").len()
        };
        let brotli = |bytes: &Vec<u8>| {
            let mut encoder = brotli::CompressorWriter::new(Vec::new(), 4096, 11, 22);
            encoder.write_all(bytes).expect("memory takes every write");
            encoder.into_inner().len()
        };
        // The parser adds head and body.
        let elements = 2 + files[0].windows(2).filter(|pair| pair[0] == b'<' && pair[1].is_ascii_alphabetic()).count();
        Size {
            raw: files.iter().map(Vec::len).sum(),
            gzip: files.iter().map(gzip).sum(),
            brotli: files.iter().map(brotli).sum(),
            elements,
        }
    }
}

fn inspected(game: &[&str]) -> Value {
    let output = Command::new(PROGRAM).args(["inspect", "--json"]).args(game).output();
    serde_json::from_slice(&output.expect("the binary runs").stdout).expect("inspect prints JSON")
}

/// The first seeded game that lasts so many plies. Random moves compress worse than a player's.
fn random_chess(plies: usize) -> String {
    let game = Spec::load(&Source::built_in("chess").expect("it is built in"), &[]).expect("it loads").game;
    let play = |seed: u64| {
        let (mut position, mut rng) = (game.start(Side::X), fastrand::Rng::with_seed(seed));
        let step = |_| {
            let legal = rng.choice(game.moves(&position))?;
            position = game.play(&position, legal);
            Some(legal.name(game.grid()))
        };
        (0..plies).map(step).collect::<Option<Vec<String>>>()
    };
    (0..).find_map(play).expect("some game lasts").join(" ")
}

pub fn section(targets: &mut Targets) {
    let mut games: Vec<(&str, Vec<&str>)> = built_ins().iter().map(|game| (game.name, vec![game.name])).collect();
    games.push(("3×3, hard alone", HARD_ALONE.to_vec()));
    games.push(("3×3, hard alone, one click", ONE_CLICK.to_vec()));
    games.push(("4×4, three in a row", vec!["four-by-four", "--set", "rules.line=3"]));
    let record = format!("record.moves={}", random_chess(80));
    games.push(("chess, a record of 40 moves", vec!["chess", "--set", &record]));
    let built: Vec<Built> = games.iter().map(|(_, game)| Built::new(game)).collect();

    table("Builds", &["Game", "ms", "MB", "Raw", "gzip", "brotli", "Elements", "Rules", "Reply selectors"]);
    for ((name, game), built) in games.iter().zip(&built) {
        let (size, facts, cost) = (built.size(), inspected(game), &built.cost);
        let rules: u64 =
            facts["groups"].as_array().into_iter().flatten().filter_map(|group| group["rules"].as_u64()).sum();
        let replies = facts["reply_selectors"].as_f64();
        let counts = [size.raw, size.gzip, size.brotli, size.elements, rules as usize].map(grouped);
        let times = [name.to_string(), format!("{:.0}", cost.milliseconds), format!("{:.0}", cost.megabytes)];
        row(&[&times[..], &counts, &[replies.map_or("–".into(), |count| count.to_string())]].concat());

        let bytes = |limit: f64| ("brotli bytes", size.brotli as f64, limit);
        let time = |limit: f64| ("build, ms", cost.milliseconds.round(), limit);
        let selectors = |limit: f64| ("reply selectors", replies.unwrap_or(f64::NAN), limit);
        let limits = match *name {
            "tic-tac-toe" => vec![bytes(6000.0), time(50.0), ("build, MB", cost.megabytes, 20.0)],
            "chess, a record of 40 moves" => vec![bytes(15_000.0)],
            "3×3, hard alone" => vec![bytes(5255.0), selectors(55.0)],
            "3×3, hard alone, one click" => vec![time(1000.0)],
            "4×4, three in a row" => vec![selectors(340.0)],
            "four-by-four" => vec![selectors(2000.0), time(10_000.0)],
            "five-by-five" => vec![bytes(20_000.0), time(1000.0)],
            "connect-four" => vec![bytes(50_000.0), time(1000.0)],
            "gomoku" => vec![bytes(35_400.0), time(1000.0)],
            "gomoku-19" => vec![bytes(47_200.0), time(1000.0)],
            "surakarta" => vec![bytes(45_900.0), time(1000.0)],
            "three-mens-morris" | "reversi" | "hex" | "breakthrough" | "checkers" => {
                vec![bytes(40_000.0), time(1000.0)]
            }
            name if STAGED.contains(&name) || ["nim", "peg-solitaire"].contains(&name) => {
                vec![bytes(60_000.0), time(1000.0)]
            }
            _ => vec![],
        };
        limits
            .into_iter()
            .for_each(|(what, measured, limit)| targets.at_most(&format!("{name}: {what}"), measured, limit));
    }
}
