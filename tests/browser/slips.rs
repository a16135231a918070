//! What a stray, doubled or hasty click can do among a circuit's own controls.

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use serde_json::json;

use crate::driver::{Engine, Key, Point};
use crate::player::{Hand, Hook, Match, Model, Page, Site, browser};

in_every_engine!(
    restart_asks_once_a_person_has_moved,
    a_second_click_reaches_no_new_control,
    four_quick_undos_count_four,
    a_lifted_piece_can_be_put_down,
);

/// The checked inputs, and whether a replay is open.
const STATE: &str = "return [all('input').flatMap((each, n) => each.checked ? [n] : []), all(':popover-open').length]";

/// Runs `action`, and stops the page's clocks this many milliseconds later.
fn hold_after(page: &Page<'_>, action: &str, point: Point, milliseconds: u32) {
    let hold = "window.held = [...(window.held ?? []), ...passing()];
        passing().forEach(each => { each.pause(); each.currentTime = args[1]; })";
    page.run::<()>(&format!("{action}; {hold}"), &[json!(point), milliseconds.into()]);
}

fn release(page: &Page<'_>) {
    page.run::<()>("held.splice(0).filter(each => each.playState == 'paused').forEach(each => each.finish())", &[]);
}

/// Lets `press` send a click, and waits until it has arrived.
fn arrives(page: &Page<'_>, press: impl FnOnce()) {
    page.run::<()>("root.dataset.click = 'due'; document.onclick = () => root.dataset.click = 'had'", &[]);
    press();
    page.browser.wait_until("return document.body.dataset.click == 'had'", &[]);
}

/// Clicks this far across a hook, and 0.4 s later has `press` click there again. Only the first may change anything.
#[track_caller]
fn click_twice(page: &Page<'_>, hook: &Hook, share: f64, press: &dyn Fn(Point)) {
    page.wait_for_control(hook);
    let across = "skipPauses(); const { x, y, width, height } = box(find(args[0]));
        return [x + width * args[1], y + height / 2]";
    let point: Point = page.run(across, &[hook.0.as_str().into(), share.into()]);
    let state = || page.run::<(Vec<usize>, usize)>(STATE, &[]);
    let before = state();
    hold_after(page, "document.elementFromPoint(...args[0]).click()", point, 400);
    let after = state();
    assert_ne!(after, before, "{} did nothing", hook.0);
    arrives(page, || press(point));
    assert_eq!(state(), after, "a second click on {}, {share} across, got through", hook.0);
    release(page);
}

/// Doubles a click on every control of a circuit that gives way to another.
pub fn double_every_click(page: &Page<'_>, site: &Site, press: &dyn Fn(Point)) {
    let twice = |hook: Hook, share: f64| click_twice(page, &hook, share, press);
    let started = || Match { model: Model::of(site, page), page: page.clone() };
    for share in [0.1, 0.9] {
        page.choose(Opponent::Watch, Side::X);
        twice(Hook::control("start"), share);
        started().check();
        twice(Hook::control("reset"), share);

        page.choose(Opponent::Friend, Side::X);
        twice(Hook::cell("b2"), share);
        let mut game = started();
        game.check();
        game.step(&mut Rng::with_seed(0));
        twice(Hook::control("reset"), share);
        twice(Hook(".ask > :checked".into()), share);
        game.check();
        page.press(&Hook::control("reset"));
        twice(Hook::control("reset"), share);

        // The last "Next move" brings up the verdict and its buttons.
        let mut game = Match::start(page.clone(), site, Opponent::Watch, Side::X);
        game.steps(3, &mut Rng::with_seed(0));
        twice(Hook::control("computer"), share);
        game.expect_one_of(&game.model.replies());
        twice(Hook::control("reset"), share);
        page.expect_dialog(true);
    }
}

pub fn short_games() -> [&'static Site; 2] {
    ["connect-four", "three-mens-morris"]
        .map(|name| Site::unsolved(name, &["play.opponents=friend,watch", "play.max-moves=4"]))
}

fn a_second_click_reaches_no_new_control(engine: Engine) {
    let browser = browser(engine);
    for site in short_games() {
        let page = Page::open(&browser, &site.url(), Hand::Script);
        double_every_click(&page, site, &|point| browser.click(point));

        // For their first half second, no click reaches the verdict's buttons.
        let mut game = Match::start(page, site, Opponent::Friend, Side::X);
        game.steps(3, &mut Rng::with_seed(1));
        let last = game.model.moves()[0];
        let point = game.page.point(&game.hook(last.to));
        hold_after(&game.page, "document.elementFromPoint(...args[0]).click()", point, 400);
        let reached =
            "return shown('[data-control]').filter(each => controlAt(centre(each))).map(each => each.dataset.control)";
        assert_eq!(game.page.run::<Vec<String>>(reached, &[]), ["previous", "undo"], "{}", site.name);
        release(&game.page);
        game.expect_one_of(&[last]);
    }
}

fn restart_asks_once_a_person_has_moved(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(30));
    let [_, circuit, .., surakarta] = Site::of_each_kind(&[]);
    for (site, hand) in [(circuit, Hand::Pointer), (circuit, Hand::Keyboard), (surakarta, Hand::Pointer)] {
        // The computer's opening move is no loss.
        let mut game = Match::open(&browser, site, hand, Opponent::Hard, Side::O);
        game.page.press(&Hook::control("reset"));
        game.page.expect_dialog(true);
        game = Match::start(game.page, site, Opponent::Hard, Side::O);
        game.step(&mut rng);

        let keeps = [Hook(".ask > :checked".into()), game.hook(game.model.moves()[0].to)];
        for keep in &keeps[..if hand == Hand::Keyboard { 1 } else { 2 }] {
            game.page.press(&Hook::control("reset"));
            game.expect_question(true);
            let question = "return getComputedStyle(find('.ask > :checked').closest('.moment'), '::after').content";
            assert_eq!(game.page.run::<String>(question, &[]), "\"Restart this game?\"");
            // A second Space keeps the game too.
            if hand == Hand::Keyboard {
                browser.press(&[Key::Space])
            } else {
                game.page.press(keep)
            }
            game.expect_question(false);
            game.check();
        }
        game.restart(Opponent::Hard, Side::X);
    }
}

fn four_quick_undos_count_four(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(31));
    for (name, opponent) in
        [("gomoku", Opponent::Easy), ("surakarta", Opponent::Friend), ("connect-four", Opponent::Watch)]
    {
        let site = Site::unsolved(name, &["play.max-moves=12"]);
        let mut game = Match::open(&browser, site, Hand::Script, opponent, Side::X);
        game.steps(5, &mut rng);
        let point = game.page.point(&Hook::control("undo"));
        for _ in 0..4 {
            // No time passes for the page between one click and the next.
            game.page.run::<()>(
                "root.onchange = () => (window.held ??= []).push(...passing().map(each => (each.pause(), each)))",
                &[],
            );
            arrives(&game.page, || browser.click(point));
            game.model = game.model.undone().unwrap();
        }
        release(&game.page);
        game.page.hand = Hand::Pointer;
        game.check();
    }
}

fn a_lifted_piece_can_be_put_down(engine: Engine) {
    let (browser, site) = (browser(engine), Site::unsolved("surakarta", &["play.max-moves=8"]));
    let mut game = Match::open(&browser, site, Hand::Pointer, Opponent::Friend, Side::X);
    let resting = game.page.sight();
    let rests =
        |game: &Match<'_>| game.page.expect(|sight| (*sight == resting).then_some(()).ok_or("still lifted".into()));
    game.lift(site.cell("c2"));
    game.page.press(&Hook::cell("c2"));
    rests(&game);

    // A double click lifts, and the arrow keys come to the same radio after the last piece.
    click_twice(&game.page, &Hook::cell("f2"), 0.5, &|point| browser.click(point));
    game.lift(site.cell("f2"));
    game.page.run::<()>("find('.lift :checked').focus()", &[]);
    browser.press(&[Key::Down]);
    rests(&game);
    game.page.hand = Hand::Keyboard;
    game.play_named("c2-c3");
}
