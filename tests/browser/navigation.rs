//! Reload and Back in mid-game. Browsers restore forms in their own ways; the page must be whole or fresh, never half.

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;

use crate::driver::{Browser, Engine, Server};
use crate::player::{Hand, Match, Page, Site, browser};

in_every_engine!(reload_starts_afresh, back_resumes_or_starts_afresh);

fn interrupt(engine: Engine, may_resume: bool, leave_and_return: impl Fn(&Browser, &Server)) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(14));
    let [selectors, circuit, _, _, surakarta] = Site::of_each_kind(&[]);
    for site in [selectors, circuit, surakarta] {
        let server = Server::new(site.folder());
        let page = Page::open(&browser, &server.url(""), Hand::Pointer);
        let fresh = page.sight().board;
        let mut game = Match::start(page, site, Opponent::Friend, Side::O);
        game.steps(3, &mut rng);
        leave_and_return(&browser, &server);
        let sight = game.page.sight();
        if may_resume && !sight.has("start") {
            game.check();
        } else {
            assert_eq!((sight.has("start"), sight.board), (true, fresh), "{}", site.name);
            game = Match::start(game.page, site, Opponent::Friend, Side::X);
        }
        game.steps(4, &mut rng);
    }
}

fn reload_starts_afresh(engine: Engine) {
    interrupt(engine, false, |browser, _| browser.reload());
}

fn back_resumes_or_starts_afresh(engine: Engine) {
    interrupt(engine, true, |browser, server| {
        browser.open(&server.url("?elsewhere"));
        browser.back();
        browser.wait_until("return !location.search && document.readyState == 'complete'", &[]);
    });
}
