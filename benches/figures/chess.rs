//! How well `hard` plays chess: against Stockfish, and against a bare king.

use std::io::{BufRead, BufReader, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use cssttt::internals::encode::circuit::{Machine, Session};
use cssttt::internals::encode::{Effort, Logic};
use cssttt::internals::game::{Board, Game, Move, Outcome, Position, Side, Square};
use cssttt::internals::page::{Format, render};
use cssttt::internals::spec::{Opponent, Source, Spec};
use fastrand::Rng;
use itertools::Itertools;

use crate::build::Built;
use crate::players::{Results, built_in, machine};
use crate::report::{Targets, grouped, median, row, table};

/// Debian's package puts it here.
const STOCKFISH: &str = "/usr/games/stockfish";
const GAMES: usize = 200;
/// No value was chosen with these seeds.
const BARE_STARTS: Range<u64> = 20_000..20_100;

/// Stockfish, which at a low skill picks among its best moves by its own clock.
struct Stockfish {
    child: Child,
    lines: BufReader<ChildStdout>,
    depth: u32,
}

impl Stockfish {
    fn start(skill: u32, depth: u32) -> Option<Self> {
        let mut child = Command::new(STOCKFISH).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
        let lines = BufReader::new(child.stdout.take()?);
        writeln!(child.stdin.as_mut()?, "setoption name Skill Level value {skill}").ok()?;
        Some(Self { child, lines, depth })
    }

    /// `start` is in the words of the protocol.
    fn reply(&mut self, game: &Game, start: &str, played: &[Move], position: &Position) -> Move {
        let word = |legal: &Move| legal.name(game.grid()).replace(['-', '='], "");
        let input = self.child.stdin.as_mut().expect("it is piped");
        writeln!(input, "position {start} moves {}\ngo depth {}", played.iter().map(word).join(" "), self.depth)
            .expect("it runs");
        let answer = (&mut self.lines)
            .lines()
            .map_while(Result::ok)
            .find(|line| line.starts_with("bestmove"))
            .expect("it answers");
        game.moves(position)
            .into_iter()
            .find(|legal| answer.split(' ').nth(1) == Some(&word(legal)))
            .expect("its move is legal")
    }
}

impl Drop for Stockfish {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.child.wait().expect("it ends with its input");
    }
}

/// A page against `person`, until the page says that it is over.
fn play(
    game: &Game,
    mut page: Session<'_>,
    mut position: Position,
    mut person: impl FnMut(&[Move], &Position) -> Move,
) -> Outcome {
    let mut played = Vec::new();
    loop {
        if let Some(outcome) = page.outcome() {
            return outcome;
        }
        let legal = match page.is_computers_turn() {
            true => page.reply(),
            false => {
                let legal = person(&played, &position);
                page.play(legal);
                legal
            }
        };
        position = game.play(&position, legal);
        played.push(legal);
    }
}

/// Each seed in turn, with either colour. A game that outlasts the page counts as a draw.
fn play_match(
    game: &Game,
    machine: &Machine,
    level: Opponent,
    games: usize,
    mut person: impl FnMut(&[Move], &Position) -> Move,
) -> Results {
    let mut results = Results::default();
    for number in 0..games {
        let first = Side::BOTH[number % 2];
        match play(
            game,
            Session::start(machine, level, first, number / 2 % machine.seeds()),
            game.start(first),
            &mut person,
        ) {
            Outcome::Won(Side::O) => results.won += 1,
            Outcome::Won(Side::X) => results.lost += 1,
            Outcome::Draw | Outcome::Unfinished => results.drawn += 1,
        }
    }
    results
}

/// Two kings and a piece of `o`, which is to move.
fn bare_start(game: &Game, letter: u8, rng: &mut Rng) -> Position {
    loop {
        let mut board = Board::empty(game.grid());
        for piece in [Square::Named(Side::X, b'k'), Square::Named(Side::O, b'k'), Square::Named(Side::O, letter)] {
            let cell = rng.choice(board.cells_with(Square::Empty).collect_vec()).expect("the board has room");
            board[cell] = piece;
        }
        if game.checked(&board, Side::X).is_none() {
            return game.position(board, Side::O);
        }
    }
}

fn fen(position: &Position) -> String {
    let rows =
        (1..=8).rev().fold(position.board.to_string(), |rows, run| rows.replace(&".".repeat(run), &run.to_string()));
    format!("fen {rows} b - - 0 1")
}

/// Builds each mate of the outside data. Its first move is the defender's.
fn puzzles() {
    let Some(folder) = std::env::var_os("CSSTTT_DATA") else {
        return println!("\nSkipped: the chess puzzles, as CSSTTT_DATA is not set.");
    };
    let rows = std::fs::read_to_string(Path::new(&folder).join("chess-mates.csv")).expect("the folder has the mates");
    let build = |row: &str| {
        let (fen, moves, length) = row.split(',').collect_tuple().expect("three columns");
        let mut board: cozy_chess::Board = fen.parse().expect("a FEN");
        board.play(cozy_chess::util::parse_uci_move(&board, moves.split(' ').next().unwrap_or(moves)).expect("a move"));
        let (sets, start) = ([format!("board.start={board}"), format!("play.win-in={length}")], Instant::now());
        let spec = Spec::load(&Source::built_in("chess").expect("a built-in"), &sets).expect("a position");
        let logic = Logic::new(&spec, Effort::default()).expect("a mate");
        render(&spec, &logic, &Format::default()).expect("a page");
        (length.to_owned(), start.elapsed().as_secs_f64())
    };
    table("Building chess puzzles, in s", &["Mate in", "Puzzles", "Median", "Longest"]);
    for (length, times) in rows.lines().skip(1).map(build).into_group_map().into_iter().sorted_by(|a, b| a.0.cmp(&b.0))
    {
        let longest = times.iter().copied().fold(0.0, f64::max);
        row(&[length, times.len().to_string(), format!("{:.1}", median(&times)), format!("{longest:.1}")]);
    }
}

pub fn section(targets: &mut Targets) {
    let (spec, machine, built) = (built_in("chess"), machine("chess"), Built::new(&["chess"]));
    let (game, size) = (&spec.game, built.size());
    table("The chess page", &["Plies", "brotli", "Elements", "Build, ms"]);
    row(&[
        machine.limit().to_string(),
        grouped(size.brotli),
        grouped(size.elements),
        format!("{:.0}", built.cost.milliseconds),
    ]);
    targets.at_most("chess: brotli, KB", size.brotli as f64 / 1e3, 120.0);
    targets.at_most("chess: elements", size.elements as f64, 60_000.0);
    targets.at_most("chess: build, s", built.cost.milliseconds / 1e3, 2.0);
    puzzles();
    let (Some(mut weakest), Some(mut defender)) = (Stockfish::start(0, 5), Stockfish::start(20, 8)) else {
        return println!("\nSkipped: the chess matches, as there is no {STOCKFISH}.");
    };

    table("Chess", &["Match", "Won", "Drawn", "Lost", "Points"]);
    let report = |title: String, results: &Results| {
        let [won, drawn, lost] = [results.won, results.drawn, results.lost].map(|count| count.to_string());
        row(&[title, won, drawn, lost, format!("{:.1}%", results.share())]);
    };
    for level in [Opponent::Hard, Opponent::Medium] {
        let results =
            play_match(game, &machine, level, GAMES, |played, at| weakest.reply(game, "startpos", played, at));
        report(format!("{level} against Stockfish at skill 0 and depth 5"), &results);
        if level == Opponent::Hard {
            targets.at_least("chess: hard against Stockfish, % of the points", results.share(), 30.0);
        }
    }
    let mut rng = Rng::with_seed(1);
    let results = play_match(game, &machine, Opponent::Easy, GAMES, |_, at| {
        rng.choice(game.moves(at)).expect("the game goes on")
    });
    report("easy against random moves".into(), &results);

    table("Mating a bare king that Stockfish defends at depth 8", &["With", "Mated", "Starts"]);
    for (name, letter) in [("a queen", b'q'), ("a rook", b'r')] {
        let is_mated = |seed: &u64| {
            let start = bare_start(game, letter, &mut Rng::with_seed(*seed));
            let machine = machine.starting_from(&start).expect("a smaller circuit fits");
            let page = Session::start(&machine, Opponent::Hard, Side::O, *seed as usize % machine.seeds());
            play(game, page, start.clone(), |played, at| defender.reply(game, &fen(&start), played, at))
                == Outcome::Won(Side::O)
        };
        let (mated, starts) = (BARE_STARTS.filter(is_mated).count(), BARE_STARTS.count());
        row(&[name.into(), mated.to_string(), starts.to_string()]);
        targets.at_least(&format!("chess: mates with {name}, %"), 100.0 * mated as f64 / starts as f64, 90.0);
    }
}
