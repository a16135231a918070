//! What users are told when a game file is wrong.

use std::fs;
use std::path::Path;

use cssttt::internals::spec::{Problem, Source, Spec, locate, parse_position, starter};
use insta::assert_snapshot;
use itertools::Itertools;

fn load(text: &str, sets: &[&str]) -> Result<Spec, Problem> {
    let sets = sets.iter().map(|&set| set.to_owned()).collect_vec();
    Spec::load(&Source::Text { name: "game.toml".into(), text: text.into() }, &sets)
}

fn report(problems: impl IntoIterator<Item = Problem>) -> String {
    problems.into_iter().map(|problem| problem.plain()).join("\n")
}

fn refusals(files: &[&str]) -> String {
    report(files.iter().map(|file| load(file, &[]).map(|spec| spec.title).expect_err(file)))
}

#[test]
fn syntax() {
    assert_snapshot!(refusals(&[
        "title = My game",
        "title = “My game”",
        "[board]\ngravity = True",
        "[board]\nrows = 3\nrows = 4",
        "[board]\nrows: 3",
        "[board]\nstart = \"\"\"\nx..\n...\n",
        "[theme]\nbackground = \"images\\wood.png\"",
        "title =",
        "```toml\ntitle = 'a'\n```",
        "[board]\nrows = ４",
        "[board]\nrows\u{3000}= 4",
        "title =\u{a0}\"Zoë\"",
        "title＝'五子棋'",
        "title = 五子棋！",
        "[rules]\nmisère = true",
        "[theme]\ncolors = { x = '#f00', o = #0a0 }\n\n# Who plays.\n\n[play]\nfirst = 'x'",
        "[theme.colors]\no = #0a0",
        "[board]\nstart = #../.../...",
        "[theme]\ncolors = { o = 'teal'\n\n[play]\nfirst = 'x'",
        "[play]\nopponents = ['easy',\nfirst = 'x'",
    ]));
}

#[test]
fn misspellings() {
    assert_snapshot!(refusals(&[
        "[board]\n\tcolums = 4",
        "[borad]\nrows = 4",
        "[board]\nwidth = 4",
        "rows = 4",
        "start = 'x..'",
        "[rules]\ngravity = true",
        "[theme]\ntitle = 'Mine'",
        "[theme]\ncolours = { x = 'red' }",
        "[play]\nmax_moves = 4",
        "[play]\nzzz = 4",
        "[text]\ndarw = 'Even.'",
        "[text]\nwon-x = '{X} gewinnt!'",
        "extends = 'gomuku'",
        "[play]\nopponents = ['easy', 'Hard']",
        "[theme]\nname = 'dark'",
        "[theme]\nname = '木头的桌面'",
        "language = 'zh_CN'",
        "language = 'german'",
        "[board]\nsize = '3x3'",
        "size = 4",
        "colums = 4",
        "[rules]\ncaptures = true",
        "[rules]\npieces = 3",
        "[play]\nplayers = 2",
    ]));
}

#[test]
fn values() {
    assert_snapshot!(refusals(&[
        "[board]\nrows = 27",
        "[board]\nrows = '4'",
        "[board]\nwrap = 'yes'",
        "board = 3",
        "[rules]\nline = -1",
        "[play]\nopponents = []",
        "[theme]\nmarks = ['A']",
        "[theme]\nmarks = ['A', 'A']",
        "[theme]\ncolors = { x = 'red; top: 0' }",
        "[theme]\nbackground = 'missing.png'",
        "[theme]\nbackground = 'notes.txt'",
        "[theme]\ncss = 'https://example.com/a.css'",
        "title = ' '",
        "title = \"a\\u001b[31m\"",
        "extends = 'gomoku-19'\nplay.max-moves = 361",
    ]));
}

#[test]
fn contradictions() {
    assert_snapshot!(refusals(&[
        "[board]\nstart = '''\n  ....\n  ...\n  ...\n'''",
        "[board]\nstart = 'x../.0./...'",
        "[board]\nstart = ' '",
        "board.start = '....... ....... ....... .......'",
        &format!("[board]\nstart = '{}'", ".".repeat(27)),
        "[board]\nrows = 4\nstart = '.../.../...'",
        "[board]\nstart = '''\n...\nooo\nxx.\n'''",
        "[board]\nstart = 'xox/xox/oxo'",
        "[board]\ngravity = true\nstart = '''\n...\n.x.\no..\n'''",
        "[rules]\nline = 4",
        "[board]\nstart = '..#/.#./#..'",
        "extends = 'surakarta'\n[rules]\nmisere = true",
        "extends = 'surakarta'\n[board]\nrows = 8",
        "extends = 'surakarta'\nencoding = 'selectors'",
        "extends = 'surakarta'\nboard.start = 'x..#../....../....../....../....../.....o'",
        "extends = 'surakarta'\nboard.start = 'x...../....../....../....../....../......'",
        "extends = 'surakarta'\nboard.start = 'xo..../oo..../....../....../....../......'",
        "encoding = 'selectors'\n[play]\nopponents = ['watch']",
    ]));
}

#[test]
fn a_lookalike_in_a_picture_is_named_with_its_plain_symbol() {
    for (lookalikes, plain) in [("ｘＸ✕х", "`x`"), ("ｏо○0", "`o`"), ("．・", "`.`"), ("＃", "`#`"), ("／|", "`/`")]
    {
        for symbol in lookalikes.chars() {
            let shown = load(&format!("board.start = '{symbol}../.../...'"), &[]).unwrap_err().plain();
            assert!(shown.split_once("help:").unwrap().1.contains(plain), "{shown}");
            assert!(symbol.is_ascii() || shown.contains(&format!("U+{:04X}", symbol as u32)), "{shown}");
        }
    }
}

#[test]
fn doubtful_files_get_a_note_and_others_none() {
    let notes = |file: &str| load(file, &[]).unwrap().notes.join("\n");
    let doubtful = [
        ("board.start = 'x.. .o. ...'", "single row of 9 cells; for 3 rows of 3, split them with /"),
        ("board.start = 'x... .o..'", "2 rows of 4"),
        ("board.start = 'x...o....'", "3 rows of 3"),
        ("language = 'fr'", "for `fr`, so the page is in English"),
        ("language = 'FR-ca'\ntext.x = 'Croix'", "in English"),
        ("language = 'x-pig'", "in English"),
        ("language = 'kr'", "for Korean, write `ko`"),
        ("language = 'zh-tw'", "in Simplified Chinese"),
        ("language = 'zh-CN-Hans'", "not a well-formed tag"),
    ];
    for (file, note) in doubtful {
        assert!(notes(file).contains(note), "{file}: {}", notes(file));
    }
    let translated = "language = 'fr'\ntext = { won-x = 'a', won-o = 'b', draw = 'c' }";
    let pictures = ["board.start = 'x . . o . .'", "board.start = 'x...o..../'", "board.start = 'x../.o./...'"];
    for file in ["", "language = 'en-GB'", "language = 'zh-Hans-HK'", translated].into_iter().chain(pictures) {
        assert_eq!(notes(file), "", "{file}");
    }
}

#[test]
fn the_limit_on_a_message_holds_with_its_placeholders_filled() {
    let file =
        |name: usize, uses: usize| format!("[text]\ndraw = '{}'\nx = '{}'", "{x}".repeat(uses), "é".repeat(name));
    assert_eq!(load(&file(100, 20), &[]).unwrap().text.get("draw").chars().count(), 2000);
    for (name, uses, line) in [(100, 21, 2), (2000, 666, 2), (2000, 0, 3)] {
        let shown = load(&file(name, uses), &[]).unwrap_err().plain();
        assert!(shown.contains("placeholders are filled") && shown.contains(&format!("game.toml:{line}:")), "{shown}");
    }
}

#[test]
fn arguments() {
    let sets = ["board.rows", "board.row=4", "rows=4", "board.rows=many", "title.x=1", "play.opponents=easy,hrad"];
    let sets = sets.into_iter().chain(["board.start=x../..", "board.rows="]).map(|set| load("", &[set]).unwrap_err());
    let game = load("", &[]).unwrap().game;
    assert_snapshot!(report(sets.chain([
        load("rules.line = 3", &["board.rows=2", "board.columns=2"]).unwrap_err(),
        locate(Some(Path::new("conect4"))).unwrap_err(),
        locate(Some(Path::new("chess"))).unwrap_err(),
        locate(Some(Path::new("games/gomoku"))).unwrap_err(),
        starter("tictactoe").unwrap_err(),
        parse_position(&game, "x./.o").unwrap_err(),
        parse_position(&game, "x../.#./...").unwrap_err(),
    ])));
}

#[test]
fn later_refusals_point_at_the_last_layer() {
    let spec = load("encoding = 'circuit'\nplay.first = 'x'", &["encoding=selectors"]).unwrap();
    let keys = ["encoding", "play.first", "board.rows"];
    assert_snapshot!(report(keys.map(|key| spec.problem(key, format!("{key} will not do"), "change it".into()))));
}

#[test]
fn unreadable_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.toml");
    let files: [&[u8]; 6] = [
        b"\ntitle = 'caf\xe9'",
        b"a\0=\0",
        b"title = 'a'\r\n\x1a",
        b"\xff\xfe\0\0a\0\0\0",
        b"\xff\xfea\0b",
        &[b'#'; (1 << 20) + 1],
    ];
    let shown = report(files.map(|bytes| {
        fs::write(&path, bytes).unwrap();
        Spec::load(&Source::File(path.clone()), &[]).unwrap_err()
    }));
    assert_snapshot!(shown.replace(&path.display().to_string(), "game.toml"));
}

#[test]
fn huge_mistakes_get_short_reports() {
    let long = |text: &str| text.repeat(200_000);
    let files = [
        format!("{}rows = 1", long(" ")),
        format!("{}rows = 1", long("\n")),
        format!("{} = 1", long("é")),
        format!("title = '{}'", long("五")),
        format!("title = {}", long("[")),
        format!("{}a = 1", long("a.")),
        format!("board.start = '{}'", long("x/")),
        format!("theme.css = '{}.css'", long("a")),
    ];
    for file in files {
        let shown = load(&file, &[]).unwrap_err().plain();
        assert!(shown.len() < 1500 && shown.contains('^'), "{shown}");
    }
}
