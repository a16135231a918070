//! The command line, through the real binary.

mod build;
mod files;
mod forms;
mod inspect;
mod moves;
mod progress;
mod serve;
mod solve;
mod tune;

use std::process::Stdio;

use cssttt::internals::spec::built_ins;
use serde_json::json;

use crate::support::sandbox::{Run, Sandbox};

#[test]
fn help_and_version_go_to_standard_output() {
    let sandbox = Sandbox::new();
    sandbox.run("--help").succeeds().prints("Usage: cssttt <COMMAND>");
    sandbox.run("build --help").succeeds().prints("--minify");
    sandbox.run("--version").succeeds().prints(env!("CARGO_PKG_VERSION"));
}

#[test]
fn wrong_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    let lines = [
        ("", "Usage"),
        ("biuld", "'build'"),
        ("build --minfy", "'--minify'"),
        ("build --inline --embed", "cannot be used with"),
        ("build --id post", "--embed"),
        ("build --embed --id '1 a'", "start with a letter"),
        ("inspect --group state --position .../.../...", "cannot be used with"),
        ("solve --depth deep", "--depth"),
        ("solve --depth 0", "--depth"),
        ("solve --max-positions 0", "--max-positions"),
        ("serve --port 70000", "--port"),
        ("completions cobol", "bash"),
    ];
    for (line, complaint) in lines {
        sandbox.run(line).fails(2).complains(complaint);
    }
    assert_eq!(sandbox.list(""), [""; 0]);
}

#[test]
fn a_wrong_game_exits_with_1_in_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "[board]\nrow = 4");
    for command in ["build", "check", "inspect", "solve"] {
        sandbox.run(&format!("{command} bad.toml")).fails(1).complains("bad.toml:2:1").complains("`rows`");
        sandbox.run(&format!("{command} gomuku")).fails(1).complains("did you mean `gomoku`?");
        sandbox.run(&format!("{command} --set board.rows=27")).fails(1).complains("from 1 to 26");
    }
    assert!(sandbox.list("") == ["bad.toml"] && !sandbox.path("dist").exists());
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let sandbox = Sandbox::new();
    for line in ["build", "games", "schema", "completions bash", "solve", "inspect --group replies", "init", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(sandbox.command(line).stdout(Stdio::from(writer))).succeeds();
    }
    assert_eq!(sandbox.list("dist"), ["index.html", "style.css"]);
}

#[test]
fn games_schema_and_completions() {
    let sandbox = Sandbox::new();
    let games = sandbox.run("games").succeeds().stdout;
    assert!(games.lines().map(|line| line.split(' ').next().unwrap()).eq(built_ins().iter().map(|it| it.name)));
    assert!(sandbox.run("schema").json()["properties"]["board"].is_object());
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        sandbox.run(&format!("completions {shell}")).succeeds().prints("max-positions");
    }
}

#[test]
fn init_writes_a_file_that_builds_its_built_in_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("init conect-four").fails(1).complains("connect-four");
    sandbox.run("init connect-four").succeeds().prints("Wrote cssttt.toml");
    sandbox.run("build -o own").succeeds();
    sandbox.run("build connect-four -o built-in").succeeds();
    assert_eq!(sandbox.read("own/index.html"), sandbox.read("built-in/index.html"));
    sandbox.write("cssttt.toml", "# mine").run("init").fails(1).complains("already exists");
    assert_eq!(sandbox.read("cssttt.toml"), "# mine");
}

#[test]
fn a_picture_whose_rows_are_not_split_is_named_by_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("cssttt.toml", "board.start = 'x.. .o. ...'");
    let cause = "single row of 9 cells; for 3 rows of 3, split them with /";
    for line in
        ["build", "check", "inspect --json", "inspect --moves b1", "solve", "solve --json", "tune --positions 20"]
    {
        sandbox.run(line).exits(0).complains(cause);
    }
    for other in ["board.rows = 3", "rules.line = 10", "rules.ends = [{ when = 'connect', result = 'win' }]"] {
        sandbox
            .write("cssttt.toml", format!("board.start = 'x.. .o. ...'\n{other}"))
            .run("solve")
            .fails(1)
            .complains(cause);
    }
    sandbox.run("solve tic-tac-toe --position 'x.. .o. ...'").fails(1).complains(cause);
    sandbox.write("cssttt.toml", "board.start = 'x.. .o. .../'").run("solve").succeeds();
}

#[test]
fn check_says_what_it_covered_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("check").succeeds().prints("friend o first: all 5,478 reachable positions");
    run.prints("hard is perfect").prints("agree with the engine");
    sandbox
        .run("check --exhaustive --set play.opponents=hard")
        .succeeds()
        .prints("one rule for each of 4,520 positions");
    let run = sandbox.run("check five-by-five --set play.opponents=hard --set play.first=o").succeeds();
    run.prints("seeded games").prints("evaluation function").prints("every gate is exact");
    assert_eq!(sandbox.list(""), [""; 0]);
}

#[test]
fn solve_gives_the_value_and_the_counts() {
    let sandbox = Sandbox::new();
    sandbox.run("solve").succeeds().prints("a draw with perfect play").prints("5,478");
    let solved = sandbox.run("solve --json").json();
    assert_eq!(
        [&solved["positions"], &solved["value"], &solved["games"]["total"]],
        [&json!(5478), &json!("draw"), &json!(255168)]
    );
    assert_eq!(sandbox.run("solve misere --json").json()["best_moves"], json!(["b2"]));
    assert_eq!(sandbox.run("solve --json --set board.columns=4 --set play.first=o").json()["value"], "first");
    assert_eq!(sandbox.run("solve --json --set rules.line=1 --set rules.misere=true").json()["value"], "second");
    assert_eq!(sandbox.run("solve surakarta --depth 3 --json").json()["sequences_by_depth"], json!([16, 256, 5382]));
    sandbox.write("two/a.toml", "").write("two/b.toml", "rules.line = 2");
    let both = sandbox.run("solve two --json").json();
    assert_eq!([&both[0]["value"], &both[1]["value"]], ["draw", "first"]);
}

#[test]
fn limits_are_refused_with_a_way_out() {
    let sandbox = Sandbox::new();
    let refusals = [
        ("solve surakarta", "too large to solve", "--depth"),
        ("solve gomoku", "12,000,000 positions", "--max-positions"),
        ("solve --max-positions 100", "100 positions", "--max-positions"),
        ("solve gomoku --depth 40", "gomoku", "smaller --depth"),
        ("build gomoku --set encoding=selectors", "cannot hold `hard`", "circuit"),
        ("build gomoku --set play.max-moves=0", "`play.max-moves` must be", "a whole number of at least 1 "),
        ("build gomoku-19 --set play.max-moves=300", "300 moves", "240"),
        ("build four-by-four --exhaustive", "100,000 rows", "Leave out --exhaustive"),
        ("build surakarta --exhaustive", "only line games", "Leave out --exhaustive"),
        ("build --exhaustive --set play.opponents=easy", "does not offer `hard`", "add \"hard\""),
    ];
    for (line, reason, way_out) in refusals {
        sandbox.run(line).fails(1).complains(reason).complains(way_out);
    }
    assert!(
        !sandbox.run("solve --depth 10001").fails(1).complains("smaller --depth").stderr.contains("--max-positions")
    );
    sandbox.write("long.toml", "#".repeat((1 << 20) + 1)).run("build long.toml").fails(1).complains("limit of 1 MB");
    assert_eq!(sandbox.list(""), ["long.toml"]);
    sandbox.run("solve --max-positions 20,000").succeeds();
    sandbox.run("build --max-positions 100").succeeds().prints("hard is an evaluation function");
}
