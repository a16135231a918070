use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;

use super::responder::HTML;
use super::*;

fn serve(build: impl FnMut(&str) -> Result<Vec<PageFile>, Problem> + Send + 'static) -> u16 {
    let preview = Preview::bind(0).unwrap();
    let port = preview.port();
    thread::spawn(move || preview.run(build, |problem| panic!("{problem}")));
    port
}

fn send(port: u16, head: &str) -> TcpStream {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    // So that a missing reply fails rather than hangs.
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(format!("{head}\r\n\r\n").as_bytes()).unwrap();
    stream
}

fn status(stream: &mut TcpStream) -> String {
    let mut line = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut line).unwrap();
    String::from_utf8_lossy(&line["HTTP/1.1 ".len()..]).into()
}

fn serve_a_page() -> u16 {
    serve(|_| Ok(vec![PageFile::new("index.html", "home")]))
}

#[track_caller]
fn expect(port: u16, request: &str, parts: &[&str]) -> String {
    let mut response = String::new();
    let head = format!("{request} HTTP/1.1\r\nHost: localhost\r\nConnection: close");
    send(port, &head).read_to_string(&mut response).unwrap();
    assert!(parts.iter().chain(&["no-store"]).all(|part| response.contains(part)), "{request}: {response}");
    response
}

#[test]
fn serves_the_site_and_nothing_else() {
    let site = [("index.html", "home"), ("é 1/index.html", "game"), ("é 1/style.css", "a{}"), ("t.svg", "<svg/>")];
    let port = serve(move |_| Ok(site.map(|(path, text)| PageFile::new(path, text)).into()));
    expect(port, "GET /%C3%A9%201/style.css?v=1", &["200 OK", "text/css", "a{}"]);
    expect(port, "GET /?a=b", &["200 OK", HTML, "home"]);
    expect(port, "GET /%C3%A9%201?a", &["302 Found", "Location: /%C3%A9%201/?a\r\n"]);
    expect(port, "GET /%C3%A9%201/", &["200 OK", "game"]);
    expect(port, "GET /t.svg", &["image/svg+xml"]);
    assert!(!expect(port, "HEAD /", &["200 OK", "Content-Length: 4"]).contains("home"));
    expect(port, "POST /", &["405 Method"]);
    for path in ["/Cargo.toml", "/../Cargo.toml", "/%2e%2e/Cargo.toml", "/%ff", "//index.html", "*"] {
        expect(port, &format!("GET {path}"), &["404 Not Found"]);
    }
}

#[test]
fn rebuilds_for_each_page_and_outlives_an_error() {
    let mut builds = 0;
    let port = serve(move |_| {
        builds += 1;
        let site = ["index.html", "style.css"].map(|path| PageFile::new(path, format!("build {builds}")));
        if builds == 2 { Err(Problem::new("<script>oops", "mend it")) } else { Ok(site.into()) }
    });
    expect(port, "GET /", &["build 1"]);
    expect(port, "GET /style.css", &["build 1"]);
    assert!(!expect(port, "GET /", &["500 Internal", HTML, "oops", "mend it"]).contains("<script"));
    expect(port, "GET /", &["build 3"]);
}

#[test]
fn a_taken_port_is_named() {
    let first = Preview::bind(0).unwrap();
    assert!(first.listener.local_addr().unwrap().ip().is_loopback());
    let problem = Preview::bind(first.port()).err().unwrap();
    assert_eq!(problem.to_string(), format!("port {} is already in use", first.port()));
}

#[test]
fn a_burst_of_connections_that_stay_open_is_answered() {
    let port = serve_a_page();
    // A browser opens some in advance, and may never use them.
    let _idle = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    for _ in 0..20 {
        let mut burst = [(); 8].map(|()| send(port, "GET / HTTP/1.1\r\nHost: localhost"));
        assert_eq!(burst.each_mut().map(status), ["200"; 8]);
    }
}

#[test]
fn any_legal_header_is_accepted() {
    let port = serve_a_page();
    let (long, many) = (format!("Cookie: a={}", "b".repeat(60_000)), ["X-A: b"; 300].join("\r\n"));
    for header in ["Cookie: name=José", "X-Empty:", "X-Tab:\ta\tb", &long, &many] {
        assert_eq!(status(&mut send(port, &format!("GET / HTTP/1.1\r\nHost: localhost\r\n{header}"))), "200");
    }
    assert_eq!(status(&mut send(port, "not HTTP at all")), "400");
}

#[test]
fn only_this_computers_names_are_answered() {
    let port = serve_a_page();
    let ask = |host: &str| status(&mut send(port, &format!("GET / HTTP/1.1\r\nHost: {host}")));
    assert_eq!(["localhost", "LOCALHOST:80", "127.0.0.1:8000", "[::1]:1", "game.localhost"].map(ask), ["200"; 5]);
    assert_eq!(
        ["wrong.example", "localhost.wrong.example", "127.0.0.1.example", "notlocalhost", ""].map(ask),
        ["403"; 5]
    );
    assert_eq!(["GET / HTTP/1.0", "GET / HTTP/1.1"].map(|head| status(&mut send(port, head))), ["200", "403"]);
}
