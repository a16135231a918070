//! Figures from outside the project.

use cssttt::internals::search::{Tally, sequences};

use super::*;

/// OEIS A008907 (up to symmetry) and A061526 to A061529 (games).
#[test]
fn tic_tac_toe() {
    let game = empty(3, 3, in_a_row(3));
    for first in Side::BOTH {
        let expected = Census {
            positions: 5478,
            positions_by_ply: vec![1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78],
            positions_up_to_symmetry: 765,
            finished: Tally { first_wins: 626, second_wins: 316, drawn: 16 },
            games: Some(Tally { first_wins: 131_184, second_wins: 77_904, drawn: 46_080 }),
        };
        let solution = solved(&game, first).unwrap();
        assert_eq!((solution.value, best_cells(&solution)), (Value::Draw, game.grid().cells().collect()));
        assert_eq!(census(solution), expected);
    }
}

/// UCI Tic-Tac-Toe Endgame, by David W. Aha, CC BY 4.0.
#[test]
#[ignore = "needs CSSTTT_DATA"]
fn finished_boards_are_those_of_the_outside_data() {
    let folder = std::env::var_os("CSSTTT_DATA").expect("set CSSTTT_DATA to the folder of tic-tac-toe-endgames.csv");
    let path = std::path::Path::new(&folder).join("tic-tac-toe-endgames.csv");
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let rows = text.lines().map(|line| {
        let (squares, class) = line.rsplit_once(',').expect("a class after the squares");
        let picture = squares.split(',').chunks(3).into_iter().map(|mut row| row.join("")).join("/");
        (board(&picture).to_string(), class == "positive")
    });
    let theirs = rows.sorted().collect_vec();

    let game = empty(3, 3, in_a_row(3));
    let finished = every_position(&game, &[Side::X]).into_iter().filter(|position| position.outcome.is_some());
    let ours = finished.map(|end| (end.board.to_string(), end.outcome == Some(Outcome::Won(Side::X))));
    assert_eq!(theirs.len(), 958);
    assert_eq!(ours.sorted().collect_vec(), theirs);
    let x_wins = theirs.iter().filter(|(_, x_won)| *x_won).count() as u64;
    assert_eq!(census(solved(&game, Side::X).unwrap()).finished.first_wins, x_wins);
}

#[test]
fn misere_is_drawn_by_the_centre_alone() {
    let game = empty(3, 3, LineRules { misere: true, ..in_a_row(3) });
    let solution = solved(&game, Side::X).unwrap();
    assert_eq!((solution.value, names(&game, &best_cells(&solution))), (Value::Draw, "b2".into()));
}

fn size_and_value(game: &LineGame) -> (u64, Outcome) {
    let solution = solved(game, Side::X).unwrap();
    (census(solution.clone()).positions, solution.value.outcome(Side::X))
}

#[test]
fn four_by_four() {
    assert_eq!(size_and_value(&empty(4, 4, in_a_row(4))), (9_722_011, Outcome::Draw));
    assert_eq!(size_and_value(&empty(4, 4, in_a_row(3))), (6_036_001, Outcome::Won(Side::X)));
}

/// John Tromp's counts.
#[test]
fn connect_four() {
    assert_eq!(size_and_value(&empty(4, 4, with_gravity(4))), (161_029, Outcome::Draw));
    assert_eq!(size_and_value(&empty(5, 4, with_gravity(4))), (3_945_711, Outcome::Draw));
}

#[test]
fn the_reference_matches_the_figures_too() {
    for (game, positions) in [(empty(3, 3, in_a_row(3)), 5478), (empty(4, 4, with_gravity(4)), 161_029)] {
        let mut plain = PlainNegamax::new(&game);
        assert_eq!((plain.value(&game.start, Side::X), plain.positions()), (Outcome::Draw, positions));
    }
}

/// Three public engines agree on these.
#[test]
fn surakarta_sequences() {
    let game = crate::support::built::Built::new("extends = 'surakarta'").spec.game;
    assert_eq!(
        sequences(&game, &game.start(Side::X), 5, Budget::default(), &|_, _| {}),
        Ok(vec![16, 256, 5382, 111_122, 2_572_484])
    );
}
