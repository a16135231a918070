//! What a page says: its goal, its rules and its status.

use itertools::Itertools;
use scraper::Html;

use crate::support::built::{Built, READABLE, select};

const QUICK: &str = "play = { opponents = ['friend'], max-moves = 2 }";

fn said(file: &str, selector: &str) -> String {
    let page = Html::parse_document(&Built::new(file).text(&READABLE).html);
    select(&page, selector).iter().map(|element| element.text().join("|")).unique().join(" ")
}

#[test]
fn the_rules_are_composed_from_the_primitives() {
    let games: [(&str, &[&str]); 6] = [
        (
            "extends = 'reversi'",
            &["trap a straight run", "without a move passes", "neither side can move, the side with more"],
        ),
        ("extends = 'hex'", &["top and bottom for Black"]),
        (
            "extends = 'breakthrough'",
            &["steps straight ahead to an empty", "Forward is up for Black", "far row, you win"],
        ),
        ("extends = 'checkers'", &["A man jumps diagonally forward", "must make one", "becomes a king", "80 moves"]),
        ("extends = 'three-mens-morris'", &["has 3 to place", "along a winning line", "make 3 in a row, you win"]),
        (
            "board = { start = '..../.#../....', wrap = true }\nrules.misere = true",
            &["a gap", "wraps round", "you lose"],
        ),
    ];
    for (game, phrases) in games {
        let rules = said(&format!("{game}\n{QUICK}"), "#rules");
        assert!(phrases.iter().all(|phrase| rules.contains(phrase)), "{game}: {rules}");
        for language in ["zh", "ja", "ko"] {
            let rules = said(&format!("language = '{language}'\n{game}\n{QUICK}"), "#rules, h1 + p").replace("Tab", "");
            assert!(!rules.contains(|c: char| c.is_ascii_lowercase() || c == '{'), "{game}: {rules}");
        }
    }
}

#[test]
fn the_status_fits_the_opponent_and_the_users_words_win() {
    let won = |file: &str| said(file, "[data-status^=won]");
    assert_eq!(won("play.opponents = ['easy']"), "You win! The computer wins");
    assert_eq!(won("play.opponents = ['friend']"), "X wins! O wins!");
    assert_eq!(won("play.opponents = ['easy', 'friend']"), "You win!|X wins! The computer wins|O wins!");
    assert_eq!(won("play.opponents = ['easy']\ntext = { won-x = 'Hooray', o = 'Robot' }"), "Hooray Robot wins!");
}

#[test]
fn a_page_in_the_users_own_language_leaves_out_the_english_that_it_can() {
    let file = "language = 'pt'\nplay.opponents = ['easy']\ntext = { won-x = '{x} venceu!', won-o = '{o} venceu!' }";
    assert_eq!(said(file, ".seat b, .help"), "X O");
    assert!(!Built::new(file).text(&READABLE).css.contains("made 3 in a row"));
}

#[test]
fn keys_of_earlier_releases_still_show() {
    let keys = ["goal-surakarta", "how-step", "how-capture", "how-end", "how-keys", "you", "taken-x", "played-o"];
    let text = keys.map(|key| format!("text.{key} = 'own {key}'")).join("\n");
    let page = Built::new(&format!("extends = 'surakarta'\n{QUICK}\n{text}")).text(&READABLE);
    let missing = keys.iter().filter(|key| !format!("{}{}", page.html, page.css).contains(&format!("own {key}")));
    assert_eq!(missing.collect_vec(), [&""; 0]);
}
