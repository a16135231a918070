//! The plain rules of the games that are written as lists, against outside facts.

use std::collections::BTreeSet;

use cssttt::internals::game::{Game, Outcome, Side};
use cssttt::internals::search::{Budget, sequences};
use cssttt::internals::spec::{Source, Spec};
use itertools::Itertools;

use crate::support::{mixes, recorded};

pub fn game(name: &str, sets: &[&str]) -> Game {
    let sets = sets.iter().map(|&set| set.to_owned()).collect_vec();
    let spec = Spec::load(&Source::built_in(name).unwrap(), &sets);
    spec.unwrap_or_else(|problem| panic!("{}", problem.plain())).game
}

#[test]
#[ignore = "needs CSSTTT_DATA"]
fn outside_data_has_the_same_moves_boards_and_results() {
    let records = recorded::records();
    assert_eq!(records.iter().map(|record| &record.game).unique().count(), 4);
    for record in records {
        let game = game(&record.game, &["board.numbering=bottom"]);
        let mut position = game.start(Side::X);
        assert_eq!(position.board.to_string(), record.start);
        for ply in &record.plies {
            let legal = game.moves(&position).iter().map(|legal| legal.name(game.grid())).sorted().collect_vec();
            assert_eq!((&position.turn.to_string(), &legal), (&ply.side, &ply.legal), "{}", position.board);
            position = game.play(&position, ply.move_in(&game, &position));
            assert_eq!(position.board.to_string(), ply.board);
        }
        let Some(Outcome::Won(winner)) = position.outcome else { panic!("nobody has won {}", position.board) };
        assert_eq!(format!("won-{winner}"), record.result);
    }
}

/// The refusals and the gates both take `range` and `longest` at their word.
#[test]
fn random_play_keeps_within_the_range_and_the_longest_game() {
    let mut random = fastrand::Rng::with_seed(1);
    for file in mixes::game_files(1, 5).take(240) {
        let game = mixes::load(&file).game;
        let mut seen = BTreeSet::new();
        for first in Side::BOTH.into_iter().cycle().take(8) {
            let mut position = game.start(first);
            while position.outcome.is_none() && position.plies < 80 {
                let legal = random.choice(game.moves(&position)).expect("a game that goes on has a move");
                position = game.play(&position, legal);
                let board = &position.board;
                seen.extend(
                    game.grid().cells().filter_map(|cell| Some((board[cell].owner()?, board[cell].rank()?, cell))),
                );
            }
            assert!(game.longest().is_none_or(|longest| position.plies <= longest), "{file}");
        }
        for ((side, rank), pieces) in &seen.into_iter().chunk_by(|&(side, rank, _)| (side, rank)) {
            let range = game.range(side, rank);
            pieces.for_each(|(.., cell)| assert!(range[cell.index()], "{side} {rank:?} {cell:?}\n{file}"));
        }
    }
}

#[test]
fn the_mixes_use_every_word_of_the_language() {
    let files = mixes::game_files(1, 5).take(120).join("");
    let words = "'place' 'step' 'jump' 'loop' 'line' 'connect' 'reach' 'stuck' 'quiet' 'hex' 'kings' 'men' \"lines\" \
                 'enemy' 'any' 'most' 'fewest' supply";
    let flags =
        ["flips", "chain", "forced", "exact", "wrap", "gravity", "pass", "crown"].map(|it| format!("{it} = true"));
    words.split(' ').chain(flags.iter().map(String::as_str)).for_each(|word| assert!(files.contains(word), "{word}"));
}

/// The titles and the numbers of move sequences are those that version 0.1.0 gave.
#[test]
fn files_written_before_the_lists_are_the_same_games() {
    let files = [
        ("rules.kind = 'surakarta'", "Surakarta", [16, 256, 5382, 111122]),
        ("extends = 'connect-four'\nrules.kind = 'surakarta'\nboard.rows = 6", "Surakarta", [16, 256, 5382, 111122]),
        ("extends = 'surakarta'\nrules.kind = 'line'\nboard.columns = 4", "3 in a row · 4×3", [12, 132, 1320, 11880]),
        (
            "extends = 'surakarta'\nboard.start = '..o.../.o..o./....../....../.x..x./...x..'",
            "Surakarta",
            [22, 468, 9342, 179492],
        ),
        ("extends = 'misere'\nboard.wrap = true", "3 in a row · 3×3 · wraparound · misère", [9, 72, 504, 3024]),
        (
            "extends = 'gomoku'\nrules = { kind = 'line', line = 2, exact = true }\nboard.start = 'x.../.#../...o'",
            "Exactly 2 in a row · 4×3 · holes · puzzle",
            [9, 56, 266, 600],
        ),
        (
            "extends = 'connect-four'\nboard.columns = 3\nrules.misere = true",
            "4 in a row · 3×6 · gravity · misère",
            [3, 9, 27, 81],
        ),
        ("board.start = 'xo./ox./..o'", "3 in a row · 3×3 · puzzle", [4, 12, 24, 20]),
        ("board.start = 'xo..'\nrules.line = 4", "4 in a row · 4×1 · puzzle", [2, 2, 0, 0]),
    ];
    for (file, title, counts) in files {
        let Spec { game, title: own, .. } =
            Spec::load(&Source::Text { name: "game".into(), text: file.into() }, &[]).unwrap();
        let found = sequences(&game, &game.start(Side::X), 4, Budget::default(), &|_, _| {}).unwrap();
        assert_eq!((own.as_str(), found), (title, counts.into()), "{file}");
    }
}
