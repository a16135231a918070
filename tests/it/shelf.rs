//! The games of stages, pictures, links and shared pieces: published counts and values, outside games, and the cookbook.

use std::path::Path;

use cssttt::internals::encode::circuit::Session;
use cssttt::internals::game::{Game, Move, Outcome, Position, Side};
use cssttt::internals::search::{Budget, Value, sequences, solve};
use cssttt::internals::spec::{Opponent, Situation, Source, Spec};
use cssttt::internals::verify;
use itertools::Itertools;

use crate::support::built::{Built, READABLE};
use crate::support::sandbox::{CHECKOUT, tree};

fn try_load(file: &str, sets: &[&str]) -> Result<Spec, String> {
    let (source, sets) =
        (Source::Text { name: "game.toml".into(), text: file.into() }, sets.iter().map(|&it| it.into()).collect_vec());
    Spec::load(&source, &sets).map_err(|problem| problem.plain())
}

/// A built-in, or a game of the cookbook.
fn load(name: &str, sets: &[&str]) -> Spec {
    let file = std::fs::read_to_string(Path::new(CHECKOUT).join(format!("games/more/{name}.toml")));
    try_load(&file.unwrap_or(format!("extends = '{name}'")), sets).unwrap_or_else(|problem| panic!("{problem}"))
}

fn names(game: &Game, moves: &[Move]) -> String {
    moves.iter().map(|legal| legal.name(game.grid())).sorted().join(" ")
}

fn after(spec: &Spec, picture: Option<&str>, moves: &str) -> Position {
    let situation = Situation::new(spec, picture, picture.map(|_| Side::X), moves);
    situation.unwrap_or_else(|problem| panic!("{}", problem.plain())).position().clone()
}

/// From OpenSpiel, the public suites for ultimate tic-tac-toe, and libataxx.
#[test]
fn the_published_counts_hold() {
    let counts: [(&str, &[u64]); 4] = [
        ("ultimate-tic-tac-toe", &[81, 720, 6_336, 55_080, 473_256]),
        ("nine-mens-morris", &[24, 552, 12_144, 255_024]),
        ("mancala", &[6, 35, 185, 942, 4_690, 23_233]),
        ("ataxx", &[16, 256, 6_460, 155_888]),
    ];
    for (name, counts) in counts {
        let game = load(name, &[]).game;
        let counted = sequences(&game, &game.start(Side::X), counts.len() as u32, Budget::default(), &|_, _| {});
        assert_eq!(counted.unwrap(), counts, "{name}");
    }
}

/// Whether the side that starts wins, and its moves that keep the result.
fn solved(name: &str, sets: &[&str]) -> (bool, String) {
    let game = load(name, sets).game;
    let solution = solve(&game, &game.start(Side::X), Budget::default(), &|_, _| {}).unwrap();
    (matches!(solution.value, Value::Win(_)), names(&game, &solution.keeping_moves()))
}

#[test]
fn the_known_values_hold() {
    for side in 2..=4 {
        assert!(solved("domineering", &[&format!("board={{ rows = {side}, columns = {side} }}")]).0, "{side}");
    }
    assert!(!solved("domineering", &["board={ rows = 5, columns = 5 }"]).0);
    for (start, bite) in [("nnnn/nnnn/nnnn", "c2"), ("nnnnn/nnnnn/nnnnn", "d3"), ("nnnnn/nnnnn/nnnnn/nnnnn", "c3")] {
        assert_eq!(solved("chomp", &[&format!("board.start={start}")]), (true, bite.into()));
    }
    assert_eq!(solved("notakto", &[]), (true, "b2".into()));
    assert!(solved("dots-and-boxes", &["board.start=#.#.#/...../#.#.#/...../#.#.#"]).0);
    assert!(!solved("dots-and-boxes", &["board.start=#.#.#.#/......./#.#.#.#/......./#.#.#.#"]).0);
}

/// By Bouton's rule, the side to move loses exactly when the sizes of the rows xor to 0.
#[test]
fn nim_is_perfect() {
    let built = Built::new("extends = 'nim'\nplay.opponents = ['hard']");
    let (game, grid) = (&built.spec.game, built.spec.game.grid());
    let sum = |position: &Position| {
        let counters = grid.cells().filter(|&cell| position.board[cell].shared() > 0);
        counters.map(|cell| grid.row(cell)).dedup_with_count().fold(0, |sum, (count, _)| sum ^ count)
    };
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..built.machine().seeds() {
        let (mut page, mut position) =
            (Session::start(built.machine(), Opponent::Hard, Side::X, seed), game.start(Side::X));
        while let Some(legal) = rng.choice(game.moves(&position)) {
            page.play(legal);
            position = game.play(&game.play(&position, legal), page.reply());
            assert_eq!(sum(&position), 0, "{}", position.board);
        }
        assert_eq!(page.outcome(), Some(Outcome::Won(Side::O)));
    }
}

#[test]
#[ignore = "needs CSSTTT_DATA"]
fn every_legal_move_of_the_games_in_outside_data_is_offered() {
    let folder = std::env::var_os("CSSTTT_DATA").expect("CSSTTT_DATA must name the folder of outside data");
    let lines = std::fs::read_to_string(Path::new(&folder).join("arcade-games.jsonl")).unwrap();
    let records = lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let records = records.filter(|record| record["game"] != "chess").collect_vec();
    assert_eq!(records.len(), 20);
    for (name, records) in &records.iter().chunk_by(|record| record["game"].as_str().unwrap()) {
        let built = Built::new(&format!("extends = '{name}'\nplay.opponents = ['friend']"));
        let game = &built.spec.game;
        for record in records {
            let (mut page, mut position) =
                (Session::start(built.machine(), Opponent::Friend, Side::X, 0), game.start(Side::X));
            for ply in record["plies"].as_array().unwrap() {
                let (legal, moves) =
                    (ply["legal"].as_str().unwrap().split(' ').sorted().join(" "), game.moves(&position));
                assert_eq!(
                    (names(game, &moves), position.turn.to_string()),
                    (legal.clone(), ply["side"].as_str().unwrap().into()),
                    "{}",
                    position.board
                );
                assert_eq!((names(game, &page.offered()), page.turn()), (legal, position.turn), "{}", position.board);
                let made = moves.into_iter().find(|it| it.name(game.grid()) == ply["move"]).unwrap();
                page.play(made);
                position = game.play(&position, made);
            }
            let Some(Outcome::Won(winner)) = position.outcome else { panic!("nobody has won {}", position.board) };
            assert_eq!(
                (page.outcome(), format!("won-{winner}")),
                (position.outcome, record["result"].as_str().unwrap().into())
            );
        }
    }
}

#[test]
fn every_game_of_the_cookbook_builds_and_agrees_with_the_engine() {
    let files = tree(&Path::new(CHECKOUT).join("games/more"));
    assert_eq!(files.len(), 18);
    for (name, bytes) in files {
        let file = String::from_utf8(bytes).unwrap();
        let opponents = if file.contains("players = 1") { "friend" } else { "medium" };
        let built = Built::unsolved(&format!(
            "play = {{ opponents = ['{opponents}'], max-moves = 60 }}\n{}",
            file.split("[play]").next().unwrap()
        ));
        let checked = verify::check_within(&built.spec.game, &built.logic, Budget::default(), &|_, _| {}, 0);
        checked.unwrap_or_else(|problem| panic!("{name}: {}", problem.plain()));
        assert!(!built.text(&READABLE).html.contains('{'), "{name} has a placeholder that was not filled");
    }
}

#[test]
fn each_game_keeps_its_own_rules() {
    let cases = [
        // A mill's removal may be tied to its move, and spares a mill.
        (
            "nine-mens-morris",
            None,
            "a1 b2 d1 d2 a4 f2xa4 g1xb2",
            ".##.##./#.#.#.#/##...##/...#.../##...##/#.#x#x#/o##o##o",
        ),
        ("peg-solitaire", None, "d2-d4 f3-d3", "##xxx##/##xxx##/xxxxxxx/xxxxxxx/xxxx..x/##x.x##/##xxx##"),
        ("mancala", Some("1(12)..../.1...."), "b1", "1(12)..../..1..."),
        ("lights-out", None, "a1", "x.x.x/x.x.x/...../..x.x/.xx.x"),
        ("amazons", None, "a4-c4 c2", "...o../....../..x.../.....x/..1.../..o..."),
        ("hex-swap", None, "b1 b1", "......./o....../......./......./......./......./......."),
        (
            "ataxx",
            Some("x.o..../..o..../......./......./......./......./o......"),
            "b7",
            "xxx..../..x..../......./......./......./......./o......",
        ),
        (
            "brandubh",
            Some(".o...../......./..x..../.....q./......./......./......."),
            "c5-c7",
            "..x..../......./......./.....q./......./......./.......",
        ),
    ];
    for (name, picture, moves, expected) in cases {
        let board = after(&load(name, &[]), picture, moves).board.to_string();
        assert_eq!(board, expected, "{name}");
    }
    let offered = |name: &str, moves: &str| {
        names(&load(name, &[]).game, &load(name, &[]).game.moves(&after(&load(name, &[]), None, moves)))
    };
    assert_eq!(offered("mu-torere", ""), "a2-b2 c1-b2");
    assert_eq!(offered("nine-mens-morris", "a1 b2 d1 d2 a4 f2 a4 a7 g7 g1"), "g7");
    let turns = ["g7", "g7 a1", "g7 a1 a2", "g7 a1 a2 b1"].map(|moves| after(&load("connect6", &[]), None, moves).turn);
    assert_eq!(turns, [Side::O, Side::O, Side::X, Side::X]);
    // On the throne, two attackers do not take the king.
    let throne =
        after(&load("brandubh", &[]), Some("......./......./......./..xq.../......./....x../......."), "e2-e4");
    assert_eq!(throne.outcome, None);
    let last_pegs = Some("##...##/##...##/......./.xx..../......./##...##/##...##");
    let ends = ["b4-d4", "c4-a4"].map(|moves| after(&load("peg-solitaire", &[]), last_pegs, moves).outcome);
    assert_eq!(ends, [Side::X, Side::O].map(|side| Some(Outcome::Won(side))));
}

#[test]
fn a_rule_that_cannot_work_is_refused_at_its_line() {
    let files = [
        "rules.moves = [{ action = 'change', before = '. .', after = 'x x' }]",
        "rules.moves = [{ action = 'change', before = '. z', after = 'x x' }]",
        "rules.moves = [{ action = 'change', before = '. .', after = 'x' }]",
        "rules.moves = [{ action = 'change', before = '. ?', after = 'x x' }]",
        "rules.moves = [{ action = 'change', before = '.', after = '.' }]",
        "rules.moves = [{ action = 'place' }, { action = 'change', before = 'n', after = '.' }]",
        "rules.moves = [{ action = 'place', then = 'tkae' }]",
        "rules.moves = [{ action = 'place' }, { action = 'remove', stage = 'take' }]",
        "rules.moves = [{ action = 'place', on = 'a1 z9' }]",
        "rules.moves = [{ action = 'place', sends = true }]",
        "rules.moves = [{ action = 'sow' }]",
        "rules.moves = [{ action = 'place' }, { action = 'swap' }]",
        "rules.effects = [{ before = 'x x' }]",
        "rules.effects = [{ before = 'x x', score = 1, on = 'a1' }]",
        "rules.moves = [{ action = 'place' }, { action = 'change', before = '.', after = 'o' }]",
        "rules.effects = [{ before = 'x x x x', score = 1 }]",
        "rules.effects = [{ after = 'x' }]",
        "rules.ends = [{ when = 'score', points = 2, result = 'win' }]",
        "board.start = 'x4./.../...'",
        "board.links = '.-.-'",
        "board.links = '.-+-.'",
        "board.blocks = 2",
        "extends = 'nine-mens-morris'\nboard.start = '.../...'",
        "extends = 'reversi'\nrules.effects = [{ before = 'x x', score = 1 }]",
        "extends = 'peg-solitaire'\nplay.opponents = ['hard']",
        "extends = 'chess'\nrules.pieces.rook.moves = [{ action = 'slide', side = 'x' }]",
        "board = { rows = 13, columns = 13, layout = 'rows' }\nrules.moves = [{ action = 'fly' }]",
    ];
    insta::assert_snapshot!(files.map(|file| try_load(file, &[]).map(drop).expect_err(file)).join("\n"));
}
