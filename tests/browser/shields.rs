//! What a stray or a second click can reach, among the controls that every page has and those of selectors.

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;
use serde_json::json;

use crate::driver::{Browser, Engine, Key, Options, Point};
use crate::player::{ENCODINGS, Hand, Hook, Match, Page, Site, browser, browser_with};

in_every_engine!(
    a_click_beside_the_rules_only_closes_them,
    the_keyboard_stays_in_the_rules_and_comes_back_to_the_board,
    a_second_click_reaches_nothing_that_has_just_appeared,
    a_click_on_the_board_starts_and_asks_for_the_reply,
);

const PHONE: (u32, u32) = (360, 640);

/// All that a click can change: the checked inputs, and whether the rules are open.
fn state(page: &Page<'_>) -> (Vec<usize>, bool) {
    page.run("return [all('input').flatMap((each, n) => each.checked ? [n] : []), !!all(':popover-open').length]", &[])
}

fn help() -> Hook {
    Hook(".help".into())
}

/// A real click, once it has arrived.
fn click(page: &Page<'_>, point: Point) {
    page.run::<()>("root.dataset.click = 'due'; document.onclick = () => root.dataset.click = 'had'", &[]);
    page.browser.click(point);
    page.browser.wait_until("return document.body.dataset.click == 'had'", &[]);
}

fn tap(browser: &Browser, (x, y): Point) {
    const FINGERTIP: f64 = 12.0;
    browser.run::<()>("window.tapped = false; onclick = () => window.tapped = true", &[]);
    let finger = json!([{ "x": x, "y": y, "radiusX": FINGERTIP, "radiusY": FINGERTIP }]);
    browser.devtools("Input.dispatchTouchEvent", json!({ "type": "touchStart", "touchPoints": finger }));
    browser.devtools("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    browser.wait_until("return tapped", &[]);
}

/// Clicks a point, and stops the page's clocks 0.4 s later.
const CLICK_AND_HOLD: &str = "skipPauses();
    document.elementFromPoint(...args[0]).click();
    window.held = passing();
    held.forEach(each => { each.pause(); each.currentTime = 400; })";
const LET_GO: &str = "held.filter(each => each.playState == 'paused').forEach(each => each.finish())";

/// Clicks `point`, and again 0.4 s later. Only the first click may change anything.
#[track_caller]
fn click_twice(page: &Page<'_>, point: Point) {
    let before = state(page);
    page.run::<()>(CLICK_AND_HOLD, &[json!(point)]);
    let after = state(page);
    assert_ne!(after, before, "the first click did nothing");
    click(page, point);
    assert_eq!(state(page), after, "the second click got through");
    page.run::<()>(LET_GO, &[]);
}

/// A point of a cell or a control that lies beside the open rules.
const BESIDE_THE_RULES: &str = "skipPauses();
    const sheet = box(find('#rules > div'));
    const isBeside = ([x, y]) => x < sheet.left || x > sheet.right || y < sheet.top || y > sheet.bottom;
    const points = all(args[0]).map(box).filter(each => each.width).flatMap(({ x, width, top, bottom }) =>
        [top + 12, bottom - 12].map(y => [x + width / 2, y]));
    return points.filter(isBeside).slice(0, 1)";

fn a_click_beside_the_rules_only_closes_them(engine: Engine) {
    let browser = browser_with(engine, Options { viewport: (1280, 720), ..Options::default() });
    for encoding in ENCODINGS {
        let mut game = Match::open(&browser, Site::tic_tac_toe(encoding), Hand::Script, Opponent::Friend, Side::X);
        game.play_named("b2");
        for hook in ["[data-cell=a3]", "[data-control=reset]"] {
            game.page.press(&help());
            let [beside]: [Point; 1] = game.page.run(BESIDE_THE_RULES, &[hook.into()]);
            click(&game.page, beside);
            assert!(!state(&game.page).1, "the rules stay open");
            game.check();

            click_twice(&game.page, game.page.point(&help()));
            click_twice(&game.page, beside);
            game.check();
        }
        game.page.press(&help());
        click_twice(&game.page, game.page.point(&Hook("#close".into())));
        game.check();
    }
}

#[test]
#[ignore = "needs browsers"]
fn a_tap_beside_the_rules_only_closes_them() {
    let browser = browser_with(Engine::Chromium, Options { viewport: PHONE, ..Options::default() });
    browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    for encoding in ENCODINGS {
        let mut game = Match::open(&browser, Site::tic_tac_toe(encoding), Hand::Script, Opponent::Friend, Side::X);
        game.play_named("b2");
        for hook in ["[data-cell=a3]", "[data-control=reset]"] {
            game.page.press(&help());
            assert!(game.page.run::<bool>("return !shown('#rules p').some(each => /Tab/.test(each.innerText))", &[]));
            let [beside]: [Point; 1] = game.page.run(BESIDE_THE_RULES, &[hook.into()]);
            tap(&browser, beside);
            assert!(!state(&game.page).1, "the rules stay open");
            game.check();
        }
    }
    browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": false }));
}

#[test]
#[ignore = "needs browsers"]
fn a_tap_near_the_corner_of_a_cell_plays_that_cell() {
    let browser = browser_with(Engine::Chromium, Options { viewport: PHONE, ..Options::default() });
    browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    let off_centre = "skipPauses(); const { x, y, width, height } = box(find(args[0]));
        return [x + width * args[1], y + height * args[2]]";
    for encoding in ENCODINGS {
        let site = Site::get("five-by-five", &["play.opponents=friend", encoding]);
        let mut game = Match::open(&browser, site, Hand::Pointer, Opponent::Friend, Side::X);
        let corners = [(0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.9, 0.9)].into_iter().cycle();
        for (cell, (across, down)) in ["c3", "b2", "d4", "b4", "e1", "a5", "c4", "a1"].into_iter().zip(corners) {
            tap(&browser, game.page.run(off_centre, &[Hook::cell(cell).0.into(), across.into(), down.into()]));
            game.expect_one_of(&[site.move_named(cell)]);
        }
    }
    browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": false }));
}

/// A phone moves a tap on nothing to a control that the fingertip overlaps.
#[test]
#[ignore = "needs browsers"]
fn a_second_tap_on_the_computers_button_does_not_slide_to_restart() {
    let browser = browser_with(Engine::Chromium, Options { viewport: PHONE, ..Options::default() });
    browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    let mut game = Match::open(&browser, Site::tic_tac_toe(ENCODINGS[0]), Hand::Script, Opponent::Hard, Side::O);
    let end = across(&game.page, "computer", 0.99);
    game.page.run::<()>(CLICK_AND_HOLD, &[json!(end)]);
    tap(&browser, end);
    game.page.run::<()>(LET_GO, &[]);
    game.expect_one_of(&game.model.replies());
    browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": false }));
}

fn the_keyboard_stays_in_the_rules_and_comes_back_to_the_board(engine: Engine) {
    let browser = browser(engine);
    for encoding in ENCODINGS {
        let site = Site::get("four-by-four", &["play.opponents=easy,friend", encoding]);
        let mut game = Match::open(&browser, site, Hand::Keyboard, Opponent::Friend, Side::X);
        game.play_named("b2 c3");
        game.page.run::<()>("find('.help').focus()", &[]);
        browser.press(&[Key::Space]);
        browser.wait_until("return !!document.querySelector(':popover-open')", &[]);
        assert_eq!(game.page.run::<usize>("return shown('.game input, .game button').length", &[]), 0, "{encoding}");
        browser.press(&[Key::Tab]);
        browser.press(&[Key::Space]);
        browser.wait_until("return !document.querySelector(':popover-open')", &[]);
        game.check();
        browser.press(&[Key::Tab]);
        browser.press(&[Key::Space]);
        game.expect_one_of(&[site.move_named("a4")]);
    }
}

/// Near each end of a control, and at its centre: something else may come to lie under any part of it.
fn across(page: &Page<'_>, control: &str, share: f64) -> Point {
    let script = "skipPauses(); const { x, y, width, height } = box(find(args[0]));
        return [x + width * args[1], y + height / 2]";
    page.run(script, &[Hook::control(control).0.into(), share.into()])
}

fn a_second_click_reaches_nothing_that_has_just_appeared(engine: Engine) {
    let browser = browser(engine);
    let [selectors, circuit] = ENCODINGS.map(Site::tic_tac_toe);
    for share in [0.1, 0.5, 0.9] {
        for site in [selectors, circuit] {
            let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
            game.play_named("a1 a2 b1 b2 c1");
            click_twice(&game.page, across(&game.page, "reset", share));
        }
        let page = Page::open(&browser, &selectors.url(), Hand::Script);
        page.choose(Opponent::Hard, Side::O);
        click_twice(&page, across(&page, "start", share));
        click_twice(&page, across(&page, "computer", share));
        click_twice(&page, across(&page, "reset", share));

        let mut game = Match::start(page, selectors, Opponent::Hard, Side::O);
        let wins = |game: &Match<'_>| game.model.replies().into_iter().any(|it| game.model.after(it).is_over());
        while !wins(&game) {
            match game.model.moves().into_iter().find(|&legal| legal.to != selectors.cell("b2")) {
                Some(legal) => game.play(legal),
                None => game.ask_computer(),
            }
        }
        let button = across(&game.page, "computer", share);
        click_twice(&game.page, button);
        game.expect_one_of(&game.model.replies());
        // Nor does a click out of habit, however late.
        click(&game.page, button);
        game.check();
    }
    let page = Page::open(&browser, &selectors.url(), Hand::Script);
    for cell in ["a1", "a1", "c2"] {
        click_twice(&page, page.point(&Hook::cell(cell)));
    }
    assert_eq!(page.sight().board.matches(['x', 'o']).count(), 2);
}

fn a_click_on_the_board_starts_and_asks_for_the_reply(engine: Engine) {
    let (browser, site) = (browser(engine), Site::tic_tac_toe(ENCODINGS[0]));
    let note = |page: &Page<'_>, hook: &str, part: &str| {
        page.run::<String>("return getComputedStyle(find(args[0]), args[1]).content", &[hook.into(), part.into()])
    };
    let page = Page::open(&browser, &site.url(), Hand::Pointer);
    assert!(note(&page, ".dialog", "::before").contains("click the board to start"));
    page.press(&Hook::cell("a3"));
    page.expect_dialog(false);
    let mut game = Match::start(page, site, Opponent::Hard, Side::X);
    for (played, clicked) in [("a1", "a1"), ("c3", "c1")] {
        game.play_named(played);
        assert!(note(&game.page, "[data-status]", "::after").contains("click the board"));
        game.page.press(&Hook::cell(clicked));
        game.expect_one_of(&game.model.replies());
    }
    for encoding in ENCODINGS {
        let page = Page::open(&browser, &Site::tic_tac_toe(encoding).url(), Hand::Keyboard);
        page.focus(&Hook(".button[data-control=start]".into()));
        assert!(note(&page, ".dialog", "::before").contains("Space"), "{encoding}");
        assert!(page.run::<String>("return all('#rules')[0].textContent", &[]).contains("Option+Tab"));
    }
}
