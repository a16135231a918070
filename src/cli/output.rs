//! Results go to standard output, and notes and diagnostics to standard error.

use std::io::{self, IsTerminal, Write};

use miette::{GraphicalReportHandler, GraphicalTheme, ThemeCharacters, ThemeStyles};

use crate::spec::Problem;

/// Prints a result. A closed pipe is not an error.
pub fn say(text: &str) -> Result<(), Problem> {
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write to standard output: {error}"), "Check where the output is sent."))
        }
        _ => Ok(()),
    }
}

pub fn note(text: &str) {
    // If standard error is closed, the exit status is all that is left to say.
    let _ = writeln!(io::stderr(), "{}", text.trim_end());
}

pub fn report(problem: &Problem) {
    let mut text = String::new();
    let theme = GraphicalTheme { characters: ThemeCharacters::ascii(), styles: ThemeStyles::ansi() };
    let in_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    if !in_colour || GraphicalReportHandler::new_themed(theme).render_report(&mut text, problem).is_err() {
        text = problem.plain();
    }
    note(&text);
}

/// `1234567` as `1,234,567`.
pub fn grouped(count: impl TryInto<u64>) -> String {
    crate::count::HumanCount(count.try_into().unwrap_or(u64::MAX)).to_string()
}
