//! `cssttt tune`, and the key that names its result.

use crate::support::sandbox::Sandbox;

const GAME: &str = "encoding = 'circuit'\nboard = { rows = 7, columns = 7 }\nrules.line = 4\n";
const SMALL: &str = "board = { rows = 4, columns = 4 }";

fn tuned() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("mine/seven.toml", GAME)
        .run("tune mine/seven.toml --positions 40")
        .exits(0)
        .prints("weights = \"seven.weights\"");
    sandbox
}

#[test]
fn it_writes_the_same_weights_each_time_and_the_page_plays_by_them() {
    let sandbox = tuned();
    let weights = sandbox.read("mine/seven.weights");
    sandbox.run("tune mine/seven.toml --positions 40").exits(0);
    assert_eq!(sandbox.read("mine/seven.weights"), weights);
    assert_eq!(sandbox.list("mine"), ["seven.toml", "seven.weights"]);

    sandbox.run("build mine/seven.toml -o usual").exits(0);
    sandbox.write("mine/seven.toml", format!("{GAME}play.weights = 'seven.weights'"));
    sandbox.run("build mine/seven.toml -o tuned").exits(0);
    assert_ne!(sandbox.read("usual/style.css"), sandbox.read("tuned/style.css"));
}

#[test]
fn practice_changes_the_weights_of_each_kind_of_game_the_same_way_each_time() {
    let sandbox = Sandbox::new();
    sandbox.write("rows.toml", GAME).write("drop.toml", format!("extends = 'connect-four'\n{SMALL}"));
    sandbox.write("flips.toml", format!("extends = 'reversi'\n{SMALL}"));
    for game in ["rows", "drop", "flips"] {
        let weights = [0, 260, 260].map(|games| {
            sandbox.run(&format!("tune {game}.toml --positions 20 --games {games}")).exits(0);
            sandbox.read(&format!("{game}.weights"))
        });
        assert!(weights[0] != weights[1] && weights[1] == weights[2], "{game}");
    }
}

#[test]
fn weights_that_do_not_suit_the_game_are_refused() {
    let sandbox = tuned();
    let weights = sandbox.read("mine/seven.weights");
    let build = "build mine/seven.toml --set play.weights=mine/seven.weights";
    sandbox.run(&format!("{build} --set board.rows=8")).fails(1).complains("was fitted to another");
    let slips = [
        ("own-four =", "own-fore =", "`own-fore`, which is not a feature"),
        ("[weights]", "[weights", "is not a weights file: at line"),
        ("\nown-four = ", "\nown-four = 5000 #", "a weight beyond 999"),
    ];
    for (right, wrong, complaint) in slips {
        sandbox.write("mine/seven.weights", weights.replace(right, wrong)).run(build).fails(1).complains(complaint);
    }
}

#[test]
fn it_overwrites_nothing_but_weights() {
    let sandbox = Sandbox::new();
    sandbox
        .write("seven.toml", GAME)
        .run("tune seven.toml -o seven.toml --force")
        .fails(1)
        .complains("is not a weights file");
    assert_eq!(sandbox.read("seven.toml"), GAME);
    sandbox.run("tune seven.toml -o nowhere/seven.weights").fails(1).complains("cannot write");
    sandbox.run("tune .").fails(1).complains("one game");
}

#[test]
fn edited_weights_and_another_games_need_force() {
    let sandbox = tuned();
    let (path, again) = ("mine/seven.weights", "tune mine/seven.toml --positions 20");
    let weights = sandbox.read(path);
    let kept = [
        (weights.replace("\nown-four = ", "\nown-four = 7 #"), "", "has been edited"),
        (weights.replace("[weights]", "[weights"), "", "has been edited"),
        (format!("{weights}# Mine.\n"), "", "has been edited"),
        (weights.trim_end().rsplit_once('\n').unwrap().0.into(), "", "may have been edited"),
        (weights.clone(), "--set rules.line=5", "another game"),
    ];
    for (text, flags, reason) in kept {
        sandbox.write(path, &text).run(&format!("{again} {flags}")).fails(1).complains(reason).complains("--force");
        assert_eq!(sandbox.read(path), text);
    }
    sandbox.run(&format!("{again} --set rules.line=5 --force")).succeeds();
    assert_ne!(sandbox.read(path), weights);
    sandbox.write(path, weights.replace('\n', "\r\n")).run(again).succeeds();
}

#[test]
fn it_makes_the_file_that_the_game_names_and_advises_a_path_that_works() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/seven.toml", format!("{GAME}play.weights = 'seven.weights'")).write("sub/notes", "");
    sandbox.run("build mine/seven.toml").fails(1).complains("does not exist").complains("cssttt tune");
    sandbox.run("tune mine/seven.toml --positions 20").succeeds().prints("plays by it from the next build");
    sandbox.run("tune mine/seven.toml --positions 20 -o sub/h.weights").succeeds().prints("\"../sub/h.weights\"");
    sandbox.write("mine/seven.toml", format!("{GAME}play.weights = '../sub/h.weights'"));
    sandbox.run("build mine/seven.toml").succeeds();
}

#[test]
fn a_preview_follows_the_weights() {
    let sandbox = tuned();
    let server = sandbox.serve("mine/seven.toml --set play.weights=mine/seven.weights --max-positions 1");
    let before = server.get("/");
    sandbox
        .write("mine/seven.weights", sandbox.read("mine/seven.weights").replace("\nown-four = ", "\nown-four = 7 #"));
    assert!(before.0 == 200 && server.get("/") != before);
}
