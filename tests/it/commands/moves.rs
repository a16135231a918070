//! `--moves`, as people write them.

use std::path::Path;

use cssttt::internals::game::{Outcome, Side};
use cssttt::internals::spec::{Situation, Source, Spec};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

/// A man of `x` on c1 can come to c5 by a3 or by e3.
const TWO_WAYS: &str = "extends = 'checkers'\nboard.start = '.o..../....../.o.o../....../.o.o../..x...'";
/// The man on a1 must jump twice.
const CHAIN: &str =
    "extends = 'checkers'\nboard.start = '.......o/......../......../......../...o..../......../.o....../x.......'";

fn spec(game: &str) -> Spec {
    let text = if game.contains('=') { game.into() } else { format!("extends = '{game}'") };
    Spec::load(&Source::Text { name: "game.toml".into(), text }, &[]).unwrap()
}

#[track_caller]
fn read(spec: &Spec, moves: &str) -> Situation {
    Situation::new(spec, None, None, moves).unwrap_or_else(|problem| panic!("{}", problem.plain()))
}

fn inspected(arguments: &str) -> Value {
    Sandbox::new().run(&format!("inspect {arguments} --max-positions 1000 --json")).json()
}

#[test]
fn every_spelling_gives_the_same_position() {
    let spellings: [(&str, &[&str]); _] = [
        (
            "tic-tac-toe",
            &["b2 a1 c3", " B2,a1,\r\n c3 ", "b2a1c3", "b2; a1; c3.", "1. b2 a1 2. c3 *", "1.b2 1...a1 2.c3"],
        ),
        ("tic-tac-toe", &["b2 a1", "1) b2! {the centre (best)} a1?! $6 (1... a2 {loses :)} (1... b1)) ½–½"]),
        ("tic-tac-toe", &["b2 a1", "[Event \"Break\"]\n\n1. b2 … a1 2. 1/2-1/2", "b2{first}a1 resign"]),
        ("breakthrough", &["c2-d3 f7-e6", "c2d3 f7e6", "c2d3f7e6", "c2–d3 f7—e6", "C2 - D3 f7:e6", "c2xd3 f7 x e6"]),
        ("reversi", &["f5 d6 c3", "f5d6c3", "F5D6C3", "f5-d6-c3", "1. f5 d6 2. c3 33-31"]),
        ("checkers", &["c3-d4 f6-e5 d4-f6", "11-15 22-18 15x22", "1. 11x15 22x18 2. 15-22 1-0", "c3d4 22-18 d4×f6"]),
        (
            CHAIN,
            &["a1-c3 c3-e5", "a1-c3-e5", "a1xc3xe5", "a1c3e5", "a1c3c3e5", "a1xe5", "4x11x18", "4x18", "4x11 11x18"],
        ),
        ("connect-four", &["d1 d2 e1 c1", "4453", "4 4 5 3", "ddec", "D d e c", "1. 4 4 2. 5 3", "44 e1c"]),
        ("extends = 'connect-four'\nboard.columns = 24", &["l1 x1 a1", "12 24 1", "lxa", "l x a"]),
        ("three-mens-morris", &["b2 a1 c1 a3 a2 c2 b2-b3", "b2a1c1a3a2c2b2b3"]),
        ("board.columns = 26\nrules.line = 4", &["a1 x2 x1", "a1x2x1"]),
    ];
    for (game, texts) in spellings {
        let spec = spec(game);
        let plain = read(&spec, texts[0]).position().clone();
        assert!(plain.plies > 1, "{game}");
        texts.iter().for_each(|text| assert_eq!(read(&spec, text).position(), &plain, "{text}"));
    }
}

#[test]
fn a_slip_is_named_at_its_place() {
    let slips = [
        ("tic-tac-toe", "b2 b2", ":1:4", "not legal for o", "the legal moves are a3"),
        ("tic-tac-toe", "b2a1a1", ":1:5", "`a1` cannot be played", "the legal moves are a3"),
        ("tic-tac-toe", "b2\nhello", ":2:1", "`hello` is not a move", "from a1 to c3"),
        ("tic-tac-toe", "[b2, a1]", ":1:1", "`[b2` is not a move", "from a1 to c3"),
        ("tic-tac-toe", "(b2 a1)", ":1:1", "`(b2` is not a move", "from a1 to c3"),
        ("tic-tac-toe", "5", ":1:1", "`5` is not a move", "from a1 to c3"),
        ("tic-tac-toe", "b2 d4", ":1:4", "there is no `d4`", "from a1 to c3"),
        ("three-mens-morris", "b2-a1", ":1:1", "`b2-a1` cannot be played", "the legal moves are a3"),
        ("nine-mens-morris", "a1-a4", ":1:1", "`a1-a4` cannot be played", "the legal moves are a7"),
        ("tic-tac-toe", "b2 {good a1", ":1:4", "never closed", "close it"),
        ("tic-tac-toe", "b2 1-0 a1", ":1:4", "moves follow this result", "one game"),
        ("tic-tac-toe", "a1 a2 b1 b2 c1 c2", ":1:16", "the game is over", "leave out"),
        ("reversi", "f5 pass d6", ":1:4", "`pass` cannot be played", "the legal moves are f4"),
        ("checkers", "c3-d4-e5", ":1:4", "`d4-e5` cannot be played: the turn is over", "a space"),
        ("checkers", "11-15 22-18 9-13", ":1:13", "not legal for x", "the legal moves are 15x22"),
        ("checkers", "11-35", ":1:4", "there is no `35`", "squares from 1 to 32"),
        ("checkers", "[FEN \"B:W18:B14\"] 14x23", ":1:7", "another start", "--position"),
        (TWO_WAYS, "c1xc5", ":1:1", "more than one chain fits", "c1xa3xc5 or c1xe3xc5"),
        ("breakthrough", "11-15 a7-a6", ":1:1", "`11-15` is not a move", "a1-b2"),
        ("connect-four", "4483", ":1:3", "there is no `8`", "from 1 to 7"),
        ("connect-four", "4 4 5.", ":1:5", "numbers a move, but none follows", "without a dot"),
    ];
    for (game, text, place, fault, fix) in slips {
        let shown = Situation::new(&spec(game), None, None, text).map(drop).expect_err(text).plain();
        assert!([&format!("--moves{place}"), fault, fix].iter().all(|part| shown.contains(part)), "{text}: {shown}");
    }
}

#[test]
fn a_pass_may_be_written_once_where_it_happens() {
    let (reversi, before) = (spec("reversi"), "d3 c3 b3 b2 f5 a3 a1 c1");
    let passed = read(&reversi, before).position().clone();
    assert!(passed.passed && passed.turn == Side::O);
    let plain = read(&reversi, &format!("{before} e3")).position().clone();
    for pass in [" pass ", " Pass", " -- ", "--"] {
        assert_eq!(read(&reversi, &format!("{before}{pass}e3")).position(), &plain);
    }
    assert!(Situation::new(&reversi, None, None, &format!("{before} pass pass")).is_err());
}

#[test]
fn any_text_is_read_or_refused_with_a_place() {
    let scraps =
        ["a1", "c3", "11", "15", "x", "-", "–", ".", "…", " ", " x ", "{", "}", "(", ")", "[", "é", "pass", "4", "\""];
    let mut rng = fastrand::Rng::with_seed(1);
    for spec in ["checkers", "connect-four", "reversi"].map(spec) {
        for _ in 0..1000 {
            let text = (0..rng.usize(1..7)).map(|_| rng.choice(scraps).unwrap()).join("");
            let shown = Situation::new(&spec, None, None, &text).err().map(|problem| problem.plain());
            assert!(shown.as_ref().is_none_or(|it| it.contains('^') && it.contains("help:")), "{text}: {shown:?}");
        }
    }
}

#[test]
fn othello_and_hex_have_their_own_coordinates() {
    let wipe_out = inspected("reversi --moves 'e6 f4 e3 f6 g5 d6 e7 f5 c5'");
    let discs = ['x', 'o'].map(|side| wipe_out["position"].as_str().unwrap().matches(side).count());
    assert_eq!((&wipe_out["status"], discs), (&json!("won-x"), [13, 0]));
    assert_eq!(inspected("reversi --moves ''")["moves"], json!(["d3", "c4", "f5", "e6"]));
    let hex = inspected("hex --set board.rows=3 --set board.columns=3 --moves 'c1 a1 b2 b1 a3'");
    assert_eq!([&hex["status"], &hex["position"]], ["won-x", "oox/.x./x.."]);
}

#[test]
fn moves_that_only_the_other_side_could_begin_say_how_to_ask_for_that() {
    let sandbox = Sandbox::new();
    for (line, flag) in [
        ("solve breakthrough --moves a7-a6", "--set play.first=o"),
        ("solve reversi --moves e3", "--set play.first=o"),
        ("solve checkers --set play.first=o --moves 11-15", "--set play.first=x"),
        ("solve breakthrough --set board.start=o./../../x. --position o./../../x. --moves a1-a2", "--turn x"),
    ] {
        sandbox.run(&format!("{line} --depth 1")).fails(1).complains("could begin so").complains(flag);
        sandbox.run(&format!("{line} --depth 1 {flag}")).succeeds();
    }
}

#[test]
fn moves_go_on_from_a_position() {
    assert_eq!(inspected("--position x../.o./... --turn x --moves 'c1 b1'"), inspected("--moves 'a3 b2 c1 b1'"));
}

#[test]
fn a_computer_that_opens_by_the_rules_has_the_first_squares() {
    let game = "checkers --set play.first=o --set rules.first=x";
    let played = inspected(&format!("{game} --moves '11-15 22-18'"));
    assert_eq!([&played["status"], &played["reply"]], ["turn-o", "d4-f6"]);
    assert_eq!(inspected(&format!("{game} --position {}", played["position"]))["moves"], played["moves"]);
}

#[test]
fn a_draw_that_nobody_claimed_does_not_cut_a_record_short() {
    for end in ["{ when = 'quiet', plies = 4, result = 'draw' }", "{ when = 'repetition', times = 2 }"] {
        let rules = format!("moves = [{{ action = 'step' }}]\nends = [{{ when = 'reach', result = 'win' }}, {end}]");
        let spec = spec(&format!("board.start = '.../..o/x../...'\n[rules]\n{rules}"));
        let shuffle = "a2-a1 c3-c4 a1-a2 c4-c3";
        assert_eq!(read(&spec, shuffle).position().outcome, Some(Outcome::Draw), "{end}");
        let won = read(&spec, &format!("{shuffle} a2-a3 c3-c2 a3-a4"));
        assert_eq!(won.position().outcome, Some(Outcome::Won(Side::X)));
        assert_eq!(won.within(&spec.game, spec.play.limit(&spec.game)), Err(4));
    }
}

#[test]
fn text_writes_captures_as_captures_and_json_keeps_the_dash() {
    let sandbox = Sandbox::new();
    let game = "checkers --set board.start=..../..o./..../x.x. --set play.first=o --moves c3-b2";
    sandbox.run(&format!("solve {game}")).succeeds().prints("a1xc3 c1xa3").prints("Best line         a1xc3");
    sandbox.run(&format!("solve {game} --tree 1")).succeeds().prints("a1xc3");
    sandbox.run(&format!("inspect {game}")).succeeds().prints("Moves     a1xc3 c1xa3").prints("Perfect   a1xc3");
    assert_eq!(inspected(game)["moves"], json!(["a1-c3", "c1-a3"]));
    assert_eq!(sandbox.run(&format!("solve {game} --json")).json()["best_moves"], json!(["a1-c3", "c1-a3"]));
}

/// Tinsley's checkers, Hex from the Computer Olympiads and a well-known Othello game, as their sources write them.
#[test]
fn outside_data_real_records_go_through_as_written() {
    let folder = std::env::var_os("CSSTTT_DATA").expect("CSSTTT_DATA must name the folder of outside data");
    let lines = std::fs::read_to_string(Path::new(&folder).join("real-records.jsonl")).unwrap();
    let records = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect_vec();
    assert!(records.len() >= 15);
    for record in records {
        let [game, moves] = ["game", "moves"].map(|key| record[key].as_str().unwrap());
        let size = record["size"].as_u64().map(|size| format!("--set board.rows={size} --set board.columns={size}"));
        let arguments = format!("{game} {} --set play.opponents=friend --moves '{moves}'", size.unwrap_or_default());
        let turns = record["turns"].as_u64().unwrap();
        // A game that was resigned stops with a side to move, and so may one that was drawn.
        let status = record["status"].as_str().unwrap_or(["turn-x", "turn-o"][turns as usize % 2]);
        let found = inspected(&arguments)["status"].clone();
        assert!(found == status || found == "draw" && moves.ends_with("1/2-1/2"), "{found}: {moves}");
        assert!(game != "checkers" || u64::from(read(&spec(game), moves).turns()) == turns.div_ceil(2), "{moves}");
    }
}
