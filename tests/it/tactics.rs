//! What the evaluation function plays where `hard` cannot be proven, seen through the circuit.

use cssttt::internals::encode::circuit::Session;
use cssttt::internals::game::{Board, Side, Square};
use cssttt::internals::spec::Opponent;

use crate::support::built::Built;

/// The replies under every seed, with `own` and `other` marks on the named cells. The computer plays each side in turn.
fn replies(game: &str, own: &str, other: &str) -> Vec<String> {
    let built = Built::new(&format!("extends = '{game}'\nplay.opponents = ['hard', 'watch']\nplay.max-moves = 9"));
    assert_eq!(built.logic.policy.kind(), Some("evaluation"));
    let grid = built.spec.game.grid();
    let mut replies = Vec::new();
    for (opponent, side) in [(Opponent::Hard, Side::O), (Opponent::Watch, Side::X)] {
        let board = Board::from_fn(grid, |cell| {
            let holds = |cells: &str| cells.split(' ').any(|name| name == grid.name(cell));
            [(own, side), (other, !side)]
                .into_iter()
                .find(|it| holds(it.0))
                .map_or(Square::Empty, |it| Square::Mark(it.1))
        });
        let machine = built.machine().starting_from(&built.spec.game.position(board, side)).unwrap();
        replies
            .extend((0..machine.seeds()).map(|seed| Session::start(&machine, opponent, side, seed).reply().name(grid)));
    }
    replies.sort();
    replies.dedup();
    assert!(!replies.is_empty());
    replies
}

#[track_caller]
fn plays(game: &str, own: &str, other: &str, good: &str) {
    let replies = replies(game, own, other);
    assert!(replies.iter().all(|reply| good.split(' ').any(|cell| cell == reply)), "it plays {replies:?}, not {good}");
}

#[test]
fn takes_a_win_before_blocking() {
    plays("gomoku", "a1 b2 d4 e5", "g8 h8 i8 j8", "c3");
    plays("connect-four", "g1 g2 g3", "b1 c1 d1", "g4");
    plays("five-by-five", "a5 b5 c5", "b2 c2 d2", "d5");
}

#[test]
fn blocks_before_making_a_threat() {
    plays("gomoku", "g8 h8 i8", "o1 o2 o3 o4", "o5");
    plays("connect-four", "d1 e1", "a1 a2 a3", "a4");
    plays("five-by-five", "b3 c3", "a1 b1 d1", "c1");
}

#[test]
fn extends_an_open_three_rather_than_a_closed_one() {
    plays("gomoku", "d4 e4 f4 g9 h9 i9", "f9 a15 o15 a1 o1", "c4 g4");
}

#[test]
fn blocks_an_open_three_rather_than_a_closed_one() {
    plays("gomoku", "f9 a15 o15 a1 o1", "d4 e4 f4 g9 h9 i9", "c4 g4");
}

#[test]
fn makes_a_double_threat() {
    // Two open threes, two fours, and a four with an open three.
    plays("gomoku", "f8 g8 h6 h7", "a1 o1 a15 o15", "h8");
    plays("gomoku", "e8 f8 g8 h5 h6 h7", "d8 h4 a1 o1 a15 o15", "h8");
    plays("gomoku", "e8 f8 g8 h6 h7", "d8 a1 o1 a15 o15", "h8");
    plays("connect-four", "c1 d1", "c2 d2", "b1 e1");
}

#[test]
fn stops_a_double_threat() {
    plays("gomoku", "a1 o1 a15", "f8 g8 h6 h7", "h8");
    plays("gomoku", "d8 h4 a1 o1 a15", "e8 f8 g8 h5 h6 h7", "h8 i8 h9");
    plays("connect-four", "d2", "c1 d1", "b1 e1");
}

#[test]
fn does_not_play_beneath_the_other_sides_winning_cell() {
    // d1 is the middle, and would let d2 complete the second row.
    plays("connect-four", "a1 c1 g1 g2", "b1 a2 b2 c2", "a3 b3 c3 e1 f1 g3");
    // Here it would also make three in a row.
    plays("connect-four", "b1 c1 g1 g2", "a1 a2 b2 c2", "a3 b3 c3 e1 f1 g3");
}

#[test]
fn on_a_large_board_medium_answers_an_open_three_and_easy_stays_near() {
    let built = Built::new("extends = 'gomoku'\nplay.opponents = ['easy', 'medium']\nplay.max-moves = 9");
    let (game, grid) = (&built.spec.game, built.spec.game.grid());
    let board = Board::from_fn(grid, |cell| match grid.name(cell).as_str() {
        "g8" | "h8" | "i8" => Square::Mark(Side::X),
        "h9" | "h7" => Square::Mark(Side::O),
        _ => Square::Empty,
    });
    let machine = built.machine().starting_from(&game.position(board, Side::O)).unwrap();
    for seed in 0..machine.seeds() {
        let [easy, medium] =
            [Opponent::Easy, Opponent::Medium].map(|it| Session::start(&machine, it, Side::O, seed).reply());
        assert!(["f8", "j8"].contains(&medium.name(grid).as_str()), "medium plays {}", medium.name(grid));
        let distance = (grid.row(easy.to) - 7).abs().max((grid.column(easy.to) - 7).abs());
        assert!(distance <= 4, "easy plays {}", easy.name(grid));
    }
}
