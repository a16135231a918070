//! A reply that layout found is kept as a size. Nothing that a visitor or a host does may change it.

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;
use serde_json::json;

use crate::circuits::replay;
use crate::driver::{Engine, Options};
use crate::embeds::{HOSTILE, game_in, open_post, slot};
use crate::player::{Hand, Hook, Match, Model, Page, Site, browser, browser_with};

in_every_engine!(
    outlasts_what_a_host_does,
    outlasts_what_a_visitor_does,
    comes_back_under_undo_and_replay,
    outlasts_the_quickest_clicks,
    outlasts_looking_back,
);

/// The widest tree leaves the least room for rounding, and so small a board is quick to think on.
fn site() -> &'static Site {
    let start = "board.start=ooooo/...../...../...../...../xxxxx";
    let rules = ["rules.moves=[{action=step}]", "rules.ends=[{when=stuck, result=lose}]"];
    Site::unsolved("tic-tac-toe", &[start, rules[0], rules[1], "play.max-moves=40", "play.look-ahead=[12,1]"])
}

/// Plays turns on which the tree overrules the score, so that a forgotten answer would show.
fn play_on(game: &mut Match<'_>, turns: usize, rng: &mut Rng) {
    for _ in 0..turns {
        let legal = game.model.telling_move(rng);
        assert_ne!(game.model.after(legal).position, game.model.without_trees().after(legal).position);
        game.play(legal);
    }
}

fn let_frames_pass(page: &Page<'_>) {
    page.browser.run_async::<()>("for (const _ of 'abc') await new Promise(requestAnimationFrame)", &[]);
}

/// The page still shows its game, and its next reply is right too.
#[track_caller]
fn goes_on(game: &mut Match<'_>, rng: &mut Rng) {
    let_frames_pass(&game.page);
    game.page.wait_out_pauses();
    game.check();
    play_on(game, 1, rng);
}

/// Has the computer think under a zoom. WebKit then reports boxes that no click would find, so there it ends first.
#[track_caller]
fn goes_on_zoomed(game: &mut Match<'_>, rng: &mut Rng, factor: f64, zoom: impl Fn(f64)) {
    if game.page.browser.engine != Engine::WebKit {
        zoom(factor);
        return goes_on(game, rng);
    }
    let legal = game.model.telling_move(rng);
    legal.from.into_iter().for_each(|piece| game.lift(piece));
    game.page.run::<()>("window.input = controlAt(centre(find(args[0])))", &[game.hook(legal.to).0.into()]);
    zoom(factor);
    game.page.run::<()>("input.click()", &[]);
    let_frames_pass(&game.page);
    game.page.wait_out_pauses();
    let_frames_pass(&game.page);
    let branches = "return all('.looks > .play > .choose').filter(isDisplayed).map(each => box(each.parentNode))
        .map(({ width, height }) => Math.round(height / width * 24))";
    let zoomed: Vec<u8> = game.page.run(branches, &[]);
    zoom(1.0);
    game.expect_one_of(&[legal]);
    assert_eq!(game.page.run::<Vec<u8>>(branches, &[]), zoomed);
}

fn outlasts_what_a_host_does(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(35));
    let _post = open_post(&browser, HOSTILE, &[slot(site(), "")]);
    let mut game = Match::start(game_in(&browser, 0, Hand::Script), site(), Opponent::Hard, Side::X);
    play_on(&mut game, 4, &mut rng);
    for factor in [0.5, 1.37] {
        let zoom =
            |factor: f64| browser.run("document.querySelector('#slot-0').style.zoom = arguments[0]", &[factor.into()]);
        goes_on_zoomed(&mut game, &mut rng, factor, zoom);
    }
    let changes: [&[&str]; 4] = [
        &["display: none", ""],
        &["content-visibility: hidden", ""],
        &["--anything: 1; --size: 310px; direction: rtl"],
        &["transform: scale(.7); font-size: 27px; width: 333px"],
    ];
    for styles in changes {
        for &style in styles {
            game.page.run::<()>("root.parentNode.style.cssText = args[0]", &[style.into()]);
            let_frames_pass(&game.page);
        }
        goes_on(&mut game, &mut rng);
    }
}

fn outlasts_what_a_visitor_does(engine: Engine) {
    // Its zoom and its size will change, so this browser is not handed on.
    let (browser, mut rng) =
        (browser_with(engine, Options { viewport: (600, 900), ..Options::default() }), Rng::with_seed(36));
    let mut game = Match::open(&browser, site(), Hand::Script, Opponent::Hard, Side::O);
    play_on(&mut game, 4, &mut rng);
    browser.resize((900, 500));
    goes_on(&mut game, &mut rng);
    browser.resize((900, 900));
    // WebKit's driver cannot print.
    if engine != Engine::WebKit {
        browser.print();
        goes_on(&mut game, &mut rng);
    }

    // The tab is hidden while the computer thinks.
    let legal = game.model.telling_move(&mut rng);
    legal.from.into_iter().for_each(|piece| game.lift(piece));
    game.page.press(&game.hook(legal.to));
    browser.in_another_tab(|| std::thread::sleep(std::time::Duration::from_millis(600)));
    game.expect_one_of(&[legal]);

    for factor in [0.3, 0.67, 1.1, 1.5] {
        goes_on_zoomed(&mut game, &mut rng, factor, |factor| {
            browser.zoom(factor);
            let has_zoomed =
                "return Math.abs(devicePixelRatio * (document.documentElement.style.zoom || 1) - arguments[0]) < .02";
            browser.wait_until(has_zoomed, &[factor.into()]);
        });
    }
}

fn comes_back_under_undo_and_replay(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(37));
    let mut game = Match::open(&browser, site(), Hand::Script, Opponent::Hard, Side::X);
    play_on(&mut game, 6, &mut rng);
    let trees = "return all('.root > .try-0').filter(each => each.checkVisibility()).length";
    assert_eq!(game.page.run::<usize>(trees, &[]), 2, "older trees are dropped");
    for _ in 0..4 {
        let_frames_pass(&game.page);
        let thinks = "click('[data-control=undo]'); return shown('.thinks').length";
        assert_eq!(game.page.run::<usize>(thinks, &[]), 0, "Undo made the computer think again");
        game.model = game.model.undone().unwrap();
        game.check();
    }
    play_on(&mut game, 4, &mut rng);

    let [.., gomoku, _] = Site::of_each_kind(&[]);
    game = Match::open(&browser, gomoku, Hand::Script, Opponent::Hard, Side::X);
    game.finish(&mut rng);
    replay(&mut game);
}

/// Sends each click as soon as its input can be reached, which may be before a frame has shown it.
const HURRY: &str = "return (async () => {
    for (const hook of args) {
        const control = () => controlAt(centre(find(hook)));
        while (!control()) await new Promise(done => setTimeout(done));
        control().click();
    }
})()";

fn outlasts_the_quickest_clicks(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(38));
    let mut game = Match::open(&browser, site(), Hand::Script, Opponent::Hard, Side::X);
    let mut cells = Vec::new();
    for _ in 0..8 {
        let legal = game.model.telling_move(&mut rng);
        cells.extend(legal.from.into_iter().chain([legal.to]));
        game.model = game.model.after(legal);
    }
    game.page.run::<()>(HURRY, &cells.into_iter().map(|cell| json!(game.hook(cell).0)).collect_vec());
    game.page.wait_out_pauses();
    game.check();
    game.page.press(&Hook::control("undo"));
    game.model = game.model.undone().unwrap();
    goes_on(&mut game, &mut rng);
}

fn outlasts_looking_back(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(39));
    let mut game = Match::open(&browser, site(), Hand::Script, Opponent::Hard, Side::X);
    play_on(&mut game, 3, &mut rng);
    // The last reply is found while an earlier ply shows.
    let legal = game.model.telling_move(&mut rng);
    legal.from.into_iter().for_each(|piece| game.lift(piece));
    let look = "click(args[0]); document.elementFromPoint(...centre(find('[data-control=previous]'))).click()";
    game.page.run::<()>(look, &[game.hook(legal.to).0.into()]);
    for position in game.model.positions.iter().rev() {
        game.page.expect(|sight| (sight.board == Model::picture(position)).then_some(()).ok_or("another ply".into()));
        let_frames_pass(&game.page);
        game.page.press(&Hook::control(if position.plies > 0 { "previous" } else { "return" }));
    }
    game.model = game.model.after(legal);
    goes_on(&mut game, &mut rng);
}
