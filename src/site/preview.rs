//! A live preview on loopback.
//!
//! Nothing watches the disk. Each request for a page builds again, so no way of saving a file can be missed. Replies
//! come from the build in memory, so no request can name a file outside the site.

use std::io::{Cursor, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use askama::Template;
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Server};

use super::File;
use crate::spec::{Asset, Problem};

type Response = tiny_http::Response<Cursor<Vec<u8>>>;

const HTML: &str = "text/html; charset=utf-8";
const PLAIN: &str = "text/plain; charset=utf-8";

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage {
    report: String,
}

pub struct Preview {
    server: Server,
    port: u16,
}

impl Preview {
    /// Listens on 127.0.0.1. Port 0 takes any free one.
    pub fn bind(port: u16) -> Result<Preview, Problem> {
        let refuse = |message| Problem::new(message, "choose another with --port, or any free one with --port 0");
        let listening = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|it| Ok((it.local_addr()?.port(), it)));
        let (port, listener) = listening.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => refuse(format!("port {port} is already in use")),
            _ => refuse(format!("cannot listen on port {port}: {error}")),
        })?;
        let server = Server::from_listener(listener, None);
        Ok(Self { server: server.map_err(|error| refuse(format!("cannot serve on port {port}: {error}")))?, port })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Serves until the process ends, calling `build` for each request for a page.
    pub fn run(self, mut build: impl FnMut() -> Result<Vec<File>, Problem>) {
        let mut site = None;
        for request in self.server.incoming_requests() {
            let response = match request.method() {
                Method::Get | Method::Head => answer(request.url(), &mut site, &mut build),
                _ => reply(405, PLAIN, "The preview is read-only.\n").with_header(header("Allow", "GET, HEAD")),
            };
            // A browser that is slow to read, or has gone, holds up nobody else.
            thread::spawn(move || request.respond(response));
        }
    }
}

fn answer(url: &str, site: &mut Option<Vec<File>>, build: impl FnOnce() -> Result<Vec<File>, Problem>) -> Response {
    let not_found = || reply(404, PLAIN, "There is no such file in this site.\n");
    let (address, query) = url.split_at(url.find('?').unwrap_or(url.len()));
    let Some(mut path) = address.strip_prefix('/').map(|path| percent_decode_str(path).decode_utf8_lossy()) else {
        return not_found();
    };
    if address.ends_with('/') {
        path.to_mut().push_str("index.html");
    }
    let is_page = media_type(&path).is_none_or(|media_type| media_type == HTML);
    if is_page || site.is_none() {
        match build() {
            Ok(files) => *site = Some(files),
            Err(problem) => {
                let page = ErrorPage { report: problem.plain() }.render();
                return page.map_or_else(|_| reply(500, PLAIN, problem.plain()), |page| reply(500, HTML, page));
            }
        }
    }
    let find = |path: &str| site.iter().flatten().find(|file| file.path == path);
    if let Some(file) = find(&path) {
        reply(200, media_type(&path).unwrap_or("application/octet-stream"), file.bytes.clone())
    } else if find(&format!("{path}/index.html")).is_some() {
        // Without the slash, the page's relative links would miss its folder.
        let location = format!("{address}/{query}");
        let location = percent_encoding::utf8_percent_encode(&location, percent_encoding::CONTROLS).to_string();
        reply(302, PLAIN, "").with_header(header("Location", &location))
    } else {
        not_found()
    }
}

fn media_type(path: &str) -> Option<&'static str> {
    let (_, extension) = path.rsplit_once('.')?;
    let own = [("html", HTML), ("css", "text/css; charset=utf-8"), ("ico", "image/x-icon")];
    own.into_iter().chain(Asset::MEDIA_TYPES).find(|&(known, _)| known == extension).map(|(_, media_type)| media_type)
}

fn reply(status: u16, media_type: &str, body: impl Into<Vec<u8>>) -> Response {
    let headers = [("Content-Type", media_type), ("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")];
    let response = Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    headers.into_iter().fold(response, |response, (name, value)| response.with_header(header(name, value)))
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    fn serve(build: impl FnMut() -> Result<Vec<File>, Problem> + Send + 'static) -> u16 {
        let preview = Preview::bind(0).unwrap();
        let port = preview.port();
        thread::spawn(move || preview.run(build));
        port
    }

    #[track_caller]
    fn expect(port: u16, request: &str, parts: &[&str]) -> String {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        write!(stream, "{request} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        assert!(parts.iter().chain(&["no-store"]).all(|part| response.contains(part)), "{request}: {response}");
        response
    }

    #[test]
    fn serves_the_site_and_nothing_else() {
        let site = [("index.html", "home"), ("é 1/index.html", "game"), ("é 1/style.css", "a{}"), ("t.svg", "<svg/>")];
        let port = serve(move || Ok(site.map(|(path, text)| File::new(path, text)).into()));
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
        let port = serve(move || {
            builds += 1;
            let site = ["index.html", "style.css"].map(|path| File::new(path, format!("build {builds}")));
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
        assert!(first.server.server_addr().to_ip().unwrap().ip().is_loopback());
        let problem = Preview::bind(first.port()).err().unwrap();
        assert_eq!(problem.to_string(), format!("port {} is already in use", first.port()));
    }
}
