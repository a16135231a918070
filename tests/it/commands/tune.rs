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
    sandbox.run(&format!("{build} --set board.rows=8")).fails(1).complains("was fitted to another game: 7x7");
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
    sandbox.write("seven.toml", GAME).run("tune seven.toml -o seven.toml").fails(1).complains("is not a weights file");
    assert_eq!(sandbox.read("seven.toml"), GAME);
    sandbox.run("tune seven.toml -o nowhere/seven.weights").fails(1).complains("cannot write");
    sandbox.run("tune .").fails(1).complains("one game");
}
