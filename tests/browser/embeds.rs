//! Fragments in a Markdown post, on a site whose stylesheet is as hostile as we could make it.

use cssttt::internals::game::Side;
use cssttt::internals::page::{Form, Format};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;
use tempfile::TempDir;

use crate::driver::{Browser, Engine, Options, file_url};
use crate::player::{ENCODINGS, Hand, Hook, Match, Page, Site, browser, browser_with, scratch};

in_every_engine!(
    games_share_a_post,
    both_encodings_play_by_pointer_and_keyboard_without_scrolling,
    a_game_has_the_same_pixels_as_on_a_bare_page,
    the_host_keeps_its_looks,
    a_game_fits_a_host_that_shrinks_to_its_contents,
    a_game_follows_the_hosts_scheme_and_what_is_aimed_at_it,
);

pub const HOSTILE: &str = include_str!("hostile.css");

/// What every game built from a `cssttt.toml` is called.
const ID: &str = "cssttt";

/// The host's own elements, named like the games and their parts.
const HOST_MARKUP: &str = "<div id=host class=game><h2 id=cssttt>Post</h2><p id=cssttt-hard class=status>Text</p><form>\
    <input type=radio id=hard name=opponent checked><label for=hard class=button>Label</label><fieldset class=pick>\
    <input type=checkbox class=a1></fieldset></form><div class=board><b data-mark=x>Bold</b></div></div>";

/// A fragment, and the attributes of the element that it stands in.
pub struct Slot<'a> {
    site: &'a Site,
    id: &'a str,
    attributes: &'a str,
}

pub fn slot<'a>(site: &'a Site, attributes: &'a str) -> Slot<'a> {
    Slot { site, id: ID, attributes }
}

/// Every other fragment is minified.
pub fn open_post(browser: &Browser, style: &str, slots: &[Slot<'_>]) -> TempDir {
    let folder = scratch();
    let sections = slots.iter().enumerate().map(|(place, Slot { site, id, attributes })| {
        let page = site.write(folder.path(), &Format { form: Form::Embed(id.to_string()), minify: place % 2 == 1 });
        let fragment = String::from_utf8_lossy(&page.files[0].bytes);
        format!("Some *words*.\n\n<section id=slot-{place} {attributes}>\n\n{fragment}\n</section>\n")
    });
    let markdown = format!("{HOST_MARKUP}\n\n{}", sections.format("\n"));
    let mut html = format!(
        "<!doctype html><meta charset=utf-8><title>Post</title><style>{style}</style><body id=page><article id=content>"
    );
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(&markdown));
    std::fs::write(folder.path().join("post.html"), html).unwrap();
    browser.open(&file_url(&folder.path().join("post.html")));
    folder
}

pub fn game_in(browser: &Browser, place: usize, hand: Hand) -> Page<'_> {
    Page::within(browser, &format!("#slot-{place} > div"), hand)
}

/// Different games share an id; only a second copy of one game needs another.
fn games_share_a_post(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(19));
    let [selectors, circuit, connect_four, _, surakarta] = Site::of_each_kind(&[]);
    let renamed = Site::get("tic-tac-toe", &["encoding=selectors", "title=Another"]);
    let copy = Slot { site: circuit, id: "copy", attributes: "" };
    let slots = [slot(selectors, ""), slot(connect_four, ""), slot(renamed, ""), slot(circuit, ""), copy];
    let slots = slots.into_iter().chain([slot(surakarta, "")]).collect_vec();
    let _post = open_post(&browser, HOSTILE, &slots);
    let settings = [(Opponent::Hard, Side::X), (Opponent::Friend, Side::O)].into_iter().cycle();
    let mut matches = (slots.iter().enumerate().zip(settings))
        .map(|((place, slot), (opponent, first))| {
            Match::start(game_in(&browser, place, Hand::Script), slot.site, opponent, first)
        })
        .collect_vec();
    for _ in 0..2 {
        matches.iter_mut().for_each(|game| game.step(&mut rng));
    }
    matches[0].restart(Opponent::Easy, Side::O);
    matches[3].restart(Opponent::Medium, Side::X);
    for game in &mut matches {
        game.check();
        game.finish(&mut rng);
    }
    assert!(browser.run::<bool>("return document.querySelector('#hard').checked", &[]), "the host's radio changed");
}

/// Whether something is still dealing chance, which a host that cuts animations short would have stopped.
const DEALS: &str = "return root.getAnimations({ subtree: true })
    .some(each => each.playState == 'running' && each.effect.getTiming().iterations > 1)";

fn both_encodings_play_by_pointer_and_keyboard_without_scrolling(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(20));
    let slots = ENCODINGS.map(|encoding| slot(Site::tic_tac_toe(encoding), "class='long centred-flex'"));
    let _post = open_post(&browser, HOSTILE, &slots);
    for (place, Slot { site, .. }) in slots.iter().enumerate() {
        let page = game_in(&browser, place, Hand::Pointer);
        // The game must stay where it is on the screen. The browser may scroll to keep it there, as one above it shrinks.
        let before: f64 = page.run("root.scrollIntoView({ block: 'center' }); return box(root).top", &[]);
        page.run::<()>(
            "onscroll = () => { if (Math.abs(box(root).top - args[0]) > 1) root.dataset.scrolled = box(root).top }",
            &[before.into()],
        );
        page.press(&Hook::option(Opponent::Medium));
        let dealt_a_seed: bool = page.run(DEALS, &[]);
        let mut game = Match::start(page, site, Opponent::Easy, Side::O);
        assert!(dealt_a_seed || game.page.run(DEALS, &[]), "{} has no chance", site.name);
        game.finish(&mut rng);
        game.page.hand = Hand::Keyboard;
        game.restart(Opponent::Hard, Side::X);
        game.finish(&mut rng);
        let scrolled: Option<String> = game.page.run("return root.dataset.scrolled", &[]);
        assert_eq!(scrolled, None, "from {before} in {}", site.name);
    }
}

/// WebKit repaints late and in patches, whose shadows differ by a shade. This has it paint the whole slot again.
const REPAINT: &str = "for (const color of ['#eee', '#fff', '#fff']) {
    document.querySelector('#slot-0').style.background = color;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
}";

fn a_game_has_the_same_pixels_as_on_a_bare_page(engine: Engine) {
    let browser = browser(engine);
    let over_everything = "style='position: fixed; inset: 0; z-index: 1; transition: none !important'";
    // Where the root stands is the host's to say.
    let placed = "#page #content #slot-0 > div { margin: 0; }";
    for site in Site::of_each_kind(&[]) {
        let picture = || {
            browser.run_async::<()>(REPAINT, &[]);
            browser.screenshot()
        };
        let pictures = |style: &str| {
            let _post = open_post(&browser, &format!("{style}{placed}"), &[slot(site, over_everything)]);
            let dialog = picture();
            let mut game = Match::start(game_in(&browser, 0, Hand::Script), site, Opponent::Friend, Side::X);
            game.steps(3, &mut Rng::with_seed(27));
            [dialog, picture()]
        };
        for (moment, (hostile, bare)) in pictures(HOSTILE).into_iter().zip(pictures("")).enumerate() {
            if hostile != bare {
                let file = |name: &str| site.folder().join(format!("{engine:?}-{moment}-{name}.png"));
                std::fs::write(file("hostile"), hostile).and(std::fs::write(file("bare"), bare)).unwrap();
                panic!("{} differs from {}", file("hostile").display(), file("bare").display());
            }
        }
    }
}

/// Every computed style of every element inside the root.
const STYLES: &str = "return all('*').map(each => getComputedStyle(each))
    .map(style => [...style].filter(name => !name.startsWith('--')).map(name => style[name]).join())";

fn the_host_keeps_its_looks(engine: Engine) {
    let browser = browser(engine);
    let styles = |slots: &[Slot<'_>]| -> Vec<String> {
        let _post = open_post(&browser, HOSTILE, slots);
        Page::within(&browser, "#host", Hand::Script).run(STYLES, &[])
    };
    assert_eq!(styles(&ENCODINGS.map(|encoding| slot(Site::tic_tac_toe(encoding), ""))), styles(&[]));
}

fn a_game_fits_a_host_that_shrinks_to_its_contents(engine: Engine) {
    let browser = browser(engine);
    let site = Site::tic_tac_toe("encoding=selectors");
    for width in [700, 280] {
        let hosts = ["class=block", "class=row", "class=centred-flex", "class=centred-grid", "class=shrunk"];
        let ids = ["a", "b", "c", "d", "e"];
        let slots = ids.into_iter().zip(hosts).map(|(id, attributes)| Slot { site, id, attributes }).collect_vec();
        let own = "section { clear: both; } .shrunk { width: fit-content; }";
        let style = format!("{HOSTILE} #content {{ width: {width}px; }} {own}");
        let _post = open_post(&browser, &style, &slots);
        let script = "return [box(root).width, box(all('[data-cell]')[0]).width].map(Math.round)";
        let sizes = (0..hosts.len()).map(|place| game_in(&browser, place, Hand::Script).run(script, &[]));
        let sizes: Vec<(u32, u32)> = sizes.collect();
        assert!(sizes.iter().all(|&(root, cell)| root <= width && cell == sizes[0].1), "{sizes:?} in {width}");
    }
}

fn a_game_follows_the_hosts_scheme_and_what_is_aimed_at_it(engine: Engine) {
    const LIGHT: &str = "rgb(246, 243, 236)";
    const DARK: &str = "rgb(18, 21, 29)";
    // The visitor's own setting is dark, and counts only where the host lets it.
    let browser = browser_with(engine, Options { dark: true, ..Options::default() });
    let sites = ["auto", "light", "dark"].map(|it| Site::get("tic-tac-toe", &[&format!("theme.scheme={it}")]));
    let aimed = "body #cssttt { --accent: rgb(1, 2, 3); }
        @layer mine { #cssttt [data-cell] { background: rgb(4, 5, 6) !important; } }";
    let _post = open_post(&browser, &format!("{HOSTILE} {aimed}"), &sites.map(|site| slot(site, "")));
    let background = |place: usize, of: &str| -> String {
        game_in(&browser, place, Hand::Script).run(&format!("return getComputedStyle({of}).backgroundColor"), &[])
    };
    assert_eq!([0, 1, 2].map(|place| background(place, "root")), [LIGHT, LIGHT, DARK]);
    browser.run::<()>(
        "document.documentElement.className = 'dark'; document.getAnimations().forEach(each => each.cancel())",
        &[],
    );
    assert_eq!([0, 1, 2].map(|place| background(place, "root")), [DARK, LIGHT, DARK]);
    assert_eq!(background(0, "find('[data-control=start]')"), "rgb(1, 2, 3)");
    assert_eq!(background(0, "find('[data-cell=a1]')"), "rgb(4, 5, 6)");

    for (site, expected) in sites.into_iter().zip([DARK, LIGHT, DARK]) {
        let page = Page::open(&browser, &site.url(), Hand::Script);
        assert_eq!(page.run::<String>("return getComputedStyle(root).backgroundColor", &[]), expected, "{}", site.name);
    }
}

#[test]
#[ignore = "needs browsers"]
fn the_users_sheet_can_ask_about_the_host_and_use_a_scope() {
    let (browser, folder) = (browser(Engine::Chromium), scratch());
    let sheet = folder.path().join("extra.css");
    let css =
        "html.dark body h2 { color: rgb(1, 2, 3) } @scope (.board :first-child) { :scope { color: rgb(4, 5, 6) } }";
    std::fs::write(&sheet, css).unwrap();
    let site = Site::get("tic-tac-toe", &[&format!("theme.css={}", sheet.display())]);
    let _post = open_post(&browser, HOSTILE, &[slot(site, ""), slot(site, "")]);
    let colors = |place: usize| -> [String; 2] {
        let script = "return ['h2', '[data-cell]'].map(each => getComputedStyle(all(each)[0]).color)";
        game_in(&browser, place, Hand::Script).run(script, &[])
    };
    assert_eq!([0, 1].map(colors), [["rgb(29, 34, 48)", "rgb(4, 5, 6)"]; 2]);
    browser.run::<()>("document.documentElement.className = 'dark'", &[]);
    assert_eq!([0, 1].map(colors), [["rgb(1, 2, 3)", "rgb(4, 5, 6)"]; 2]);
}
