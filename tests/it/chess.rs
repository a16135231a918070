//! Chess and its variants: the published counts, a second engine as an oracle, outside games, and the gates.

use std::path::Path;

use cozy_chess::util::{display_san_move, display_uci_move};
use cssttt::internals::encode::circuit::Session;
use cssttt::internals::game::{Game, Move, Outcome, Position, Side};
use cssttt::internals::search::{Budget, sequences};
use cssttt::internals::spec::{Opponent, Situation, Source, Spec, written};
use cssttt::internals::verify;
use fastrand::Rng;
use itertools::Itertools;
use serde_json::Value;

use crate::support::built::Built;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// Positions that engines test with, rich in pins, castling, en passant and promotions.
const TANGLED: [&str; 3] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
];

fn file(fen: &str) -> String {
    format!("extends = 'chess'\nboard.start = '{fen}'\n")
}

fn load(file: &str) -> Result<Spec, String> {
    Spec::load(&Source::Text { name: "game.toml".into(), text: file.into() }, &[]).map_err(|problem| problem.plain())
}

fn cookbook(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("games/more/{name}.toml"))).unwrap()
}

fn outside_data(name: &str) -> String {
    let folder = std::env::var_os("CSSTTT_DATA").expect("CSSTTT_DATA must name the folder of outside data");
    std::fs::read_to_string(Path::new(&folder).join(name)).unwrap()
}

/// The seat that has the side to move at the start, when no seats are traded.
fn opener(game: &Game) -> Side {
    game.opener.unwrap()
}

fn names(game: &Game, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|legal| legal.name(game.grid())).sorted().collect()
}

fn after(spec: &Spec, fen: Option<&str>, moves: &str) -> Result<Position, String> {
    Situation::new(spec, fen, None, moves).map(|it| it.position().clone()).map_err(|problem| problem.plain())
}

#[test]
fn the_published_counts_hold() {
    let counts: [(String, &[u64]); 6] = [
        (file(START), &[20, 400, 8_902, 197_281, 4_865_609]),
        (file(TANGLED[0]), &[48, 2_039, 97_862]),
        (file(TANGLED[1]), &[14, 191, 2_812, 43_238]),
        (file(TANGLED[2]), &[6, 264, 9_467]),
        (cookbook("gardner"), &[7, 53, 506, 4_775, 52_512]),
        (cookbook("los-alamos"), &[10, 100, 1_212, 14_332, 191_846]),
    ];
    for (file, counts) in counts {
        let game = load(&file).unwrap().game;
        let counted = sequences(&game, &game.start(Side::X), counts.len() as u32, Budget::default(), &|_, _| {});
        assert_eq!(counted.unwrap(), counts, "{file}");
    }
}

#[test]
fn random_games_agree_with_another_engine_in_moves_and_notation() {
    let (spec, mut rng) = (load(&file(START)).unwrap(), Rng::with_seed(1));
    let game = &spec.game;
    for fen in [START].into_iter().chain(TANGLED).cycle().take(16) {
        let (mut position, mut oracle) =
            (after(&spec, Some(fen), "").unwrap(), fen.parse::<cozy_chess::Board>().unwrap());
        while position.outcome.is_none() && position.plies < 120 {
            let mut theirs = Vec::new();
            oracle.generate_moves(|moves| {
                theirs.extend(moves);
                false
            });
            let ours = game.moves(&position);
            let spelt =
                |legal: Move| (legal.name(game.grid()).replace(['-', '='], ""), written(game, &position, legal));
            let spell = |it: cozy_chess::Move| {
                (display_uci_move(&oracle, it).to_string(), display_san_move(&oracle, it).to_string())
            };
            assert_eq!(
                ours.iter().map(|&it| spelt(it)).sorted().collect_vec(),
                theirs.iter().map(|&it| spell(it)).sorted().collect_vec(),
                "{oracle}"
            );
            let legal = rng.choice(ours).unwrap();
            let (uci, san) = spelt(legal);
            let next = game.play(&position, legal);
            if position.plies % 8 == 0 {
                for word in [&uci, &san, &legal.name(game.grid())] {
                    let read = after(&spec, Some(&oracle.to_string()), word).unwrap();
                    assert_eq!(
                        (&read.board, read.recall, read.counters),
                        (&next.board, next.recall, next.counters),
                        "{word} in {oracle}"
                    );
                }
            }
            oracle.play(theirs.into_iter().find(|&it| spell(it).0 == uci).unwrap());
            position = next;
        }
    }
}

/// Plays random games between friends, in the gates and in the engine.
fn gates_agree(file: &str, games: usize, plies: u16) {
    let (built, mut rng) =
        (Built::new(&format!("play.opponents = ['friend']\n{}", file.replace("[play]", ""))), Rng::with_seed(2));
    let (game, machine) = (&built.spec.game, built.machine());
    for first in Side::BOTH.into_iter().cycle().take(games) {
        let (mut page, mut position) = (Session::start(machine, Opponent::Friend, first, 0), game.start(first));
        while position.plies < plies {
            let legal = game.moves(&position);
            assert_eq!((page.board(), page.outcome()), (position.board.clone(), position.outcome), "{file}");
            assert_eq!(names(game, &page.offered()), names(game, &legal), "{} in {file}", position.board);
            // Checks and special moves are the hard part, so they get half of the turns.
            let is_sharp = |&it: &Move| {
                let action = game.action(&position, it);
                action.trail.is_some() || action.writes.len() > 1 || written(game, &position, it).ends_with('+')
            };
            let sharp = rng.choice(legal.iter().copied().filter(is_sharp).collect_vec()).filter(|_| rng.bool());
            let Some(chosen) = sharp.or_else(|| rng.choice(legal)) else { break };
            page.play(chosen);
            position = game.play_within(&position, chosen, machine.limit_rule());
        }
    }
}

#[test]
fn the_gates_offer_the_legal_moves_of_tangled_positions() {
    for fen in TANGLED {
        gates_agree(&file(fen), 12, 24);
    }
}

#[test]
fn the_gates_know_when_en_passant_is_legal() {
    let cases = [
        // It would open the row, open a diagonal, or leave a pin. Then it takes the checker, and keeps to a pin.
        ("8/8/8/KPp4r/8/8/8/7k w - c6 0 1", false),
        ("8/b7/8/1Pp5/8/4K3/8/7k w - c6 0 1", false),
        ("1r6/8/8/1Pp5/8/1K6/8/7k w - c6 0 1", false),
        ("8/8/8/1Pp5/3K4/8/8/7k w - c6 0 1", true),
        ("4b3/8/8/1Pp5/K7/8/8/7k w - c6 0 1", true),
    ];
    for (fen, is_legal) in cases {
        let game = load(&file(fen)).unwrap().game;
        assert_eq!(names(&game, &game.moves(&game.start(Side::X))).contains(&"b5-c6".into()), is_legal, "{fen}");
        gates_agree(&file(fen), 2, 2);
    }
}

#[test]
fn the_gates_follow_variants_and_odd_pieces() {
    for name in ["gardner", "los-alamos", "archbishop-chess"] {
        gates_agree(&cookbook(name), 4, 60);
    }
    // A leap along a line, slides that only walk or only take, one that goes one way, and holes.
    let odd = file("ldwkcdl/p1p1p1p/7/1#3#1/7/P1P1P1P/LDWKCDL b - - 0 1")
        + "[rules.pieces]
        dabbaba.moves = [{ action = 'leap', distances = [2, 0] }, { action = 'leap', distances = [2, 2] }]
        lance.moves = [{ action = 'slide', directions = ['forward'] }, { action = 'step', directions = ['backward'] }]
        warden.moves = [{ action = 'slide', directions = ['orthogonal'] }, { action = 'leap', distances = [3, 0] }]
        cannon.moves = [{ action = 'slide', onto = 'empty' }, { action = 'slide', directions = ['diagonal'], onto = 'enemy' }]
        pawn.promotes = ['dabbaba', 'warden']";
    gates_agree(&odd, 16, 80);
    let race = "extends = 'chess'\nboard.start = '4/pppp/4/4/PPPP/4'\nrules.ends = [{ when = 'reach', result = 'win' }]
        rules.pieces.king = { royal = false, moves = [{ action = 'step' }] }\nrules.pieces.pawn.promotes = []";
    gates_agree(race, 8, 40);
}

#[test]
fn each_ending_comes_in_the_engine_and_in_the_gates() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(2);
    let cases = [
        (START, "f3 e5 g4 Qh4#", Some(Outcome::Won(Side::O))),
        (START, &shuffle, Some(Outcome::Draw)),
        // The first position had the right to castle, and so is another.
        ("r3k3/8/8/8/8/8/8/4K2R w K - 0 1", &"Rh2 Ra7 Rh1 Ra8 ".repeat(2), None),
        // A double step that nobody can answer en passant makes no difference.
        ("4k3/8/8/8/8/8/P7/4K3 w - - 0 1", "a4 Kd8 Kd1 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1", Some(Outcome::Draw)),
        ("4k3/8/8/8/1p6/8/P7/4K3 w - - 0 1", "a4 Kd8 Kd1 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1", None),
        ("7k/8/6K1/5Q2/8/8/8/8 w - - 0 1", "Qf7", Some(Outcome::Draw)),
        ("7k/8/8/8/8/8/R7/K7 w - - 98 90", "Ra3 Kg8", Some(Outcome::Draw)),
        ("7k/8/6K1/8/8/8/R7/8 w - - 99 90", "Ra8#", Some(Outcome::Won(Side::X))),
        ("7k/8/8/8/8/8/P7/K7 w - - 99 90", "a3", None),
        ("7k/P7/8/8/8/8/8/K7 w - - 0 1", "a8=N", Some(Outcome::Draw)),
        ("2b4k/P7/8/8/8/8/8/K7 w - - 0 1", "a8=B", Some(Outcome::Draw)),
        ("3b3k/P7/8/8/8/8/8/K7 w - - 0 1", "a8=B", None),
        ("7k/8/8/8/8/8/r7/K1N4N w - - 0 1", "Kxa2", None),
    ];
    for (fen, moves, outcome) in cases {
        let built = Built::new(&format!("{}play.opponents = ['friend']", file(fen)));
        let (game, mut page) = (&built.spec.game, Session::start(built.machine(), Opponent::Friend, Side::X, 0));
        let mut position = game.start(Side::X);
        for word in moves.split_whitespace() {
            let legal = game.moves(&position).into_iter().find(|&it| written(game, &position, it) == word).expect(word);
            page.play(legal);
            position = game.play(&position, legal);
        }
        assert_eq!((position.outcome, page.outcome()), (outcome, outcome), "{moves} in {fen}");
    }
}

#[test]
fn every_legal_move_of_the_games_in_outside_data_is_offered() {
    let built = Built::new("extends = 'chess'\nplay.opponents = ['friend']");
    let (game, lines) = (&built.spec.game, outside_data("arcade-games.jsonl"));
    let records = lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|it| it["game"] == "chess")
        .collect_vec();
    assert_eq!(records.len(), 20);
    for record in records {
        let mut position = game.start(Side::X);
        // A game that outlasts the page goes on in a page that starts in mid-game.
        for plies in record["plies"].as_array().unwrap().chunks(built.machine().limit().into()) {
            let machine = built.machine().starting_from(&position).unwrap();
            let (mut page, is_whole) =
                (Session::start(&machine, Opponent::Friend, position.turn, 0), position.plies == 0);
            for ply in plies {
                let (legal, moves) =
                    (ply["legal"].as_str().unwrap().split(' ').sorted().collect_vec(), game.moves(&position));
                assert_eq!(names(game, &moves), legal, "{}", position.board);
                assert_eq!(names(game, &page.offered()), legal, "{}", position.board);
                let made = moves.into_iter().find(|it| it.name(game.grid()) == ply["move"]).unwrap();
                page.play(made);
                position = game.play(&position, made);
            }
            assert!(
                position.outcome.is_none()
                    || page.outcome() == position.outcome
                    || !is_whole && record["reason"] == "repetition"
            );
        }
        let result =
            if let Some(Outcome::Won(side)) = position.outcome { format!("won-{side}") } else { "draw".into() };
        assert!(position.outcome.is_some() && record["result"] == result, "{}", position.board);
    }
}

/// Every puzzle is proven. Only one in this many becomes a page, which takes longer; the benchmark builds them all.
const BUILT_ONE_IN: usize = 28;

#[test]
fn the_mates_in_outside_data_are_proven() {
    let rows = outside_data("chess-mates.csv");
    assert_eq!(rows.lines().count(), 141);
    for (number, row) in rows.lines().skip(1).enumerate() {
        let (fen, moves, length) = row.split(',').collect_tuple().unwrap();
        let (mut board, words) = (fen.parse::<cozy_chess::Board>().unwrap(), moves.split(' ').collect_vec());
        board.play(cozy_chess::util::parse_uci_move(&board, words[0]).unwrap());
        let file = format!("{}play.win-in = {length}", file(&board.to_string()));
        let spec = load(&file).unwrap();
        let mut solver =
            cssttt::internals::search::PuzzleSolver::new(&spec.game, spec.play.puzzle.unwrap(), Budget::default());
        let win = solver.prove().unwrap_or_else(|reason| panic!("{reason:?} in {file}"));
        let keys = names(&spec.game, &win.keys).into_iter().map(|name| name.replace(['-', '='], "")).collect_vec();
        assert!(win.shortest.to_string() == length && keys.contains(&words[1].into()), "{keys:?} in {file}");
        if number % BUILT_ONE_IN == 0 {
            let built = Built::new(&file);
            verify::check(&built.spec.game, &built.logic, Budget::default(), &|_, _| {}).unwrap();
        }
    }
}

#[test]
fn hard_follows_its_openings_with_either_colour_and_they_vary() {
    let built = Built::new("extends = 'chess'");
    let (game, openings) = (&built.spec.game, &built.spec.openings);
    let mut lines = Vec::new();
    for (first, seed) in Side::BOTH.into_iter().cartesian_product(0..built.machine().seeds()) {
        let (mut page, mut position) =
            (Session::start(built.machine(), Opponent::Hard, first, seed), game.start(first));
        while let known @ [one, ..] = &openings.replies(&position)[..] {
            let made = if page.is_computers_turn() { page.reply() } else { *one };
            assert!(known.contains(&made), "{} in {}", made.name(game.grid()), position.board);
            if position.turn == Side::X {
                page.play(made);
            }
            position = game.play(&position, made);
        }
        lines.push(position.in_roles().board.to_string());
    }
    assert!(lines.iter().unique().count() >= 10);
}

#[test]
fn a_start_with_black_to_move_seats_the_visitor_as_black() {
    let spec = load(&format!("{}play.win-in = 1", file("r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1"))).unwrap();
    assert!(opener(&spec.game) == Side::O && spec.game.start(Side::X).is_traded);
    assert_eq!(after(&spec, None, "Ra1#").unwrap().outcome, Some(Outcome::Won(Side::X)));
}

#[test]
fn moves_are_read_as_people_write_them() {
    let spec = load(&file(START)).unwrap();
    let clean = after(&spec, None, "e4 d5 e5 f5 exf6 Nc6 fxg7 Be6 gxh8=Q Qd7 Nf3 O-O-O").unwrap();
    for moves in [
        "1.e4 d5 2. e5 f5 3. exf6 e.p. Nc6 4. fxg7 Be6!? 5. gxh8Q Qd7 6. Nf3 0-0-0 *",
        "e2e4 d7d5 e4e5 f7f5 e5f6 b8c6 f6g7 c8e6 g7h8q d8d7 g1f3 e8c8",
        "e2-e4 d7-d5 e4-e5 f7-f5 e5xf6 Nb8-c6 f6xg7 Bc8–e6 g7-h8=q Qd8-d7 Ng1-f3 o-o-o",
        "[Event \"Club\"] 1. e4 {best} d5 (1... e5) 2. e5 f5 3. ef6 ♞c6 4. f×g7 be6 5. gxh8(Q) qd7 6. nf3 O–O–O 1-0",
    ] {
        assert_eq!(after(&spec, None, moves).unwrap(), clean, "{moves}");
    }
    assert_eq!(
        after(&spec, Some(TANGLED[0]), "0-0").unwrap(),
        after(&spec, Some(&TANGLED[0].replace(' ', "_")), "O-O").unwrap()
    );
}

#[test]
fn an_impossible_position_or_move_is_refused_at_its_place() {
    let spec = load(&file(START)).unwrap();
    let positions = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPP/RNBQKBNR w KQkq - 0 1",
        "4k3/8/8/8/8/8/8/4Z2K w - - 0 1",
        "4k3/8/8/8/8/8/8/8 w - - 0 1",
        "4k3/8/8/8/8/8/8/K6K w - - 0 1",
        "4k2P/8/8/8/8/8/8/K7 w - - 0 1",
        "4k3/8/8/8/8/8/8/K3R3 w - - 0 1",
        "4k3/8/8/8/8/8/8/4K2R white K - 0 1",
        "4k3/8/8/8/8/8/8/4K2R w Q - 0 1",
        "4k3/8/8/8/8/8/8/4K2R w K e6 0 1",
        "4k3/8/8/8/8/8/8/4K2R w K - x 1",
        "4k3/8/8/8/8/8/8/4K3 w - - 0 1",
    ];
    let rules = [
        "rules.pieces.archer.moves = [{ action = 'jump' }]",
        "rules.pieces.rider.moves = [{ action = 'slide' }]",
        "rules.pieces.archer.letter = 'a'",
        "rules.pieces.pawn.promotes = ['qeen']",
        "rules.pieces.king.moves = [{ action = 'castle', with = 'tower' }]",
        "rules.pieces.knight.moves = [{ action = 'leap', distances = [9, 1] }]",
        "rules.ends = [{ when = 'stuck', result = 'draw' }, { when = 'mate', result = 'lose' }]",
        "board.rows = 6",
        "board.start = 'rnbqk/ppppp/5/PPPPP/RNBQK'",
        "play.openings = ['e4 e4']",
        "theme.pieces = 'stones'",
    ];
    let files = positions.map(file).into_iter().chain(rules.map(|line| format!("extends = 'chess'\n{line}")));
    let files = files.chain(["rules.moves = [{ action = 'en-passant' }]".into()]);
    let moves = [(None, "e4 e5 Ke3"), (None, "Nf3 a6 d3 a5 Nd2"), (Some("7k/P7/8/8/8/8/8/K7 w"), "a8")];
    let refusals =
        files.map(|file| load(&file).map(drop)).chain(moves.map(|(fen, moves)| after(&spec, fen, moves).map(drop)));
    insta::assert_snapshot!(refusals.map(Result::unwrap_err).join("\n"));
}
