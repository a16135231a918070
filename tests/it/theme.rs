//! What the keys of `[theme]` do to a page, and what `build` says of them.

use crate::support::built::{Built, READABLE};
use crate::support::sandbox::Sandbox;

const FRIENDS: &str = "play = { opponents = ['friend'], max-moves = 2 }";

#[test]
fn x_and_o_replace_stones_but_not_the_drawn_x_and_o() {
    for (game, is_text) in [("gomoku", true), ("connect-four", true), ("surakarta", true), ("five-by-five", false)] {
        let css = Built::new(&format!("extends = '{game}'\n{FRIENDS}\ntheme.marks = ['X', 'O']")).text(&READABLE).css;
        assert_eq!(css.contains("--mark: \"X\"") && css.contains("--mark: \"O\""), is_text, "{game}");
    }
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
