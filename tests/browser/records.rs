//! Records and diagrams: every step shows its position, by pointer and by keyboard, alone and in a post.

use std::process::Command;

use cssttt::internals::game::{Game, Position, Side};
use cssttt::internals::spec::{Source, Spec};
use fastrand::Rng;
use itertools::Itertools;
use tempfile::TempDir;

use crate::accessibility::{inject_axe, violations};
use crate::display::MISFITS;
use crate::driver::{Engine, Key, Options, file_url};
use crate::embeds::HOSTILE;
use crate::player::{Hand, Hook, Model, Page, browser, browser_with, scratch, without_scripts};

in_every_engine!(
    every_step_shows_its_position,
    buttons_and_keys_step_through_a_game,
    a_post_holds_records_and_diagrams
);

const OPERA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/games/records/opera.pgn");
const CURRENT: &str = "return root.querySelector('[name=at]:checked').ariaLabel";

fn build(folder: &TempDir, arguments: &[&str]) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_cssttt")).arg("build").args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Random turns from `start`, as a record writes them, each with the position after it.
fn turns(game: &Game, start: &Position, count: usize, rng: &mut Rng) -> Vec<(String, Position)> {
    let (mut turns, mut position) = (Vec::<(String, Position)>::new(), start.clone());
    let mut goes_on = false;
    while let Some(legal) = rng.choice(game.moves(&position)).filter(|_| goes_on || turns.len() < count) {
        let (mover, earlier) = (position.turn, turns.pop_if(|_| goes_on).map(|(text, _)| text).unwrap_or_default());
        position = game.play(&position, legal);
        goes_on = position.turn == mover && (position.held.is_some() || position.recall.stage > 0);
        turns.push((format!("{earlier} {}", legal.name(game.grid())), position.clone()));
    }
    turns
}

fn every_step_shows_its_position(engine: Engine) {
    let games = [
        "tic-tac-toe",
        "connect-four",
        "chess",
        "checkers",
        "reversi",
        "hex",
        "nine-mens-morris",
        "mancala",
        "dots-and-boxes",
        "peg-solitaire",
    ];
    let (folder, browser, mut rng) = (scratch(), browser(engine), Rng::with_seed(engine as u64));
    for name in games {
        let game = Spec::load(&Source::built_in(name).unwrap(), &[]).unwrap().game;
        let start = game.start(game.opener.unwrap_or(Side::X));
        let (main, mut text) = (turns(&game, &start, 60, &mut rng), String::new());
        let mut expected = [&start].into_iter().chain(main.iter().map(|(_, after)| after)).cloned().collect_vec();
        for (number, (written, _)) in main.iter().enumerate() {
            text += written;
            if number % 13 == 3 {
                let variation = turns(&game, &expected[number], 4, &mut rng);
                text += &format!(" ({})", variation.iter().map(|(written, _)| written).format(""));
                expected.extend([expected[number].clone()].into_iter().chain(variation.into_iter().map(|it| it.1)));
            }
        }
        std::fs::write(folder.path().join("cssttt.toml"), format!("extends = '{name}'\nrecord.moves = '{text}'"))
            .unwrap();
        // Seeds are read from a custom property, which minifying renames.
        let minify = (engine == Engine::Firefox && game.program.sowing.is_none()).then_some("--minify");
        build(&folder, &["--inline", "-o", name].into_iter().chain(minify).collect_vec());
        let page = Page::open(&browser, &file_url(&folder.path().join(name).join("index.html")), Hand::Script);
        // Backwards, so that no step is helped by the one before it.
        let boards = "return all('[name=at]').reverse().map(radio => (radio.click(), skipPauses(), board())).reverse()";
        assert_eq!(
            page.run::<Vec<String>>(boards, &[]),
            expected.iter().map(Model::picture).collect_vec(),
            "{name}:{text}"
        );
    }
}

fn buttons_and_keys_step_through_a_game(engine: Engine) {
    let (folder, browser) = (scratch(), without_scripts(engine));
    build(&folder, &[OPERA]);
    let page = Page::open(&browser, &file_url(&folder.path().join("dist/index.html")), Hand::Pointer);
    let reaches = |name: &str| {
        browser
            .wait_until("return document.querySelector('[name=at]:checked').ariaLabel == arguments[0]", &[name.into()])
    };
    assert_eq!(page.sight().controls, ["flip", "last", "next"]);
    for (control, name) in [("next", "1, White e4"), ("last", "17, White Rd8#"), ("previous", "16, Black Nxb8")] {
        page.press(&Hook::control(control));
        reaches(name);
    }
    let is_in_view =
        "const [list, move] = [root.querySelector('.moves'), root.querySelector(':checked + * + label')].map(box);
        return list.top <= move.top + 1 && move.bottom <= list.bottom + 1 && scrollY == 0";
    assert!(page.run::<bool>(is_in_view, &[]));
    browser.press(&[Key::Right]);
    reaches("17, White Rd8#");
    assert_eq!(page.sight().status, ["won-x"]);
    // The variations follow the game, each from the position that it leaves.
    for name in ["variation", "3, Black exd4"] {
        browser.press(&[Key::Right]);
        reaches(name);
    }
    page.press(&Hook::control("previous"));
    reaches("3, White d4");
    for name in ["3, Black Bg4?!", "4, White dxe5"] {
        browser.press(&[Key::Down]);
        reaches(name);
    }
    let corner = "return box(find('[data-cell=a1]')).top > box(find('[data-cell=a8]')).top";
    let upright = page.sight().board;
    page.press(&Hook::control("flip"));
    browser.wait_until("return document.querySelector('#flip').checked", &[]);
    assert_eq!((page.run::<bool>(corner, &[]), page.sight().board), (false, upright));
}

fn a_post_holds_records_and_diagrams(engine: Engine) {
    let (folder, browser) = (scratch(), browser(engine));
    let knight = OPERA.replace("opera.pgn", "knight.toml");
    build(&folder, &[OPERA, "--embed", "-o", "a", "--id", "a"]);
    build(&folder, &[OPERA, "--embed", "-o", "b", "--id", "b", "--minify"]);
    build(&folder, &[&knight, "--embed", "-o", "c", "--id", "c", "--sheet-at", "c"]);
    build(
        &folder,
        &[&knight, "--embed", "-o", "d", "--id", "d", "--sheet-at", "c", "--set", "board.start=k7/8/8/8/8/8/8/7Q"],
    );
    let fragments =
        ["a", "b", "c", "d"].map(|it| std::fs::read_to_string(folder.path().join(it).join("embed.html")).unwrap());
    let mut post =
        format!("<!doctype html><meta charset=utf-8><style>{HOSTILE}</style><body id=page><article id=content>");
    pulldown_cmark::html::push_html(&mut post, pulldown_cmark::Parser::new(&fragments.join("\nWords.\n\n")));
    std::fs::write(folder.path().join("post.html"), post).unwrap();
    browser.open(&file_url(&folder.path().join("post.html")));
    let [a, b, c, d] = ["#a", "#b", "#c", "#d"].map(|root| Page::within(&browser, root, Hand::Pointer));
    b.press(&Hook::control("next"));
    b.expect(|sight| sight.board.contains("....P...").then_some(()).ok_or("e4 should be played".into()));
    assert_eq!(a.run::<String>(CURRENT, &[]), "start position");
    let pieces = |page: &Page<'_>| page.sight().board.char_indices().filter(|it| it.1.is_alphabetic()).collect_vec();
    assert_eq!([pieces(&c), pieces(&d)], [vec![(39, 'N')], vec![(0, 'k'), (70, 'Q')]]);
}

#[test]
#[ignore = "needs browsers"]
fn records_and_their_gallery_pass_axe_and_fit_a_phone() {
    let folder = scratch();
    let about = "about=# Notes\nSome *words*, and [a link](/).";
    build(&folder, &[OPERA.trim_end_matches("/opera.pgn"), "--set", about]);
    let browser = browser_with(Engine::Chromium, Options { viewport: (360, 640), ..Options::default() });
    for name in ["opera/", "fork/", "knight/", ""] {
        let page = Page::open(&browser, &file_url(&folder.path().join(format!("dist/{name}index.html"))), Hand::Script);
        page.run::<()>("shown('[data-control=last]').forEach(each => each.click())", &[]);
        assert_eq!(page.run::<Vec<String>>(MISFITS, &[]), [""; 0], "{name}");
        inject_axe(&browser);
        assert_eq!(violations(&browser, name), [""; 0]);
    }
    let columns = "return new Set([...document.querySelectorAll('li')].map(each => each.offsetLeft)).size";
    assert_eq!(browser.run::<usize>(columns, &[]), 2);
}
