//! Fingertips on a phone. Only Chromium's driver can send them.

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;
use serde_json::json;

use crate::driver::{Engine, Options, Point};
use crate::player::{Hand, Hook, Loan, Match, Page, Site, browser_with};
use crate::slips::{double_every_click, short_games};

/// In pixels.
const FINGERTIP: f64 = 12.0;

pub fn phone() -> Loan {
    let browser = browser_with(Engine::Chromium, Options { viewport: (360, 640), ..Options::default() });
    browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    browser
}

pub fn tap(page: &Page<'_>, (x, y): Point) {
    page.run::<()>("window.lifted = false; onmouseup = () => window.lifted = true", &[]);
    let finger = json!([{ "x": x, "y": y, "radiusX": FINGERTIP, "radiusY": FINGERTIP }]);
    page.browser.devtools("Input.dispatchTouchEvent", json!({ "type": "touchStart", "touchPoints": finger }));
    page.browser.devtools("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    page.browser.wait_until("return lifted", &[]);
}

/// Taps a cell this far from its centre, in widths of a cell.
fn tap_cell(page: &Page<'_>, cell: &str, (right, down): Point) {
    let script = "skipPauses(); const [x, y] = centre(find(args[0])), { width } = box(find(args[0]));
        return [x + width * args[1], y + width * args[2]]";
    tap(page, page.run(script, &[Hook::cell(cell).0.into(), right.into(), down.into()]));
}

/// The cells whose input says to tap again.
const AIMED: &str =
    "return shown('.log input').filter(each => getComputedStyle(each, '::after').content.includes('Tap again'))
    .map(each => each.ariaLabel)";

#[test]
#[ignore = "needs browsers"]
fn on_small_cells_one_tap_aims_and_the_next_plays() {
    let browser = phone();
    for (name, reach) in [("gomoku", 0.38), ("hex", 0.29)] {
        let site = Site::unsolved(name, &["play.max-moves=12", "play.opponents=friend,watch"]);
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
        let corners = [(-reach, -reach), (reach, -reach), (-reach, reach), (reach, reach), (0.0, 0.0)];
        let cells = ["d4", "e4", "a1", "d5", "g7"];
        for (place, cell) in cells.into_iter().enumerate() {
            let board = game.page.sight().board;
            // A first try that misses is put right by another tap.
            for aimed in ["c3", cell] {
                tap_cell(&game.page, aimed, corners[place]);
                assert_eq!(game.page.run::<Vec<String>>(AIMED, &[]), [aimed], "{name}");
                assert_eq!(game.page.sight().board, board, "{name}");
            }
            tap_cell(&game.page, cell, corners[(place + 3) % corners.len()]);
            game.model = game.model.after(site.move_named(cell));
            // Taps on a piece play none of its neighbours.
            for _ in 0..2 {
                assert_eq!(
                    game.page.sight().board,
                    crate::player::Model::picture(&game.model.position),
                    "{name}: {cell}"
                );
                assert_eq!(game.page.run::<Vec<String>>(AIMED, &[]), [""; 0], "{name}");
                tap_cell(&game.page, cell, corners[place]);
            }
        }
    }
}

/// A phone's browser moves a tap to a control that the fingertip overlaps, unless something nearer reacts to it.
#[test]
#[ignore = "needs browsers"]
fn a_fingertip_on_an_occupied_point_plays_nothing() {
    let browser = phone();
    let circuit = Site::unsolved("gomoku", &["board.rows=7", "board.columns=7", "play.max-moves=8"]);
    let selectors =
        Site::unsolved("gomoku", &["board.rows=3", "rules.line=3", "play.opponents=friend", "encoding=selectors"]);
    for site in [circuit, selectors] {
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
        // After a real tap Undo hides until a frame has dropped the focus, which only this hand waits for.
        game.page.hand = Hand::Pointer;
        for cell in ["c2", "d2"] {
            tap_cell(&game.page, cell, (0.0, 0.0));
            game.expect_one_of(&[site.move_named(cell)]);
            tap_cell(&game.page, "c2", (0.3, 0.3));
            game.check();
        }
    }
}

#[test]
#[ignore = "needs browsers"]
fn taps_off_centre_lift_and_move() {
    let (browser, site) = (phone(), Site::unsolved("checkers", &["play.max-moves=4", "play.opponents=friend,watch"]));
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
    // Real input can reach the page a moment late, which only this hand waits for.
    game.page.hand = Hand::Pointer;
    for (from, to, off) in [("c3", "d4", (0.4, 0.4)), ("f6", "e5", (-0.4, 0.4)), ("d4", "f6", (0.4, -0.4))] {
        tap_cell(&game.page, from, off);
        tap_cell(&game.page, to, off);
        game.expect_one_of(&[site.move_named(&format!("{from}-{to}"))]);
    }
}

#[test]
#[ignore = "needs browsers"]
fn a_second_tap_reaches_no_new_control() {
    let browser = phone();
    for site in short_games() {
        let page = Page::open(&browser, &site.url(), Hand::Script);
        double_every_click(&page, site, &|point| tap(&page, point));
    }
}
