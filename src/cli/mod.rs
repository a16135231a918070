//! The commands. Results go to standard output, progress and diagnostics to standard error.

mod args;
mod build;
mod check;
mod dot;
mod drawing;
mod explain;
mod inspect;
mod progress;
mod puzzle;
mod serve;
mod solve;
mod start;
mod tune;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use miette::{GraphicalReportHandler, GraphicalTheme, ThemeCharacters, ThemeStyles};

use crate::spec::{self, Problem};
use args::{Cli, Command};

/// Runs the `cssttt` command with the arguments of this process.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Build(args) => build::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Serve(args) => serve::run(args),
        Command::Init { built_in } => start::init(&built_in),
        Command::Games => start::games(),
        Command::Schema => say(&spec::schema()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cssttt", &mut script);
            say(&String::from_utf8_lossy(&script))
        }
    };
    result.inspect_err(report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Prints a result. A closed pipe is not an error.
fn say(text: &str) -> Result<(), Problem> {
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write to standard output: {error}"), "Check where the output is sent."))
        }
        _ => Ok(()),
    }
}

/// One value for one game, or an array for a folder.
fn say_json(mut values: Vec<serde_json::Value>, is_folder: bool) -> Result<(), Problem> {
    say(&format!("{:#}", if is_folder { values.into() } else { values.remove(0) }))
}

fn report(problem: &Problem) {
    let mut text = String::new();
    let theme = GraphicalTheme { characters: ThemeCharacters::ascii(), styles: ThemeStyles::ansi() };
    let in_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    if !in_colour || GraphicalReportHandler::new_themed(theme).render_report(&mut text, problem).is_err() {
        text = problem.plain();
    }
    // If standard error is closed too, the exit status is all that is left to say.
    let _ = writeln!(io::stderr(), "{}", text.trim_end());
}

/// `1234567` as `1,234,567`.
fn grouped(count: impl TryInto<u64>) -> String {
    crate::count::HumanCount(count.try_into().unwrap_or(u64::MAX)).to_string()
}
