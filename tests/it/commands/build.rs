//! What `build` writes, replaces and leaves alone.

use std::fs;
use std::path::Path;

use scraper::Html;

use crate::support::built::select;
use crate::support::sandbox::{CHECKOUT, Sandbox, tree};

#[test]
fn dist_is_the_output_of_a_bare_build() {
    let sandbox = Sandbox::new();
    sandbox.run("build").succeeds();
    let is_fresh = tree(&sandbox.path("dist")) == tree(&Path::new(CHECKOUT).join("dist"));
    assert!(is_fresh, "dist/ is stale: run `cargo run -- build` and commit it");
}

#[test]
fn it_says_what_it_wrote_and_how_large() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("build -o deep/site").succeeds().prints("selectors; hard is perfect").stdout;
    assert_eq!(sandbox.list(""), ["deep/site/.cssttt", "deep/site/index.html", "deep/site/style.css"]);
    for (line, name) in report.lines().zip(["index.html", "style.css"]) {
        let [verb, path, size, _] = line.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{line}") };
        assert!(verb == "Wrote" && path.ends_with(name) && size.contains(','), "{line}");
        assert_eq!(size.replace(',', "").parse(), Ok(sandbox.read(path).len()));
    }
}

#[test]
fn it_says_when_selectors_would_lag() {
    let sandbox = Sandbox::new();
    let advises = |game: &str| sandbox.run(&format!("build {game}")).succeeds().stdout.contains("is quicker");
    assert!(advises("gomoku --set encoding=selectors --set play.opponents=medium"));
    assert!(!advises("connect-four --set encoding=selectors --set play.opponents=medium"));
    assert!(!advises("gomoku"));
}

#[test]
fn auto_takes_a_circuit_where_selectors_would_lag() {
    let sandbox = Sandbox::new();
    sandbox.write("cssttt.toml", "board = { rows = 26, columns = 26, wrap = true }\nplay.opponents = ['medium']");
    sandbox.run("build").succeeds().prints("a circuit of");
    sandbox.run("build --set board.rows=4 --set board.columns=4").succeeds().prints("selectors");
}

#[test]
fn it_gives_the_boards_size_and_its_doubts() {
    let sandbox = Sandbox::new();
    sandbox.write("row.toml", "language = 'kr'\nboard.start = 'x.. .o. ...'");
    sandbox.run("build row.toml").exits(0).prints("row: the board is 9×1.").complains("3 rows of 3").complains("`ko`");
}

#[test]
fn values_come_from_the_default_file_and_then_set() {
    let sandbox = Sandbox::new();
    sandbox.write("cssttt.toml", "title = 'From the file'\nboard.columns = 4\nplay.opponents = ['easy']");
    sandbox.run("build --set board.rows=2 --set 'title=From the flag'").succeeds();
    let page = Html::parse_document(&sandbox.read("dist/index.html"));
    assert_eq!((select(&page, "[data-cell]").len(), &*select(&page, "h1")[0].inner_html()), (8, "From the flag"));
}

#[test]
fn it_overwrites_only_its_own_files_unless_forced() {
    let sandbox = Sandbox::new();
    sandbox.write("dist/index.html", "mine").write("dist/notes.txt", "also mine");
    sandbox.run("build").fails(1).complains("index.html, which cssttt did not write").complains("--force");
    assert_eq!((sandbox.list("dist").len(), &*sandbox.read("dist/index.html")), (2, "mine"));
    sandbox.run("build --force").succeeds();
    sandbox.run("build misere").succeeds();
    assert!(sandbox.read("dist/index.html").contains("Misère"));
    sandbox.write("dist/style.css", "edited").run("build").fails(1).complains("has been changed since");
    assert_eq!([sandbox.read("dist/style.css"), sandbox.read("dist/notes.txt")], ["edited", "also mine"]);
}

#[test]
fn a_failed_build_leaves_the_old_output_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("remote.css", "@import 'https://example.invalid/a.css';").write("table.png", "image");
    sandbox.write("dist/table.png/inside", "a folder is in the way").run("build").succeeds();
    let before = tree(&sandbox.path("dist"));
    for flags in ["--set rules.line=9", "--set theme.css=remote.css", "--set theme.background=table.png --force"] {
        sandbox.run(&format!("build misere {flags}")).fails(1);
        assert!(tree(&sandbox.path("dist")) == before, "{flags}");
    }
    sandbox.run("build -o table.png").fails(1).complains("is not a folder");
}

fn site_of_two() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("games/one.toml", "title = 'First'\ntheme = { background = 'art/table.png', css = 'extra.css' }");
    sandbox.write("games/art/table.png", "image").write("games/extra.css", "h1 { color: teal }");
    sandbox.write("games/two.toml", "title = 'Second'\nencoding = 'circuit'").run("build games -o site").succeeds();
    sandbox
}

#[test]
fn a_folder_gives_a_page_for_each_game_and_an_index() {
    let sandbox = site_of_two();
    let pages = [
        "index.html",
        "one/index.html",
        "one/style.css",
        "one/table.png",
        "style.css",
        "two/index.html",
        "two/style.css",
    ];
    assert_eq!(sandbox.list("site"), pages);
    assert!(sandbox.read("site/one/style.css").ends_with("h1 { color: teal }\n"));
    let index = Html::parse_document(&sandbox.read("site/index.html"));
    let links: Vec<_> = select(&index, "a:has(.board)").iter().filter_map(|link| link.attr("href")).collect();
    let titles: Vec<_> = select(&index, "a h2").iter().map(|title| title.inner_html()).collect();
    assert_eq!(links, ["one/index.html", "two/index.html"]);
    assert_eq!(titles, ["First", "Second"]);
}

#[test]
fn one_bad_file_names_itself_and_leaves_the_site_whole() {
    let sandbox = site_of_two();
    let before = tree(&sandbox.path("site"));
    sandbox.write("games/one.toml", "title = 'Changed'");
    for bad in ["title = ", "rules.line = 7", "extends = 'gomoku'\nencoding = 'selectors'"] {
        sandbox.write("games/three.toml", bad).run("build games -o site").fails(1).complains("three.toml");
        assert!(tree(&sandbox.path("site")) == before);
    }
}

#[test]
fn a_set_that_one_file_cannot_take_names_that_file() {
    let sandbox = site_of_two();
    sandbox.write("games/loops.toml", "extends = 'surakarta'");
    sandbox.run("build games --set rules.misere=true").fails(1).complains("loops.toml").complains("--set");
}

#[test]
fn a_name_without_its_extension_suggests_the_file() {
    Sandbox::new().write("m.toml", "").run("build m").fails(1).complains("did you mean `m.toml`?");
}

#[test]
fn a_removed_games_files_go_and_nobody_elses() {
    let sandbox = site_of_two();
    sandbox.write("site/CNAME", "mine").write("site/one/notes.txt", "mine").write("games/three.toml", "");
    for name in ["one", "two"] {
        fs::remove_file(sandbox.path(&format!("games/{name}.toml"))).unwrap();
    }
    sandbox.run("build games -o site").succeeds().prints("Removed site");
    assert_eq!(
        sandbox.list("site"),
        ["CNAME", "index.html", "one/notes.txt", "style.css", "three/index.html", "three/style.css"]
    );
    assert!(!sandbox.path("site/two").exists());
}

/// The peak memory of a command, in bytes.
#[cfg(unix)]
fn peak(sandbox: &Sandbox, line: &str) -> u64 {
    use wait4::Wait4;
    let used = sandbox.command(line).stdout(std::process::Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(used.status.success(), "{line}");
    used.rusage.maxrss
}

#[test]
#[cfg(unix)]
fn a_folder_takes_the_memory_of_one_game() {
    let sandbox = Sandbox::new();
    for (folder, games) in [("few", 2), ("many", 24)] {
        for number in 0..games {
            sandbox.write(&format!("{folder}/{number}.toml"), "extends = 'checkers'\nplay.opponents = ['friend']");
        }
    }
    let [few, many] = ["few", "many"].map(|folder| peak(&sandbox, &format!("build {folder}")));
    assert!(2 * many <= 3 * few, "{many} bytes, against {few}");
}

#[test]
fn a_fragment_too_long_for_a_crawler_gets_a_note() {
    let sandbox = Sandbox::new();
    sandbox
        .write("long.css", format!("a::after {{ content: '{}' }}", "a".repeat(1_000_000)))
        .write("a.png", [0; 800_000]);
    let notes = |flags: &str| {
        let run = sandbox.run(&format!("build --set theme.css=long.css {flags}")).succeeds();
        run.stdout.contains("over 2 MB") && run.stdout.contains("iframe")
    };
    let flags = ["--embed --set theme.background=a.png", "--embed", "--inline --set theme.background=a.png"];
    assert_eq!(flags.map(notes), [true, false, false]);
}

#[test]
fn a_fragment_that_leaves_its_host_little_depth_says_how_much() {
    let sandbox = Sandbox::new();
    let build =
        |flags: &str| sandbox.run(&format!("build three-mens-morris --set play.opponents=friend {flags}")).succeeds();
    for flags in ["--embed", "--set play.max-moves=240"] {
        assert!(!build(flags).stdout.contains("note:"), "{flags}");
    }
    build("--embed --set play.max-moves=240").prints("inside more than 19 elements").prints("`play.max-moves`");
    let page = Html::parse_document(&sandbox.read("dist/embed.html"));
    // The document counts among the ancestors, in place of the element itself.
    let deepest = select(&page, "*").iter().map(|element| element.ancestors().count()).max().unwrap();
    assert!((508..=512).contains(&(deepest + 19)), "{deepest}");
}
