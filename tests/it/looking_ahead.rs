//! The tree of moves that an unproven `hard` tries.

use cssttt::internals::encode::circuit::Session;
use cssttt::internals::game::{Limit, Move, Outcome, Position, Side};
use cssttt::internals::search::{pick, play_out};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;

use crate::support::built::Built;
use crate::support::sandbox::Sandbox;

fn named(built: &Built, name: &str) -> Move {
    let grid = built.spec.game.grid();
    let cell = |name: &str| grid.cells().find(|&cell| grid.name(cell) == name).unwrap();
    let (from, to) = name.split_once('-').map_or((None, name), |(from, to)| (Some(cell(from)), to));
    Move::new(from, cell(to))
}

/// What `level` may play after these moves of both sides, under any seed.
fn replies(built: &Built, level: Opponent, first: Side, moves: &str) -> Vec<String> {
    let reply = |seed: usize| {
        let mut page = Session::start(built.machine(), level, first, seed);
        moves.split_whitespace().for_each(|name| page.impose(named(built, name)));
        page.reply().name(built.spec.game.grid())
    };
    (0..built.machine().seeds()).map(reply).sorted().dedup().collect()
}

#[test]
fn only_a_game_without_a_proof_has_a_tree() {
    let shape = |file: &str| Built::new(file).machine().look_ahead().map(|ahead| ahead.shape.to_string());
    for name in ["three-mens-morris", "connect-four", "five-by-five"] {
        assert_eq!(shape(&format!("extends = '{name}'")), None, "{name}");
    }
    assert_eq!(shape("extends = 'reversi'\nplay.look-ahead = [3, 2, 1]").unwrap(), "3×2×1");
    assert_eq!(shape("extends = 'reversi'\nplay.look-ahead = []"), None);
    assert_eq!(shape("extends = 'reversi'\nplay.opponents = ['medium', 'watch']"), None);
}

#[test]
fn no_opening_is_far_from_the_action() {
    let [gomoku, hex] = ["gomoku", "hex"].map(|name| Built::new(&format!("extends = '{name}'")));
    let stays_within = |built: &Built, level: Opponent, centre: &str, reach: i32| {
        assert_eq!(replies(built, level, Side::O, ""), [centre], "{level}");
        let (grid, middle) = (built.spec.game.grid(), named(built, centre).to);
        for reply in replies(built, level, Side::X, centre) {
            let cell = named(built, &reply).to;
            let apart = (grid.row(cell) - grid.row(middle)).abs().max((grid.column(cell) - grid.column(middle)).abs());
            assert!(apart <= reach, "{level} answers {centre} with {reply}");
        }
    };
    stays_within(&gomoku, Opponent::Hard, "h8", 1);
    stays_within(&gomoku, Opponent::Medium, "h8", 2);
    stays_within(&hex, Opponent::Hard, "d4", 2);
}

#[test]
fn it_shuns_a_third_repetition_when_ahead_and_takes_it_when_behind() {
    for (men, repeats) in [("....o.o.", false), ("........", true)] {
        let start = format!(".q....../{men}/......../......../......../......../......../x.....k.");
        let built = Built::unsolved(&format!("extends = 'checkers'\nboard.start = '{start}'"));
        let replies = replies(&built, Opponent::Hard, Side::X, "g1-h2 b8-a7 h2-g1 a7-b8 g1-h2 b8-a7 h2-g1");
        assert!(replies.iter().all(|reply| (reply == "a7-b8") == repeats), "{replies:?} in {start}");
    }
}

/// The score does not see a row coming that decides by a count, and here the tree has room for every move.
#[test]
fn it_averts_an_end_that_the_score_overlooks() {
    let built = Built::unsolved(
        "board = { rows = 3, columns = 4 }\nrules.ends = [{ when = 'line', length = 3, result = 'most' }]",
    );
    let game = &built.spec.game;
    let wins = |from: &Position, legal: Move| game.play(from, legal).outcome == Some(Outcome::Won(Side::X));
    let (mut rng, mut threats) = (Rng::with_seed(5), 0);
    for seed in 0..built.machine().seeds() {
        let mut page = Session::start(built.machine(), Opponent::Hard, Side::X, seed);
        play_out(game, game.start(Side::X), Limit::NONE, |position| {
            let moves = game.moves(position);
            if position.turn == Side::X {
                return pick(&moves, &mut rng).inspect(|&chosen| page.play(chosen));
            }
            let is_safe = |&reply: &Move| {
                let next = game.play(position, reply);
                !game.moves(&next).into_iter().any(|answer| wins(&next, answer))
            };
            let (reply, safe) = (page.reply(), moves.iter().copied().filter(is_safe).collect_vec());
            threats += usize::from((1..moves.len()).contains(&safe.len()));
            assert!(safe.is_empty() || safe.contains(&reply), "{}", position.board);
            Some(reply)
        });
    }
    assert!(threats > 10, "{threats}");
}

#[test]
fn inspect_lists_the_moves_that_were_tried() {
    let sandbox = Sandbox::new();
    sandbox.run("inspect reversi --moves f5").succeeds().prints("Tried");
    let printed = sandbox.run("inspect reversi --moves f5 --json").succeeds().stdout;
    let facts: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let tried = facts["tried"].as_array().unwrap();
    assert_eq!(tried.iter().map(|it| it["move"].as_str().unwrap()).sorted().collect_vec(), ["d6", "f4", "f6"]);
    assert_eq!(tried.iter().max_by_key(|it| it["value"].as_i64()).unwrap()["move"], facts["reply"]);
    assert!(tried.iter().all(|it| it["feared"].is_string()));
}

#[test]
fn a_shape_that_no_page_can_hold_is_refused() {
    let sandbox = Sandbox::new();
    for shape in ["[1]", "[13]", "[4, 7]", "[4, 2, 2]", "[4, 2, 1, 1, 1, 1, 1]"] {
        sandbox.write("wide.toml", format!("extends = 'reversi'\nplay.look-ahead = {shape}"));
        sandbox.run("build wide.toml").fails(1).complains("wide.toml:2").complains("cannot try");
    }
}

#[test]
fn tune_fits_a_value_that_the_page_plays_by() {
    let sandbox = Sandbox::new();
    sandbox.write("six.toml", "extends = 'reversi'\nboard = { rows = 6, columns = 6 }");
    let files = [1, 1, 2].map(|seed| {
        sandbox.run(&format!("tune six.toml --value-only --value-games 30 --seed {seed}")).succeeds();
        sandbox.read("six.weights")
    });
    let [(score, value), (same_score, other_value)] = [0, 2].map(|it| files[it].split_once("[value]").unwrap());
    assert!(files[0] == files[1] && score == same_score && value != other_value);

    let build = "build six.toml --max-positions 1 --set play.weights=six.weights";
    sandbox.run(&format!("{build} -o fitted")).succeeds();
    sandbox.run(&format!("{build} -o flat --set play.look-ahead=[]")).succeeds();
    sandbox.write("six.weights", score).run(&format!("{build} -o usual")).succeeds();
    assert_ne!(sandbox.read("fitted/style.css"), sandbox.read("usual/style.css"));
    sandbox.write("six.weights", files[0].replace("doubt =", "dout =")).run(build).fails(1).complains("`dout`");
    sandbox.run("tune connect-four --value-only").fails(1).complains("does not look ahead");
}
