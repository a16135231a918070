//! A static host on the loopback interface.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use tiny_http::{Header, Response};

pub struct Server {
    server: Arc<tiny_http::Server>,
    thread: Option<JoinHandle<()>>,
    base: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Serves a folder at the root of the address.
    pub fn new(folder: &Path) -> Self {
        Self::with(folder, "/", &[])
    }

    /// Serves a folder under `prefix`, such as `/games/`, and adds `headers` to every answer.
    pub fn with(folder: &Path, prefix: &str, headers: &[(&str, &str)]) -> Self {
        let server = Arc::new(tiny_http::Server::http("127.0.0.1:0").expect("a loopback port"));
        let base = format!("http://{}{prefix}", server.server_addr());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let headers: Vec<_> = headers.iter().map(|(name, value)| header(name, value)).collect();
        let (folder, prefix, listener, log) = (folder.to_owned(), prefix.to_owned(), server.clone(), requests.clone());
        let thread = std::thread::spawn(move || {
            for request in listener.incoming_requests() {
                log.lock().unwrap().push(request.url().to_owned());
                let file = request.url().strip_prefix(&prefix).and_then(|path| read(&folder, path));
                let response = match file {
                    Some((bytes, kind)) => Response::from_data(bytes).with_header(header("Content-Type", kind)),
                    None => Response::from_data([]).with_status_code(404),
                };
                // The browser may have left the page already.
                let _ = request.respond(headers.iter().cloned().fold(response, Response::with_header));
            }
        });
        Self { server, thread: Some(thread), base, requests }
    }

    /// The address of a file, given its path within the folder.
    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    /// The paths asked for so far.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.server.unblock();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("an ASCII header")
}

fn read(folder: &Path, path: &str) -> Option<(Vec<u8>, &'static str)> {
    let path = path.split('?').next().filter(|path| !path.contains("..") && !path.starts_with('/'))?;
    let mut file = folder.join(path);
    if file.is_dir() {
        file.push("index.html");
    }
    let kind = match file.extension()?.to_str()? {
        "html" => "text/html",
        "css" => "text/css",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Some((std::fs::read(file).ok()?, kind))
}
