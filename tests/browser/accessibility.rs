//! axe-core's rules, and what it cannot see.

use std::path::Path;
use std::process::Command;

use cssttt::internals::game::{Side, Square};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::driver::{Browser, Engine, Options, file_url};
use crate::player::{Hand, Match, Page, Site, browser, browser_with, scratch};

pub fn inject_axe(browser: &Browser) {
    let usual = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tools/node_modules/axe-core/axe.min.js");
    let path = std::env::var_os("AXE_CORE").map_or(usual, Into::into);
    let source =
        std::fs::read_to_string(path).expect("axe-core is missing: run scripts/install-browsers, or set AXE_CORE");
    browser.run::<()>(&format!("{source};return null"), &[]);
}

/// Every rule that is on by default, best practices included, in the light and in the dark.
pub fn violations(browser: &Browser, what: &str) -> Vec<String> {
    let script = "const { violations } = await axe.run({ resultTypes: ['violations'], preload: false });
        return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary.split('\\n')[1]}`)";
    let audit = |dark: bool| {
        browser.emulate_media(Options { dark, ..browser.options });
        let found: Vec<String> = browser.run_async(script, &[]);
        found.into_iter().map(move |violation| format!("{what}, dark {dark}: {violation}"))
    };
    [true, false].into_iter().flat_map(audit).collect()
}

fn audit_theme(theme: &str) {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(24));
    let mut found = Vec::new();
    for site in Site::of_each_kind(&[&format!("theme.name={theme}")]) {
        let page = Page::open(&browser, &site.url(), Hand::Script);
        inject_axe(&browser);
        found.extend(violations(&browser, &format!("{}, dialog", site.name)));
        let watches = site.logic.play.offers(Opponent::Watch) && theme == "neon";
        let mut game = Match::start(page, site, if watches { Opponent::Watch } else { Opponent::Hard }, Side::X);
        game.step(&mut rng);
        found.extend(violations(&browser, &format!("{}, mid-game", site.name)));
        game.finish(&mut rng);
        found.extend(violations(&browser, &format!("{}, finished", site.name)));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
#[ignore = "needs browsers"]
fn axe_passes_paper() {
    audit_theme("paper");
}

#[test]
#[ignore = "needs browsers"]
fn axe_passes_wood() {
    audit_theme("wood");
}

#[test]
#[ignore = "needs browsers"]
fn axe_passes_neon() {
    audit_theme("neon");
}

#[test]
#[ignore = "needs browsers"]
fn the_index_passes_axe_fits_a_phone_and_leads_to_its_games() {
    let (games, output) = (scratch(), scratch());
    let files = [
        ("a", ""),
        ("b", "extends = 'connect-four'\ntheme.name = 'neon'"),
        ("c", "extends = 'gomoku'\nlanguage = 'ja'\nplay.max-moves = 4"),
        ("d", "extends = 'surakarta'\nplay.max-moves = 4"),
    ];
    for (name, text) in files {
        std::fs::write(games.path().join(format!("{name}.toml")), text).unwrap();
    }
    let mut build = Command::new(env!("CARGO_BIN_EXE_cssttt"));
    let built = build.arg("build").arg(games.path()).arg("-o").arg(output.path()).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));

    let browser = browser_with(Engine::Chromium, Options { viewport: (320, 640), ..Options::default() });
    let page = Page::open(&browser, &file_url(&output.path().join("index.html")), Hand::Pointer);
    inject_axe(&browser);
    assert_eq!(violations(&browser, "the index"), [""; 0]);
    assert!(page.run::<bool>("return root.parentNode.scrollWidth <= root.parentNode.clientWidth", &[]));
    browser.click(page.run("return centre(all('a')[0])", &[]));
    browser.wait_until("return document.querySelectorAll('[data-cell]').length == 9", &[]);
    for screen in [(1280, 720), (320, 640)] {
        browser.resize(screen);
        let back: [f64; 2] = page.run("const { width, height } = box(find('.head a')); return [width, height]", &[]);
        assert!(back.iter().all(|&side| side >= 44.0), "the link back measures {back:?} at {screen:?}");
    }
}

#[test]
#[ignore = "needs browsers"]
fn axe_notices_an_unnamed_cell() {
    let browser = browser(Engine::Chromium);
    let game = Match::open(&browser, Site::tic_tac_toe("encoding=circuit"), Hand::Script, Opponent::Hard, Side::X);
    game.page.run::<()>("controlAt(centre(find('[data-cell=b2]'))).removeAttribute('aria-label')", &[]);
    inject_axe(&browser);
    assert!(violations(&browser, "").iter().any(|violation| violation.contains("label:")));
}

#[test]
#[ignore = "needs browsers"]
fn a_screen_reader_finds_every_piece_and_no_other() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(27));
    for (site, opponent) in itertools::iproduct!(Site::of_each_kind(&[]), [Opponent::Hard, Opponent::Friend]) {
        let mut game = Match::open(&browser, site, Hand::Script, opponent, Side::O);
        game.steps(3, &mut rng);
        let heard = heard(&browser);
        for (side, cell) in itertools::iproduct!(Side::BOTH, site.grid().cells()) {
            let phrase = |key: String| format!(" {} {} ", site.spec.text.get(&key), site.grid().name(cell));
            let player = if side == Side::X { "you" } else { "computer" };
            let colour = if site.spec.game.is_swapped(Side::O) { !side } else { side };
            let keys = [colour.to_string(), format!("played-{colour}"), format!("played-{player}")];
            let is_named = keys.into_iter().any(|key| heard.contains(&phrase(key)));
            let is_there = game.model.position.board[cell] == Square::Mark(side);
            assert_eq!(is_named, is_there, "{}: {heard} in {}", phrase(side.to_string()), game.model);
        }
    }
}

/// All that a screen reader finds in Chromium, which includes the text that the sheet adds.
pub fn heard(browser: &Browser) -> String {
    let tree = browser.devtools("Accessibility.getFullAXTree", json!({}));
    spoken(&tree["nodes"], &tree["nodes"][0]) + " "
}

/// The text and the images under a node of the accessibility tree, in order, with a space before each block.
fn spoken(nodes: &Value, node: &Value) -> String {
    let name = node["name"]["value"].as_str().unwrap_or_default();
    let child = |id: &Value| nodes.as_array().unwrap().iter().find(|each| each["nodeId"] == *id);
    match node["role"]["value"].as_str() {
        Some("StaticText") => name.into(),
        Some("image") => format!(" {name} "),
        _ => {
            let children = node["childIds"].as_array().into_iter().flatten().filter_map(child);
            format!(" {} ", children.map(|each| spoken(nodes, each)).join(""))
        }
    }
}

#[test]
#[ignore = "needs browsers"]
fn cells_are_named_and_the_status_is_announced() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(25));
    let is_live = "const status = find('[data-status]');
        const region = status.closest('[role=status], [aria-live]');
        const hasWords = status.innerText != '' || getComputedStyle(status, '::before').content.length > 'none'.length;
        return hasWords && region != null && region.ariaLive != 'off'";
    for site in Site::of_each_kind(&[]) {
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::X);
        let tree = browser.devtools("Accessibility.getFullAXTree", json!({}));
        let is_input = |node: &&Value| matches!(node["role"]["value"].as_str(), Some("radio" | "checkbox"));
        let inputs = tree["nodes"].as_array().unwrap().iter().filter(is_input);
        let names: Vec<&str> = inputs.filter_map(|node| node["name"]["value"].as_str()).collect();
        for legal in game.model.moves() {
            let cell = site.grid().name(legal.from.unwrap_or(legal.to));
            let column = format!("{} {}", site.spec.text.get("column"), &cell[..1]);
            assert!(names.iter().any(|name| name.contains(&cell) || *name == column), "{cell} is not in {names:?}");
        }
        assert!(game.page.run::<bool>(is_live, &[]), "{}", game.model);
        assert!(heard(&browser).contains("Your move"), "{}", game.model);
        game.finish(&mut rng);
        assert!(game.page.run::<bool>(is_live, &[]), "{}", game.model);
    }
}
