//! The driver does what the other tests rely on.

use crate::driver::{Browser, Engine, Key, Options, Server};

const PAGE: &str = "<!doctype html><title>quiet</title><script>document.title = 'scripted'</script>\
    <input type=checkbox style='position:fixed;inset:0;width:99px;height:99px'>";

#[test]
#[ignore = "needs browsers"]
fn options_and_real_input_reach_the_page() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("index.html"), PAGE).unwrap();
    let server = Server::new(folder.path());
    for engine in Engine::ALL {
        for on in [false, true] {
            let forced_colours = !on && engine != Engine::WebKit;
            let options = Options { scripts: on, viewport: (800, 600), dark: on, forced_colours, reduced_motion: on };
            let browser = Browser::launch(engine, options);
            browser.open(&server.url(""));
            let media = |query: &str| browser.run("return matchMedia(arguments[0]).matches", &[query.into()]);
            let seen = Options {
                scripts: browser.run("return document.title == 'scripted'", &[]),
                viewport: browser.run("return [innerWidth, innerHeight]", &[]),
                dark: media("(prefers-color-scheme: dark)"),
                forced_colours: media("(forced-colors: active)"),
                reduced_motion: media("(prefers-reduced-motion: reduce)"),
            };
            assert_eq!(seen, options, "{engine:?}");
            browser.press(&[Key::Tab]);
            browser.press(&[Key::Space]);
            browser.wait_until("return document.querySelector('input').checked", &[]);
            browser.click((50.0, 50.0));
            browser.wait_until("return !document.querySelector('input').checked", &[]);
            assert!(browser.screenshot().starts_with(b"\x89PNG"));
        }
    }
}
