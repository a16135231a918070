//! Surakarta's moves and endings, in the engine and in the circuit.

use std::collections::BTreeSet;

use cssttt::internals::encode::circuit::{Machine, Session};
use cssttt::internals::game::{Board, Cell, Game, Grid, Move, Outcome, Position, Side, Square};
use cssttt::internals::opponent::features::{Feature, Scoring};
use cssttt::internals::opponent::policy::Policy;
use cssttt::internals::spec::Opponent;
use itertools::Itertools;
use serde::Deserialize;

use crate::support::built::Built;
use crate::support::reference::board;

const GRID: Grid = Grid::new(6, 6);

fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(|each| each.name(GRID)).sorted().collect()
}

#[test]
#[ignore = "needs CSSTTT_DATA"]
fn the_engine_and_the_circuit_list_the_moves_in_outside_data() {
    #[derive(Deserialize)]
    struct Record {
        board: Vec<String>,
        side: char,
        moves: Vec<String>,
    }
    let folder = std::env::var("CSSTTT_DATA").expect("CSSTTT_DATA names the folder of outside data");
    let records = std::fs::read_to_string(format!("{folder}/surakarta-moves.jsonl")).unwrap();
    assert!(records.lines().count() > 100);
    let built = Built::new("extends = 'surakarta'\nplay.opponents = ['friend']");
    for line in records.lines() {
        let record: Record = serde_json::from_str(line).unwrap();
        let side = if record.side == 'x' { Side::X } else { Side::O };
        let position = built.spec.game.position(board(&record.board.join("/")), side);
        let expected = record.moves.into_iter().sorted().collect_vec();
        assert_eq!(names(&built.spec.game.moves(&position)), expected, "the engine, in {line}");
        let machine = built.machine().starting_from(&position).unwrap();
        assert_eq!(
            names(&Session::start(&machine, Opponent::Friend, side, 0).offered()),
            expected,
            "the circuit, in {line}"
        );
    }
}

/// Each feature of each move that the computer considers.
fn features(page: &Session<'_>) -> impl Iterator<Item = (Move, BTreeSet<Feature>)> {
    let held = |features: Vec<(Feature, i32)>| features.into_iter().filter(|it| it.1 > 0).map(|it| it.0).collect();
    page.features().into_iter().map(move |(legal, features)| (legal, held(features)))
}

fn surveyed(file: &str) -> (Game, Machine) {
    let spec = Built::new(&format!("extends = 'surakarta'\nplay.opponents = ['hard']\n{file}")).spec;
    let policy = Policy::by_features(Scoring::survey(&spec.game));
    let machine = Machine::new(&spec.game, &spec.play, &policy).unwrap();
    (spec.game, machine)
}

#[test]
fn the_computer_sees_every_capture_and_every_danger() {
    let ((game, machine), mut rng) = (surveyed(""), fastrand::Rng::with_seed(5));
    let can_take = |board: &Board, point: Cell| {
        game.moves(&game.position(board.clone(), Side::X)).iter().any(|reply| reply.to == point)
    };
    let mut kinds = BTreeSet::new();
    for seed in 0..8 {
        let (mut page, mut position) = (Session::start(&machine, Opponent::Easy, Side::X, seed), game.start(Side::X));
        while let Some(chosen) = rng.choice(game.moves(&position)) {
            page.play(chosen);
            position = game.play_within(&position, chosen, machine.limit_rule());
            if position.outcome.is_some() {
                break;
            }
            assert_eq!(features(&page).map(|it| it.0).sorted().dedup().collect_vec(), game.moves(&position));
            for (legal, features) in features(&page) {
                let (takes, hangs) =
                    (position.board[legal.to] != Square::Empty, can_take(&game.play(&position, legal).board, legal.to));
                let escapes = can_take(&position.board, legal.from.unwrap()) && (takes || !hangs);
                let seen = [Feature::Takes, Feature::Hangs, Feature::Escapes].map(|it| features.contains(&it));
                assert_eq!(seen, [takes, hangs, escapes], "{} in {}", legal.name(GRID), position.board);
                kinds.insert(seen);
            }
            position = game.play_within(&position, page.reply(), machine.limit_rule());
        }
    }
    assert_eq!(kinds.len(), 7);
}

#[test]
fn the_computer_sees_every_step_that_uncovers_a_friend() {
    let ((game, machine), mut rng) = (surveyed(""), fastrand::Rng::with_seed(6));
    let victims = |board: &Board, side: Side| {
        let moves = game.moves(&game.position(board.clone(), side));
        moves.into_iter().map(|each| each.to).filter(|&to| board[to] != Square::Empty).collect_vec()
    };
    let (mut seen, mut imagined) = (0, 0);
    for seed in 0..8 {
        let (mut page, mut position) = (Session::start(&machine, Opponent::Easy, Side::X, seed), game.start(Side::X));
        while let Some(chosen) = rng.choice(game.moves(&position)).filter(|_| position.outcome.is_none()) {
            let is_calm = Side::BOTH.iter().all(|&side| victims(&position.board, side).is_empty());
            for (legal, features) in features(&page).filter(|_| is_calm && position.turn == Side::O) {
                let victims = victims(&game.play(&position, legal).board, Side::X);
                let uncovers = victims.iter().any(|&victim| victim != legal.to);
                let is_seen = features.contains(&Feature::Uncovers);
                assert!(is_seen || !uncovers, "{} in {}", legal.name(GRID), position.board);
                seen += usize::from(is_seen);
                imagined += usize::from(is_seen && victims.is_empty());
            }
            page.impose(chosen);
            position = game.play_within(&position, chosen, machine.limit_rule());
        }
    }
    // The gates overlook that the piece may come to block the ring somewhere else.
    assert!(seen > 100 && imagined < seen / 5, "{imagined} of {seen} are false alarms");
}

#[test]
fn the_computer_sees_an_enemy_that_would_pass_over_its_own_start() {
    // x on b5 can leave by b6, come round through a5, cross b5 and take on row 5.
    let (_, machine) = surveyed("board.start = '...o../.x..../....../....../.x..../......'");
    let page = Session::start(&machine, Opponent::Hard, Side::O, 0);
    let hangs = |name: &str| features(&page).find(|it| it.0.name(GRID) == name).unwrap().1.contains(&Feature::Hangs);
    assert_eq!((hangs("d6-c5"), hangs("d6-c6")), (true, false));
}

/// Two friends play to the end, `x` first, and the circuit agrees with the engine all the way.
fn ending(start: &str, limit: u16, mut choose: impl FnMut(&Position, &[Move]) -> Move) -> (Option<Outcome>, u16) {
    let play = format!("play = {{ opponents = ['friend'], first = 'x', max-moves = {limit} }}");
    let built = Built::new(&format!("extends = 'surakarta'\nboard.start = '{start}'\n{play}"));
    let game = &built.spec.game;
    let (mut page, mut position) = (Session::start(built.machine(), Opponent::Friend, Side::X, 0), game.start(Side::X));
    loop {
        let legal = game.moves(&position);
        assert_eq!((page.board(), page.outcome(), &page.offered()), (position.board.clone(), position.outcome, &legal));
        if legal.is_empty() {
            return (position.outcome, position.plies);
        }
        let chosen = choose(&position, &legal);
        page.play(chosen);
        position =
            game.play_within(&position, chosen, cssttt::internals::game::Limit { plies: limit, is_a_rule: true });
    }
}

/// These moves, and then steps that capture nothing.
fn script(moves: &[&str]) -> impl FnMut(&Position, &[Move]) -> Move {
    move |position, legal| {
        let is_wanted = |each: &&Move| match moves.get(usize::from(position.plies)) {
            Some(name) => each.name(GRID) == *name,
            None => position.board[each.to] == Square::Empty,
        };
        *legal.iter().find(is_wanted).unwrap_or_else(|| panic!("the script has no move in {}", position.board))
    }
}

const X_WINS: Option<Outcome> = Some(Outcome::Won(Side::X));
const O_WINS: Option<Outcome> = Some(Outcome::Won(Side::O));
const DRAWN: Option<Outcome> = Some(Outcome::Draw);

#[test]
fn taking_the_last_piece_wins() {
    assert_eq!(ending("....../....../....../....../...o../.x....", 200, script(&["b1-d2"])), (X_WINS, 1));
    assert_eq!(ending("....../....../....../....../...o../x.....", 200, script(&["a1-b1", "d2-b1"])), (O_WINS, 2));
}

#[test]
fn a_side_without_a_move_loses() {
    // A corner lies on no circuit, so a piece that is walled in there cannot capture either.
    assert_eq!(ending("ox..../x...../.x..../....../....../......", 200, script(&["b4-b5"])), (X_WINS, 1));
}

#[test]
fn fifty_quiet_plies_end_the_game_by_pieces() {
    assert_eq!(ending("o...../....../....../....../....../x....x", 200, script(&[])), (X_WINS, 50));
    assert_eq!(ending("o....o/....../....../....../....../x.....", 200, script(&[])), (O_WINS, 50));
    assert_eq!(ending("o...../....../....../....../....../x.....", 200, script(&[])), (DRAWN, 50));
}

#[test]
fn a_capture_restarts_the_count_of_quiet_plies() {
    let moves = ["f1-f2", "a6-a5", "f2-f1", "a5-a6", "b1-d2"];
    assert_eq!(ending("o...../....../....../....../...o../.x...x", 200, script(&moves)), (X_WINS, 55));
}

#[test]
fn the_move_limit_ends_the_game_by_pieces() {
    assert_eq!(ending("o...../....../....../....../....../x....x", 7, script(&[])), (X_WINS, 7));
    assert_eq!(ending("o....o/....../....../....../....../x.....", 7, script(&[])), (O_WINS, 7));
    // The last ply's capture counts.
    assert_eq!(ending("o...../....../....../....../...o../.x....", 1, script(&["b1-d2"])), (DRAWN, 1));
}
