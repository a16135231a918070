//! `cssttt serve`

use std::fs;

use crate::support::sandbox::{Sandbox, Server};

#[track_caller]
fn shows(server: &Server, path: &str, status: u16, text: &str) {
    let (found, body) = server.get(path);
    assert!(found == status && body.contains(text), "{path} gave {found}: {body}");
}

#[test]
fn it_follows_edits_and_outlives_errors() {
    let sandbox = Sandbox::new();
    let server = sandbox.write("cssttt.toml", "title = 'One'").serve("");
    shows(&server, "/", 200, "<h1>One</h1>");
    shows(&server, "/style.css?123", 200, ":checked");

    sandbox.write("cssttt.toml", "title = 'Two'\nboard.columns = 4\nplay.opponents = ['easy']");
    shows(&server, "/", 200, "data-cell=\"d1\"");

    sandbox.write(".swap", "title = 'Three'\ntheme.css = 'extra.css'").write("extra.css", "h1 { color: teal }");
    fs::rename(sandbox.path(".swap"), sandbox.path("cssttt.toml")).unwrap();
    shows(&server, "/", 200, "<h1>Three</h1>");
    sandbox.write("extra.css", "h1 { color: plum }");
    shows(&server, "/", 200, "<h1>Three</h1>");
    shows(&server, "/style.css", 200, "plum");

    sandbox.write("cssttt.toml", "titel = 'Four'");
    shows(&server, "/", 500, "did you mean <code>title</code>?");
    sandbox.write("cssttt.toml", "title = 'Five'");
    shows(&server, "/", 200, "<h1>Five</h1>");
    shows(&server, "/cssttt.toml", 404, "no such file");
    assert_eq!(sandbox.list(""), ["cssttt.toml", "extra.css"]);
}

#[test]
fn it_serves_a_folder_as_games_come_and_go() {
    let sandbox = Sandbox::new();
    let server = sandbox.write("games/one.toml", "").serve("games --set title=Same");
    shows(&server, "/one/", 200, "<h1>Same</h1>");
    fs::rename(sandbox.path("games/one.toml"), sandbox.path("games/two.toml")).unwrap();
    shows(&server, "/", 200, "two/index.html");
    shows(&server, "/one/", 404, "no such file");
}

#[test]
fn a_built_in_never_takes_the_place_of_a_file_that_has_gone() {
    for (name, source) in [("cssttt.toml", ""), ("misere", "misere")] {
        let sandbox = Sandbox::new();
        let server = sandbox.write(name, "title = 'Mine'").serve(source);
        fs::rename(sandbox.path(name), sandbox.path("other.toml")).unwrap();
        shows(&server, "/", 500, &format!("{name} is gone"));
        sandbox.write(name, "title = 'Back'");
        shows(&server, "/", 200, "Back");
    }
}

#[test]
fn it_builds_only_the_game_that_is_asked_for() {
    let sandbox = Sandbox::new();
    let server = sandbox.write("games/good.toml", "").write("games/bad.toml", "rules.line = 9").serve("games");
    shows(&server, "/good/style.css", 200, ":checked");
    shows(&server, "/good/", 200, "../index.html");
    shows(&server, "/bad/", 500, "bad.toml");
    shows(&server, "/", 500, "bad.toml");
}

#[test]
fn a_taken_port_or_a_wrong_name_is_an_error() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let run = sandbox.run(&format!("serve --port {}", server.port)).fails(1);
    run.complains(&format!("port {} is already in use", server.port)).complains("--port");
    sandbox.run("serve nothing.toml --port 0").fails(1).complains("nothing.toml");
}

#[test]
#[cfg(unix)]
fn it_says_when_it_runs_out_of_file_descriptors_and_carries_on() {
    use std::io::{BufRead, BufReader};
    use std::net::{Ipv4Addr, TcpStream};

    let sandbox = Sandbox::new();
    let mut command = sandbox.command_after("ulimit -n 32", "serve --port 0");
    let mut server = Server::start(command.stderr(std::process::Stdio::piped()));
    let crowd = [(); 40].map(|()| TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap());
    let complaint = BufReader::new(server.child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(complaint.contains("cannot accept a connection"), "{complaint}");
    drop(crowd);
    shows(&server, "/", 200, "Tic-tac-toe");
}

#[test]
fn a_fragment_is_previewed_in_a_post_and_a_slip_on_a_page() {
    let sandbox = Sandbox::new();
    sandbox.write("cssttt.toml", "title = 'Mine'").run("build --embed").succeeds();
    let server = sandbox.serve("--embed");
    assert!(server.get("/").1.contains(&sandbox.read("dist/embed.html")));
    sandbox.write("cssttt.toml", "title = '<b>'\nboard.rows = 99");
    let (status, page) = server.get("/");
    let parts = ["cssttt.toml, line 2", "&lt;b&gt;", "<mark>99</mark>", "<code>board.rows</code>"];
    assert!(status == 500 && parts.iter().all(|part| page.contains(part)) && !page.contains("^^"), "{page}");
}
