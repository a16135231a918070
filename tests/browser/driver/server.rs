//! A static host on the loopback interface.

use std::convert::Infallible;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;

pub struct Server {
    address: SocketAddr,
    base: String,
    requests: Arc<Mutex<Vec<String>>>,
    stopped: Arc<AtomicBool>,
}

impl Server {
    /// Serves a folder at the root of the address.
    pub fn new(folder: &Path) -> Self {
        Self::with(folder, "/", &[])
    }

    /// Serves a folder under `prefix`, such as `/games/`, and adds `headers` to every answer.
    pub fn with(folder: &Path, prefix: &str, headers: &[(&str, &str)]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a loopback port");
        let address = listener.local_addr().unwrap();
        let server = Self {
            address,
            base: format!("http://{address}{prefix}"),
            requests: Arc::default(),
            stopped: Arc::default(),
        };
        let headers: Vec<(String, String)> = headers.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let (folder, prefix, log) = (folder.to_owned(), prefix.to_owned(), server.requests.clone());
        let answer = service_fn(move |request: Request<_>| {
            let path = request.uri().to_string();
            let (response, bytes) = match path.strip_prefix(&prefix).and_then(|path| read(&folder, path)) {
                Some((bytes, kind)) => (Response::builder().header("Content-Type", kind), bytes),
                None => (Response::builder().status(404), Vec::new()),
            };
            log.lock().unwrap().push(path);
            let response = headers.iter().fold(response, |response, (name, value)| response.header(name, value));
            std::future::ready(Ok::<_, Infallible>(response.body(Full::new(Bytes::from(bytes))).unwrap()))
        });
        let stopped = server.stopped.clone();
        let serve = async move {
            listener.set_nonblocking(true).unwrap();
            let listener = tokio::net::TcpListener::from_std(listener).unwrap();
            while !stopped.load(Ordering::Relaxed) {
                let (stream, _) = listener.accept().await.unwrap();
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), answer.clone()));
            }
        };
        std::thread::spawn(|| {
            tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap().block_on(serve)
        });
        server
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
        self.stopped.store(true, Ordering::Relaxed);
        // Wakes the thread, so that it sees the flag.
        let _ = TcpStream::connect(self.address);
    }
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
