//! What the preview answers to each request.

use askama::Template;
use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{ALLOW, CACHE_CONTROL, CONTENT_TYPE, HOST, HeaderValue, LOCATION, X_CONTENT_TYPE_OPTIONS};
use hyper::http::uri::Authority;
use hyper::{Method, Request, StatusCode, Uri, Version};
use percent_encoding::{CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::page::PageFile;
use crate::spec::{Asset, Problem};

type BuildFn = dyn FnMut(&str) -> Result<Vec<PageFile>, Problem>;
type Response = hyper::Response<Full<Bytes>>;

pub(super) const HTML: &str = "text/html; charset=utf-8";
const PLAIN: &str = "text/plain; charset=utf-8";

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    problem: &'a Problem,
}

pub(super) struct Responder {
    build: Box<BuildFn>,
    /// The last build that worked.
    site: Vec<PageFile>,
}

impl Responder {
    pub fn new(build: impl FnMut(&str) -> Result<Vec<PageFile>, Problem> + 'static) -> Self {
        Self { build: Box::new(build), site: Vec::new() }
    }

    pub fn to<Body>(&mut self, request: &Request<Body>) -> Response {
        if !is_for_this_computer(request) {
            return reply(StatusCode::FORBIDDEN, PLAIN, "The preview answers only at localhost and 127.0.0.1.\n");
        }
        if !matches!(*request.method(), Method::GET | Method::HEAD) {
            let mut response = reply(StatusCode::METHOD_NOT_ALLOWED, PLAIN, "The preview is read-only.\n");
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
            return response;
        }
        self.get(request.uri())
            .unwrap_or_else(|| reply(StatusCode::NOT_FOUND, PLAIN, "There is no such file in this site.\n"))
    }

    fn get(&mut self, address: &Uri) -> Option<Response> {
        let mut path = percent_decode_str(address.path().strip_prefix('/')?).decode_utf8_lossy();
        if address.path().ends_with('/') {
            path.to_mut().push_str("index.html");
        }
        let is_page = media_type(&path).is_none_or(|media_type| media_type == HTML);
        if is_page || self.site.iter().all(|file| file.path != path) {
            match (self.build)(&path) {
                Ok(files) => self.site = files,
                Err(problem) => return Some(error_page(&problem)),
            }
        }
        let find = |path: &str| self.site.iter().find(|file| file.path == path);
        if let Some(file) = find(&path) {
            let media_type = media_type(&path).unwrap_or("application/octet-stream");
            return Some(reply(StatusCode::OK, media_type, file.bytes.clone()));
        }
        find(&format!("{path}/index.html"))?;
        // Without the slash, the page's relative links would miss its folder.
        let query = address.query().map(|query| format!("?{query}")).unwrap_or_default();
        let location = utf8_percent_encode(&format!("{}/{query}", address.path()), CONTROLS).to_string();
        let mut response = reply(StatusCode::FOUND, PLAIN, "");
        response.headers_mut().insert(LOCATION, location.try_into().ok()?);
        Some(response)
    }
}

/// Any site can point its own name at 127.0.0.1, and would then read the preview, with the lines that its errors quote.
/// The port is not checked, so that a forwarded one works.
fn is_for_this_computer<Body>(request: &Request<Body>) -> bool {
    let is_local = |authority: &Authority| {
        let host = authority.host().trim_end_matches('.').to_ascii_lowercase();
        matches!(host.as_str(), "localhost" | "127.0.0.1" | "[::1]") || host.ends_with(".localhost")
    };
    match (request.uri().authority(), request.headers().get(HOST)) {
        (Some(authority), _) => is_local(authority),
        (None, Some(host)) => Authority::try_from(host.as_bytes()).is_ok_and(|authority| is_local(&authority)),
        (None, None) => request.version() == Version::HTTP_10,
    }
}

fn error_page(problem: &Problem) -> Response {
    let page = ErrorPage { problem }.render().expect("the template only formats a string");
    reply(StatusCode::INTERNAL_SERVER_ERROR, HTML, page)
}

fn media_type(path: &str) -> Option<&'static str> {
    let (_, extension) = path.rsplit_once('.')?;
    let own = [("html", HTML), ("css", "text/css; charset=utf-8"), ("ico", "image/x-icon")];
    own.into_iter().chain(Asset::MEDIA_TYPES).find(|&(known, _)| known == extension).map(|(_, media_type)| media_type)
}

fn reply(status: StatusCode, media_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    let headers = [(CONTENT_TYPE, media_type), (CACHE_CONTROL, "no-store"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
