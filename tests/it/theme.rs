//! What the keys of `[theme]` do to a page, and what `build` says of them.

use std::collections::BTreeSet;

use cssttt::internals::spec::{BoardStyle, Source, Spec, built_ins};
use scraper::Html;

use crate::support::built::{Built, READABLE, select};
use crate::support::sandbox::Sandbox;
use crate::support::sheet;

const FRIENDS: &str = "play = { opponents = ['friend'], max-moves = 2 }";

#[test]
fn x_and_o_replace_stones_but_not_the_drawn_x_and_o() {
    for (game, is_text) in [("gomoku", true), ("connect-four", true), ("surakarta", true), ("five-by-five", false)] {
        let css = Built::new(&format!("extends = '{game}'\n{FRIENDS}\ntheme.marks = ['X', 'O']")).text(&READABLE).css;
        assert_eq!(css.contains("--mark: \"X\"") && css.contains("--mark: \"O\""), is_text, "{game}");
    }
}

#[test]
fn the_board_follows_from_the_rules_and_the_pieces() {
    use BoardStyle::*;
    let games = [
        ("", Tiles),
        ("theme.pieces = 'stones'", Go),
        ("theme.pieces = 'discs'", Frame),
        ("extends = 'reversi'", Felt),
        ("extends = 'hex'", Hexagons),
        ("extends = 'checkers'", Checkered),
        ("extends = 'three-mens-morris'", Lines),
        ("extends = 'surakarta'", Go),
        ("extends = 'reversi'\ntheme.board = 'frame'", Frame),
    ];
    for (file, board) in games {
        let spec = Spec::load(&Source::Text { name: "game.toml".into(), text: file.into() }, &[]).unwrap();
        assert_eq!(spec.theme.board, board, "{file}");
    }
}

#[test]
fn a1_is_dark_and_lines_are_those_that_pieces_move_along() {
    let found = |file: &str, selector: &str| {
        let page = Html::parse_document(&Built::new(&format!("{file}\n{FRIENDS}")).text(&READABLE).html);
        select(&page, selector).len()
    };
    for rows in [3, 4] {
        let file = format!("board.rows = {rows}\ntheme.board = 'checkered'");
        assert_eq!(found(&file, ".dark[data-cell=a1], .dark[data-cell=b2], [data-cell=b1]:not(.dark)"), 3);
    }
    let spokes = |cell: &str| found("extends = 'three-mens-morris'", &format!("[data-cell={cell}] > .spoke"));
    assert_eq!(["a1", "b1", "b2"].map(spokes), [3, 3, 8]);
}

#[test]
fn pieces_that_cannot_be_seen_or_told_apart_are_refused() {
    let sandbox = Sandbox::new();
    let build = |theme: &str| {
        sandbox
            .write("game.toml", format!("extends = 'connect-four'\n{FRIENDS}\n[theme]\n{theme}"))
            .run("build game.toml")
    };
    build("colors = { x = 'red', o = '#f00' }").fails(1).complains("both sides have the same colour");
    // The other side's usual yellow.
    build("colors.x = '#f6c630'").fails(1).complains("both sides have the same colour");
    build("colors.o = 'transparent'").fails(1).complains("invisible");
    // Shape tells these apart.
    build("colors = { x = 'red', o = 'red' }\npieces = 'marks'").succeeds();
    build("colors = { x = 'red', o = 'red' }\nmarks = ['A', 'B']").succeeds();
}

#[test]
fn files_that_the_users_sheet_will_go_without_are_named() {
    let sandbox = Sandbox::new();
    let css = "@import url('more.css'); p { background: url(tile.png), url(data:,), url(table.png); mask: url(#a) }";
    sandbox.write("extra.css", css).write("table.png", "image");
    let run = sandbox.run("build --set theme.css=extra.css --set theme.background=table.png").succeeds();
    assert_eq!(run.stdout.matches("note:").count(), 2, "{}", run.stdout);
    run.prints("ignore the @import of `more.css`").prints("`tile.png`, which `build` does not copy");
}

#[test]
fn no_gate_takes_a_name_of_the_look() {
    for built_in in built_ins() {
        let file = format!("extends = '{}'\nencoding = 'circuit'\nplay.max-moves = 2", built_in.name);
        let rules = sheet::parse(&Built::unsolved(&file).text(&READABLE).css);
        let set_on = |heads: &[&str]| -> BTreeSet<&str> {
            let declarations =
                rules.iter().filter(|rule| heads.contains(&&*rule.head)).flat_map(|rule| &rule.declarations);
            declarations.map(|it| &*it.name).filter(|name| name.starts_with("--")).collect()
        };
        let registered =
            rules.iter().filter(|rule| rule.value("syntax").is_some_and(|syntax| syntax.contains("integer")));
        let mut gates = set_on(&[".game"]);
        gates.extend(registered.filter_map(|rule| rule.head.strip_prefix("@property ")));
        assert!(gates.contains("--state"), "{}", built_in.name);
        assert_eq!(&gates & &set_on(&[":root", "body", ".layout"]), BTreeSet::new(), "{}", built_in.name);
    }
}
