//! The same moves get different replies in different games, by real input alone.

use std::collections::BTreeSet;
use std::time::Duration;

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;

use crate::driver::Engine;
use crate::player::{ENCODINGS, Hand, Match, Site, browser, without_scripts};

in_every_engine!(easy_varies_under_the_pointer, easy_varies_under_the_keyboard);

/// Chance starts afresh when its control appears, and the moment of the click decides. A driver is as regular as a
/// clock, so it hesitates before that click for a time that differs in each round, as a hand would.
fn hesitation(round: u64) -> Duration {
    Duration::from_millis(round * 211 % 550)
}

/// Plays until `easy` has opened in four different cells. A fair page needs about five games.
fn easy_varies(engine: Engine, hand: Hand) {
    let browser = without_scripts(engine);
    for encoding in ENCODINGS {
        let mut game = Match::open(&browser, Site::tic_tac_toe(encoding), hand, Opponent::Easy, Side::O);
        let mut openings = BTreeSet::new();
        let varied = (0..60).any(|round| {
            if game.model.is_computers_turn() {
                std::thread::sleep(hesitation(round));
                game.ask_computer();
            }
            openings.insert(game.model.position.board.to_string());
            game.restart_after(hesitation(round), Opponent::Easy, Side::O);
            openings.len() == 4
        });
        assert!(varied, "{encoding}: only {openings:?}");
    }
}

fn easy_varies_under_the_pointer(engine: Engine) {
    easy_varies(engine, Hand::Pointer);
}

fn easy_varies_under_the_keyboard(engine: Engine) {
    easy_varies(engine, Hand::Keyboard);
}

#[test]
#[ignore = "needs browsers"]
fn hard_varies_with_the_seed_on_a_large_board() {
    let browser = without_scripts(Engine::Chromium);
    let mut game = Match::open(&browser, Site::of_each_kind(&[])[3], Hand::Pointer, Opponent::Hard, Side::X);
    let mut replies = BTreeSet::new();
    let varied = (0..60).any(|round| {
        game.play_named("e5");
        replies.insert(game.model.position.board.to_string());
        game.restart_after(hesitation(round), Opponent::Hard, Side::X);
        replies.len() == 2
    });
    assert!(varied, "always {replies:?}");
}

#[test]
#[ignore = "needs browsers"]
fn start_takes_a_click_while_every_turning_seed_is_hidden() {
    let browser = browser(Engine::Chromium);
    let game = Match::open(&browser, Site::of_each_kind(&[])[3], Hand::Script, Opponent::Hard, Side::X);
    let hidden: usize = game.page.run(
        "all('[data-control=start] input').forEach(seed => (seed.checked = false));
         const turning = all('[data-control=start] input').flatMap(seed => seed.getAnimations());
         for (const each of turning) {
             const { duration, delay } = each.effect.getTiming();
             each.pause();
             each.currentTime = duration * 1.5 + delay;
         }
         click('[data-control=start]');
         return turning.length",
        &[],
    );
    assert!(hidden > 1);
    game.page.expect_dialog(false);
}
