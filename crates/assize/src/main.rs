//! The `assize` binary: arguments, configuration and the terminal.

mod app;
mod args;
mod claims;
mod cluster;
mod commands;
mod config;
mod console;
mod court;
mod database;
mod hints;
mod input;
mod output;
mod running;
mod telemetry;

use std::process::ExitCode;

use assize_record::Error;
use clap::{Parser, error::ErrorKind};

use crate::{
    args::{Args, Command},
    console::Console,
};

/// How a job that finished went. Failures to finish are errors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    /// A claim, a row or an audit failed.
    PartlyFailed = 1,
    /// `--fail-on` matched.
    Flagged = 3,
}

fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(usage) => return refuse(&usage),
    };
    // The standard output of `mcp` is the protocol's alone, even for an error.
    let console = Console::new(args.global.json && !matches!(args.command, Command::Mcp));
    let result = tokio::runtime::Runtime::new()
        .map_err(|error| Error::internal(format!("cannot start: {error}")))
        .and_then(|runtime| {
            let result = runtime.block_on(commands::run(args, &console));
            // A read of standard input cannot be cancelled, and must not keep the process alive.
            runtime.shutdown_background();
            result
        });
    match result {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(error) => fail(&console, &error),
    }
}

/// Answers a command line that names no job: with help, or with what is wrong in it.
fn refuse(usage: &clap::Error) -> ExitCode {
    if matches!(usage.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) {
        usage.exit();
    }
    let args: Vec<String> = std::env::args_os().map(|arg| arg.to_string_lossy().into_owned()).collect();
    let json = args.iter().any(|arg| arg == "--json");
    // The parser repeats an argument as it came, control codes included.
    if !json && !args.iter().any(|arg| arg.contains(char::is_control)) {
        usage.exit();
    }
    let message = usage.to_string();
    let cause: Vec<String> = message
        .trim_start_matches("error: ")
        .split("\n\n")
        .take_while(|paragraph| !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more"))
        .map(assize_text::one_line)
        .collect();
    fail(&Console::new(json), &Error::validation(format!("{}; see --help", cause.join("; "))))
}

fn fail(console: &Console, error: &Error) -> ExitCode {
    console.error(error);
    ExitCode::from(if error.code.is_bad_input() { 2 } else { 1 })
}
