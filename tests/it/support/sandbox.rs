//! Runs the real binary in a temporary folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Run {
    line: String,
    status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// As a shell would split them.
fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap_or_else(|| panic!("`{line}` has an open quote"))
}

/// Every file under a folder, by its path from there.
pub fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(tree(&entry.path()).into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// The paths under a folder, without the manifest.
    pub fn list(&self, folder: &str) -> Vec<String> {
        tree(&self.path(folder)).into_keys().filter(|path| path != ".cssttt").collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cssttt"));
        command.args(words(arguments)).current_dir(self.0.path());
        command
    }

    /// The command, in a shell that has first run `setup`.
    #[cfg(unix)]
    pub fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_cssttt")]);
        command.args(words(arguments)).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Starts `cssttt serve` on a free port.
    pub fn serve(&self, arguments: &str) -> Server {
        Server::start(self.command(&format!("serve --port 0 {arguments}")).stderr(Stdio::null()))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { line: format!("{command:?}"), status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    fn expect(self, holds: bool, what: &str) -> Self {
        assert!(holds, "{} should {what}; status {:?}\n{}\n{}", self.line, self.status, self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        let holds = self.status == Some(status);
        self.expect(holds, &format!("exit with {status}"))
    }

    /// With nothing on standard error.
    #[track_caller]
    pub fn succeeds(self) -> Self {
        let is_quiet = self.stderr.is_empty();
        self.exits(0).expect(is_quiet, "leave standard error empty")
    }

    /// With nothing on standard output.
    #[track_caller]
    pub fn fails(self, status: i32) -> Self {
        let is_quiet = self.stdout.is_empty();
        self.exits(status).expect(is_quiet, "leave standard output empty")
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        let holds = self.stdout.contains(text);
        self.expect(holds, &format!("print `{text}`"))
    }

    /// Wherever the report's lines were wrapped.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        let words: Vec<&str> = self.stderr.split_whitespace().filter(|&word| word != "|").collect();
        let holds = words.join(" ").contains(text);
        self.expect(holds, &format!("complain of `{text}`"))
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.succeeds().stdout).unwrap()
    }
}

pub struct Server {
    pub child: Child,
    pub port: u16,
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let mut server = Server { child: command.stdout(Stdio::piped()).spawn().unwrap(), port: 0 };
        let mut line = String::new();
        BufReader::new(server.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.split_once("http://127.0.0.1:").and_then(|(_, rest)| rest.split('/').next()?.parse().ok());
        server.port = port.unwrap_or_else(|| panic!("{command:?} printed no address: {line}"));
        server
    }

    /// The status and the body.
    pub fn get(&self, path: &str) -> (u16, String) {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.into())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
