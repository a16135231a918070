//! `cssttt inspect`

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

#[test]
fn the_groups_are_those_of_the_built_sheet() {
    let sandbox = Sandbox::new();
    for (game, encoding, hard) in [("tic-tac-toe", "selectors", "perfect"), ("five-by-five", "circuit", "evaluation")] {
        sandbox.run(&format!("build {game}")).succeeds();
        let facts = sandbox.run(&format!("inspect {game} --json")).json();
        assert_eq!([&facts["name"], &facts["encoding"], &facts["hard"]], [game, encoding, hard]);
        let table = sandbox.run(&format!("inspect {game}")).succeeds().prints("\ntotal").stdout;
        for name in ["state", "turns", "marks", "replies", "verdicts", "reset"] {
            let group = facts["groups"].as_array().unwrap().iter().find(|group| group["name"] == name).expect(name);
            let css = sandbox.run(&format!("inspect {game} --group {name}")).succeeds().stdout;
            assert!(sandbox.read("dist/style.css").contains(&css), "{name}");
            assert_eq!(group["bytes"], css.trim_end().len());
            let row = table.lines().find(|line| line.starts_with(&format!("{name} "))).unwrap().replace(',', "");
            let columns = ["rules", "selectors", "bytes", "minified_bytes"].map(|column| group[column].to_string());
            assert_eq!(row.split_whitespace().skip(1).collect_vec(), columns);
        }
    }
    assert!(sandbox.run("inspect --group turns --json").json()["css"].as_str().unwrap().contains(":checked ~"));
    assert_eq!(sandbox.run("inspect --exhaustive --set play.opponents=hard --json").json()["reply_selectors"], 4520);
    sandbox.run("inspect --group reply").fails(1).complains("replies");
}

fn position(game: &str, board: &str) -> Value {
    Sandbox::new().run(&format!("inspect {game} --position '{board}' --json")).json()
}

#[test]
fn a_position_shows_the_board_the_reply_and_the_selector_of_the_sheet() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.run("inspect --position xx./.o./...").succeeds().prints(" 3  x x *\n 2  . o .\n 1  . . .\n    a b c");
    run.prints("Reply     c3 (hard)").prints("Block on c3.").prints("#x-a3:checked ~ #x-b3:checked");
    sandbox.run("build").succeeds();
    let facts = position("", "x../.o./..x");
    assert!(["a2", "b1", "b3", "c2"].contains(&facts["reply"].as_str().unwrap()), "{facts}");
    assert!(sandbox.read("dist/style.css").contains(facts["selector"].as_str().unwrap()));
}

#[test]
fn the_deciding_rule_and_those_that_it_beat_are_on_their_lines() {
    let sandbox = Sandbox::new();
    sandbox.run("build").succeeds();
    let sheet = sandbox.read("dist/style.css");
    let beaten = ["xx./oo./x..", "x../.o./...", "xxx/oo./...", "x../.../..."].map(|board| {
        let facts = position("", board);
        let beaten = facts["beaten"].as_array().unwrap();
        for rule in beaten.iter().chain([&facts]) {
            let from_there = sheet.lines().skip(rule["line"].as_u64().unwrap() as usize - 1).join("\n");
            assert!(from_there.starts_with(rule["selector"].as_str().unwrap().split(" {").next().unwrap()), "{rule}");
        }
        beaten.iter().map(|rule| rule["why"].as_str().unwrap().to_owned()).collect_vec()
    });
    assert!(beaten[0].contains(&"Block on c3.".into()) && beaten[2].is_empty(), "{beaten:?}");
    sandbox
        .run("inspect --moves 'a3 a2 b3 b2 a1'")
        .succeeds()
        .prints("Line      style.css:")
        .prints("Beats     style.css:");
}

#[test]
fn a_position_that_hard_never_reaches_says_so_and_names_the_perfect_move() {
    for encoding in ["--set encoding=selectors", "--set encoding=circuit"] {
        let sandbox = Sandbox::new();
        let opening = position(encoding, "x../.../...");
        assert_eq!([&opening["reached"], &opening["perfect_moves"]], [&json!(true), &json!(["b2"])]);
        // Of the four corners, `hard` answers the centre with one.
        let corners = [("a3", "c1"), ("c1", "a3"), ("a1", "c3"), ("c3", "a1")].map(|(corner, opposite)| {
            let facts = sandbox.run(&format!("inspect {encoding} --moves 'b2 {corner} {opposite}' --json")).json();
            let is_perfect = facts["perfect_moves"].as_array().unwrap().contains(&facts["reply"]);
            assert_eq!(is_perfect, !facts["why"].as_str().unwrap().contains("other positions"), "{facts}");
            assert!(is_perfect || facts["reached"] == false, "{facts}");
            facts["reached"] == true
        });
        assert_eq!(corners.iter().filter(|&&is_reached| is_reached).count(), 1);
        let run = sandbox.run(&format!("inspect {encoding} --position xo./.../..x")).succeeds();
        run.prints("hard never reaches this position").prints("Perfect   b2 (");
    }
}

#[test]
fn every_kind_of_game_is_explained() {
    let reply = |arguments: &str| {
        let facts = Sandbox::new().run(&format!("inspect {arguments} --max-positions 500,000 --json")).json();
        assert!(facts["moves"].as_array().unwrap().contains(&facts["reply"]), "{facts}");
        facts["reply"].as_str().unwrap().to_owned()
    };
    reply("reversi --set board.rows=4 --set board.columns=6 --moves b2");
    assert_eq!(reply("hex --set board.rows=3 --set board.columns=3 --position x.x/o.o/x.."), "b2");
    assert_eq!(reply("three-mens-morris --position xx./.o./..."), "c3");
    assert_eq!(reply("three-mens-morris --position oo./xxo/.x."), "c2-c3");
    assert_eq!(
        reply(
            "checkers --set board.start=.q..../..x.../....../..x.../....../k..... --set play.first=o --moves 'b6-d4'"
        ),
        "d4-b2"
    );
}

#[test]
fn positions_without_a_reply() {
    for encoding in ["--set encoding=selectors", "--set encoding=circuit"] {
        let won = position(encoding, "xxx/oo./...");
        assert_eq!([&won["status"], &won["moves"], &won["reply"]], [&json!("won-x"), &json!([]), &Value::Null]);
        assert_eq!(position(encoding, "xox/xoo/oxx")["status"], "draw");
        let waiting = position(encoding, "o../.../...");
        assert_eq!((&waiting["status"], waiting["moves"].as_array().unwrap().len()), (&json!("turn-x"), 8));
    }
}

#[test]
fn chance_lists_every_reply_that_it_may_pick() {
    for encoding in ["selectors", "circuit"] {
        for level in ["easy", "medium"] {
            let facts = position(&format!("--set encoding={encoding} --set play.opponents={level}"), "x../.../...");
            assert_eq!(facts["replies"].as_array().unwrap().len(), 8, "{facts}");
        }
        let facts = position(&format!("--set encoding={encoding} --set play.opponents=medium"), "xx./o../...");
        assert_eq!(facts["replies"], json!(["c3"]), "{facts}");
    }
}

#[test]
fn a_circuit_shows_its_scores() {
    let board = "......./......./......./......./oo...../xxx....";
    let facts = position("connect-four", board);
    let scores = facts["scores"].as_object().unwrap();
    assert_eq!(scores.keys().collect_vec(), ["a3", "b3", "c2", "d1", "e1", "f1", "g1"]);
    assert_eq!(facts["reply"], *scores.iter().max_by_key(|(_, score)| score.as_i64()).unwrap().0);
    Sandbox::new()
        .run(&format!("inspect connect-four --position {board}"))
        .succeeds()
        .prints(" 1  x x x * ")
        .prints("Scores    d1 ");
    assert_eq!(position("--set encoding=circuit", "xx./oo./x..")["why"], "Win on c2.");
}

#[test]
fn surakarta_shows_its_moves_and_captures() {
    let facts = position("surakarta", "x...../....../....../....../...o../.x....");
    assert_eq!((&facts["replies"], facts["moves"].as_array().unwrap().len()), (&json!(["d2-b1"]), 9));
    let opening = position("surakarta", "oooooo/oooooo/....../....../xxxxxx/xxxxxx");
    assert_eq!(opening["replies"].as_array().unwrap().len(), 16);
}

#[test]
fn a_position_that_cannot_arise_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("inspect --position xxx/x../...").fails(1).complains("cannot arise");
    sandbox.run("inspect --position x./..").fails(1).complains("3×3");
    sandbox.run("inspect --position x../.?./...").fails(1).complains("?");
    sandbox.run("inspect --set board.gravity=true --position x../.../...").fails(1).complains("float");
    sandbox.run("inspect --position xxx/ooo/...").fails(1).complains("cannot arise");
}

#[test]
fn past_the_limit_it_says_that_the_page_never_gets_there() {
    let sandbox = Sandbox::new();
    let short = "inspect gomoku --set board.rows=5 --set board.columns=6 --set play.max-moves=2 --max-positions 1000";
    assert_eq!(sandbox.run(&format!("{short} --moves 'a1 a2' --json")).json()["status"], "draw");
    for at in ["--moves 'a1 a2 b1 b2 c1'", "--position ....../....../....../oo..../xxx..."] {
        let text = sandbox.run(&format!("{short} {at}")).succeeds().prints("The page never gets there").stdout;
        assert!(text.contains("after 2 plies") && !text.contains("Reply"), "{text}");
        let facts = sandbox.run(&format!("{short} {at} --json")).json();
        assert_eq!(
            [&facts["page_ends_after"], &facts["reached"], &facts["reply"]],
            [&json!(2), &json!(false), &Value::Null]
        );
    }

    let rules = "moves = [{ action = 'step' }], ends = [{ when = 'reach', result = 'win' }]";
    sandbox.write(
        "cssttt.toml",
        format!("board.start = '..o/.../x..'\nrules = {{ {rules} }}\nplay.opponents = ['friend']"),
    );
    let limit = sandbox.run("inspect --json").json()["max_moves"].as_u64().unwrap() as usize;
    let after = |plies: usize| {
        let moves = ["a1-b1", "c3-b3", "b1-a1", "b3-c3"].into_iter().cycle().take(plies).join(" ");
        sandbox.run(&format!("inspect --moves '{moves}' --json")).json()
    };
    assert_eq!([&after(limit)["status"], &after(limit + 1)["page_ends_after"]], [&json!("unfinished"), &json!(limit)]);
}

#[test]
fn where_hard_has_chance_each_reply_has_a_star_and_the_best_comes_first() {
    let (sandbox, line) = (Sandbox::new(), "inspect gomoku --moves h8 --max-positions 1000");
    let (facts, text) = (sandbox.run(&format!("{line} --json")).json(), sandbox.run(line).succeeds().stdout);
    let replies = facts["replies"].as_array().unwrap().iter().map(|reply| reply.as_str().unwrap()).collect_vec();
    let scores = replies.iter().map(|&reply| facts["scores"][reply].as_i64().unwrap()).collect_vec();
    assert!(replies.len() > 1 && scores.iter().rev().is_sorted(), "{facts}");
    assert_eq!(Some(scores[0]), facts["scores"].as_object().unwrap().values().filter_map(Value::as_i64).max());
    assert_eq!(text.split("\n\n").next().unwrap().matches('*').count(), replies.len(), "{text}");
    assert!(replies.iter().zip(scores).all(|(reply, score)| text.contains(&format!("{reply} {score}"))), "{text}");
}
