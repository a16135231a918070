//! Narrow screens, forced colours, printing, right-to-left pages and reduced motion.

use base64::Engine as _;
use cssttt::internals::game::{Side, Square};
use cssttt::internals::page::{Form, Format};
use cssttt::internals::spec::{Opponent, built_ins};
use fastrand::Rng;
use serde_json::json;

use crate::driver::{Engine, Options, Server, file_url};
use crate::player::{ENCODINGS, Hand, Match, Page, Site, browser, browser_with, scratch};

in_every_engine!(a_narrow_frame_does_not_scroll_sideways, right_to_left_does_not_mirror_the_board);

/// Complaints about anything that sticks out of the viewport, or lies over a control.
pub const MISFITS: &str = "skipPauses();
    const name = each => each.localName + JSON.stringify(each.dataset);
    const width = document.documentElement.clientWidth;
    const outside = shown('[data-cell], [data-status], [data-control], [data-option]')
        .filter(each => box(each).left < 0 || box(each).right > width);
    const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const parts = shown('h1, h1 + p, .help, .seat, .stage, .moment > [data-status^=turn] ~ .caption, [data-status], [data-control], [data-option]')
        .filter(each => getComputedStyle(each).opacity > 0);
    const pairs = parts.flatMap((a, n) => parts.slice(0, n).filter(b => overlap(box(a), box(b))).map(b => [a, b]));
    return [
        ...document.documentElement.scrollWidth > width ? ['the page scrolls sideways'] : [],
        ...outside.map(each => name(each) + ' sticks out'),
        ...pairs.map(pair => pair.map(name).join(' overlaps ')),
    ]";

/// A built-in that is soon over.
fn short(name: &str) -> &'static Site {
    match Site::get(name, &[]) {
        site if site.machine().is_some() => Site::get(name, &["play.max-moves=4"]),
        site => site,
    }
}

#[test]
#[ignore = "needs browsers"]
fn everything_fits_a_320_px_phone() {
    let browser = browser_with(Engine::Chromium, Options { viewport: (320, 640), ..Options::default() });
    let mut rng = Rng::with_seed(21);
    let translated =
        ["es", "fr", "de", "pt", "zh", "ja", "ko"].map(|tag| Site::get("tic-tac-toe", &[&format!("language={tag}")]));
    let wordy = [
        "text.o=Computergegner",
        "text.turn-x=Die Spielerin ist am Zug",
        "text.won-o={o} hat diese Partie gewonnen!",
        "text.restart=Von vorn beginnen",
        "text.again=Noch einmal spielen",
        "text.undo=Rückgängig",
        "text.replay=Wiederholung",
        "text.medium=Fortgeschritten",
    ];
    let flat =
        Site::get("tic-tac-toe", &["board.columns=26", "play.opponents=medium,friend,watch", "play.max-moves=2"]);
    let unusual = translated.into_iter().chain(Site::of_each_kind(&wordy)).chain([flat]);
    for site in built_ins().iter().map(|built_in| short(built_in.name)).chain(unusual) {
        let fits = |page: &Page<'_>| assert_eq!(page.run::<Vec<String>>(MISFITS, &[]), [""; 0], "{}", site.name);
        let page = Page::open(&browser, &site.url(), Hand::Script);
        fits(&page);
        let mut game = Match::start(page, site, *site.logic.play.opponents.last().unwrap(), Side::X);
        while !game.model.is_over() {
            game.step(&mut rng);
            fits(&game.page);
        }
    }
}

#[test]
#[ignore = "needs browsers"]
fn every_built_in_fits_the_viewport_that_the_docs_give() {
    let viewport = (640, 720);
    assert!(include_str!("../../docs/publishing.md").contains("At 640 × 720, no built-in scrolls."));
    let browser = browser_with(Engine::Chromium, Options { viewport, ..Options::default() });
    for name in built_ins().iter().map(|built_in| built_in.name) {
        browser.open(&short(name).url());
        let script = "const page = document.documentElement; return [page.scrollWidth, page.scrollHeight]";
        assert_eq!(browser.run::<(u32, u32)>(script, &[]), viewport, "{name}");
    }
}

/// Firefox and WebKit have no window as narrow as a phone, so here the page is in an `<iframe>`.
fn a_narrow_frame_does_not_scroll_sideways(engine: Engine) {
    let browser = browser(engine);
    for site in Site::of_each_kind(&[]) {
        let folder = site.with_sheet(str::to_owned);
        let host = "<!doctype html><iframe src=index.html width=320 height=900></iframe>";
        std::fs::write(folder.path().join("host.html"), host).unwrap();
        let server = Server::new(folder.path());
        browser.open(&server.url("host.html"));
        let script = "const page = frames[0].document.documentElement; return [page.scrollWidth, page.clientWidth]";
        let (content, viewport): (u32, u32) = browser.run(script, &[]);
        assert!(content <= viewport && (300..=320).contains(&viewport), "{}: {content} in {viewport}", site.name);
    }
}

fn right_to_left_does_not_mirror_the_board(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(22));
    for site in Site::of_each_kind(&["language=ar"]) {
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::X);
        let script =
            "return [getComputedStyle(root).direction, box(find('[data-cell=a1]')).x < box(find('[data-cell=b1]')).x]";
        assert_eq!(game.page.run::<(String, bool)>(script, &[]), ("rtl".into(), true), "{}", site.name);
        game.steps(2, &mut rng);
    }
}

/// For each pair of three cells in a screenshot, the share of pixels that differ clearly in brightness.
const CONTRASTS: &str = "
    const [png, ...names] = args;
    const image = Object.assign(new Image(), { src: 'data:image/png;base64,' + png });
    return image.decode().then(() => {
        const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
        const context = canvas.getContext('2d');
        const [a, b, c] = names.map(name => {
            const { x, y, width, height } = box(find(`[data-cell=${name}]`));
            context.drawImage(image, x, y, width, height, 0, 0, 32, 32);
            const { data } = context.getImageData(0, 0, 32, 32);
            return Array.from({ length: 1024 }, (_, n) => .3 * data[4 * n] + .6 * data[4 * n + 1] + .1 * data[4 * n + 2]);
        });
        const share = (one, other) => one.filter((value, n) => Math.abs(value - other[n]) > 40).length / 1024;
        return [share(a, b), share(a, c), share(b, c)];
    })";

fn assert_sides_differ(page: Page<'_>, site: &Site) {
    let mut game = Match::start(page, site, Opponent::Friend, Side::X);
    let (grid, mut rng) = (site.grid(), Rng::with_seed(23));
    game.steps(2, &mut rng);
    let earlier = game.model.position.board.clone();
    // The last move is outlined, which would pass for a difference.
    game.step(&mut rng);
    let board = &game.model.position.board;
    let cell = |square| grid.name(board.cells_with(square).find(|&cell| earlier[cell] == square).unwrap());
    let png = base64::engine::general_purpose::STANDARD.encode(game.page.browser.screenshot());
    let args = [png, cell(Square::Mark(Side::X)), cell(Square::Mark(Side::O)), cell(Square::Empty)].map(Into::into);
    let shares: [f64; 3] = game.page.run(CONTRASTS, &args);
    let engine = game.page.browser.engine;
    assert!(shares.iter().all(|&share| share > 0.03), "{engine:?}: x-o, x-empty, o-empty {shares:?} in {}", site.name);
}

#[test]
#[ignore = "needs browsers"]
fn forced_colours_keep_the_sides_apart() {
    for (engine, dark) in [(Engine::Chromium, true), (Engine::Firefox, false)] {
        let browser = browser_with(engine, Options { forced_colours: true, dark, ..Options::default() });
        for site in Site::of_each_kind(&[]) {
            assert_sides_differ(Page::open(&browser, &site.url(), Hand::Script), site);
        }
    }
}

/// The brightness, out of 255, of a screenshot at the centre of each cell.
const BRIGHTNESS: &str = "
    const [png, ...names] = args;
    const image = Object.assign(new Image(), { src: 'data:image/png;base64,' + png });
    return image.decode().then(() => names.map(name => {
        const context = new OffscreenCanvas(1, 1).getContext('2d');
        context.drawImage(image, ...centre(find(`[data-cell=${name}]`)), 1, 1, 0, 0, 1, 1);
        return context.getImageData(0, 0, 1, 1).data[1];
    }))";

#[test]
#[ignore = "needs browsers"]
fn forced_dark_mode_leaves_black_black_and_white_white() {
    // While the visitor's own setting is light, no `color-scheme` turns this mode off.
    let browser = browser_with(Engine::Chromium, Options { viewport: (800, 900), ..Options::default() });
    browser.devtools("Emulation.setAutoDarkModeOverride", json!({ "enabled": true }));
    let forms = [(Form::Inline, "index.html"), (Form::Embed("go".into()), "embed.html")];
    for (scheme, (form, file)) in itertools::iproduct!(["theme.scheme=auto", "theme.scheme=light"], forms) {
        let site = Site::get("gomoku", &["board.rows=9", "board.columns=9", "play.max-moves=8", scheme]);
        let folder = scratch();
        site.write(folder.path(), &Format { form, minify: true });
        let page = Page::open(&browser, &file_url(&folder.path().join(file)), Hand::Script);
        let mut game = Match::start(page, site, Opponent::Friend, Side::X);
        game.play_named("d5 f5 a1");
        let png = base64::engine::general_purpose::STANDARD.encode(browser.screenshot());
        let [black, white]: [u8; 2] = game.page.run(BRIGHTNESS, &[png.into(), "d5".into(), "f5".into()]);
        assert!(black < 70 && white > 180, "Black has {black} and White {white} in the {file} of {}", site.name);
    }
}

#[test]
#[ignore = "needs browsers"]
fn printing_without_backgrounds_keeps_the_sides_apart() {
    let browser = browser(Engine::Chromium);
    let printer = "*, ::before, ::after { background: none !important; box-shadow: none !important; }";
    for site in Site::of_each_kind(&[]) {
        let folder = site.with_sheet(|css| format!("{css}{printer}"));
        assert_sides_differ(Page::open(&browser, &file_url(&folder.path().join("index.html")), Hand::Script), site);
    }
}

#[test]
#[ignore = "needs browsers"]
fn marks_move_in_unless_motion_is_reduced() {
    let moves = "click('[data-cell=b2]');
        const keys = passing().flatMap(each => each.effect.getKeyframes()).flatMap(Object.keys);
        return keys.some(key => ['transform', 'translate', 'scale', 'rotate'].includes(key))";
    for reduced_motion in [false, true] {
        let browser = browser_with(Engine::Chromium, Options { reduced_motion, ..Options::default() });
        for site in &Site::of_each_kind(&[])[..4] {
            let game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
            assert_eq!(game.page.run::<bool>(moves, &[]), !reduced_motion, "{}", site.name);
        }
    }
}

#[test]
#[ignore = "needs browsers"]
fn a_losing_line_is_not_lit_like_a_win() {
    let browser = browser(Engine::Chromium);
    let lit = "skipPauses();
        const styles = shown('[data-mark], .line > *').map(each => getComputedStyle(each));
        const lit = styles.filter(style => style.getPropertyValue('--lit') == 1);
        return lit.map(style => [style.outlineStyle, !/^none$| 0px inset$/.test(style.boxShadow)])";
    for (encoding, (name, style)) in itertools::iproduct!(ENCODINGS, [("tic-tac-toe", "solid"), ("misere", "dashed")]) {
        let mut game = Match::open(&browser, Site::get(name, &[encoding]), Hand::Script, Opponent::Friend, Side::X);
        game.play_named("a1 a2 b1 b3 c1");
        let expected = vec![(style.to_owned(), style == "solid"); 3];
        assert_eq!(game.page.run::<Vec<(String, bool)>>(lit, &[]), expected, "{}", game.model);
    }
}

#[test]
#[ignore = "needs browsers"]
fn a_hole_is_darker_than_a_free_cell() {
    let browser = browser(Engine::Chromium);
    for board in ["hexagons", "felt", "checkered"] {
        let sets = [&format!("theme.board={board}"), "board.start=..../.#../....", "play.opponents=friend"];
        let game = Match::open(&browser, Site::get("hex", &sets), Hand::Script, Opponent::Friend, Side::X);
        let png = base64::engine::general_purpose::STANDARD.encode(browser.screenshot());
        let [hole, free]: [u8; 2] = game.page.run(BRIGHTNESS, &[png.into(), "b2".into(), "c2".into()]);
        assert!(hole < free, "on {board} a hole has {hole}, and a free cell {free}");
    }
}

#[test]
#[ignore = "needs browsers"]
fn on_paper_a_game_is_a_clean_board_and_puzzles_are_a_worksheet() {
    let browser = browser_with(Engine::Chromium, Options { viewport: (700, 1000), ..Options::default() });
    let inked = "return shown(args[0]).filter(each => each.checkVisibility({ opacityProperty: true })).length";
    let folder = scratch();
    let files = [("game", ""), ("puzzles/a", "board.start = 'xx./oo./...'\nplay.win-in = 1")];
    std::fs::create_dir(folder.path().join("puzzles")).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(format!("{name}.toml")), text).unwrap());
    let mut build = std::process::Command::new(env!("CARGO_BIN_EXE_cssttt"));
    assert!(build.args(["build", "."]).current_dir(folder.path()).output().unwrap().status.success());
    browser.devtools("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    for (name, cards) in [("game/", 0), ("puzzles/a/", 0), ("", 1)] {
        let page = Page::open(&browser, &file_url(&folder.path().join(format!("dist/{name}index.html"))), Hand::Script);
        let counts = ["[data-cell]", "[data-control], [data-option], .help", "li"]
            .map(|it| page.run::<usize>(inked, &[it.into()]));
        assert_eq!(counts, [9, 0, cards], "{name}");
    }
}
