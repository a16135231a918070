//! The progress bar, which only a terminal sees.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// Many seconds of work on any machine. The test leaves as soon as it has seen the bar.
const SLOW: &str = "solve connect-four --set board.columns=5 --set board.rows=5 --max-positions 100,000,000";

#[test]
#[ignore = "needs util-linux's `script`, for a terminal"]
fn slow_work_shows_a_bar_on_a_terminal() {
    let mut terminal = Command::new("script")
        .args(["--quiet", "--command", &format!("\"$CSSTTT\" {SLOW}"), "/dev/null"])
        .envs([("CSSTTT", env!("CARGO_BIN_EXE_cssttt")), ("TERM", "xterm"), ("SHELL", "/bin/sh")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut frames = BufReader::new(terminal.stdout.take().unwrap()).split(b'\r').map(Result::unwrap);
    let bar = frames.find(|frame| String::from_utf8_lossy(frame).contains("% of the budget"));
    // The solver ends with its terminal.
    terminal.kill().unwrap();
    terminal.wait().unwrap();
    assert!(bar.is_some_and(|bar| String::from_utf8_lossy(&bar).contains("Solving connect-four")));
}
