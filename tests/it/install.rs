//! `cargo install` gives a binary that needs nothing from the checkout.

use std::fs;
use std::path::Path;
use std::process::Command;

use cssttt::internals::spec::built_ins;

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

fn installs_and_builds(sandbox: &Sandbox, source: &[&str]) {
    let root = sandbox.path("root");
    let arguments = [&["install", "--debug", "--locked", "--root", root.to_str().unwrap()], source].concat();
    run(env!("CARGO"), &sandbox.path(""), &arguments);
    fs::remove_dir_all(sandbox.path("source")).unwrap();
    let installed = root.join("bin/cssttt");
    for name in built_ins().iter().map(|built_in| built_in.name) {
        run(installed.to_str().unwrap(), &sandbox.path(""), &["build", name, "-o", "installed"]);
        sandbox.run(&format!("build {name} -o expected")).succeeds();
        assert!(tree(&sandbox.path("installed")) == tree(&sandbox.path("expected")), "{name} differs");
    }
}

fn from_a_package() {
    let sandbox = Sandbox::new();
    run(env!("CARGO"), CHECKOUT.as_ref(), &["package", "--no-verify", "--allow-dirty", "--locked", "--offline"]);
    let tarball = format!("{TARGET}/package/cssttt-{}.crate", env!("CARGO_PKG_VERSION"));
    fs::create_dir(sandbox.path("source")).unwrap();
    run("tar", &sandbox.path("source"), &["-xzmf", &tarball, "--strip-components=1"]);
    installs_and_builds(&sandbox, &["--offline", "--path", "source"]);
}

/// From a new repository of the files that git would commit, so that edits are tested before they are committed.
fn from_a_git_url() {
    let sandbox = Sandbox::new();
    let files = run("git", CHECKOUT.as_ref(), &["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).stdout;
    for path in files.split_terminator('\0').filter(|path| Path::new(CHECKOUT).join(path).is_file()) {
        sandbox.write(&format!("source/{path}"), fs::read(Path::new(CHECKOUT).join(path)).unwrap());
    }
    let git = |arguments: &str| run("git", &sandbox.path("source"), &arguments.split(' ').collect::<Vec<_>>());
    git("init");
    git("add .");
    git("-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -m test");
    // Cargo will not clone when offline, even from this computer.
    installs_and_builds(&sandbox, &["--git", &format!("file://{}", sandbox.path("source").display())]);
}

/// One test, because both installs write the same binary in the shared target folder.
#[test]
#[ignore = "compiles the crate twice"]
fn a_package_and_a_git_url_both_install() {
    from_a_package();
    from_a_git_url();
}
