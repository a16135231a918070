//! A live preview on loopback.
//!
//! Nothing watches the disk. Each request for a page builds again, so no way of saving a file can be missed. Replies
//! come from the build in memory, so no request can name a file outside the site.

mod responder;

use std::cell::RefCell;
use std::convert::Infallible;
use std::future::ready;
use std::io::{self, ErrorKind};
use std::net::Ipv4Addr;
use std::rc::Rc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{self, Runtime};
use tokio::task::LocalSet;

use crate::page::PageFile;
use crate::spec::Problem;
use responder::Responder;

/// How long to wait, when a connection cannot be accepted, for others to close.
const PAUSE: Duration = Duration::from_millis(100);
/// Ten times hyper's default, for a browser with many extensions behind a proxy.
const MOST_HEADERS: usize = 1000;

pub struct Preview {
    listener: TcpListener,
    /// Of one thread: builds take turns in any case.
    runtime: Runtime,
    port: u16,
}

impl Preview {
    /// Listens on 127.0.0.1. Port 0 takes any free one.
    pub fn bind(port: u16) -> Result<Preview, Problem> {
        let listen = || -> io::Result<Preview> {
            let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
            let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
            Ok(Self { port: listener.local_addr()?.port(), listener, runtime })
        };
        let refuse = |message| Problem::new(message, "choose another with --port, or any free one with --port 0");
        listen().map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => refuse(format!("port {port} is already in use")),
            _ => refuse(format!("cannot listen on port {port}: {error}")),
        })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Serves until the process ends, calling `warn` when trouble begins. Each request for a page calls `build` with its
    /// path, for the part of the site that may hold it.
    pub fn run(
        self,
        build: impl FnMut(&str) -> Result<Vec<PageFile>, Problem> + 'static,
        warn: impl Fn(&Problem),
    ) -> ! {
        let (responder, connections) = (Rc::new(RefCell::new(Responder::new(build))), LocalSet::new());
        let accept = || connections.block_on(&self.runtime, self.listener.accept());
        let mut has_warned = false;
        loop {
            match accept() {
                Ok((stream, _)) => {
                    has_warned = false;
                    connections.spawn_local(converse(stream, Rc::clone(&responder)));
                }
                Err(error) => {
                    if !std::mem::replace(&mut has_warned, true) {
                        let help = "the preview keeps trying; close some of its tabs, or raise `ulimit -n`";
                        warn(&Problem::new(format!("cannot accept a connection: {error}"), help));
                    }
                    connections.block_on(&self.runtime, async { tokio::time::sleep(PAUSE).await });
                }
            }
        }
    }
}

async fn converse(stream: TcpStream, responder: Rc<RefCell<Responder>>) {
    let service = service_fn(|request| ready(Ok::<_, Infallible>(responder.borrow_mut().to(&request))));
    let mut settings = http1::Builder::new();
    settings.half_close(true).title_case_headers(true).max_headers(MOST_HEADERS);
    // hyper has answered a malformed request itself, and a browser that has gone needs no answer.
    settings.serve_connection(TokioIo::new(stream), service).await.ok();
}

#[cfg(test)]
mod tests;
