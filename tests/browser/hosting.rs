//! Any static host, and the tools that hosts run. Most other tests load their pages from `file://`.

use std::path::Path;

use cssttt::internals::game::Side;
use cssttt::internals::page::{Form, Format};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use lightningcss::stylesheet::{MinifyOptions, ParserOptions, PrinterOptions, StyleSheet};

use crate::driver::{Browser, Engine, Server, file_url};
use crate::player::{ENCODINGS, Hand, Match, Page, Site, browser, scratch};

in_every_engine!(minified_under_a_sub_path_and_a_strict_policy, inline_under_its_hash);

const POLICY: &str = "Content-Security-Policy";

fn play(browser: &Browser, url: &str, site: &Site) {
    Match::start(Page::open(browser, url, Hand::Script), site, Opponent::Hard, Side::X).finish(&mut Rng::with_seed(15));
}

fn minified_under_a_sub_path_and_a_strict_policy(engine: Engine) {
    let browser = browser(engine);
    for site in Site::of_each_kind(&[]) {
        let folder = scratch();
        site.write(folder.path(), &Format { form: Form::Linked, minify: true });
        let policy = [(POLICY, "default-src 'none'; style-src 'self'; img-src 'self'")];
        let server = Server::with(folder.path(), "/blog/games/", &policy);
        play(&browser, &server.url(""), site);
        let requests: Vec<String> = server.requests().into_iter().filter(|path| path != "/favicon.ico").collect();
        assert!(
            matches!(&requests[..], [_, sheet] if sheet.starts_with("/blog/games/style.css?")),
            "{} fetched {requests:?}",
            site.name
        );
    }
}

fn inline_under_its_hash(engine: Engine) {
    let browser = browser(engine);
    for (encoding, minify) in ENCODINGS.into_iter().zip([false, true]) {
        let (site, folder) = (Site::tic_tac_toe(encoding), scratch());
        let hash = site.write(folder.path(), &Format { form: Form::Inline, minify }).style_hash.unwrap();
        let serve = |source: &str| {
            Server::with(folder.path(), "/", &[(POLICY, &format!("default-src 'none'; style-src {source}"))])
        };
        play(&browser, &serve(&hash).url(""), site);

        let without_hash = serve("'self'");
        let page = Page::open(&browser, &without_hash.url(""), Hand::Script);
        assert!(page.run::<bool>("return shown('[data-status]').length > 1", &[]), "the policy had no effect");
    }
}

fn lightningcss(css: &str) -> String {
    let mut sheet = StyleSheet::parse(css, ParserOptions::default()).unwrap();
    sheet.minify(MinifyOptions::default()).unwrap();
    sheet.to_css(PrinterOptions { minify: true, ..PrinterOptions::default() }).unwrap().code
}

fn index(folder: &Path) -> String {
    file_url(&folder.join("index.html"))
}

#[test]
#[ignore = "needs browsers"]
fn after_lightningcss() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(16));
    for site in Site::of_each_kind(&[]) {
        let folder = site.with_sheet(lightningcss);
        let page = Page::open(&browser, &index(folder.path()), Hand::Script);
        let mut game = Match::start(page, site, Opponent::Hard, Side::X);
        game.finish(&mut rng);
        game.restart(Opponent::Medium, Side::O);
        game.finish(&mut rng);
    }
    for encoding in ENCODINGS {
        let site = Site::tic_tac_toe(encoding);
        let folder = site.with_sheet(lightningcss);
        let page = Page::open(&browser, &index(folder.path()), Hand::Keyboard);
        Match::start(page, site, Opponent::Easy, Side::X).steps(2, &mut rng);
    }
}

/// Chromium ignores the tail of a long rule without a word, so the longest sheets are played too.
#[test]
#[ignore = "needs browsers"]
fn the_longest_sheets_play_before_and_after_lightningcss() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(17));
    for site in [&Site::exhaustive(), Site::get("four-by-four", &[])] {
        let folder = site.with_sheet(lightningcss);
        for url in [site.url(), index(folder.path())] {
            let mut game = Match::start(Page::open(&browser, &url, Hand::Script), site, Opponent::Hard, Side::X);
            for first in Side::BOTH {
                game.restart(Opponent::Hard, first);
                game.finish(&mut rng);
            }
        }
    }
}

#[test]
#[ignore = "needs browsers"]
fn selectors_keep_pointer_play_without_has() {
    let (browser, site) = (browser(Engine::Chromium), Site::tic_tac_toe("encoding=selectors"));
    let folder = site.with_sheet(|css| css.replace(":has(", ":other("));
    let page = Page::open(&browser, &index(folder.path()), Hand::Pointer);
    Match::start(page, site, Opponent::Medium, Side::O).finish(&mut Rng::with_seed(18));
}
