//! What users are told when a game file is wrong.

use std::fs;
use std::path::Path;

use cssttt::internals::game::Side;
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
        "extends = 'surakarta'\nencoding = 'selectors'",
        "extends = 'surakarta'\nboard.start = 'x...../....../....../....../....../......'",
        "extends = 'surakarta'\nboard.start = 'xo..../oo..../....../....../....../......'",
        "encoding = 'selectors'\n[play]\nopponents = ['watch']",
    ]));
}

#[test]
fn slips_in_lists() {
    let files = [
        "[rules]\nmoves = [{ action = 'stpe' }]",
        "[rules]\nmoves = [\n  { action = 'place' }\n  { action = 'step' },\n]",
        "[rules]\nmoves = [{ action = place }]",
        "[rules]\nmoves = ['place']",
        "[rules]\nmoves = []",
        "[rules.moves]\naction = 'place'",
        "[[rules.moves]]\naction = 'step'\ndirection = ['forward']",
        "[[rules.moves]]\naction = 'step'\ndirections = 'forward'",
        "[[rules.moves]]\naction = 'step'\ndirections = ['forward', 'north']",
        "[[rules.moves]]\naction = 'place'\n\n[[rules.moves]]\nonto = 'any'",
        "[[rules.moves]]\naction = 'place'\npass = true",
        "[[rules.moves]]\naction = 'place'\nwhen = 'stuck'",
        "[[rules.moves]]\naction = 'step'\nchain = true",
        "[rules]\nends = [{ when = 'line', length = 3, directions = ['orthogonal'], result = 'win' }]",
        "[rules]\nflips = true",
        "[rules]\nends = [{ when = 'line', result = 'win' }]",
        "[rules]\nends = [{ when = 'line', line = 3, result = 'win' }]",
        "[rules]\nends = [{ when = 'stuck' }]",
        "[rules]\nends = [{ when = 'stuck', result = 'loss' }]",
        "[rules]\nends = [{ when = 'reach', plies = 3, result = 'win' }]",
        "[rules]\nends = [{ when = 'quiet', plies = 0, result = 'draw' }]",
        &format!("[rules]\nends = [\n{}]", "  { when = 'stuck', result = 'win' },\n".repeat(9)),
        "[rules]\nline = 4\nends = [{ when = 'line', length = 3, result = 'win' }]",
        "[rules]\nkind = 'line'\nmoves = [{ action = 'place' }]",
        "[board]\nlayout = 'rows'\nstart = '.../.../...'",
    ];
    let sets = ["rules.moves=[{action=stpe}]", "rules.moves=[{action=step", "rules.moves.action=step"];
    assert_snapshot!([refusals(&files), report(sets.map(|set| load("", &[set]).unwrap_err()))].join("\n"));
}

#[test]
fn mixes_that_cannot_work() {
    const PLACE: &str = "{ action = 'place' }";
    const STEP: &str = "{ action = 'step' }";
    const ROWS: &str = "layout = 'rows', rows = 6, columns = 6";
    const STUCK: &str = "{ when = 'stuck', result = 'lose' }";
    const REACH: &str = "{ when = 'reach', result = 'win' }";
    const LINE: &str = "{ when = 'line', length = 3, result = 'win' }";
    const CONNECT: &str = "{ when = 'connect', result = 'win' }";
    const QUIET: &str = "{ when = 'quiet', plies = 20, result = 'draw' }";
    let mixes: [(&str, &[&str], &[&str]); _] = [
        ("", &[PLACE, PLACE], &[LINE]),
        ("", &[PLACE, STEP], &[LINE]),
        ("", &["{ action = 'place', supply = 5 }", STEP], &[LINE]),
        ("gravity = true", &["{ action = 'place', supply = 3 }", STEP], &[LINE]),
        ("gravity = true, shape = 'hex'", &[PLACE], &[LINE]),
        ("gravity = true, layout = 'centre'", &[PLACE], &[LINE]),
        ("wrap = true", &[PLACE], &[CONNECT]),
        ("wrap = true, layout = 'rows', rows = 6", &["{ action = 'loop' }"], &[STUCK]),
        ("wrap = true, layout = 'rows', columns = 2", &[STEP], &[REACH]),
        ("wrap = true, layout = 'rows', rows = 4, columns = 5", &["{ action = 'jump' }"], &[STUCK]),
        ("layout = 'rows'", &["{ action = 'loop' }"], &[STUCK]),
        ("layout = 'rows', shape = 'hex'", &["{ action = 'loop' }"], &[STUCK]),
        ("layout = 'rows', shape = 'hex'", &["{ action = 'step', directions = ['diagonal'] }"], &[REACH]),
        (ROWS, &["{ action = 'step', directions = ['lines'] }"], &[REACH]),
        (ROWS, &[STEP, "{ action = 'jump', by = 'kings' }"], &[REACH]),
        ("layout = 'rows'", &["{ action = 'step', directions = ['backward'] }"], &[STUCK]),
        ("start = 'o.../..../..../x...'", &["{ action = 'step', directions = ['diagonal'], onto = 'enemy' }"], &[]),
        ("start = 'oo/xx'", &[STEP], &[STUCK]),
        ("", &[STEP], &[REACH]),
        ("", &["{ action = 'place', flips = true }"], &[STUCK]),
        ("start = 'x../.../o..'", &[STEP], &[REACH]),
        ("start = 'x../x../x..'", &[PLACE], &[CONNECT]),
        ("", &["{ action = 'place', supply = 2 }", STEP], &[LINE]),
        ("", &["{ action = 'place', supply = 2 }", STEP], &[CONNECT]),
        ("", &[PLACE], &["{ when = 'line', length = 4, result = 'win' }"]),
        ("start = 'o../.../x..'", &["{ action = 'step', directions = ['sideways'] }"], &[REACH]),
        ("", &[PLACE], &[LINE, QUIET]),
        ("layout = 'centre'", &["{ action = 'place', flips = true }"], &[QUIET]),
        ("start = 'oo../..../..../..xx'", &[STEP], &[STUCK]),
        ("rows = 4", &[PLACE], &[LINE, "{ when = 'line', length = 4, result = 'lose' }"]),
        (ROWS, &[STEP], &[QUIET, "{ when = 'quiet', plies = 9, result = 'draw' }"]),
        (ROWS, &[STEP], &[REACH, REACH]),
        ("rows = 13, columns = 14", &[PLACE], &[CONNECT]),
    ];
    let list = |entries: &[&str]| entries.iter().map(|entry| format!("  {entry},\n")).join("");
    let files = mixes.map(|(board, moves, ends)| {
        format!("board = {{ {board} }}\n[rules]\nmoves = [\n{}]\nends = [\n{}]", list(moves), list(ends))
    });
    let inherited = [
        "board.layout = 'rows'\nrules.moves = [{ action = 'step' }]",
        "extends = 'surakarta'\nboard.wrap = true",
        "extends = 'surakarta'\nboard.rows = 3",
    ];
    assert_snapshot!(refusals(&files.iter().map(String::as_str).chain(inherited).collect_vec()));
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
        ("language = 'it'", "for `it`, and [text] lacks"),
        ("language = 'IT-ch'\ntext = { won-x = 'a', won-o = 'b', draw = 'c' }", "in English"),
        ("language = 'x-pig'", "in English"),
        ("language = 'kr'", "for Korean, write `ko`"),
        ("language = 'zh-tw'", "in Simplified Chinese"),
        ("language = 'zh-CN-Hans'", "not a well-formed tag"),
    ];
    for (file, note) in doubtful {
        assert!(notes(file).contains(note), "{file}: {}", notes(file));
    }
    let whole = format!("language = 'it'\n[text]\n{}", include_str!("../../templates/text/es.toml"));
    let (translated, partial) = (whole.as_str(), whole.replace("\nundo = ", "\n# "));
    assert!(notes(&partial).contains("lacks 1 of") && notes(&partial).contains("`cssttt schema`"));
    let pictures = ["board.start = 'x . . o . .'", "board.start = 'x...o..../'", "board.start = 'x../.o./...'"];
    for file in ["", "language = 'en-GB'", "language = 'pt-BR'", "language = 'zh-Hans-HK'", translated]
        .into_iter()
        .chain(pictures)
    {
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
        locate(Some(Path::new("conect4")), &[]).unwrap_err(),
        locate(Some(Path::new("ludo")), &[]).unwrap_err(),
        locate(Some(Path::new("games/gomoku")), &[]).unwrap_err(),
        starter("tictactoe").unwrap_err(),
        parse_position(&game, &game.start(Side::X), "x./.o").unwrap_err(),
        parse_position(&game, &game.start(Side::X), "x../.#./...").unwrap_err(),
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
