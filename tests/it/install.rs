//! `cargo install` gives a binary that needs nothing from the checkout.

use std::fs;
use std::path::Path;
use std::process::Command;

use cssttt::internals::spec::built_ins;
use itertools::Itertools;

use crate::support::sandbox::{CHECKOUT, Run, Sandbox, tree};

/// Kept between runs, so that the dependencies are compiled once.
const TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/install");

#[track_caller]
fn run(program: &str, folder: &Path, arguments: &[&str]) -> Run {
    // Unoptimised, the dependencies compile in a fraction of the time.
    let settings =
        [("CARGO_TARGET_DIR", TARGET), ("CARGO_PROFILE_DEV_OPT_LEVEL", "0"), ("CARGO_PROFILE_DEV_DEBUG", "false")];
    Run::of(Command::new(program).args(arguments).current_dir(folder).envs(settings)).exits(0)
}

/// A new repository of the files that git would commit and a package would hold, so that one compile tries both ways
/// of installing, and edits are tested before they are committed.
fn publish(sandbox: &Sandbox) {
    let list =
        |program: &str, arguments: &str| run(program, CHECKOUT.as_ref(), &arguments.split(' ').collect_vec()).stdout;
    let packaged = list(env!("CARGO"), "package --list --allow-dirty --locked --offline");
    // A package leaves the benchmarks out of its manifest too.
    let is_needed = |path: &&str| packaged.lines().contains(path) || path.starts_with("benches/");
    let tracked = list("git", "ls-files -z --cached --others --exclude-standard");
    for path in tracked.split_terminator('\0').filter(is_needed).filter(|path| Path::new(CHECKOUT).join(path).is_file())
    {
        sandbox.write(&format!("source/{path}"), fs::read(Path::new(CHECKOUT).join(path)).unwrap());
    }
    let git = |arguments: &str| run("git", &sandbox.path("source"), &arguments.split(' ').collect_vec());
    git("init");
    git("add .");
    git("-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -m test");
}

#[test]
#[ignore = "compiles the crate again"]
fn the_packaged_files_install_from_a_git_url() {
    let sandbox = Sandbox::new();
    publish(&sandbox);
    let (root, url) = (sandbox.path("root"), format!("file://{}", sandbox.path("source").display()));
    // Cargo would take the crate that an earlier run compiled for this one.
    run(env!("CARGO"), CHECKOUT.as_ref(), &["clean", "--package", "cssttt", "--offline"]);
    // Cargo will not clone when offline, even from this computer.
    run(
        env!("CARGO"),
        &sandbox.path(""),
        &["install", "--debug", "--locked", "--root", root.to_str().unwrap(), "--git", &url],
    );
    fs::remove_dir_all(sandbox.path("source")).unwrap();
    let installed = root.join("bin/cssttt");
    for name in built_ins().iter().map(|built_in| built_in.name) {
        // Enough to solve the smallest games. The others would take an unoptimised solver minutes, and it reads no file.
        let build = format!("build {name} --max-positions 50,000 -o");
        run(installed.to_str().unwrap(), &sandbox.path(""), &build.split(' ').chain(["installed"]).collect_vec());
        sandbox.run(&format!("{build} expected")).succeeds();
        assert!(tree(&sandbox.path("installed")) == tree(&sandbox.path("expected")), "{name} differs");
    }
}
