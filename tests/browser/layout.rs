//! The board and the controls, on screens of each shape and on every kind of board.

use cssttt::internals::game::Side;
use cssttt::internals::spec::{Opponent, built_ins};
use fastrand::Rng;
use serde_json::json;

use crate::display::MISFITS;
use crate::driver::{Engine, Options};
use crate::player::{Hand, Match, Page, Site, browser, browser_with};

const SCROLLS: &str = "const page = document.documentElement; return page.scrollHeight > page.clientHeight";
const LOW_BUTTONS: &str =
    "return shown('[data-control], [data-option]').filter(each => box(each).height < 43.9).length";
const BROKEN_WORDS: &str = "const title = find('h1').firstChild;
    return [...title.data.matchAll(/\\w+/g)].filter(word => {
        const range = new Range();
        range.setStart(title, word.index);
        range.setEnd(title, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).length";

#[test]
#[ignore = "needs browsers"]
fn board_and_controls_fit_each_screen() {
    let browser = browser_with(Engine::Chromium, Options { viewport: (375, 667), ..Options::default() });
    let others = ["hex", "reversi", "breakthrough"].map(|name| Site::get(name, &["play.max-moves=2"]));
    for site in Site::of_each_kind(&[]).into_iter().chain(others) {
        let fits = |page: &Page<'_>| {
            for (screen, text) in [((667, 375), 100), ((1366, 650), 100), ((360, 640), 200), ((375, 667), 100)] {
                browser.resize(screen);
                page.run::<()>("document.documentElement.style.fontSize = args[0] + '%'", &[text.into()]);
                let place = format!("{} at {screen:?}", site.name);
                assert_eq!(page.run::<Vec<String>>(MISFITS, &[]), [""; 0], "{place}");
                assert_eq!(page.run::<usize>(LOW_BUTTONS, &[]), 0, "{place}");
                assert!(text > 100 || !page.run::<bool>(SCROLLS, &[]), "{place} scrolls");
                assert!(text > 100 || page.run::<usize>(BROKEN_WORDS, &[]) == 0, "{place} breaks its title");
            }
        };
        let page = Page::open(&browser, &site.url(), Hand::Script);
        fits(&page);
        let mut game = Match::start(page, site, Opponent::Easy, Side::O);
        fits(&game.page);
        game.finish(&mut Rng::with_seed(31));
        fits(&game.page);
    }
}

#[test]
#[ignore = "needs browsers"]
fn a_phone_gives_the_board_its_width_and_start_always_shows() {
    let browser = browser_with(Engine::Chromium, Options { viewport: (360, 640), ..Options::default() });
    let as_a_phone = |on: bool| {
        browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": on }));
        browser.devtools("Emulation.setScrollbarsHidden", json!({ "hidden": on }));
    };
    as_a_phone(true);
    let measure = "const [stage, start] = ['.stage', args[0]].map(hook => box(find(hook)));
        return [stage.width / innerWidth, Math.max(stage.bottom, start.bottom) <= innerHeight]";
    let circuits = built_ins().iter().map(|built_in| Site::unsolved(built_in.name, &["play.max-moves=4"]));
    for site in circuits.chain([Site::get("tic-tac-toe", &[])]) {
        let page = Page::open(&browser, &site.url(), Hand::Script);
        // A game for one has nothing to choose, and starts on the board.
        let start = if site.spec.game.traits.is_solitary { ".stage" } else { ".button[data-control=start]" };
        for (screen, least) in [((640, 280), 0.35), ((360, 560), 0.9), ((390, 664), 0.98), ((360, 640), 0.98)] {
            browser.resize(screen);
            let (share, shows): (f64, bool) = page.run(measure, &[start.into()]);
            assert!(share >= least && shows, "{} at {screen:?}: {share} of the width, Start shows: {shows}", site.name);
            assert_eq!(page.run::<Vec<String>>(MISFITS, &[]), [""; 0], "{} at {screen:?}", site.name);
        }
    }
    as_a_phone(false);
}

#[test]
#[ignore = "needs browsers"]
fn coordinates_keep_off_the_edge_of_the_board() {
    let browser = browser_with(Engine::Chromium, Options { viewport: (360, 640), ..Options::default() });
    let least_room = "const stage = box(find('.stage'));
        return Math.min(...all('.plate span').flatMap(label => {
            const range = new Range();
            range.selectNodeContents(label);
            const { left, top, bottom } = box(range);
            const size = parseFloat(getComputedStyle(label).fontSize) / 4;
            return [left - stage.left, stage.bottom - (top + bottom + size) / 2];
        }))";
    for name in ["connect-four", "gomoku", "gomoku-19", "reversi", "checkers"] {
        let site = Site::get(name, &["play.opponents=friend", "play.max-moves=2"]);
        let room: f64 = Page::open(&browser, &site.url(), Hand::Script).run(least_room, &[]);
        assert!(room >= 3.0, "{name} leaves {room} px");
    }
}

/// The player finds pieces and inputs at the centres of the cells, so to play is to check the drawing.
#[test]
#[ignore = "needs browsers"]
fn any_game_plays_on_any_board() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(32));
    for board in ["tiles", "go", "frame", "felt", "hexagons", "checkered", "lines"] {
        let board = format!("theme.board={board}");
        let sets = [board.as_str(), "play.opponents=friend", "play.max-moves=2"];
        let hex = Site::get("hex", &[&sets[..], &["board.start=..../.#../...."]].concat());
        for site in [Site::get("tic-tac-toe", &sets[..2]), hex] {
            Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X).steps(2, &mut rng);
        }
    }
}
