//! Games at and past the budget.

use std::sync::Mutex;

use cssttt::internals::opponent::rule_list::{MAX_ROWS, table};
use cssttt::internals::search::sequences;

use super::*;

#[test]
fn hopeless_games_are_refused_before_any_progress() {
    let too_large = Some(TooLarge::Positions { limit: Budget::default().positions });
    let progress = |positions, _| panic!("worked through {positions} positions");
    let boards = [(5, 5, in_a_row(4)), (7, 6, with_gravity(4)), (15, 15, in_a_row(5)), (26, 26, in_a_row(26))];
    for (columns, rows, rules) in boards {
        let game = empty(columns, rows, rules);
        assert_eq!(solved_within(&game, Side::X, Budget::default(), &progress).err(), too_large);
        assert_eq!(
            minimise(&game, &starts(&game, &Side::BOTH), true, Pace::Free, Budget::default(), &progress).err(),
            too_large
        );
    }
}

#[test]
fn the_budget_of_solve_is_exact() {
    let game = empty(3, 3, in_a_row(3));
    let count = |positions| {
        solved_within(&game, Side::X, Budget { positions }, &|_, _| {}).map(|solution| census(solution).positions)
    };
    assert_eq!(count(5478), Ok(5478));
    assert_eq!(count(u64::MAX), Ok(5478));
    assert_eq!(count(5477), Err(TooLarge::Positions { limit: 5477 }));
    assert_eq!(count(0), Err(TooLarge::Positions { limit: 0 }));
}

#[test]
fn the_minimiser_takes_any_budget() {
    let game = empty(3, 3, in_a_row(3));
    let list =
        |positions| minimise(&game, &starts(&game, &Side::BOTH), false, Pace::Free, Budget { positions }, &|_, _| {});
    assert_eq!(list(u64::MAX), minimised(&game, &Side::BOTH, false));
    assert_eq!(list(10), Err(TooLarge::Positions { limit: 10 }));
}

#[test]
fn progress_rises_to_the_total() {
    let reports = Mutex::new(Vec::new());
    let report = |positions, _| reports.lock().unwrap().push(positions);
    solved_within(&empty(4, 4, with_gravity(4)), Side::X, Budget::default(), &report).unwrap();
    let reports = reports.into_inner().unwrap();
    assert!(reports.len() > 1 && reports.is_sorted() && reports.last() == Some(&161_029), "{reports:?}");
}

#[test]
fn short_games_fit_on_large_boards() {
    let game = empty(26, 26, in_a_row(1));
    let solution = solved(&game, Side::O).unwrap();
    assert_eq!((solution.value, census(solution).positions), (Value::Win(1), 677));
    assert_eq!(minimised(&game, &Side::BOTH, false).unwrap().rules.len(), 1);
}

#[test]
fn quick_wins_fit_on_large_boards() {
    for game in [empty(7, 7, in_a_row(2)), empty(6, 6, in_a_row(3))] {
        let openings = line_solver(&game, Budget::default()).good_moves(&starts(&game, &[Side::X])[0], Pace::Free);
        assert!(openings.unwrap().contains(&Move::place(game.grid().cell(3, 3).unwrap())));
        let list = minimised(&game, &[Side::O], false).unwrap();
        let played = reach(&game, &starts(&game, &[Side::O]), |position| match position.turn {
            Side::X => game.playable(&position.board).collect(),
            Side::O => vec![list.choose(&game, &position.board).unwrap().reply],
        });
        let outcomes = played.iter().filter_map(|position| position.outcome).dedup();
        assert_eq!(outcomes.collect_vec(), [Outcome::Won(Side::O)]);
    }
}

/// `x` wins at once, which admits the game. If `o` blocks instead, hundreds of plies lie ahead.
#[test]
fn a_deep_search_is_refused_and_spares_the_stack() {
    let mut start = Board::empty(Grid::new(26, 26));
    (0..25).for_each(|cell| start[Cell(cell)] = Square::Mark(Side::X));
    let game = LineGame::new(start, in_a_row(26));
    let mut solver = line_solver(&game, Budget { positions: 100_000 });
    let mut value = |first: Side| solver.value(&starts(&game, &[first])[0]);
    assert_eq!(value(Side::X), Ok(Value::Win(1)));
    assert_eq!(value(Side::O), Err(TooLarge::Positions { limit: 100_000 }));
}

#[test]
fn the_table_has_a_limit() {
    for game in [empty(4, 4, in_a_row(4)), empty(26, 26, in_a_row(5))] {
        let rows = table(&game, &starts(&game, &Side::BOTH), Budget::default());
        assert_eq!(rows, Err(TooLarge::Rows { limit: MAX_ROWS }));
    }
}

#[test]
fn absurd_depths_are_refused() {
    let game = crate::support::built::Built::new("extends = 'surakarta'").spec.game;
    let budget = Budget { positions: 100_000 };
    assert_eq!(
        sequences(&game, &game.start(Side::X), 100, budget, &|_, _| {}),
        Err(TooLarge::Positions { limit: 100_000 })
    );
    assert_eq!(
        sequences(&game, &game.start(Side::X), u32::MAX, budget, &|_, _| {}),
        Err(TooLarge::Depth { depth: u32::MAX })
    );
    assert_eq!(sequences(&game, &game.start(Side::X), 0, budget, &|_, _| {}), Ok(vec![]));
}

#[test]
fn counts_past_64_bits_are_refused() {
    let game = crate::support::built::Built::new("extends = 'surakarta'")
        .spec
        .game
        .starting_with(board("o...../....../....../....../....../.....x"), None);
    assert_eq!(
        sequences(&game, &game.start(Side::X), 50, Budget::default(), &|_, _| {}),
        Err(TooLarge::Depth { depth: 50 })
    );
}
