//! `--explain` on the command line: what it leaves alone, what it leaves out, and what it combines with.

use cssttt::internals::search::Budget;
use itertools::Itertools;
use scraper::Html;

use crate::support::built::{Built, READABLE, select};
use crate::support::mixes;
use crate::support::sandbox::Sandbox;

const SMALL: &str = "board = { rows = 2, columns = 3 }\nrules.line = 2";

#[test]
fn an_ordinary_page_holds_nothing_of_the_panel() {
    for file in
        [SMALL.into(), format!("encoding = 'circuit'\n{SMALL}"), "extends = 'reversi'\nplay.max-moves = 2".into()]
    {
        let page = Built::unsolved(&file).text(&READABLE);
        let traces = ["explain", "data-value", "--answered", "--best-to", "--outlook"];
        assert_eq!(traces.iter().find(|it| page.html.contains(*it) || page.css.contains(*it)), None, "{file}");
    }
}

#[test]
fn odd_games_can_be_explained() {
    let mixed = mixes::game_files(3, 3).take(8).map(|file| format!("{file}play.max-moves = 4"));
    let plain = ["['watch']", "['friend']", "['easy']"]
        .map(|level| format!("encoding = 'circuit'\nplay.opponents = {level}\n{SMALL}"));
    for file in mixed.chain(plain).chain(["board = { rows = 1, columns = 1 }\nrules.line = 1".into()]) {
        let built = Built::unsolved(&file);
        let logic = built.logic.explained(&built.spec, Budget { positions: 10_000 }).unwrap();
        let page = Built { logic, ..built }.text(&READABLE);
        assert!(page.html.contains("data-explain=\"panel\"") && page.css.contains("== explain"), "{file}");
    }
}

#[test]
fn the_panel_says_that_replies_are_stored_where_they_are() {
    for (file, has_a_book) in [("extends = 'connect-four'", true), ("extends = 'hex'\nplay.max-moves = 2", false)] {
        let built = Built::unsolved(file);
        let logic = built.logic.explained(&built.spec, Budget { positions: 0 }).unwrap();
        let html = Built { logic, ..built }.text(&READABLE).html;
        assert_eq!([html.contains("data-layer=\"book\""), html.contains("stored")], [has_a_book; 2], "{file}");
    }
}

#[test]
fn what_is_too_large_is_left_out_and_said_to_be() {
    let sandbox = Sandbox::new();
    let huge = "gomoku --set board.rows=21 --set board.columns=21 --set play.max-moves=2 --max-positions 1";
    let output = sandbox.run(&format!("build {huge} --explain -o huge")).succeeds().stdout;
    assert!(
        output.contains("leaves out the value of each move") && output.contains("leaves out the heat map"),
        "{output}"
    );
    let page = Html::parse_document(&std::fs::read_to_string(sandbox.path("huge/index.html")).unwrap());
    let excuses = select(&page, "[data-explain=left-out]").iter().map(|it| it.text().join("")).collect_vec();
    assert!(excuses.len() == 2 && excuses.iter().all(|text| text.contains("too large")), "{excuses:?}");
    assert!(select(&page, "[data-value], [data-explain=heat], [data-explain=values]").is_empty());
    assert!(!select(&page, "[data-explain=layer]").is_empty());
}

#[test]
fn it_combines_with_every_form_with_folders_and_with_serve() {
    let sandbox = Sandbox::new();
    sandbox.write("games/plain.toml", SMALL).write("games/wired.toml", format!("encoding = 'circuit'\n{SMALL}"));
    for (flags, file) in
        [("", "index"), ("--minify --inline", "index"), ("--embed", "embed"), ("--embed --minify", "embed")]
    {
        let output = sandbox.run(&format!("build games --explain {flags} -o site")).succeeds().stdout;
        assert!(!output.contains("leaves out"), "{output}");
        for (game, hook) in [("plain", "rule"), ("wired", "layer")] {
            let html = std::fs::read_to_string(sandbox.path(&format!("site/{game}/{file}.html"))).unwrap();
            let page = Html::parse_document(&html);
            assert!(!select(&page, &format!("[data-explain={hook}]")).is_empty(), "{game} {flags}");
            assert!(!select(&page, "[data-value=win]").is_empty() && select(&page, "script, [style]").is_empty());
            assert!(
                file != "embed" || ["{{", "{%", "{#", "\n\n"].iter().all(|it| !html.contains(it)),
                "{game} {flags}"
            );
        }
    }
    assert!(sandbox.serve("games/plain.toml --explain").get("/").1.contains("data-explain=\"rule\""));
}

#[test]
fn the_panel_speaks_each_language_and_keeps_the_users_text_as_text() {
    for (language, encoding) in ["zh", "ja", "ko"].into_iter().cartesian_product(["selectors", "circuit"]) {
        let file =
            format!("language = '{language}'\nencoding = '{encoding}'\ntext.explain-title = '<i>题</i>'\n{SMALL}");
        let page = Html::parse_document(&Built::new(&file).explained().text(&READABLE).html);
        assert_eq!(select(&page, ".title")[0].text().join(""), "<i>题</i>");
        for part in select(&page, ".topic, .aside, .upshot, .idle, .ladder, [data-value]") {
            let text = part.text().join(" ");
            assert!(!text.as_bytes().windows(3).any(|it| it.iter().all(u8::is_ascii_lowercase)), "{language}: {text}");
        }
    }
}
