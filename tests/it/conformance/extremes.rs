//! Games at the edges of what a file may ask for. None may panic, be refused or disagree with the engine.

use super::conforms;
use crate::support::built::{Built, MINIFIED};

/// Each game is its columns and rows, and then its other keys.
fn all_conform(encoding: &str, games: &[((u8, u8), &str)]) {
    for ((columns, rows), keys) in games {
        let size = if keys.contains("start") {
            String::new()
        } else {
            format!("board.columns = {columns}\nboard.rows = {rows}")
        };
        let built = Built::new(&format!("encoding = '{encoding}'\n{size}\n{}", keys.replace("; ", "\n")));
        assert_eq!((built.spec.game.grid().columns, built.spec.game.grid().rows), ((*columns).into(), (*rows).into()));
        conforms(&built, &MINIFIED);
    }
}

#[test]
fn the_largest_circuit() {
    all_conform("circuit", &[((26, 26), "rules.line = 5; play = { opponents = ['hard'], max-moves = 240 }")]);
}

#[test]
fn the_largest_selectors_page() {
    all_conform("selectors", &[((26, 26), "rules.line = 3; play = { opponents = ['medium'], first = 'o' }")]);
}

#[test]
fn single_rows_and_columns() {
    let games = [
        ((1, 1), "rules.line = 1"),
        ((1, 2), "rules.line = 2; board.wrap = true"),
        ((1, 26), "rules.line = 4; board.gravity = true"),
        ((1, 26), "rules.line = 26; play.opponents = ['medium', 'friend']"),
        ((26, 1), "rules.line = 26; board.wrap = true; play.opponents = ['easy', 'medium']"),
        ((26, 1), "rules = { line = 3, exact = true }; board.gravity = true; play.opponents = ['medium']"),
    ];
    all_conform("circuit", &games);
    all_conform("selectors", &games);
    all_conform("circuit", &[((26, 1), "rules.line = 4; board.wrap = true"), ((1, 26), "rules.line = 25")]);
}

#[test]
fn the_shortest_lines() {
    let games = [
        ((9, 9), "rules.line = 1"),
        ((9, 9), "rules = { line = 1, misere = true }"),
        ((8, 9), "rules = { line = 1, exact = true }"),
        ((9, 9), "rules.line = 2"),
        ((7, 6), "rules = { line = 2, exact = true, misere = true }; board.wrap = true"),
    ];
    all_conform("circuit", &games);
}

#[test]
fn every_long_line() {
    for line in 6..=26 {
        let rules = ["", ", exact = true", ", misere = true"][line % 3];
        let (rows, wrap) = (if line < 10 { line } else { 2 }, line % 2 == 0);
        let keys = format!(
            "rules = {{ line = {line}{rules} }}; board.wrap = {wrap}; play = {{ opponents = ['medium', 'hard'], first = 'o' }}"
        );
        all_conform("circuit", &[(((line as u8 + 2).min(26), rows as u8), &keys)]);
    }
}

#[test]
fn long_lines_in_every_direction() {
    let play = "play = { opponents = ['hard'], first = 'o', max-moves = 12 }";
    let games = [
        ((26, 26), &*format!("rules.line = 26; {play}")),
        ((14, 13), &format!("rules = {{ line = 12, exact = true }}; board.wrap = true; {play}")),
    ];
    all_conform("circuit", &games);
}

#[test]
fn wrapping_boards_that_are_not_square() {
    let games = [
        ((7, 5), "rules.line = 4; board.wrap = true"),
        ((6, 4), "rules = { line = 4, exact = true }; board.wrap = true"),
        ((2, 13), "rules.line = 5; board.wrap = true"),
        // Only the diagonals are this long.
        ((7, 4), "rules.line = 9; board.wrap = true"),
        ((9, 6), "rules = { line = 6, exact = true }; board.wrap = true; board.gravity = true"),
    ];
    all_conform("circuit", &games);
}

#[test]
fn gravity_with_holes_and_closed_columns() {
    let games = [
        (
            (7, 6),
            "board = { gravity = true, start = '.#x.#../.#o..../.#x..#./.#o#.../.#x..../##o...#' }; rules.line = 3",
        ),
        ((4, 3), "board = { gravity = true, start = '.#x#/.#o./##x.' }; rules.line = 2; play.first = 'o'"),
        (
            (9, 6),
            "board = { gravity = true, start = '#......#o/#......#x/#..#...#o/#......#x/#......#o/#......#x' }; rules.line = 4",
        ),
    ];
    all_conform("circuit", &games);
    all_conform("auto", &games);
}

#[test]
fn puzzles() {
    let games = [
        ((3, 3), "board.start = 'xox/xoo/ox.'"),
        ((3, 3), "board.start = 'xx./.../oo.'"),
        (
            (9, 7),
            "rules = { line = 5, exact = true }; play.first = 'o'; board.start = 'xxxxxx.../........./.oooo.o../........./.xx.xx.../....#..../.........'",
        ),
    ];
    all_conform("circuit", &games);
    all_conform("auto", &games);
}

#[test]
fn move_limits_and_lone_opponents() {
    let games = [
        ((3, 3), "play.max-moves = 1"),
        ((3, 3), "play.max-moves = 240"),
        ((9, 9), "rules.line = 5; play = { max-moves = 1, first = 'o' }"),
        ((3, 3), "play.opponents = ['watch']"),
        ((7, 7), "rules.line = 4; play = { opponents = ['watch'], first = 'x' }"),
        ((7, 7), "rules.line = 4; play = { opponents = ['friend'], first = 'o' }"),
        ((3, 3), "play.opponents = ['friend', 'watch']"),
    ];
    all_conform("circuit", &games);
    for play in ["max-moves = 1", "max-moves = 240, opponents = ['friend']", "opponents = ['watch'], max-moves = 30"] {
        conforms(&Built::new(&format!("extends = 'surakarta'\nplay = {{ {play} }}")), &MINIFIED);
    }
}
