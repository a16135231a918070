//! The user's files, and an output folder, through accidents.

use std::fs;

use crate::support::sandbox::{Sandbox, tree};

#[test]
fn a_copy_that_becomes_the_original_is_never_removed() {
    for flags in ["--inline", "--embed", ""] {
        let sandbox = Sandbox::new();
        sandbox.write("img/bg.png", "image").run("build -o . --set theme.background=img/bg.png").succeeds();
        fs::rename(sandbox.path("img/bg.png"), sandbox.path("bg.png")).unwrap();
        sandbox.run(&format!("build -o . --set theme.background=bg.png {flags}")).succeeds();
        sandbox.run("build -o .").succeeds();
        assert_eq!(sandbox.read("bg.png"), "image");
    }
}

#[track_caller]
fn is_refused(sandbox: &Sandbox, line: &str) {
    let before = tree(&sandbox.path(""));
    sandbox.run(&format!("{line} --force")).fails(1).complains("this build reads it");
    assert!(tree(&sandbox.path("")) == before, "{line}");
}

#[test]
fn even_force_never_overwrites_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("style.css", "a {}").write("site/index.html", "title = 'A game file'").run("build").succeeds();
    is_refused(&sandbox, "build -o . --set theme.css=style.css");
    is_refused(&sandbox, "build --set theme.css=dist/style.css");
    is_refused(&sandbox, "build -o site/../dist --set theme.css=./dist//style.css");
    is_refused(&sandbox, "build site/index.html -o site");
    // One game's input, where another game's output would go.
    sandbox
        .write("games/a.toml", "")
        .write("games/a/style.css", "a {}")
        .write("games/b.toml", "theme.css = 'a/style.css'");
    is_refused(&sandbox, "build games -o games");
}

#[test]
#[cfg(unix)]
fn an_input_is_known_through_links() {
    let sandbox = Sandbox::new();
    let link = |path: &str, target: &str| std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(path)).unwrap();
    sandbox.write("art/own.css", "a {}").write("art/bg.png", "image").write("out/notes", "").run("build").succeeds();
    link("alias.css", "dist/style.css");
    link("public", "dist");
    link("out/style.css", "art/own.css");
    link("out/one", "art");
    is_refused(&sandbox, "build --set theme.css=alias.css");
    is_refused(&sandbox, "build -o public --set theme.css=dist/style.css");
    is_refused(&sandbox, "build -o out --set theme.css=out/style.css");
    sandbox.write("games/one.toml", "theme.css = '../out/one/own.css'");
    is_refused(&sandbox, "build games -o out");
    link("dist/bg.png", "art/bg.png");
    sandbox.run("build --set theme.background=dist/bg.png").succeeds();
    assert!(sandbox.path("dist/bg.png").is_symlink());
}

#[test]
fn line_endings_that_git_changed_are_no_edit() {
    let sandbox = Sandbox::new();
    sandbox.write("bg.svg", "<svg>\r\n</svg>").run("build --set theme.background=bg.svg").succeeds();
    for path in ["dist/.cssttt", "dist/index.html", "dist/style.css"] {
        sandbox.write(path, sandbox.read(path).replace('\n', "\r\n"));
    }
    sandbox.write("dist/bg.svg", "<svg>\n</svg>").run("build misere --inline").succeeds();
    assert_eq!(sandbox.list("dist"), ["index.html"]);
}

#[test]
fn a_damaged_manifest_is_named_when_it_matters() {
    let sandbox = Sandbox::new();
    sandbox.run("build").succeeds();
    let run = sandbox.write("dist/.cssttt", "<<<<<<< HEAD").run("build misere").fails(1);
    assert!(!run.complains(".cssttt, the list of the files that cssttt wrote, is damaged").stderr.contains("did not"));
    sandbox.run("build").succeeds();
    sandbox.run("build misere").succeeds();
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    // With its signal ignored, the limit on a file's size fails a write as a full disk does.
    let full = |line| crate::support::sandbox::Run::of(&mut sandbox.command_after("trap '' XFSZ; ulimit -f 0", line));
    full("init").fails(1).complains("cannot write cssttt.toml");
    sandbox.run("init").succeeds();
    sandbox.run("build").succeeds();
    let before = tree(&sandbox.path(""));
    full("build misere").fails(1).complains("free space");
    assert!(tree(&sandbox.path("")) == before);
}

#[test]
#[cfg(unix)]
fn the_build_after_a_killed_one_tidies_up() {
    let sandbox = Sandbox::new();
    sandbox.run("build").succeeds();
    let killed = sandbox.command_after("ulimit -c 0; ulimit -f 1", "build misere").output().unwrap();
    assert!(killed.status.code().is_none() && sandbox.list("dist")[0].starts_with(".cssttt-"));
    sandbox.run("build --set title=Another").succeeds();
    assert_eq!(fs::read_dir(sandbox.path("dist")).unwrap().count(), 3);
}

#[test]
#[cfg(unix)]
fn an_interrupted_command_leaves_nothing() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::new();
    // The note on its language comes as the work on the second game begins.
    sandbox.write("games/a.toml", "").write("games/b.toml", "extends = 'gomoku'\nlanguage = 'it'");
    for number in 0..40 {
        sandbox.write(&format!("games/c{number}.toml"), "extends = 'checkers'");
    }
    sandbox.run("build misere").succeeds();
    let before = tree(&sandbox.path(""));
    let tune = "tune games/b.toml --positions 9,999,999";
    for (line, signal) in [("build games", 2), ("build games -o new/site", 15), (tune, 15)] {
        let mut child = sandbox.command(line).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        if line == tune {
            // Long enough to have tried its folder.
            std::thread::sleep(std::time::Duration::from_millis(500));
        }
        assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(signal), "{line}");
        assert!(tree(&sandbox.path("")) == before && !sandbox.path("new").exists(), "{line}");
        assert_eq!(fs::read_dir(sandbox.path("dist")).unwrap().count(), 3, "{line}");
    }
}

#[test]
fn a_name_that_jekyll_hides_gets_a_nojekyll() {
    let sandbox = Sandbox::new();
    sandbox.write("games/_draft.toml", "").write("games/one.toml", "");
    sandbox.write("own/.nojekyll", "\n").write("blog/_config.yml", "");
    sandbox.run("build games").succeeds().prints("leaves out _draft");
    sandbox.run("build games -o own").succeeds();
    sandbox.run("build games -o blog").succeeds().prints("`include` it");
    assert_eq!([sandbox.read("dist/.nojekyll"), sandbox.read("own/.nojekyll")], ["", "\n"]);
    assert!(!sandbox.path("blog/.nojekyll").exists());
    fs::remove_file(sandbox.path("games/_draft.toml")).unwrap();
    sandbox.run("build games").succeeds();
    assert!(!sandbox.path("dist/.nojekyll").exists());
}
