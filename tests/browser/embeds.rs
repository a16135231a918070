//! Fragments in a Markdown post, on a site with styles of its own.

use cssttt::internals::game::Side;
use cssttt::internals::page::{Form, Format};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;
use tempfile::TempDir;

use crate::driver::{Browser, Engine, file_url};
use crate::player::{Hand, Hook, Match, Page, Site, browser, scratch};

in_every_engine!(games_share_a_post, the_host_and_the_games_keep_their_looks, playing_does_not_scroll_the_post);

/// What blog themes and CSS frameworks do, including to names that the games use.
const HOST_STYLE: &str = "
    * { box-sizing: border-box; margin: 0; }
    body { font: italic 22px/2 serif; letter-spacing: 2px; text-transform: uppercase; color: #063; --state: 3; --row: 5; }
    article { max-width: 700px; margin: auto; }
    article div, article p { margin: 1em 0; padding: 4px; }
    article label, article input, article b { display: inline-block; position: relative; margin: 6px; min-width: 5em; }
    input[type=radio], input[type=checkbox] { width: 13px; height: 13px; }
    article form, article fieldset, article button { border: 5px solid red; padding: 1em; overflow: hidden; }
    .board, .status, .play, .dialog, .card { display: flex; float: right; background: pink; }
    .button::after, label::before { content: 'host'; }
    @keyframes wait { to { opacity: 0; } }
    @keyframes enter { to { rotate: 1turn; } }";

/// The host's own elements, named like the games'.
const HOST_MARKUP: &str = "<div id=host class=game><h2>Post</h2><p class=status>Text</p><form><input type=radio \
    id=hard name=opponent checked><label for=hard class=button>Label</label><fieldset class=pick><input \
    type=checkbox class=a1></fieldset></form><div class=board><b data-mark=x>Bold</b></div></div>";

fn games() -> [(&'static str, &'static Site); 6] {
    let [selectors, circuit, _, _, surakarta] = Site::of_each_kind(&[]);
    let connect_four = Site::of_each_kind(&[])[2];
    [
        ("one", selectors),
        ("two", selectors),
        ("three", circuit),
        ("four", circuit),
        ("five", connect_four),
        ("six", surakarta),
    ]
}

fn open_post(browser: &Browser, style: &str, games: &[(&str, &Site)]) -> TempDir {
    let folder = scratch();
    let fragments = games.iter().zip([false, true].into_iter().cycle()).map(|(&(id, site), minify)| {
        let page = site.write(folder.path(), &Format { form: Form::Embed(id.into()), minify });
        format!("Some *words*.\n\n{}\n", String::from_utf8_lossy(&page.files[0].bytes))
    });
    let markdown = format!("{HOST_MARKUP}\n\n{}", fragments.format("\n"));
    let mut html = format!("<!doctype html><meta charset=utf-8><title>Post</title><style>{style}</style><article>");
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(&markdown));
    std::fs::write(folder.path().join("post.html"), html).unwrap();
    browser.open(&file_url(&folder.path().join("post.html")));
    folder
}

fn games_share_a_post(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(19));
    let _post = open_post(&browser, HOST_STYLE, &games());
    let settings = [(Opponent::Hard, Side::X), (Opponent::Friend, Side::O)].into_iter().cycle();
    let start = |((id, site), (opponent, first))| {
        Match::start(Page::within(&browser, &format!("#{id}"), Hand::Script), site, opponent, first)
    };
    let mut matches = games().into_iter().zip(settings).map(start).collect_vec();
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

/// How each displayed element inside the root looks, and where it lies within the root.
const LOOKS: &str = "skipPauses();
    return shown('*').filter(each => !each.matches('input')).map(each => {
        const [style, { x, y, width, height }] = [getComputedStyle(each), box(each)];
        const place = [x - box(root).x - box(root).width / 2, y - box(all('*').find(visible)).y, width, height];
        const paint = ['color', 'backgroundColor', 'fontStyle', 'fontSize', 'letterSpacing', 'textTransform', 'borderTopWidth'];
        const added = ['::before', '::after'].map(part => getComputedStyle(each, part).content);
        return [each.localName, each.className, ...place.map(n => Math.round(n + .01)), ...paint.map(name => style[name]), ...added].join(' ');
    })";

fn the_host_and_the_games_keep_their_looks(engine: Engine) {
    let browser = browser(engine);
    let looks = |style: &str, games: &[(&str, &Site)], root: &str| -> Vec<String> {
        let _post = open_post(&browser, style, games);
        Page::within(&browser, root, Hand::Script).run(LOOKS, &[])
    };
    assert_eq!(looks(HOST_STYLE, &games(), "#host"), looks(HOST_STYLE, &[], "#host"));
    for (id, site) in [games()[0], games()[2]] {
        let root = format!("#{id} form:last-of-type");
        let plain = looks("article { max-width: 700px; margin: auto; }", &[(id, site)], &root);
        for (styled, plain) in looks(HOST_STYLE, &[(id, site)], &root).iter().zip_eq(&plain) {
            assert_eq!(styled, plain, "{}", site.name);
        }
    }
}

fn playing_does_not_scroll_the_post(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(20));
    let games = [games()[0], games()[2]];
    let _post = open_post(&browser, "article { padding: 2000px 0; }", &games);
    for (id, site) in games {
        let page = Page::within(&browser, &format!("#{id}"), Hand::Pointer);
        let before: f64 = page.run("root.scrollIntoView({ block: 'center' }); return scrollY", &[]);
        page.run::<()>(
            "onscroll = () => { if (scrollY != args[0]) root.dataset.scrolled = scrollY }",
            &[before.into()],
        );
        page.press(&Hook::option(Opponent::Medium));
        let mut game = Match::start(page, site, Opponent::Easy, Side::O);
        game.steps(2, &mut rng);
        game.page.hand = Hand::Keyboard;
        game.restart(Opponent::Hard, Side::X);
        game.steps(2, &mut rng);
        assert_eq!(game.page.run::<Option<String>>("return root.dataset.scrolled", &[]), None, "from {before} in {id}");
    }
}
