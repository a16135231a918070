//! The commands, one file each.

mod args;
mod build;
mod check;
mod dot;
mod drawing;
mod games;
mod inspect;
mod output;
mod progress;
mod serve;
mod solve;
mod start;
mod summary;
mod tune;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::spec;
use args::{Cli, Command};
use output::{report, say};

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
