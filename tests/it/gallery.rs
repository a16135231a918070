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
