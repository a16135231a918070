//! The emitted HTML and CSS of selectors pages, played as text through third-party parsers and a selector engine.

mod animation;
mod cascade;
mod dom;
mod explain;
mod page;
mod referee;

use cssttt::internals::page::Format;
use itertools::Itertools;

use crate::support::built::{self, Built, MINIFIED, READABLE};
use crate::support::{random, sheet};
use referee::Browser;

/// Legal positions of tic-tac-toe for one first mover.
const EVERY_POSITION: usize = 5478;

#[track_caller]
fn agrees(built: &Built, format: &Format, browser: Browser) -> Vec<usize> {
    let text = built.text(format);
    let played = referee::play(built, &text.html, &sheet::parse(&text.css), browser);
    played.unwrap_or_else(|fault| panic!("{format:?} {fault}"))
}

#[track_caller]
fn plays_tic_tac_toe(built: &Built, format: &Format, browser: Browser) {
    let [easy_x, easy_o, .., friend_x, friend_o] = agrees(built, format, browser)[..] else { panic!() };
    assert_eq!([easy_x, easy_o, friend_x, friend_o], [EVERY_POSITION; 4]);
}

#[test]
fn the_readable_page_agrees_everywhere() {
    plays_tic_tac_toe(&Built::new(""), &READABLE, Browser::Current);
}

#[test]
fn the_minified_page_agrees_everywhere() {
    plays_tic_tac_toe(&Built::new(""), &MINIFIED, Browser::Current);
}

#[test]
fn pointer_play_needs_no_has() {
    plays_tic_tac_toe(&Built::new(""), &MINIFIED, Browser::WithoutHas);
}

#[test]
fn the_readable_table_agrees_everywhere() {
    plays_tic_tac_toe(&Built::exhaustive(""), &READABLE, Browser::Current);
}

#[test]
fn the_minified_table_agrees_everywhere() {
    plays_tic_tac_toe(&Built::exhaustive(""), &MINIFIED, Browser::Current);
}

#[test]
fn misere_agrees_everywhere() {
    agrees(&Built::new("extends = 'misere'\nplay.opponents = ['medium', 'hard']"), &MINIFIED, Browser::Current);
}

#[test]
fn random_game_files_agree_everywhere() {
    let formats = built::formats().collect_vec();
    for (number, file) in random::game_files("selectors").take(6 * random::COMBINATIONS).enumerate() {
        let format = &formats[number / random::COMBINATIONS];
        let browser = if number % 5 == 0 { Browser::WithoutHas } else { Browser::Current };
        let built = if number % 3 == 0 && file.contains("hard") { Built::exhaustive(&file) } else { Built::new(&file) };
        agrees(&built, format, browser);
    }
}

/// Those of the wanted rules that can be taken out of the page without the referee noticing.
fn unmissed(file: &str, wanted: impl Fn(&sheet::Rule) -> bool) -> Vec<String> {
    let built = Built::new(file);
    let text = built.text(&READABLE);
    let rules = sheet::parse(&text.css);
    let places = rules.iter().positions(wanted).collect_vec();
    assert!(places.len() > 20, "only {} rules were tried", places.len());
    let is_unmissed = |&place: &usize| {
        let rest = [&rules[..place], &rules[place + 1..]].concat();
        referee::play(&built, &text.html, &rest, Browser::Current).is_ok()
    };
    places.into_iter().filter(is_unmissed).map(|place| rules[place].head.clone()).collect()
}

#[test]
fn removing_any_reply_is_caught() {
    // A rule without a pattern may only repeat the order in which the labels stand.
    let is_reply = |rule: &sheet::Rule| rule.head.contains(":checked") && rule.head.contains(".computer [for");
    assert_eq!(unmissed("play.opponents = ['hard']", is_reply), [""; 0]);
}

#[test]
fn removing_any_turn_mark_or_verdict_is_caught() {
    let is_looks = |rule: &sheet::Rule| ["[for=", ".stage", "#restart"].iter().any(|part| rule.head.contains(part));
    let is_chain = |rule: &sheet::Rule| rule.head.contains(":checked") && !is_looks(rule);
    assert_eq!(unmissed("play.opponents = ['friend']", is_chain), [""; 0]);
}

#[test]
fn altering_the_text_is_caught() {
    let built = Built::new("play.opponents = ['medium', 'hard']");
    let text = built.text(&READABLE);
    let alterations = [
        // Its weight then lets a weak rule demote a win or a block on the same label.
        (":where(#hard:checked)", "#hard:checked", "can play"),
        // The animation then beats every rule.
        (" !important; }\n\n/* Block", "; }\n\n/* Block", "the pointer can play"),
        ("[for=o-b2] {", "[for=o-b1] {", "the pointer can play"),
        ("--rank-b2: -999", "--rank-b2: 999", "the keyboard can play"),
        ("- .5) * 1s", "+ .5) * 1s", "the keyboard can play"),
        ("~ .table) > .b2 {", "~ .table) > .b1 {", "the keyboard can play"),
        ("--won-o: grid", "--won-x: grid", "won-x"),
        ("var(--draw, none)", "var(--draw)", "draw"),
        ("--lit-b2: 1", "--lit-b1: 1", "lit"),
        (".b2[data-mark=o]", ".b2[data-mark=x]", "the page"),
    ];
    for (old, new, complaint) in alterations {
        assert!(text.css.contains(old), "the sheet has no `{old}`");
        let rules = sheet::parse(&text.css.replace(old, new));
        let fault = referee::play(&built, &text.html, &rules, Browser::Current).expect_err(new);
        assert!(fault.contains(complaint), "`{new}`: {fault}");
    }
}

#[test]
#[should_panic(expected = "is not understood")]
fn an_unknown_selector_is_not_passed_over() {
    dom::parse_selectors(":where(#x-a1:chekced) ~ .table");
}
