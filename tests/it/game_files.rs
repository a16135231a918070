//! What game files mean.

use std::fs;
use std::path::Path;

use cssttt::internals::game::{BySide, Grid, Side};
use cssttt::internals::spec::{
    EncodingChoice, Located, Opponent, Pieces, Problem, Source, Spec, built_ins, index_text, locate, parse_position,
    schema, starter,
};
use itertools::Itertools;
use serde_json::Value;

const REFERENCE: &str = include_str!("../../docs/game-files.md");

fn strings(sets: &[&str]) -> Vec<String> {
    sets.iter().map(|&set| set.into()).collect()
}

fn try_load(text: &str, sets: &[&str]) -> Result<Spec, Problem> {
    Spec::load(&Source::Text { name: "game.toml".into(), text: text.into() }, &strings(sets))
}

fn load(text: &str, sets: &[&str]) -> Spec {
    try_load(text, sets).unwrap_or_else(|problem| panic!("{}", problem.plain()))
}

fn load_file(path: &Path) -> Spec {
    Spec::load(&Source::File(path.into()), &[]).unwrap_or_else(|problem| panic!("{}", problem.plain()))
}

fn built_in(name: &str) -> Spec {
    Spec::load(&Source::built_in(name).unwrap(), &[]).unwrap()
}

/// Everything that a page is made from.
fn meaning(spec: &Spec) -> String {
    format!("{:?}", (&spec.title, &spec.language, spec.encoding, &spec.game, &spec.play, &spec.theme, &spec.text))
}

fn start(spec: &Spec) -> String {
    spec.game.start.to_string()
}

#[test]
fn built_ins_are_the_files_under_games() {
    let Located::Site(mut files) = locate(Some(Path::new("games")), &[]).unwrap() else { panic!("games is a folder") };
    files.retain(|file| !file.name.contains('/'));
    let names = built_ins().iter().map(|game| game.name).sorted().collect_vec();
    assert_eq!(files.iter().map(|file| &file.name).collect_vec(), names);
    for file in files {
        assert_eq!(meaning(&file.load(&[]).unwrap()), meaning(&built_in(&file.name)));
    }
    assert!(names.iter().map(|name| built_in(name).title).all_unique());
}

#[test]
fn an_empty_file_is_tic_tac_toe() {
    assert_eq!(meaning(&load("", &[])), meaning(&built_in("tic-tac-toe")));
    assert_eq!(load("", &[]).play.preselected(), Opponent::Hard);
}

#[test]
fn a_starter_means_whichever_built_in_it_extends() {
    for (game, other) in built_ins().iter().circular_tuple_windows() {
        let text = starter(game.name).unwrap();
        assert_eq!(meaning(&load(&text, &[])), meaning(&built_in(game.name)));
        let changed = text.replacen(&format!("extends = \"{}", game.name), &format!("extends = \"{}", other.name), 1);
        assert_eq!(meaning(&load(&changed, &[])), meaning(&built_in(other.name)));
    }
}

#[test]
fn every_example_of_a_starter_works_when_uncommented() {
    for game in built_ins() {
        let text = starter(game.name).unwrap();
        let lines = text.lines().collect_vec();
        let is_an_example = |line: &&str| {
            line.split_once(" = ").is_some_and(|(key, _)| key.starts_with("# ") && !key[2..].contains(' '))
        };
        let examples = lines.iter().positions(is_an_example).collect_vec();
        assert!(examples.len() >= 20, "{text}");
        for first in examples {
            let is_open = ["[", "\"\"\"", "'''"].iter().any(|opener| lines[first].ends_with(opener));
            let last = (first..).find(|&at| !is_open || matches!(lines[at], "# ]" | "# \"\"\"" | "# '''")).unwrap();
            let bared =
                lines.iter().enumerate().map(|(at, line)| if (first..=last).contains(&at) { &line[2..] } else { line });
            let spec = load(&{ bared }.join("\n"), &[]);
            assert!(spec.notes.is_empty() && spec.weights.is_none(), "{}: {}", game.name, lines[first]);
        }
    }
}

#[test]
fn later_layers_win() {
    let spec = load("extends = 'gomoku'\nrules.line = 4\nboard.rows = 9", &["rules.line=7", "rules.line=6"]);
    let Some(game) = spec.game.as_line() else { panic!("gomoku is a line game") };
    assert_eq!((game.rules.length, game.grid()), (6, Grid::new(9, 15)));
    assert!(spec.is_set_by_user("board.rows") && spec.is_set_by_user("board"));
    assert!(!spec.is_set_by_user("board.columns") && !spec.is_set_by_user("encoding"));
    assert_eq!(load("extends = 'gomoku'", &["extends=misere"]).title, "Misère tic-tac-toe");
}

#[test]
fn a_later_size_or_picture_replaces_the_earlier() {
    assert_eq!(start(&load("board.rows = 5", &["board.start=x../..."])), "x../...");
    assert_eq!(start(&load("board.start = 'x.../...#'", &["board.rows=3"])), "..../..../....");
    assert_eq!(start(&load("extends = 'gomoku'\nboard.start = '#.....'", &[])), "#.....");
    assert_eq!(start(&load("board = { rows = 1, start = 'x..' }", &[])), "x..");
}

#[test]
fn set_takes_toml_or_plain_text() {
    for (set, title) in [("title=2048", "2048"), ("title=\"a b\"", "a b"), ("title = a=b # c", "a=b # c")] {
        assert_eq!(load("", &[set]).title, title);
    }
    for list in ["[\"watch\", 'easy', 'easy']", "[watch, easy]", "watch,easy", "'watch','easy'"] {
        assert_eq!(load("", &[&format!("play.opponents={list}")]).play.opponents, [Opponent::Easy, Opponent::Watch]);
    }
    let colors = load("theme.colors = { x = 'red', o = 'blue' }", &["theme.colors.x=#1238"]).theme.colors;
    assert_eq!(colors, BySide { x: Some("#11223388".into()), o: Some("#0000ff".into()) });
    assert_eq!(start(&load("", &["board={ rows = 1 }"])), "...");
}

#[test]
fn files_mean_the_same_however_they_were_saved() {
    let clean = "title = \"Zoë 五\"\n[board]\nstart = \"\"\"\nx..\n.#.\n..o\n\"\"\"\n[rules]\nline = 2\n";
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect_vec();
    let notepad = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let variants = [
        notepad.clone().into_bytes(),
        utf16(&notepad, u16::to_le_bytes),
        utf16(&notepad, u16::to_be_bytes),
        clean.replace('\n', "\r\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace(" = ", "\t=\t").into(),
        clean.replace("x..\n.#.\n..o", "\n\tX . .  \n\n    . # .\n\u{a0}. . O\n").into(),
        clean.replace("x..\n.#.\n..o", "x.. / .#. /\n..o/").into(),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.toml");
    for variant in variants {
        fs::write(&path, variant).unwrap();
        assert_eq!(meaning(&load_file(&path)), meaning(&load(clean, &[])));
    }
}

#[test]
fn marks_rest_above_holes_only_when_the_cells_below_are_full() {
    assert!(try_load("board = { gravity = true, start = 'x../#../o..' }", &[]).is_ok());
    assert!(try_load("board = { gravity = true, start = 'x../#../#..' }", &[]).is_ok());
    assert!(try_load("board = { gravity = true, start = 'x../#../...' }", &[]).is_err());
}

#[test]
fn surakarta_needs_only_its_kind() {
    for text in ["rules.kind = 'surakarta'", "extends = 'connect-four'\nrules.kind = 'surakarta'"] {
        let spec = load(text, &["play.opponents=watch"]);
        assert_eq!(spec.game.start.to_string(), "oooooo/oooooo/....../....../xxxxxx/xxxxxx");
        assert_eq!((spec.title.as_str(), spec.theme.pieces), ("Surakarta", Pieces::Counters));
    }
}

#[test]
fn a_kind_replaces_the_board_and_the_rules_below_it() {
    let plain = meaning(&load("encoding = 'circuit'", &[]));
    assert_eq!(meaning(&load("extends = 'surakarta'\nrules.kind = 'line'", &[])), plain);
    assert_eq!(
        meaning(&load("encoding = 'circuit'\nrules.moves = [{ action = 'loop' }]", &["rules.kind=line"])),
        plain
    );
    assert_eq!(load("extends = 'gomoku'\nrules.kind = 'line'", &[]).title, "Gomoku");
    assert_eq!(start(&load("rules.kind = 'surakarta'", &["board.rows=4", "board.columns=4"])), "oooo/..../..../xxxx");
}

#[test]
fn lists_mean_the_same_in_every_spelling() {
    let short = meaning(&load("rules = { line = 2, exact = true, misere = true }", &[]));
    let end = "{ when = 'line', length = 2, exact = true, result = 'lose' }";
    let headed =
        "[[rules.moves]]\naction = 'place'\n[[rules.ends]]\nwhen = 'line'\nlength = 2\nexact = true\nresult = 'lose'";
    assert_eq!(meaning(&load(&format!("rules.ends = [{end}]"), &[])), short);
    assert_eq!(meaning(&load(headed, &[])), short);
    for list in [format!("[{end}]"), end.into(), "[{when=line,length=2,exact=true,result=lose}]".into()] {
        assert_eq!(meaning(&load("rules.line = 3", &[&format!("rules.ends={list}")])), short);
    }
}

#[test]
fn shorthand_changes_an_inherited_line_and_a_list_drops_inherited_shorthand() {
    let ends =
        |spec: Spec| spec.rules.all_ends().iter().map(|end| (end.when.signature(), end.result)).collect::<Vec<_>>();
    let listed = "rules.ends = [{ when = 'line', length = 3, result = 'win' }]";
    assert_eq!(ends(load(listed, &["rules.misere=true"])), ends(built_in("misere")));
    assert_eq!(ends(load(listed, &["extends=misere"])), ends(built_in("tic-tac-toe")));
    assert_eq!(ends(load("extends = 'misere'", &["rules.moves={action=place,supply=3}"])), ends(built_in("misere")));
}

#[test]
fn selectors_drop_what_only_the_built_in_asked_for() {
    let spec = load("extends = 'connect-four'\nencoding = 'selectors'", &[]);
    assert_eq!(spec.encoding, EncodingChoice::Selectors);
    assert!(!spec.play.offers(Opponent::Watch));
}

#[test]
fn a_move_limit_that_the_game_cannot_reach_is_clamped() {
    assert_eq!(load("extends = 'gomoku'\nplay.max-moves = 100000", &[]).play.max_moves, Some(240));
    assert!(try_load("extends = 'gomoku-19'\nplay.max-moves = 241", &[]).is_err());
}

#[test]
fn titles_follow_the_rules_and_the_language() {
    let teachers = "board = { columns = 4, gravity = true }\nrules.misere = true";
    assert_eq!(load(teachers, &[]).title, "3 in a row · 4×3 · gravity · misère");
    assert_eq!(load(teachers, &["language=ja"]).title, "3目並べ · 4×3 · 重力あり · 並べたら負け");
    assert_eq!(load("extends = 'surakarta'", &["board.rows=8", "board.columns=8"]).title, "Surakarta · 8×8");
    let race =
        "board.layout = 'rows'\nrules = { moves = [{ action = 'step' }], ends = [{ when = 'reach', result = 'win' }] }";
    assert_eq!(load(race, &["board.shape=hex"]).title, "Race across · 3×3 · hexagons · steps");
    assert_eq!(load("extends = 'gomoku'\nlanguage = 'zh-CN'\ntheme.name = 'neon'", &[]).title, "五子棋");
}

#[test]
fn sides_are_named_after_their_look() {
    let cases = [
        ("", "X O"),
        ("theme.colors.x = 'teal'", "X O"),
        ("extends = 'gomoku'", "Black White"),
        ("extends = 'connect-four'", "Red Yellow"),
        ("extends = 'surakarta'", "Red Blue"),
        ("extends = 'gomoku'\ntheme.colors.o = 'teal'", "Player 1 Player 2"),
        ("extends = 'gomoku'\ntheme.marks = ['🐱', '🐶']", "🐱 🐶"),
        ("theme.marks = ['A', 'B']\ntext.x = '{o}'", "{o} B"),
    ];
    for (file, names) in cases {
        assert_eq!(load(file, &["text.draw={x} {o}"]).text.get("draw"), names, "{file}");
    }
}

#[test]
fn other_languages_fall_back_to_english() {
    let spec = load("language = 'it-CH'\ntext.limit = '{n} in {moves}'", &[]);
    assert_eq!(
        [spec.language.as_str(), spec.text.get("limit"), spec.text.get("undo")],
        ["it-CH", "3 in {moves}", "Undo"]
    );
    assert_eq!(index_text("KO").get("games"), "게임 목록");
}

#[test]
fn theme_files_are_found_beside_the_game_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let game = folder.path().join("game.toml");
    write("extra.css", "\u{feff}a {}\r\n");
    for (name, safe) in [
        ("my table #1.PNG", "my-table-1.png"),
        ("桌.png", "background.png"),
        ("_a.b.png", "a-b.png"),
        ("Com1.png", "background.png"),
    ] {
        write(name, "image");
        write("game.toml", &format!("theme = {{ background = '{name}', css = 'extra.css' }}"));
        let spec = load_file(&game);
        assert_eq!(spec.inputs(), ["game.toml", name, "extra.css"].map(|name| folder.path().join(name)));
        let theme = spec.theme;
        assert_eq!(theme.css.as_deref(), Some("a {}\n"));
        assert_eq!(theme.background.map(|asset| (asset.file_name, asset.media_type)), Some((safe.into(), "image/png")));
    }
}

#[test]
fn a_folder_gives_its_game_files_in_order() {
    let folder = tempfile::tempdir().unwrap();
    assert!(locate(Some(folder.path()), &[]).is_err());
    for name in ["b.toml", "a-1.toml", "a.TOML", ".#b.toml", "notes.txt"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let Ok(Located::Site(files)) = locate(Some(folder.path()), &[]) else { panic!("it is a folder") };
    assert_eq!(files.iter().map(|file| &file.name).collect_vec(), ["a", "a-1", "b"]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_differ_only_in_case_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    ["Go.toml", "go.toml"].iter().for_each(|name| fs::write(folder.path().join(name), "").unwrap());
    assert!(locate(Some(folder.path()), &[]).unwrap_err().to_string().contains("the same folder"));
}

#[test]
fn a_position_must_follow_from_the_start() {
    let game = load("board = { gravity = true, start = '..#/.../x..' }", &[]).game;
    assert_eq!(parse_position(&game, &game.start(Side::X), "..# / O.. / X.o").unwrap().to_string(), "..#/o../x.o");
    for wrong in ["..#/x..", ".../.../x..", "#.#/.../x..", "..#/.../o..", "..#/.o./x..", ""] {
        assert!(parse_position(&game, &game.start(Side::X), wrong).is_err(), "{wrong}");
    }
    let game = built_in("surakarta").game;
    assert!(parse_position(&game, &game.start(Side::X), "x...../....../....../....../....../.....o").is_ok());
}

/// Every dotted key that takes a value, with its schema.
fn keys(prefix: &str, schema: &Value) -> Vec<(String, Value)> {
    let Some(properties) = schema["properties"].as_object() else { return vec![(prefix[1..].into(), schema.clone())] };
    assert_eq!(schema["additionalProperties"], false);
    properties.iter().flat_map(|(name, schema)| keys(&format!("{prefix}.{name}"), schema)).collect()
}

#[test]
fn the_schema_the_starter_and_the_docs_describe_every_key() {
    let starter = starter("misere").unwrap();
    for (key, schema) in keys("", &serde_json::from_str(&schema()).unwrap()) {
        assert!(schema["description"].is_string() && schema["type"].is_string(), "{key}: {schema}");
        let name = key.rsplit('.').next().unwrap();
        assert!(key.starts_with("text.") || starter.contains(&format!("{name} = ")), "{key} is not in the starter");
        assert!(key.starts_with("text.") || REFERENCE.contains(&format!("`{key}`")), "{key} is not in the docs");
    }
}

#[test]
fn the_examples_in_the_reference_are_valid() {
    let examples = REFERENCE.split("```toml").skip(1).filter_map(|rest| rest.split("```").next());
    let titles = examples.map(|example| load(example, &[]).title).collect_vec();
    assert!(REFERENCE.contains(&titles[0]), "the page quotes its first example's title");
}

#[test]
fn mangled_files_and_sets_are_read_or_refused_with_a_fix() {
    let scraps = [
        "\"",
        "'",
        "\"\"\"",
        "[",
        "]",
        "{",
        "}",
        "=",
        ".",
        ",",
        "\n",
        "\r",
        "\t",
        "\\",
        "#",
        "/",
        "é",
        "五",
        "\u{301}",
        "\0",
        "\u{1b}",
        "\u{feff}",
        " ",
        "-1",
        "0",
        "2",
        "99999999999999999999",
        "1.5",
        "true",
        "x",
        "o",
        "1979-05-27",
        "[[a]]",
    ];
    let files = [
        include_str!("../../games/checkers.toml").into(),
        starter("connect-four").unwrap().replace("\n# rows", "\nrows").replace("\n# marks", "\nmarks"),
        "title = 'é'\n[board]\ngravity = true\nstart = \"\"\"\n...\n.#.\nx.o\n\"\"\"\n[theme]\ncolors.x = 'hsl(1 2% 3%)'".into(),
    ];
    let keys = keys("", &serde_json::from_str(&schema()).unwrap());
    let keys = keys.iter().map(|(key, _)| key.as_str()).filter(|key| !key.starts_with("text.")).collect_vec();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let mut file = random.choice(&files).unwrap().chars().map(String::from).collect_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..file.len());
            file[at] = random.choice(scraps).unwrap().into();
        }
        let value = (0..random.usize(..5)).map(|_| random.choice(scraps).unwrap()).join("");
        let set = format!("{}={value}", random.choice(&keys).unwrap());
        for problem in [try_load(&file.concat(), &[]).err(), try_load("", &[&set]).err()].into_iter().flatten() {
            let shown = problem.plain();
            assert!(shown.contains("help:") && !shown.contains(['\u{1b}', '\0']), "{shown}");
            assert!(shown.contains('^') || shown.contains("game.toml"), "{shown}");
        }
    }
}
