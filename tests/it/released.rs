//! What users stored with a release still opens. That release's `tune` wrote the files in `tests/released`.

use std::path::Path;

use crate::support::sandbox::{CHECKOUT, Sandbox, tree};

#[test]
fn released_weights_open_and_steer_the_page() {
    let files = tree(&Path::new(CHECKOUT).join("tests/released"));
    assert!(files.contains_key("checkers.weights"));
    for (name, weights) in files {
        let (sandbox, game) = (Sandbox::new(), name.trim_end_matches(".weights"));
        let build = format!("build {game} --set play.opponents=hard");
        sandbox.write(&name, weights).run(&format!("{build} --set play.weights={name} -o tuned")).exits(0);
        sandbox.run(&format!("{build} -o usual")).exits(0);
        assert!(sandbox.read("usual/style.css") != sandbox.read("tuned/style.css"), "{name} changes nothing");
    }
}
