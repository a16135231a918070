//! The front page of a folder of games.

use itertools::Itertools;
use scraper::Html;

use crate::support::built::select;
use crate::support::sandbox::Sandbox;

#[test]
fn cards_follow_their_order_then_their_depth_and_every_game_links_back() {
    let sandbox = Sandbox::new();
    let files = [
        ("a-large", "board.rows = 4"),
        ("level-10", ""),
        ("level-9", "text.games = 'My games'"),
        ("z-first", "order = 1\nboard.rows = 5"),
    ];
    for (name, text) in files {
        sandbox.write(&format!("games/{name}.toml"), format!("play.opponents = ['easy']\n{text}"));
    }
    sandbox.run("build games").succeeds();
    let links = |path: &str| {
        let page = Html::parse_document(&sandbox.read(path));
        select(&page, "a").iter().filter_map(|link| link.attr("href")).join(" ").replace("/index.html", "")
    };
    assert_eq!(links("dist/index.html"), "z-first level-9 level-10 a-large");
    assert_eq!(links("dist/level-9/index.html"), "..");
    let index = sandbox.read("dist/index.html");
    assert!(index.contains("<h1>My games</h1>") && index.contains("a computer opponent and no JavaScript"));

    sandbox.run("build games/level-9.toml -o alone").succeeds();
    assert_eq!(links("alone/index.html"), "");
}

#[test]
fn subfolders_are_sections_and_their_puzzles_are_numbered() {
    let sandbox = Sandbox::new();
    let puzzle = "extends = '../shared/look.toml'\nboard.start = 'xx./oo./...'\nplay.win-in = 1\ntitle = 'Easy'";
    let files = [
        ("classic.toml", "extends = './shared/look.toml'"),
        ("shared/look.toml", "theme.name = 'wood'"),
        ("week-10/a.toml", puzzle),
        ("week-9/a.toml", puzzle),
        ("week-9/b.toml", &format!("{puzzle}\ntext.games = 'Homework'")),
        ("week-9/old/game.toml", "extends = 'chess'\nrecord.file = 'game.pgn'"),
        ("week-9/old/game.pgn", "e4"),
        ("_drafts/broken.toml", "?"),
        (".git/broken.toml", "?"),
    ];
    for (path, text) in files {
        sandbox.write(&format!("site/{path}"), text);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", sandbox.path("site/week-9/loop")).unwrap();
    sandbox.run("build site").succeeds();
    let found = |path: &str, selector: &str| {
        let page = Html::parse_document(&sandbox.read(&format!("dist/{path}index.html")));
        select(&page, selector).iter().map(|it| it.attr("href").map_or(it.text().join(""), String::from)).join("|")
    };
    assert_eq!(found("", "h1, section > h2"), "Games|Homework|Week 9 · Old|Week 10");
    assert_eq!(found("", "a").replace("/index.html", ""), "classic|week-9/a|week-9/b|week-9/old/game|week-10/a");
    assert_eq!(found("week-9/a/", ".head a, .series"), "../../index.html|../b/index.html|Tic-tac-toe · Puzzle 1 of 2 ");
    assert_eq!(found("week-10/a/", ".head a, .series"), "../../index.html|Tic-tac-toe ");
    assert_eq!(found("week-9/b/", "details > p"), "Your first move is in row 3.|1. c3");

    let server = sandbox.serve("site");
    assert!(server.get("/week-9/b/").1.contains("Puzzle 2 of 2") && server.get("/week-9/old/game/style.css").0 == 200);
}
