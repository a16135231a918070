//! Each rule of a game file, in both encodings.

use cssttt::internals::game::Side;
use cssttt::internals::opponent::casual;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;

use crate::driver::Engine;
use crate::player::{ENCODINGS, Hand, Match, Site, browser};

in_every_engine!(
    play_by_their_rules,
    only_an_exact_line_counts,
    a_line_wraps,
    pages_without_a_dialog_play,
    selectors_play_a_large_board
);

const VARIANTS: &[&[&str]] = &[
    &["board.columns=4", "board.gravity=true"],
    &["board.start=#.../..../.#.."],
    &["board.start=..../.#../...#", "board.gravity=true"],
    &["board.columns=4", "board.wrap=true"],
    &["board.columns=4", "board.gravity=true", "rules.misere=true"],
    &["board.rows=2", "board.columns=5", "rules.exact=true"],
    &["board.start=x.../..o./...."],
];

fn play_by_their_rules(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(2));
    for (variant, encoding) in itertools::iproduct!(VARIANTS, ENCODINGS) {
        let site = Site::get("tic-tac-toe", &[variant, &[encoding][..]].concat());
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::X);
        game.finish(&mut rng);
        for (opponent, first) in [(Opponent::Medium, Side::O), (Opponent::Friend, Side::O)] {
            game.restart(opponent, first);
            game.finish(&mut rng);
        }
    }
}

fn friends_reach(engine: Engine, sets: &[&str], moves: &str, status: &str) {
    let browser = browser(engine);
    for encoding in ENCODINGS {
        let site = Site::get("tic-tac-toe", &[sets, &[encoding]].concat());
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
        game.play_named(moves);
        assert_eq!(game.page.sight().status, [status]);
    }
}

fn only_an_exact_line_counts(engine: Engine) {
    friends_reach(engine, VARIANTS[5], "a1 a2 b1 b2 d1 e2 c1 c2", "won-o");
}

fn a_line_wraps(engine: Engine) {
    friends_reach(engine, VARIANTS[3], "d1 a3 a1 c2 b1", "won-x");
}

fn pages_without_a_dialog_play(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(3));
    for (opponent, first) in [(Opponent::Hard, Side::X), (Opponent::Hard, Side::O), (Opponent::Friend, Side::O)] {
        for encoding in ENCODINGS {
            let sets = [encoding, &format!("play.opponents=['{opponent}']"), &format!("play.first={first}")];
            let mut game = Match::open(&browser, Site::get("tic-tac-toe", &sets), Hand::Script, opponent, first);
            game.finish(&mut rng);
            game.restart(opponent, first);
        }
    }
}

/// A large board's chains are spelt differently, for speed.
fn selectors_play_a_large_board(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(28));
    let sets =
        ["board.rows=7", "board.columns=8", "rules.line=3", "play.opponents=medium,friend", "encoding=selectors"];
    let site = Site::get("tic-tac-toe", &sets);
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
    game.play_named("a1 h7 b2 g7 c3");
    assert_eq!(game.page.sight().status, ["won-x"]);
    // The keyboard has its own copy of the reply rules.
    for hand in [Hand::Script, Hand::Keyboard] {
        game.page.hand = Hand::Script;
        game.restart(Opponent::Medium, Side::X);
        while let Some(chosen) = rng.choice(casual::medium_moves(&site.spec.game, &game.model.position)) {
            game.page.hand = Hand::Script;
            game.play(chosen);
            if game.model.is_computers_turn() {
                // Unlike a real click, a scripted one leaves the focus on the computer's last move.
                game.page.run::<bool>("document.activeElement.blur(); return true", &[]);
                game.page.hand = hand;
                game.ask_computer();
            }
        }
    }
}
