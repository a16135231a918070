//! What a page says during a game.

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;

use crate::accessibility::heard;
use crate::driver::Engine;
use crate::player::{ENCODINGS, Hand, Match, Page, Site, browser};

fn said(game: &Match<'_>) -> String {
    heard(game.page.browser).split_whitespace().join(" ")
}

#[test]
#[ignore = "needs browsers"]
fn the_seats_the_status_and_the_reason_fit_the_opponent() {
    let browser = browser(Engine::Chromium);
    for encoding in ENCODINGS {
        let site = Site::get("misere", &[encoding]);
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Medium, Side::X);
        let text = said(&game);
        assert!(text.contains("You Computer Medium") && text.contains("Your move"), "{text}");

        game.restart(Opponent::Friend, Side::X);
        game.play_named("a1 a2 b1 b3 c1");
        let text = said(&game);
        assert!(text.contains("O wins!") && text.contains("X made 3 in a row and loses."), "{text}");
        assert!(text.contains("Player 1 Player 2"), "{text}");
        assert!(!text.contains("You") && !text.contains("Medium"), "{text}");
    }
}

#[test]
#[ignore = "needs browsers"]
fn the_last_ten_moves_before_a_limit_are_counted_down() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(33));
    for name in ["five-by-five", "surakarta"] {
        let site = Site::get(name, &["play.opponents=friend", "play.max-moves=12"]);
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
        for expected in [None, Some("10"), Some("9")] {
            game.step(&mut rng);
            let text = said(&game);
            let left = text.split_once("Moves left: ").and_then(|(_, rest)| rest.split(' ').next());
            assert_eq!(left, expected, "{text}");
        }
    }
}

#[test]
#[ignore = "needs browsers"]
fn the_claim_shows_only_under_hard() {
    let browser = browser(Engine::Chromium);
    for encoding in ENCODINGS {
        let page = Page::open(&browser, &Site::tic_tac_toe(encoding).url(), Hand::Script);
        for opponent in [Opponent::Easy, Opponent::Hard, Opponent::Friend] {
            page.choose(opponent, Side::X);
            assert_eq!(
                heard(&browser).contains("Hard is proven"),
                opponent == Opponent::Hard,
                "{opponent}, {encoding}"
            );
        }
    }
}
