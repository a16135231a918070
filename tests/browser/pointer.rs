//! Clicks as people make them: doubled, slow and unsteady.

use std::time::Duration;

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;

use crate::driver::{Engine, eventually};
use crate::player::{ENCODINGS, Hand, Hook, Match, Model, Page, Site, browser, without_scripts};

in_every_engine!(a_double_click_plays_once, a_slow_unsteady_click_counts, a_click_anywhere_in_a_column_drops);

const ATTEMPTS: usize = 20;
const TOO_BUSY: &str = "this machine is too busy to double-click";

/// Double-clicks, and says whether it was quick enough to count as one. On a busy machine it may not be.
#[must_use]
fn double_click(page: &Page<'_>, hook: &Hook) -> bool {
    let point = page.point(hook);
    page.run::<()>(
        "root.dataset.ups = ''; document.onmouseup = () => root.dataset.ups += performance.now() + ' '",
        &[],
    );
    page.browser.clicks(point, 2);
    let times = || page.run::<Vec<f64>>("return root.dataset.ups.split(' ').filter(Boolean).map(Number)", &[]);
    assert!(eventually(|| times().len() == 2), "the clicks never arrived");
    times()[1] - times()[0] < 250.0
}

fn a_double_click_plays_once(engine: Engine) {
    let browser = browser(engine);
    let gravity = Site::get("tic-tac-toe", &["board.columns=4", "board.gravity=true", "encoding=selectors"]);
    let [selectors, circuit, connect_four, ..] = Site::of_each_kind(&[]);
    let games = [
        (selectors, Opponent::Friend, Side::X),
        (selectors, Opponent::Easy, Side::O),
        (gravity, Opponent::Friend, Side::X),
        (circuit, Opponent::Hard, Side::X),
        (connect_four, Opponent::Hard, Side::X),
        (connect_four, Opponent::Friend, Side::X),
        (connect_four, Opponent::Watch, Side::X),
    ];
    for (site, opponent, first) in games {
        let mut game = Match::open(&browser, site, Hand::Pointer, opponent, first);
        let tried = (0..ATTEMPTS).any(|_| {
            game.restart(opponent, first);
            let (hook, moves) = match game.model.moves().first() {
                Some(&legal) => (game.hook(legal.to), vec![legal]),
                None => (Hook::control("computer"), game.model.replies()),
            };
            double_click(&game.page, &hook) && {
                game.expect_one_of(&moves);
                true
            }
        });
        assert!(tried, "{TOO_BUSY}");
    }
}

#[test]
#[ignore = "needs browsers"]
fn a_double_click_on_start_plays_nothing() {
    let browser = browser(Engine::Chromium);
    for site in Site::of_each_kind(&[]) {
        let mut attempts = (0..ATTEMPTS).map(|_| Page::open(&browser, &site.url(), Hand::Pointer));
        let page = attempts.find(|page| double_click(page, &Hook::control("start"))).expect(TOO_BUSY);
        page.expect_dialog(false);
        Match { model: Model::of(site, &page), page }.check();
    }
}

fn a_slow_unsteady_click_counts(engine: Engine) {
    let browser = without_scripts(engine);
    // Long enough for the stacked controls that deal chance to change places.
    let press = |page: &Page<'_>, hook: &Hook, drift| {
        browser.press_and_hold(page.point(hook), Duration::from_millis(150), drift)
    };
    for encoding in ENCODINGS {
        let site = Site::tic_tac_toe(encoding);
        let page = Page::open(&browser, &site.url(), Hand::Pointer);
        page.choose(Opponent::Easy, Side::X);
        press(&page, &Hook::control("start"), 2.0);
        page.expect_dialog(false);
        let mut game = Match { model: Model::of(site, &page), page };
        for _ in 0..2 {
            let legal = game.model.moves()[0];
            press(&game.page, &game.hook(legal.to), 8.0);
            game.expect_one_of(&[legal]);
            if game.model.is_computers_turn() {
                press(&game.page, &Hook::control("computer"), 2.0);
                game.expect_one_of(&game.model.replies());
            }
        }
    }
}

fn a_click_anywhere_in_a_column_drops(engine: Engine) {
    let browser = without_scripts(engine);
    for encoding in ENCODINGS {
        let site = Site::get("tic-tac-toe", &["board.columns=4", "board.gravity=true", encoding]);
        let mut game = Match::open(&browser, site, Hand::Pointer, Opponent::Friend, Side::X);
        for (clicked, lands) in [("b3", "b1"), ("b1", "b2"), ("b2", "b3")] {
            game.page.press(&Hook::cell(clicked));
            game.expect_one_of(&[site.move_named(lands)]);
        }
    }
}

#[test]
#[ignore = "needs browsers"]
fn touch_neither_zooms_nor_selects_nor_leaves_a_preview() {
    let browser = browser(Engine::Chromium);
    for site in Site::of_each_kind(&[]) {
        let page = Page::open(&browser, &site.url(), Hand::Script);
        let script = "const form = all('[data-cell]')[0].closest('form');
            return [getComputedStyle(form.parentNode).touchAction, getComputedStyle(form).userSelect]";
        assert_eq!(page.run::<[String; 2]>(script, &[]), ["manipulation", "none"], "{}", site.name);

        // Outside `@media (hover: hover)`, a hover rule may place things but not paint them.
        let folder = site.with_sheet(|css| css.replace("(hover: hover)", "(hover: never)"));
        let url = crate::driver::file_url(&folder.path().join("index.html"));
        let game = Match::start(Page::open(&browser, &url, Hand::Script), site, Opponent::Friend, Side::X);
        browser.hover((0.0, 0.0));
        let before = browser.screenshot();
        browser.hover(game.page.point(&game.hook(game.model.moves()[0].to)));
        assert!(browser.screenshot() == before, "{} shows a preview without hover", site.name);
    }
}
