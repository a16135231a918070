//! What a page says: its goal, its rules and its status.

use itertools::Itertools;
use scraper::Html;

use crate::support::built::{Built, READABLE, select};

const QUICK: &str = "play = { opponents = ['friend'], max-moves = 2 }";

fn said(file: &str, selector: &str) -> String {
    let page = Html::parse_document(&Built::new(file).text(&READABLE).html);
    select(&page, selector).iter().map(|element| element.text().join("|")).unique().join(" ")
}

/// A game of the cookbook.
fn recipe(name: &str) -> String {
    let (_, rest) = include_str!("../../docs/rules.md").split_once(&format!("# {name}.toml\n")).unwrap();
    rest.split("```").next().unwrap().into()
}

/// The goal and the rules of a game between friends, with `first` put before its file.
fn rules(first: &str, game: &str) -> String {
    let file = if game.contains('=') { game.into() } else { recipe(game) };
    said(&format!("{first}\nplay.opponents = ['friend']\n{file}"), "h1 + p, #rules")
}

#[test]
fn the_rules_say_what_can_happen_and_nothing_else() {
    let kings = "extends = 'checkers'
        rules.ends = [
            { when = 'stuck', result = 'lose' },
            { when = 'quiet', plies = 80, by = 'kings', result = 'draw' },
            { when = 'repetition', times = 3 },
        ]";
    let shuffle = "extends = 'three-mens-morris'
        rules.ends = [{ when = 'line', length = 3, result = 'win' }, { when = 'quiet', plies = 31, result = 'draw' }]";
    let games: [(&str, &[&str], &[&str]); 16] = [
        ("extends = 'reversi'", &["trap a straight run", "passes", "is full or neither side can move, the"], &[]),
        ("extends = 'hex'", &["top and bottom for Black"], &["full", "draw"]),
        ("extends = 'hex'\nboard.start = '.../.#./...'", &["full, it is a draw", "a gap"], &["breaks a row"]),
        ("extends = 'breakthrough'", &["straight ahead", "It also moves", "no pieces left, you lose"], &["can move"]),
        (
            "extends = 'three-mens-morris'",
            &["has 3 to place", "one of the dots", "unfinished"],
            &["ring", "you lose", "in all, it is a draw"],
        ),
        ("extends = 'three-mens-morris'\nplay.max-moves = 20", &["20 moves in all, it is a draw"], &["unfinished"]),
        ("extends = 'gomoku-19'", &["Black moves first", "unfinished"], &["draw", "full"]),
        (
            "board = { start = '..../.#../....', wrap = true }\nrules.misere = true",
            &["breaks a row", "wraps", "you lose"],
            &[],
        ),
        (kings, &["40 moves by each side pass without a capture or a move by a man", "comes up 3 times"], &["80"]),
        (shuffle, &["the game lasts 31 moves in all"], &["capture"]),
        ("clobber", &["The last side to move wins", "one of the rings"], &["draw", "unfinished", "dot", "block"]),
        ("squava", &["But 3 in a row loses", "3 in a row but not 4, you lose"], &[]),
        ("achi", &["passes"], &["neither side"]),
        ("anti-reversi", &["a gap", "fewer pieces wins"], &["breaks a row"]),
        ("giveaway", &["run out of pieces or moves", "can move, you win"], &[]),
        ("hex-race", &["one step forward or sideways"], &["straight"]),
    ];
    for (game, phrases, absent) in games {
        let text = rules("", game);
        assert!(phrases.iter().all(|phrase| text.contains(phrase)), "{game}: {text}");
        assert!(!absent.iter().any(|phrase| text.contains(phrase)), "{game}: {text}");
        for language in ["zh", "ja", "ko"] {
            let text = rules(&format!("language = '{language}'"), game);
            let text = ["Tab", "Option", "Safari"].iter().fold(text, |text, name| text.replace(name, ""));
            assert!(!text.contains(|c: char| c.is_ascii_lowercase() || c == '{'), "{game}: {text}");
        }
    }
}

#[test]
fn a_jump_is_told_once_and_drawn_as_it_goes() {
    let file = format!("extends = 'checkers'\n{QUICK}");
    let text = said(&file, "#rules");
    assert_eq!(
        ["over an enemy", "keep jumping", "you must"].map(|phrase| text.matches(phrase).count()),
        [1; 3],
        "{text}"
    );
    let page = Html::parse_document(&Built::new(&file).text(&READABLE).html);
    let before = ".patch:first-child > :nth-child(3) > :nth-child(1) > .x, .patch:first-child > :nth-child(2) > :nth-child(2) > .o";
    assert_eq!([".figure", before].map(|selector| select(&page, selector).len()), [1, 2]);
}

#[test]
fn a_title_is_nobodys_trademark() {
    assert_eq!(said(&format!("extends = 'connect-four'\n{QUICK}"), "h1"), "Four in a Row");
}

#[test]
fn a_closer_wording_gives_way_to_the_users_own() {
    let games = [
        (
            "extends = 'checkers'",
            &["when-stuck", "when-quiet", "how-jump", "how-forward", "end-stuck", "end-limit"][..],
        ),
        ("extends = 'three-mens-morris'", &["how-step", "when-limit"]),
        ("extends = 'gomoku'", &["first-o", "first-computer"]),
        ("anti-reversi", &["how-holes", "when-blocked", "end-blocked"]),
        ("clobber", &["goal-take", "how-step"]),
        ("squava", &["goal", "when-line"]),
        ("hex-race", &["way-forward"]),
    ];
    for (game, keys) in games {
        let text = keys.iter().map(|key| format!("text.{key} = 'own {key} {{o}}'")).join("\n");
        let file = if game.contains('=') { game.into() } else { recipe(game) };
        let page = Built::new(&format!("play.opponents = ['easy', 'friend']\n{text}\n{file}")).text(&READABLE);
        let page = page.html + &page.css;
        assert_eq!(keys.iter().filter(|key| !page.contains(&format!("own {key}"))).collect_vec(), [&""; 0], "{game}");
    }
    let quiet = rules("text.when-quiet = '{count} plies are quiet'", "extends = 'surakarta'");
    assert!(quiet.contains("50 plies are quiet"), "{quiet}");
}

#[test]
fn words_about_a_seat_keep_the_seats_from_trading() {
    let opener = |own: &str| Built::new(&format!("extends = 'gomoku'\n{QUICK}\n{own}")).spec.game.opener;
    for (own, trades) in [
        ("text.won-x = '{x} venceu!'", true),
        ("text.black = 'Preto'", true),
        ("text.o = 'Robot'", false),
        ("text.won-x = 'Black wins'", false),
        ("text.o = 'Light'\nrules.first = 'x'", true),
    ] {
        assert_eq!(opener(own).is_some(), trades, "{own}");
    }
}

#[test]
fn seats_that_are_always_swapped_are_named_so() {
    let file = "theme.pieces = 'stones'\nrules.first = 'x'\nplay = { opponents = ['friend'], first = 'o' }";
    assert_eq!(said(file, ".seat b, [data-status=won-o]"), "White Black Black wins!");
    assert!(!Built::new("").text(&READABLE).css.contains("--swapped"));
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
fn a_partial_translation_shows_the_rest_in_english() {
    let file = "language = 'it'\nplay.opponents = ['easy']\ntext = { won-x = '{x} vince!', won-o = '{o} vince!' }";
    assert_eq!(said(file, "[data-status^=won]"), "X vince! O vince!");
    assert_eq!(said(file, ".help"), "How to play");
    assert!(Built::new(file).text(&READABLE).css.contains("made 3 in a row"));
}

#[test]
fn a_description_replaces_the_goal_and_stays_text() {
    let file = "description = ' <b>Cats</b> & \"dogs\" {x} '";
    assert_eq!(said(file, "h1 + p"), "<b>Cats</b> & \"dogs\" {x}");
    let page = scraper::Html::parse_document(&Built::new(file).text(&READABLE).html);
    assert_eq!(select(&page, "meta[name=description]")[0].attr("content"), Some("<b>Cats</b> & \"dogs\" {x}"));
    let puzzle = "description = 'By Mum.'\nboard.start = 'xx./oo./...'\nplay.win-in = 1";
    assert_eq!(said(puzzle, "h1 + p"), "X to move and win in one. By Mum.");
}

#[test]
fn keys_of_earlier_releases_still_show() {
    let keys = ["goal-surakarta", "how-step", "how-capture", "how-end", "how-keys", "you", "taken-x", "played-o"];
    let text = keys.map(|key| format!("text.{key} = 'own {key}'")).join("\n");
    let page = Built::new(&format!("extends = 'surakarta'\n{QUICK}\n{text}")).text(&READABLE);
    let missing = keys.iter().filter(|key| !format!("{}{}", page.html, page.css).contains(&format!("own {key}")));
    assert_eq!(missing.collect_vec(), [&""; 0]);
}
