//! Finding programs, and running them so that none outlives the test.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// The program named by the environment variable, or else the first of `names` on the `PATH` or among the tools that
/// `scripts/install-browsers` fetched.
pub fn find(variable: &str, names: &[&str]) -> PathBuf {
    if let Some(path) = std::env::var_os(variable) {
        return path.into();
    }
    let mut folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    folders.push(Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tools/bin"));
    let mut candidates = names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    candidates
        .find(|path| path.is_file())
        .unwrap_or_else(|| panic!("{} is missing: run scripts/install-browsers, or set {variable}", names[0]))
}

/// The size of [`Group::display`], in pixels.
pub const SCREEN: (u32, u32) = (1920, 1600);

/// A program and all its descendants, in a process group of their own.
///
/// A shell leads the group and ends it when its standard input closes. That happens on drop, and also when this
/// process is interrupted or killed and no destructor runs.
pub struct Group(Child);

impl Group {
    /// The environment variable that names a temporary folder to remove when the group ends.
    pub const SCRATCH: &str = "CSSTTT_SCRATCH";

    /// A command for [`Group::spawn`], to which the program's arguments can be added.
    pub fn command(program: &Path) -> Command {
        let mut command = Command::new("sh");
        let script = r#""$@" & exec >&-; read -r _; trap '' TERM; kill 0; wait; rm -rf -- "$CSSTTT_SCRATCH""#;
        command.args(["-c", script, "sh"]).arg(program).env_remove(Self::SCRATCH);
        command.process_group(0).stdin(Stdio::piped());
        command
    }

    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().expect("sh starts"))
    }

    /// Starts an X server without a screen, and returns its `DISPLAY` once it accepts clients.
    pub fn display() -> (Self, String) {
        let mut command = Self::command(&find("XVFB", &["Xvfb"]));
        let screen = format!("{}x{}x24", SCREEN.0, SCREEN.1);
        command.args(["-displayfd", "1", "-screen", "0", &screen, "-nolisten", "tcp"]);
        let mut group = Self::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(group.0.stdout.as_mut().expect("a pipe")).read_line(&mut number).expect("Xvfb's output");
        assert!(!number.is_empty(), "Xvfb did not start");
        (group, format!(":{}", number.trim()))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the shell's standard input first.
        let _ = self.0.wait();
    }
}
