//! Records and diagrams: reading them as people save them, and the files that they give.

use cssttt::internals::game::{Outcome, Side};
use cssttt::internals::spec::{Line, Record, Source, Spec};
use itertools::Itertools;
use scraper::Html;

use crate::support::built::select;
use crate::support::sandbox::Sandbox;

const CLEAN: &str = "[White \"Ana\"]\n[Black \"Ben\"]\n\n\
    1. e4 {Best by test.} e5 2. Bc4!? (2. Nf3 Nc6 (2... d6) 3. Bb5 +=) 2... Nc6 3. Qh5 Nf6?? 4. Qxf7# 1-0\n";
const READ: &str = "1.e4{Best by test.} 1…e5 2.Bc4!?(2.Nf3 2…Nc6(2…d6) 3.Bb5+=) 2…Nc6 3.Qh5 3…Nf6?? 4.Qxf7#";

fn outline(line: &Line) -> String {
    let said = |text: &str| if text.is_empty() { String::new() } else { format!("{{{text}}}") };
    let turns = line.turns.iter().map(|turn| {
        let variations = turn.variations.iter().map(|it| format!("({})", outline(it))).join("");
        format!("{}{}{}{}{variations}", turn.count, turn.written, turn.signs.concat(), said(&turn.remark.text))
    });
    said(&line.remark.text) + &{ turns }.join(" ")
}

fn pgn(bytes: impl AsRef<[u8]>) -> Result<Record, String> {
    let sandbox = Sandbox::new();
    let spec = Spec::load(&Source::File(sandbox.write("game.pgn", bytes).path("game.pgn")), &[]);
    spec.map(|spec| spec.record.unwrap()).map_err(|problem| problem.plain())
}

fn spec(text: &str) -> Spec {
    let source = Source::Text { name: "game.toml".into(), text: text.into() };
    Spec::load(&source, &[]).unwrap_or_else(|problem| panic!("{}", problem.plain()))
}

#[test]
fn a_pgn_reads_the_same_however_it_was_saved() {
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let texts = [
        CLEAN.into(),
        format!("\u{feff}\n\n{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace("]\n", "] ").replace(". ", "."),
        CLEAN.replace("{Best by test.}", "; Best by test.\n"),
        CLEAN.replace("{Best by test.}", "{ [%eval 0.3] Best\n by } { test. [%clk 0:03:00] } 1. ..."),
        CLEAN.replace("!?", " $5").replace("??", "$4").replace("+=", "$14 $201"),
        CLEAN.replace(" +=", "⩲").replace("Nf3", "♘f3").replace("1-0", "1–0").replace("Qxf7#", "Q×f7++"),
        CLEAN.replace('(', "\n(\n").replace(')', " )\n").replace("1-0", "*"),
        CLEAN.replace("\"Ana\"", " “Ana” ").replace("\n\n", "\n[Event \"The \"big\" one [blitz]\"]\n%evaluated\n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let record = pgn(&bytes).unwrap_or_else(|problem| panic!("{problem}"));
        let read = (outline(&record.line), record.players.x.name.as_deref(), record.outcome);
        assert_eq!(
            read,
            (READ.into(), Some("Ana"), Some(Outcome::Won(Side::X))),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn tags_give_the_start_the_numbers_and_the_result() {
    let record = pgn("[FEN \"4k3/8/8/8/8/8/4P3/R3K3 b Q - 0 41\"]\n[Result \"1/2-1/2\"]\n[Orientation \"black\"]\n41... Ke7 42. 0-0-0").unwrap();
    assert_eq!(
        (outline(&record.line).as_str(), record.outcome, record.is_turned),
        ("41…Ke7 42.O-O-O", Some(Outcome::Draw), true)
    );
    let bare = pgn("[FEN \"8/8/8/4k3/4p3/8/2B5/4K3 w - - 0 60\"]\n60. Bxe4 N {One. [#]\n\nTwo.} D Kxe4").unwrap();
    assert_eq!((outline(&bare.line).as_str(), bare.outcome), ("60.Bxe4N{One.\nTwo.} 60…Kxe4", Some(Outcome::Draw)));
    // Nobody claimed the repetition, and White resigned.
    assert_eq!(pgn("Nf3 Nf6 Ng1 Ng8 ".repeat(3) + "0-1").unwrap().outcome, Some(Outcome::Won(Side::O)));
}

#[test]
fn a_slip_is_named_at_its_line() {
    let nested = format!("e4 {}{}", "(d4 ".repeat(40), ")".repeat(40));
    let slips = [
        (CLEAN.replace("3. Qh5", "\n3. Qh6"), "game.pgn:5:4", "`Qh6` cannot be played"),
        (CLEAN.replace("d6", "\n\nd3"), "game.pgn:6:1", "not legal for Black"),
        (CLEAN.replace('}', ""), "game.pgn:4:7", "never closed"),
        (CLEAN.replace("d6)", "d6"), "game.pgn:4:35", "never closed"),
        ("e4 {[%cal Ge2e9]}".into(), "game.pgn:1:14", "no `e9`"),
        ("[Variant \"Atomic\"]\ne4".into(), "game.pgn:1:11", "other rules"),
        ("[FEN \"8/8/8/8/8/8/4P3/8\"]\ne4".into(), "game.pgn:1:", "one king"),
        (nested, "game.pgn:1:", "32 deep"),
        ("e4 ".to_owned() + &"(d4) ".repeat(2000), "game.pgn:1:", "2000 moves"),
        ("e4 (d4 -- c4)".into(), "game.pgn:1:8", "null move"),
        (" \n".into(), "game.pgn", "is empty"),
    ];
    for (text, place, fault) in slips {
        let shown = pgn(text).map(drop).unwrap_err();
        assert!(shown.contains(place) && shown.contains(fault), "{shown}");
    }
    assert!(pgn(b"e4\n{R\xe9ti}").unwrap_err().contains("line 2 has bytes that are not UTF-8"));
    let sandbox = Sandbox::new();
    sandbox
        .write("a.toml", "[record]\r\nmoves = '''\r\nb2 a1\r\n  b2'''")
        .run("build a.toml")
        .fails(1)
        .complains("a.toml:4:3");
}

#[test]
fn a_chain_or_a_mill_is_one_entry_and_a_pass_keeps_the_numbers() {
    let read = |game: &str, moves: &str| {
        outline(&spec(&format!("extends = '{game}'\nrecord.moves = '{moves}'")).record.unwrap().line)
    };
    assert!(
        read("checkers", "11-15 23-18 12-16 18x11 8x15 24-20 9-14 20x11 7x16 22-18 15x22 25x18x9")
            .ends_with("6…25x18x9")
    );
    assert!(read("nine-mens-morris", "d2 a7 d1 g7 d3 a7 b4").ends_with("3.d3xa7 3…b4"));
    assert_eq!(read("mancala", "c1 f1 f2 a1"), "1.c1 1.f1 1…f2 2.a1");
    assert!(read("reversi", "d3 c3 b3 b2 f5 a3 a1 c1 e3").ends_with("4…c1 5…e3"));
}

#[test]
fn the_first_player_and_score_are_those_of_the_side_that_opens() {
    let spec = spec("extends = 'nine-mens-morris'\nrecord = { moves = 'd2 1-0', players = ['Ana', 'Ben'] }");
    let (record, opener) = (spec.record.as_ref().unwrap(), spec.game.opener.unwrap());
    assert_eq!((spec.title.as_str(), spec.game_name.as_deref()), ("Ana – Ben", Some("Nine men's morris")));
    assert_eq!((record.players[opener].name.as_deref(), record.outcome), (Some("Ana"), Some(Outcome::Won(opener))));
}

#[test]
fn a_record_names_the_game_that_it_extends_and_a_pdn_numbers_its_squares() {
    let sandbox = Sandbox::new();
    sandbox
        .write("own.toml", "title = 'Pairs'\nrules.line = 2")
        .write("a.pdn", "[Black \"Ana\"]\n[White \"Ben\"]\n1. 11-15");
    sandbox.write("a.toml", "extends = './own.toml'\nrecord = { moves = 'b2', players = ['Ana', 'Ben'] }");
    for (file, game) in [("a.toml", "Pairs"), ("a.pdn", "Checkers")] {
        let spec = Spec::load(&Source::File(sandbox.path(file)), &[]).unwrap();
        assert_eq!((spec.title.as_str(), spec.game_name.as_deref()), ("Ana – Ben", Some(game)));
    }
    sandbox.run("build a.pdn").succeeds();
    assert!(sandbox.read("dist/style.css").contains("[data-cell=g1]::after { content: \"1\"; }"));
}

#[test]
fn a_record_needs_nothing_but_radios() {
    let sandbox = Sandbox::new();
    sandbox
        .write("game.pgn", CLEAN.replace("Best by test.", "<script>*/ &"))
        .run("build game.pgn")
        .succeeds()
        .prints("7 moves and 2 variations");
    let (page, css) = (Html::parse_document(&sandbox.read("dist/index.html")), sandbox.read("dist/style.css"));
    assert_eq!(page.errors, [""; 0]);
    assert_eq!(select(&page, "#remark-1")[0].text().join(""), "<script>*/ &");
    assert_eq!(
        [":checked", "[type=radio]", "script, [style]"]
            .map(|it| select(&page, &it.replace(":checked", "[checked]")).len()),
        [1, 14, 0]
    );
    assert!(["@container", "@property", ":has(", "url(", "<script>"].iter().all(|needless| !css.contains(needless)));
    sandbox.run("check game.pgn").succeeds().prints("Every move is legal.");
    sandbox.run("solve game.pgn").succeeds().prints("the game is over");
    assert_eq!(sandbox.run("inspect game.pgn --json").json()["encoding"], "record");
    sandbox.run("tune game.pgn").fails(1).complains("no computer");
}

#[test]
fn a_file_of_several_games_gives_a_gallery() {
    let sandbox = Sandbox::new();
    let second = "[White \"Cy\"]\n[Black \"Di\"]\n1. d4 {\n[Not \"a tag\"]\n} d5 *\n\n1. c4 e5 0-1\n";
    sandbox.write("club.pgn", format!("; exported\n{CLEAN}\u{feff}{second}")).run("build club.pgn").succeeds();
    let index = Html::parse_document(&sandbox.read("dist/index.html"));
    assert_eq!(
        select(&index, ".name").iter().map(|it| it.text().join("")).collect_vec(),
        ["Ana – Ben", "Cy – Di", "Chess"]
    );
    assert!(sandbox.read("dist/3/index.html").contains("Black wins!"));
    sandbox.run("build club.pgn --set title=Club -o titled").succeeds();
    assert!(["<h1>Club</h1>", "Cy – Di"].iter().all(|part| sandbox.read("titled/index.html").contains(part)));
    sandbox.run("build club.pgn --set record.game=2 -o one").succeeds().prints("club: a record of 2 moves");
    sandbox.run("build club.pgn --set record.game=4").fails(1).complains("holds 3 games");
    sandbox
        .write("club.pgn", format!("{CLEAN}{}", second.replace("d5", "d3")))
        .run("build club.pgn")
        .fails(1)
        .complains("club.pgn:9:3");
}

#[test]
fn games_are_told_apart_however_they_are_laid_out() {
    let files = [
        ("a.pgn", "[Event \"A\"] 1. e4 (D) e5+- 1-0\n[Event \"B\"] 1. d4 0-1"),
        ("b.pgn", "[Event \"A\"]\n[FEN \"k7/8/8/8/8/8/8/7K\"]\n\n[Event \"B\"]\n[FEN \"k7/8/8/8/8/8/8/6K1\"]"),
        ("c.pdn", "1. 11-15; 23-19 {[%csl R15]} 1-0\n1. 9-13; 22-18 {a\n1-0\nb} 0-1"),
    ];
    for (name, text) in files {
        let sandbox = Sandbox::new();
        sandbox.write(name, text).run(&format!("build {name} --inline")).succeeds();
        assert_eq!(sandbox.list("dist"), ["1/index.html", "2/index.html", "index.html"], "{text}");
    }
    assert_eq!(outline(&pgn("e4!+/- {a [%clk 0:01], b [%eval 1]c}").unwrap().line), "1.e4!±{a, b c}");
    let sandbox = Sandbox::new();
    sandbox.write("site/a.toml", "record.file = 'b.toml'").write("site/b.toml", "record.file = 'a.toml'");
    sandbox.run("build site").fails(1).complains("is not a move");
}

#[test]
fn a_record_for_one_player_tells_nobody_to_move() {
    let sandbox = Sandbox::new();
    sandbox.write("pegs.toml", "extends = 'peg-solitaire'\nrecord.moves = 'd2-d4'").run("build pegs.toml").succeeds();
    let page = Html::parse_document(&sandbox.read("dist/index.html"));
    let statuses = select(&page, "[data-status]").into_iter().map(|status| status.text().join("").trim().to_owned());
    assert_eq!(statuses.collect_vec(), ["", "1. d2-d4"]);
}

#[test]
fn a_diagram_shows_any_position_and_twenty_share_a_sheet() {
    let sandbox = Sandbox::new();
    sandbox.write("post/base.toml", "extends = 'chess'\ntheme.name = 'wood'");
    for number in 0..20 {
        let rows = ["8/8/8/8/3N4/8/8/8", "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR", "k7/8/8/8/8/8/8/7K b"]
            [number % 3];
        let keys =
            [format!("caption = 'Number {number}'"), "marked = 'e4 Rd5 g1-f3'\nbottom = 'o'".into(), String::new()];
        sandbox.write(
            &format!("post/d{number}.toml"),
            format!("extends = './base.toml'\nboard.start = '{rows}'\n[record]\n{}", keys[number / 7]),
        );
    }
    sandbox.run("build post --embed --sheet-at /figures/").succeeds();
    let files = sandbox.list("dist");
    let sheet = files.iter().filter(|path| path.ends_with(".css")).exactly_one().unwrap();
    assert_eq!(files.len(), 21);
    for number in 0..20 {
        let fragment = Html::parse_fragment(&sandbox.read(&format!("dist/d{number}/embed.html")));
        assert!(select(&fragment, "link")[0].attr("href").unwrap().starts_with(&format!("/figures/{sheet}?")));
        let counts =
            ["[data-mark]", "figcaption", ".drawings > *", "input, label"].map(|it| select(&fragment, it).len());
        assert_eq!(counts, [[1, 32, 2][number % 3], usize::from(number < 7), [0, 3, 0][number / 7], 0]);
    }
    sandbox
        .write("won.toml", "board.start = 'xxx/oo./...'\nrecord.moves = '{X has won.}'")
        .run("build won.toml -o won")
        .succeeds();
    assert_eq!(select(&Html::parse_document(&sandbox.read("won/index.html")), ".lit-1").len(), 3);
}
