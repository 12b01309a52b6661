//! The command line.

use std::{path::PathBuf, str::FromStr};

use assize_record::{Depth, Language, Personality, Verdict};
use assize_seats::Filler;
use clap::{Parser, Subcommand};
use jiff::civil::Date;
use serde::Deserialize;

use crate::commands::{library::LibraryCommand, ratings::RatingsCommand};

/// Puts a claim on trial, and gives a verdict whose every quotation can be checked.
#[derive(Debug, Parser)]
#[command(name = "assize", version, max_term_width = 100)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Global {
    /// Print exactly one JSON value. Progress always goes to standard error
    #[arg(long, global = true)]
    pub json: bool,
    /// The folder of the library and the database [env: ASSIZE_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// A TOML file of settings [env: ASSIZE_CONFIG]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Use no network beyond endpoints on this machine that you configured [env: ASSIZE_OFFLINE]
    #[arg(long, global = true)]
    pub offline: bool,
    /// Who fills the seats: auto, local (no language model, whatever keys are set), PROVIDER or
    /// PROVIDER:MODEL [env: ASSIZE_SEATS]
    #[arg(long, global = true, value_name = "WHO")]
    pub seats: Option<Filler>,
    /// The language of the output, such as en or it. By default, that of the input [env: ASSIZE_LANG]
    #[arg(long, global = true, value_name = "CODE")]
    pub lang: Option<Language>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Give verdicts on the claims in a text, or answer a question
    Check {
        #[command(flatten)]
        case: CaseArgs,
        /// Also print the debate, the ballots and every exhibit
        #[arg(long)]
        transcript: bool,
    },
    /// Watch a case in a courtroom, take part in it, and call the verdict
    Trial {
        #[command(flatten)]
        case: CaseArgs,
        /// Print each argument at once, and not word by word
        #[arg(long)]
        fast: bool,
    },
    /// Show what the court would read in a text, a file or a link, with no search
    Read {
        #[command(flatten)]
        input: InputArgs,
        /// Take every line as one candidate claim, and score it
        #[arg(long)]
        each_line: bool,
        /// Also ask the services that you set up where else an image appears
        #[arg(long)]
        reverse_search: bool,
    },
    /// Get a guide to checking a claim yourself. It gives no verdict, and needs no network
    Kit(crate::commands::kit::KitArgs),
    /// Give one verdict for each row of a file
    Batch(BatchArgs),
    /// Turn a saved case into Markdown, HTML, PDF, a card or ClaimReview
    Report(crate::commands::report::ReportArgs),
    /// Check a case file's quotations, hashes and signature, offline
    Audit(crate::commands::audit::AuditArgs),
    /// Run the web app and the HTTP API
    Serve(crate::commands::serve::ServeArgs),
    /// Hear the cases of an install that spans several machines
    Worker(crate::commands::worker::WorkerArgs),
    /// Offer checks, library search and kits to an AI assistant, by MCP on standard input and output
    Mcp,
    /// Manage accounts and roles, and back up, restore or move the data
    #[command(subcommand)]
    Admin(crate::commands::admin::AdminCommand),
    /// Measure this set-up on claims whose answers you know
    Eval(crate::commands::eval::EvalArgs),
    /// Keep your own documents as evidence
    #[command(subcommand)]
    Library(LibraryCommand),
    /// See how far a site is trusted, or import ratings of your own
    #[command(subcommand)]
    Ratings(RatingsCommand),
    /// Download or list the local models
    #[command(subcommand)]
    Models(ModelsCommand),
    /// Say which models, providers and sources are usable, and how to mend the others
    Doctor,
    /// Print the script that completes commands and options in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print a man page, or write them all to a folder
    Man(crate::commands::manual::ManArgs),
}

#[derive(Debug, Default, clap::Args)]
pub struct InputArgs {
    /// A text, a file, a folder, an address, or - for standard input
    #[arg(required = true)]
    pub input: Vec<String>,
    /// INPUT is the text itself
    #[arg(long, conflicts_with_all = ["file", "url"])]
    pub text: bool,
    /// INPUT is a file
    #[arg(long, conflicts_with = "url")]
    pub file: bool,
    /// INPUT is an address
    #[arg(long)]
    pub url: bool,
    /// Who says "I" in it. By default, the author of a post or a page
    #[arg(long, value_name = "NAME")]
    pub speaker: Option<String>,
    /// The day from which "yesterday" and "last year" count (YYYY-MM-DD). By default, the date of a post or a page
    #[arg(long, value_name = "DATE", value_parser = day)]
    pub said_on: Option<Date>,
    /// The claim that an image or a link is shared with, to check in place of its own words
    #[arg(long, alias = "caption", value_name = "TEXT")]
    pub claim: Option<String>,
    /// Write an image's error-level picture, as PNG. It is a hint of editing, and not proof
    #[arg(long, value_name = "FILE")]
    pub error_levels: Option<PathBuf>,
}

/// A depth, or `auto`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct DepthChoice(pub Option<Depth>);

impl FromStr for DepthChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case("auto") {
            return Ok(Self(None));
        }
        text.parse().map(|depth| Self(Some(depth))).map_err(|error| format!("{error}, auto"))
    }
}

impl TryFrom<String> for DepthChoice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

pub fn day(text: &str) -> Result<Date, &'static str> {
    text.trim().parse().map_err(|_| "write a day of the calendar as YYYY-MM-DD, such as 2024-03-31")
}

/// How claims are tried.
#[derive(Debug, Default, clap::Args)]
pub struct CourtArgs {
    /// quick, standard, deep or auto (the default) [env: ASSIZE_DEPTH]
    #[arg(long)]
    pub depth: Option<DepthChoice>,
    /// Judge against this file, folder or address alone; repeatable
    #[arg(long, value_name = "PATH_OR_URL")]
    pub evidence: Vec<String>,
    /// Ignore sources dated after this day (YYYY-MM-DD)
    #[arg(long, value_name = "DATE", value_parser = day)]
    pub as_of: Option<Date>,
    /// Try every statement, past the usual limit and whatever triage thinks. In a batch, split each row
    #[arg(long)]
    pub all_claims: bool,
    /// Exit with status 3 if a claim gets one of these verdicts, or a limit left one untried
    #[arg(long, value_name = "VERDICT,…", value_delimiter = ',')]
    pub fail_on: Vec<Verdict>,
    /// The prosecutor's personality: cautious, assertive or aggressive
    #[arg(long, value_name = "TONE")]
    pub prosecution: Option<Personality>,
    /// The defence's personality: cautious, assertive or aggressive
    #[arg(long, alias = "defense", value_name = "TONE")]
    pub defence: Option<Personality>,
}

#[derive(Debug, clap::Args)]
pub struct CaseArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub court: CourtArgs,
    /// Write the signed case file: the report, and the text of its cited sources
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct BatchArgs {
    /// CSV, TSV, XLSX, JSON, JSON Lines, one claim a line, an RSS or Atom feed, or - for standard input
    pub file: PathBuf,
    /// Where to write; its ending picks the format. Run the same command again to carry on after a stop
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// The column or field that holds the claims: a name, or a number from 1
    #[arg(long)]
    pub column: Option<String>,
    /// The sheet of a workbook: a name, or a number from 1
    #[arg(long)]
    pub sheet: Option<String>,
    /// Reuse nothing from an earlier, unfinished run
    #[arg(long)]
    pub fresh: bool,
    /// How many rows to try at once
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=64))]
    pub jobs: u8,
    #[command(flatten)]
    pub court: CourtArgs,
}

#[derive(Debug, Subcommand)]
pub enum ModelsCommand {
    /// Download all the local models ahead of time, and replace any that is damaged
    Fetch,
    /// List the local models, and whether each is present
    List,
}
