//! The list of moves, and looking back through a game.

use cssttt::internals::game::{Position, Side};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;

use crate::accessibility::{inject_axe, violations};
use crate::captions::before_a_chain;
use crate::driver::{Engine, Key, Options, Point, eventually};
use crate::embeds::{HOSTILE, game_in, open_post, slot};
use crate::player::{Hand, Hook, Loan, Match, Model, Page, Site, browser, browser_with};
use crate::slips::short_games;
use crate::touch::{phone, tap};

in_every_engine!(
    the_arrows_walk_through_every_page,
    a_chain_is_one_entry_and_a_pass_has_its_own,
    keys_look_back_and_return,
    the_arrows_pause_a_replay,
);

/// The entries that lie on top, each with its text and the point at its middle.
const ENTRIES: &str = r#"skipPauses();
    const entries = shown('.play > label').flatMap(label => {
        const [number, move] = ['::before', '::after'].map(part => getComputedStyle(label, part));
        const [left, top, width, height] = [move.left, move.top, move.width, move.height].map(parseFloat);
        const point = [box(label).x + left + width / 2, box(label).y + top + height / 2];
        if (!width || ![label, label.previousElementSibling].includes(document.elementFromPoint(...point))) return [];
        const count = getComputedStyle(label).counterReset.match(/\d+/);
        const text = move.content.split('/')[0].replace(/["\s\u200b]/g, '');
        const marked = move.fontWeight > 400 ? `[${text}]` : text;
        if (number.display == 'none') return [{ text: marked, point }];
        const isSecond = getComputedStyle(label).getPropertyValue('--list-second') == 1;
        const words = !number.content.includes('pass') ? [marked] : isSecond ? ['pass', marked] : [marked, 'pass'];
        return [{ text: `${count}. ${words.join(' ')}`, point }];
    });"#;

fn list(page: &Page<'_>) -> String {
    page.run(&format!("{ENTRIES} return entries.map(each => each.text).join(' ')"), &[])
}

#[track_caller]
pub fn expect_list(page: &Page<'_>, expected: &str) {
    eventually(|| list(page) == expected);
    assert_eq!(list(page), expected);
}

fn click_entry(page: &Page<'_>, text: &str) {
    let script = format!("{ENTRIES} return entries.find(each => each.text.includes(args[0])).point");
    page.browser.click(page.run(&script, &[text.into()]));
}

/// The page shows an earlier position, and offers nothing but to look further or to return.
#[track_caller]
pub fn expect_looking(page: &Page<'_>, position: &Position) {
    let controls = &["next", "previous", "return"].into_iter().filter(|&it| it != "previous" || position.plies > 0);
    page.expect(|sight| {
        let is_idle = sight.offered.is_empty() && controls.clone().eq(&sight.controls);
        let is_shown = sight.board == Model::picture(position) && sight.status == [format!("turn-{}", position.turn)];
        (is_idle && is_shown).then_some(()).ok_or(format!("ply {}", position.plies))
    });
}

fn narrow(engine: Engine) -> Loan {
    browser_with(engine, Options { viewport: (500, 800), ..Options::default() })
}

fn columns(language: &str) -> &'static Site {
    Site::unsolved("connect-four", &["play.max-moves=10", "play.opponents=easy,friend", language])
}

fn walk(game: &mut Match<'_>) {
    game.play_named("a1 b1 c1 d1 e1 f1 g1 a2");
    expect_list(&game.page, "4. g1 [a2]");
    game.page.hand = Hand::Pointer;
    let (page, positions) = (&game.page, &game.model.positions);
    for (ply, expected) in [(7, "4. [g1] a2"), (6, "1. a1 b1 2. c1 d1 3. e1 [f1]"), (5, "1. a1 b1 2. c1 d1 3. [e1] f1")]
    {
        page.press(&Hook::control("previous"));
        expect_looking(page, &positions[ply]);
        expect_list(page, expected);
    }
    click_entry(page, "a1");
    expect_looking(page, &positions[1]);
    expect_list(page, "1. [a1] b1 2. c1 d1 3. e1 f1");
    page.press(&Hook::control("previous"));
    expect_looking(page, &positions[0]);
    expect_list(page, "1. a1 b1 2. c1 d1 3. e1 f1");
    page.press(&Hook::cell("d4"));
    click_entry(page, "e1");
    for position in &positions[5..8] {
        expect_looking(page, position);
        page.press(&Hook::control("next"));
    }
    game.check();
    page.press(&Hook::control("previous"));
    expect_looking(page, &positions[7]);
    click_entry(page, "a2");
    game.check();
    game.undo();
    expect_list(&game.page, "4. [g1]");
}

fn the_arrows_walk_through_every_page(engine: Engine) {
    let browser = narrow(engine);
    walk(&mut Match::open(&browser, columns("language=en"), Hand::Script, Opponent::Friend, Side::X));
}

#[test]
#[ignore = "needs browsers"]
fn the_list_works_right_to_left_and_in_a_hostile_post() {
    let (browser, site) = (narrow(Engine::Chromium), columns("language=ar"));
    walk(&mut Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::O));
    let site = columns("language=en");
    let _post = open_post(&browser, HOSTILE, &[slot(site, "")]);
    walk(&mut Match::start(game_in(&browser, 0, Hand::Script), site, Opponent::Friend, Side::X));
}

fn a_chain_is_one_entry_and_a_pass_has_its_own(engine: Engine) {
    let browser = narrow(engine);
    let mut game = Match::open(&browser, before_a_chain(), Hand::Script, Opponent::Hard, Side::X);
    game.play_named("a1-b2");
    expect_list(&game.page, "1. a1–b2 [h8×f6×h4×f2]");
    game.page.press(&Hook::control("previous"));
    expect_looking(&game.page, &game.model.positions[1]);
    game.page.press(&Hook::control("next"));
    game.check();

    let start = "board.start=xo...../......./ox...../......./ox...../......./.......";
    let site = Site::unsolved("reversi", &[start, "play.max-moves=8"]);
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
    game.play_named("c1 c3 c5");
    expect_list(&game.page, "1. c1 c3 2. pass [c5]");
    let site = Site::unsolved("reversi", &["board.start=xo.../...../xo.../...../.....", "play.max-moves=8"]);
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
    game.play_named("c1 c3");
    expect_list(&game.page, "1. c1 pass 2. [c3]");
}

fn keys_look_back_and_return(engine: Engine) {
    let browser = browser(engine);
    let mut game = Match::open(&browser, columns("language=en"), Hand::Script, Opponent::Easy, Side::O);
    game.step(&mut Rng::with_seed(40));
    game.page.hand = Hand::Keyboard;
    game.page.focus(&Hook::control("undo"));
    browser.press(&[Key::Shift, Key::Tab]);
    assert!(eventually(|| game.page.run("return focused()?.id == 'now'", &[])), "the list is not next to Undo");
    for (key, ply) in [(Key::Right, 0), (Key::Right, 1), (Key::Down, 2), (Key::Left, 1), (Key::Space, 1)] {
        browser.press(&[key]);
        expect_looking(&game.page, &game.model.positions[ply]);
    }
    // The way back is the one that the page tells.
    let note = "return getComputedStyle(focused().parentNode.querySelector('.moment'), '::after').content";
    let wraps = game.page.run::<String>(note, &[]).contains("last move");
    for _ in 0..2 {
        browser.press(&[if wraps { Key::Right } else { Key::Left }]);
    }
    game.check();
}

/// Starts a replay, stops its clock while ply 2 shows, and gives the middle of a control.
fn replay_until_the_second_ply(page: &Page<'_>, control: &str) -> Point {
    page.press(&Hook::control("replay"));
    page.browser.wait_until("return !!document.querySelector(':popover-open')", &[]);
    page.run::<()>("document.getAnimations().forEach(each => { each.pause(); each.currentTime = 1900; })", &[]);
    page.run("return centre(find(args[0]))", &[Hook::control(control).0.into()])
}

fn pause_a_replay(game: &mut Match<'_>, press: &dyn Fn(&Page<'_>, Point)) {
    game.steps(4, &mut Rng::with_seed(41));
    for (control, ply) in [("previous", 1), ("next", 3)] {
        press(&game.page, replay_until_the_second_ply(&game.page, control));
        expect_looking(&game.page, &game.model.positions[ply]);
        game.page.press(&Hook::control("return"));
        game.check();
    }
}

fn the_arrows_pause_a_replay(engine: Engine) {
    let browser = browser(engine);
    for site in short_games() {
        let mut game = Match::open(&browser, site, Hand::Pointer, Opponent::Friend, Side::X);
        pause_a_replay(&mut game, &|page, point| page.browser.click(point));
    }
}

#[test]
#[ignore = "needs browsers"]
fn a_tap_pauses_a_replay() {
    let (browser, [site, _]) = (phone(), short_games());
    pause_a_replay(&mut Match::open(&browser, site, Hand::Pointer, Opponent::Friend, Side::X), &tap);
}

#[test]
#[ignore = "needs browsers"]
fn a_screen_reader_hears_each_entry() {
    let browser = browser(Engine::Chromium);
    let mut game = Match::open(&browser, columns("language=en"), Hand::Script, Opponent::Friend, Side::X);
    game.play_named("a1 b1 c1");
    game.page.press(&Hook::control("previous"));
    let radios: Vec<serde_json::Value> = game.page.run("return shown('.play > [name=look]')", &[]);
    let names = radios.iter().map(|radio| browser.name_of(radio)).collect_vec();
    let ends = ["start position", "Red played a1", "Yellow played b1"];
    assert!(names.iter().zip_eq(ends).all(|(name, end)| name.ends_with(end)), "{names:?}");
    inject_axe(&browser);
    assert_eq!(violations(&browser, "looking back"), [""; 0]);
}
