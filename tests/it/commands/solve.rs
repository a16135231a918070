//! `cssttt solve` from a position, and its trees.

use std::process::Command;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::sandbox::{Run, Sandbox};

fn solved(arguments: &str) -> Value {
    Sandbox::new().run(&format!("solve {arguments} --json")).json()
}

#[test]
fn each_move_has_a_value_and_a_distance() {
    let facts = solved("--moves 'b2 b3 a1'");
    assert_eq!([&facts["first"], &facts["value"], &facts["plies"]], [&json!("o"), &json!("second"), &json!(4)]);
    assert_eq!(facts["moves"][1], json!({ "move": "c3", "value": "loss", "plies": 4 }));
    assert_eq!((&facts["best_line"][0], facts["best_line"].as_array().unwrap().len()), (&json!("c3"), 4));
    assert_eq!(solved("--position .o./.x./x.."), facts);
    assert_eq!(solved("")["moves"][0], json!({ "move": "a3", "value": "draw", "plies": null }));
    assert_eq!(solved("--position xx./oo./...")["moves"][1], json!({ "move": "c2", "value": "win", "plies": 1 }));
    assert_eq!(solved("--position xx./oo./... --turn x")["best_line"], json!(["c3"]));
    Sandbox::new().run("solve --position xxx/oo./...").succeeds().prints("the game is over, and x has won");
    Sandbox::new().run("solve --moves 'b2 c3 a1'").succeeds().prints("62 (o wins 24, x 34, drawn 4)");
}

#[test]
fn a_position_that_cannot_arise_is_refused() {
    let sandbox = Sandbox::new();
    let slips = [
        ("solve --position x../.../... --turn x", "cannot arise", "not the turn of x"),
        ("solve --position k../.../...", "--position:1:1", "a king"),
        ("solve hex --set board.start=../.. --position xx/x.", "cannot arise", "take turns"),
        ("solve checkers --set board.rows=4 --set board.columns=4 --position .o../..../..../.x..", "b1", "never hold"),
    ];
    for (line, place, reason) in slips {
        sandbox.run(line).fails(1).complains(place).complains(reason);
    }
}

#[test]
fn large_games_give_their_short_forced_wins() {
    let facts = solved("connect-four --moves 'd d c c' --max-positions 400,000");
    assert_eq!(
        [&facts["best_moves"], &facts["plies"], &facts["positions"]],
        [&json!(["b1", "e1"]), &json!(3), &Value::Null]
    );
    assert_eq!(facts["undecided_moves"], json!(["c3", "d3", "a1", "f1", "g1"]));
    let facts = solved("gomoku --moves 'h8 a1 i8 a15 j9 o1 j10 o15' --max-positions 400,000");
    assert_eq!((&facts["plies"], &facts["best_line"][0]), (&json!(5), &json!("j8")));
    let lost = solved("gomoku --moves 'h8 a1 i8 a15 j8 o1 k8'");
    assert_eq!((&lost["value"], lost["moves"].as_array().unwrap().len()), (&json!("second"), 218));
    let race = "breakthrough --position ......oo/......../x......./......../......../......../......../......xx";
    assert_eq!(solved(&format!("{race} --turn x --max-positions 400,000"))["plies"], 3);
    Sandbox::new().run("solve gomoku --moves h8 --max-positions 50,000").fails(1).complains("neither side can force");
}

#[test]
fn graphviz_draws_the_tree() {
    let sandbox = Sandbox::new();
    sandbox.write("a \"b\\.toml", "");
    // Nodes, and the label of the first.
    let trees = [
        (r#"'a "b\.toml' --tree 2"#, 16, r"x to move\na draw"),
        ("--tree 9 --moves 'b2 b3 a1 c3 c1'", 26, r"o to move\no wins in 1 ply"),
        ("connect-four --tree 1", 5, "undecided"),
        ("connect-four --tree 1 --moves 'a b a b a b'", 8, "x wins in 1 ply"),
        ("hex --set board.start=../.. --tree 1", 3, r". . \n . .\n"),
    ];
    for (arguments, count, label) in trees {
        sandbox.write("tree.dot", sandbox.run(&format!("solve {arguments}")).succeeds().stdout);
        let dot = std::env::var_os("DOT").unwrap_or("dot".into());
        let graph = Run::of(Command::new(dot).arg("-Tjson0").arg(sandbox.path("tree.dot"))).json();
        let labels =
            graph["objects"].as_array().unwrap().iter().map(|node| node["label"].as_str().unwrap()).collect_vec();
        assert_eq!((labels.len(), graph["edges"].as_array().unwrap().len() + 1), (count, count), "{arguments}");
        assert!(labels[0].contains(label), "{arguments}: {}", labels[0]);
    }
    sandbox.run("solve gomoku --tree 3").fails(1).complains("a smaller --tree");
}

#[test]
fn a_puzzle_is_solved_though_its_game_is_too_large() {
    let sandbox = Sandbox::new();
    sandbox.write("mate.toml", include_str!("../../../games/puzzles/mate-in-2.toml"));
    sandbox
        .run("solve mate.toml")
        .succeeds()
        .prints("win in 2 moves, only by Rb8")
        .prints("1… Rb8  2. Kc7 Qd6#")
        .prints("6  . . K . . . p .");
    let solution = |command: &str| {
        sandbox.run(&format!("{command} two.toml --json --max-positions 500000")).json()["puzzle"].clone()
    };
    sandbox.write("two.toml", include_str!("../../../games/puzzles/two-ways.toml"));
    assert_eq!(solution("solve"), solution("inspect"));
    assert_eq!(sandbox.run("solve mate.toml --json").json()["puzzle"]["solution"][0], "g8-b8");

    sandbox.write("small.toml", include_str!("../../../games/puzzles/far-corner.toml"));
    let answer = sandbox.run("solve small.toml --json").json();
    assert!(answer["positions"].is_u64() && answer["puzzle"]["shortest"] == 3, "{answer}");
    sandbox.run("solve small.toml --set play.win-in=2").succeeds().prints("no win in 2 moves").prints("a3");
}
