//! `--minify`, `--inline`, `--embed` and `--exhaustive`.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use cssparser::Token;
use cssttt::internals::page::PUBLIC_PROPERTIES;
use cssttt::internals::spec::built_ins;
use itertools::Itertools;
use scraper::Html;
use sha2::{Digest, Sha256};

use crate::support::built::{inline_sheet, select};
use crate::support::sandbox::Sandbox;
use crate::support::sheet;

#[test]
fn minify_keeps_the_elements_and_drops_the_comments() {
    let sandbox = Sandbox::new();
    sandbox.run("build -o readable").succeeds();
    sandbox.run("build -o small --minify").succeeds();
    let elements = |folder: &str| {
        let page = Html::parse_document(&sandbox.read(&format!("{folder}/index.html")));
        select(&page, "body *").iter().map(|element| format!("{:?}", element.value())).collect_vec()
    };
    assert_eq!(elements("small"), elements("readable"));
    assert!(sandbox.read("readable/style.css").contains("/* Block on "));
    assert!(!sandbox.read("small/style.css").contains(['\n']) && !sandbox.read("small/style.css").contains("/*"));
}

#[test]
fn inline_writes_one_file_and_prints_the_hash_of_its_sheet() {
    let sandbox = Sandbox::new();
    sandbox.write("extra.css", "h1::after { content: '</style>é' }\r\n").write("table.png", "image");
    sandbox.run("build").succeeds();
    for flags in ["", "--minify", "--set theme.css=extra.css --set theme.background=table.png"] {
        let run = sandbox.run(&format!("build --inline {flags}")).succeeds();
        assert_eq!(sandbox.list("dist"), ["index.html"]);
        let hash = BASE64_STANDARD.encode(Sha256::digest(inline_sheet(&sandbox.read("dist/index.html"))));
        run.prints(&format!("style-src 'sha256-{hash}'"));
    }
    assert!(sandbox.read("dist/index.html").contains("data:image/png;base64,aW1hZ2U="));
}

#[test]
fn exhaustive_has_a_selector_and_a_board_for_every_position() {
    let sandbox = Sandbox::new();
    sandbox.run("build --exhaustive --set play.opponents=hard").succeeds().prints("4,520 positions");
    let css = sandbox.read("dist/style.css");
    assert_eq!(sheet::parse(&css).iter().filter(|rule| rule.head.contains(".computer [for=")).count(), 4520);
    let has_reply = |comment: &&str| comment.lines().count() == 3 && comment.contains(" *");
    assert!(css.split("\n/* ").filter_map(|rest| rest.split(" */").next()).filter(has_reply).count() >= 4519);
}

/// The ids, keyframes and private custom properties that a fragment defines or uses.
fn names(fragment: &str) -> BTreeSet<String> {
    let (page, css) = (Html::parse_document(fragment), inline_sheet(fragment));
    let ids = select(&page, "[id]").into_iter().filter_map(|element| element.attr("id")).map(String::from);
    let keyframes = sheet::parse(&css).into_iter().filter_map(|rule| rule.keyframes().map(String::from));
    let properties = sheet::tokens(&css).into_iter().filter_map(|(token, name)| {
        (matches!(token, Token::Ident(_)) && name.starts_with("--") && !PUBLIC_PROPERTIES.contains(&name))
            .then(|| name.into())
    });
    ids.chain(keyframes).chain(properties).collect()
}

#[test]
fn fragments_survive_markdown_and_keep_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("extra.css", "h2 {\n\n    color: teal\n}\n\nbody { margin: 1em }");
    let builds = [
        ("tic-tac-toe", "--set theme.css=extra.css"),
        ("again", "--id again --minify"),
        ("connect-four", "connect-four"),
        ("loops", "surakarta --set play.max-moves=4 --id loops --minify"),
    ];
    let fragments = builds.map(|(id, flags)| {
        sandbox.run(&format!("build --embed {flags}")).succeeds();
        assert_eq!(sandbox.list("dist"), ["embed.html"]);
        let fragment = sandbox.read("dist/embed.html");
        for rule in sheet::parse(&inline_sheet(&fragment)) {
            let starts = [format!(":where(.{id}-"), format!(".{id}-"), "@property".into()];
            let is_inside = starts.iter().any(|start| rule.head.starts_with(start));
            assert!(is_inside || rule.keyframes().is_some(), "{} reaches outside {id}", rule.head);
        }
        fragment
    });
    assert_eq!(fragments.iter().flat_map(|fragment| names(fragment)).duplicates().collect_vec(), [""; 0]);

    let markdown = format!("# A post\n\n{}\n*The end.*\n", fragments.join("\nSome *words*.\n\n"));
    let mut post = String::new();
    pulldown_cmark::html::push_html(
        &mut post,
        pulldown_cmark::Parser::new_ext(&markdown, pulldown_cmark::Options::all()),
    );
    assert!(fragments.iter().all(|fragment| post.contains(fragment)));
    let post = Html::parse_document(&post);
    let ids = select(&post, "body > div").into_iter().filter_map(|game| game.attr("id")).collect_vec();
    assert_eq!((ids, select(&post, "body > p > em").len()), (builds.map(|(id, _)| id).into(), 4));
}

/// For each tag, kramdown reads on to the end of the line. This many bytes take it a second or two.
#[test]
fn no_minified_fragment_keeps_kramdown_busy() {
    const MOST_READ: usize = 2_000_000_000;
    let sandbox = Sandbox::new();
    for game in built_ins() {
        sandbox.run(&format!("build {} --embed --minify --sheet-at / --max-positions 1", game.name)).succeeds();
        let of_line = |line: &str| line.match_indices('<').map(|(at, _)| line.len() - at).sum::<usize>();
        let read: usize = sandbox.read("dist/embed.html").lines().map(of_line).sum();
        assert!(read < MOST_READ, "{}: {read}", game.name);
    }
}

#[test]
fn a_fragment_lives_beside_a_page() {
    let sandbox = Sandbox::new();
    for line in ["build", "build --embed", "build"] {
        sandbox.run(line).succeeds();
    }
    assert_eq!(sandbox.list("dist"), ["embed.html", "index.html", "style.css"]);
}

#[test]
fn a_fragment_can_link_to_its_sheet() {
    let sandbox = Sandbox::new();
    sandbox.write("games/my go.toml", "play.opponents = ['friend']");
    for (line, folder, address) in [
        ("build --embed --sheet-at /games/go -o one", "one", "/games/go/"),
        ("build games --embed --sheet-at ../ -o all", "all/my go", "../my%20go/"),
    ] {
        sandbox.run(line).succeeds();
        let fragment = Html::parse_document(&sandbox.read(&format!("{folder}/embed.html")));
        let hash = Sha256::digest(sandbox.read(&format!("{folder}/embed.css")));
        let links = select(&fragment, "style, link").into_iter().map(|link| link.attr("href")).collect_vec();
        assert_eq!(links, [Some(&*format!("{address}embed.css?{:02x}", hash[..3].iter().format("")))]);
    }
    for address in ["https://example.com/go/", "//example.com/", "/go/embed.css"] {
        sandbox.run(&format!("build --embed --sheet-at {address}")).fails(2).complains("on your own site");
    }
}
