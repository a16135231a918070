//! What a circuit says and marks: the last move, what to do next, and why it stopped.

use cssttt::internals::game::{Outcome, Side};
use cssttt::internals::page::{Form, Format};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;

use crate::accessibility::heard;
use crate::driver::{Browser, Engine, file_url};
use crate::player::{Hand, Hook, Match, Page, Site, browser, scratch};
use crate::surakarta::choose;

in_every_engine!(
    a_chain_is_written_and_tinted_whole,
    a_radio_is_named_after_the_cell_that_its_piece_has_come_to,
    a_verdict_says_when_a_side_has_no_pieces_left,
    a_turned_board_moves_its_pieces_the_right_way,
    the_longest_log_has_room_for_a_deep_host,
);

#[track_caller]
fn assert_says(browser: &Browser, phrases: &[&str]) {
    let said = heard(browser).split_whitespace().join(" ");
    assert!(phrases.iter().all(|phrase| said.contains(phrase)), "{phrases:?} are not all in: {said}");
}

/// Here `o` has a triple jump once `x` has moved.
pub fn before_a_chain() -> &'static Site {
    let start = "board.start=.......o/......x./......../......x./......../......x./......../x.......";
    Site::unsolved("checkers", &[start, "play.max-moves=12"])
}

/// The cells that have a tint.
const TINTED: &str = "skipPauses();
    const scene = find('.scene'), hops = getComputedStyle(scene.parentNode, '::before');
    const { x, y } = box(scene), half = parseFloat(hops.width) / 2;
    const ends = ['::before', '::after'].map(part => getComputedStyle(scene, part))
        .map(({ left, top }) => [x + parseFloat(left) + half, y + parseFloat(top) + half]);
    const earlier = [...hops.boxShadow.matchAll(/rgba\\(255[^)]*\\) (\\S+)px (\\S+)px/g)]
        .map(([, right, down]) => [x + parseFloat(hops.left) + half + +right, y + parseFloat(hops.top) + half + +down]);
    return [...earlier, ...ends].map(point => all('[data-cell]').find(cell => covers(cell, point)).dataset.cell)";

fn a_chain_is_written_and_tinted_whole(engine: Engine) {
    let browser = browser(engine);
    let mut game = Match::open(&browser, before_a_chain(), Hand::Script, Opponent::Hard, Side::X);
    game.play_named("a1-b2");
    assert_eq!(game.page.run::<Vec<String>>(TINTED, &[]), ["h8", "f6", "h4", "f2"]);
    let caption = "return getComputedStyle(find('.caption'), '::before').content.replace(/[\" ]/g, '')";
    assert!(game.page.run::<String>(caption, &[]).contains("playedh8×f6×counter(old-file"));
    game.play_named("b2-a3");
    assert_eq!(game.page.run::<Vec<String>>(TINTED, &[]).len(), 2);
}

#[test]
#[ignore = "needs browsers"]
fn captions_name_moves_as_a_player_would() {
    let browser = browser(Engine::Chromium);
    let mut game = Match::open(&browser, before_a_chain(), Hand::Script, Opponent::Hard, Side::X);
    game.play_named("a1-b2");
    assert_says(&browser, &["The computer played h8×f6×h4×f2"]);
    let games: [(&str, &[&str], &str, &str); 4] = [
        ("breakthrough", &["board.start=o.../..o./.x../...."], "b2-c3", "played b2×c3"),
        ("surakarta", &["board.numbering=top"], "a5-b4", "played a5–b4"),
        ("reversi", &[], "f5", "played f5"),
        ("connect-four", &["board.numbering=top"], "d6", "played d6"),
    ];
    for (name, sets, moves, caption) in games {
        let site = Site::unsolved(name, &[sets, &["play.opponents=friend", "play.max-moves=4"]].concat());
        game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
        game.play_named(moves);
        assert_says(&browser, &[caption]);
    }
}

#[test]
#[ignore = "needs browsers"]
fn the_page_says_what_to_do_and_marks_a_forced_capture() {
    let start = "board.start=.o....../......../......../....o.../......../..o...../.x....../......x.";
    let (browser, site) = (browser(Engine::Chromium), Site::unsolved("checkers", &[start, "play.max-moves=12"]));
    let ring = |game: &Match<'_>| -> f64 {
        game.page.run("return parseFloat(getComputedStyle(shown('.lift input')[0], '::before').borderTopWidth)", &[])
    };
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::X);
    assert_says(&browser, &["You must capture", "Pick a piece."]);
    assert!(ring(&game) >= 3.0);
    game.lift(site.cell("b2"));
    assert_says(&browser, &["You must capture", "Pick where it goes."]);
    game.play_named("b2-d4");
    assert_says(&browser, &["You must capture", "You played b2×d4", "The piece must jump on.", "Pick where it goes."]);
    game.play_named("d4-f6");
    assert_says(&browser, &["Your move", "Pick a piece."]);
    game.restart(Opponent::Friend, Side::X);
    assert_says(&browser, &["Black must capture"]);
}

fn a_radio_is_named_after_the_cell_that_its_piece_has_come_to(engine: Engine) {
    let (browser, site) = (browser(engine), Site::unsolved("surakarta", &["play.max-moves=8"]));
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
    let name = |game: &Match<'_>, script: &str| browser.name_of(&game.page.run(&format!("return {script}"), &[]));
    let on = |cell: &str| format!("controlAt(centre(find('[data-cell={cell}]')))");
    game.play_named("a2-b3");
    assert_eq!(name(&game, &on("f5")), "Piece on f5");
    game.play_named("f5-e4");
    assert_eq!(name(&game, &on("b3")), "Piece on b3");
    game.lift(site.cell("b3"));
    assert_eq!([name(&game, &on("b3")), name(&game, &on("c4"))], ["Put down", "c4"]);
    game.page.press(&Hook::control("reset"));
    assert_eq!(name(&game, "find('.ask > :checked')"), "Restart");
}

fn a_verdict_says_when_a_side_has_no_pieces_left(engine: Engine) {
    let browser = browser(engine);
    let games = [
        ("checkers", "board.start=..../..o./.x../....", "b2-d4", "White has no pieces left"),
        ("reversi", "board.start=xo./ooo/xxx", "c1", "The board is full"),
    ];
    for (name, start, moves, reason) in games {
        let site = Site::unsolved(name, &[start, "play.opponents=friend", "play.first=x", "play.max-moves=4"]);
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
        game.play_named(moves);
        let said: String = game.page.run("return getComputedStyle(find('[data-status]'), '::after').content", &[]);
        assert!(said.contains(reason), "{said}");
    }
}

/// The visitor is White, at the bottom, and the computer has opened as Black.
fn a_turned_board_moves_its_pieces_the_right_way(engine: Engine) {
    let (browser, site) = (browser(engine), Site::unsolved("checkers", &["play.max-moves=12"]));
    let mut game = Match::open(&browser, site, Hand::Pointer, Opponent::Hard, Side::O);
    if engine == Engine::Chromium {
        assert_says(&browser, &["White h8", "Black a1"]);
    }
    game.steps(2, &mut Rng::with_seed(32));
    game.restart(Opponent::Friend, Side::O);
    game.play_named("c3-d4");
    game.lift(site.cell("f6"));
    let sets_off = "click('[data-cell=e5]');
        const arriving = passing().find(each => each.animationName == 'arrive' && visible(each.effect.target));
        arriving.currentTime = 0;
        return all('[data-cell]').find(cell => covers(cell, centre(arriving.effect.target))).dataset.cell";
    assert_eq!(game.page.run::<String>(sets_off, &[]), "f6");
    game.expect_one_of(&[site.move_named("f6-e5")]);
}

/// Opens a game as a fragment, inside as many elements as the docs promise room for.
fn open_in_a_deep_host<'b>(browser: &'b Browser, site: &Site) -> Page<'b> {
    const HOST_DEPTH: usize = 40;
    let folder = scratch();
    let page = site.write(folder.path(), &Format { form: Form::Embed("game".into()), minify: true });
    let (open, fragment) = ("<div>".repeat(HOST_DEPTH), String::from_utf8_lossy(&page.files[0].bytes));
    let post = folder.path().join("post.html");
    std::fs::write(&post, format!("<!doctype html><meta charset=utf-8><title>Post</title>{open}{fragment}")).unwrap();
    browser.open(&file_url(&post));
    Page::within(browser, "#game", Hand::Script)
}

/// A parser hangs whatever lies too deep on an ancestor, where no rule finds it.
fn the_longest_log_has_room_for_a_deep_host(engine: Engine) {
    let browser = browser(engine);
    let long_line = Site::unsolved("gomoku", &["board.rows=16", "play.opponents=friend"]);
    for (site, leaves) in
        [(Site::unsolved("surakarta", &["play.opponents=hard"]), ".route > span"), (long_line, ".line > i")]
    {
        assert_eq!(site.machine().unwrap().limit(), 228);
        let script = "const last = all('div.play').at(-1);
            const isWhole = tree => tree.querySelector('.copy > .play') && tree.querySelectorAll('.try:empty, span.play:empty').length == 0;
            return [all('.choose > div.play').length, all('.looks > .clock').every(isWhole) && last.querySelectorAll(':scope > .view ' + args[0]).length > 0]";
        let found: (usize, bool) = open_in_a_deep_host(&browser, site).run(script, &[leaves.into()]);
        assert_eq!(found, (site.machine().unwrap().plies().len(), true), "{}", site.name);
    }
}

#[test]
#[ignore = "needs browsers"]
fn a_game_that_outlasts_its_page_is_unfinished() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(9));
    // Nothing ends a shuffle here, and so small a board is quick to look at after each click.
    let sets = [
        "board.start=o.o/.../.x.",
        "rules.moves=[{action=step, onto=any}]",
        "rules.ends=[{when=stuck, result=most}]",
        "play.opponents=friend",
    ];
    let site = Site::unsolved("tic-tac-toe", &sets);
    let mut game = Match::start(open_in_a_deep_host(&browser, site), site, Opponent::Friend, Side::X);
    game.play_in_the_page(|model| Some(choose(model, false, &mut rng)));
    assert_eq!((game.model.position.plies, game.model.position.outcome), (228, Some(Outcome::Unfinished)));
    assert_says(&browser, &["Unfinished", "This page holds only 228 moves. Blue leads."]);
    game.undo();
}

#[test]
#[ignore = "needs browsers"]
fn the_last_stone_has_a_ring_that_shows_and_a_disc_falls_behind_the_frame() {
    let browser = browser(Engine::Chromium);
    let site = Site::unsolved("gomoku", &["play.max-moves=8"]);
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
    game.play_named("h8");
    let ring = "root.style.setProperty('--size', '300px'); return getComputedStyle(find('[data-mark]')).outlineWidth";
    assert_eq!(game.page.run::<String>(ring, &[]), "3px");

    game = Match::open(&browser, Site::of_each_kind(&[])[2], Hand::Script, Opponent::Friend, Side::X);
    let masks = "click('[data-cell=d1]');
        const mask = () => getComputedStyle(find('[data-mark]').parentNode).maskImage;
        return [mask().startsWith('radial-gradient'), (skipPauses(), mask())]";
    assert_eq!(game.page.run::<(bool, String)>(masks, &[]), (true, "none".into()));
}
