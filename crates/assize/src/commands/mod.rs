//! One module for each command.

pub mod admin;
pub mod audit;
mod backup;
mod batch;
mod case;
mod check;
pub mod classroom;
mod completions;
mod doctor;
pub mod eval;
pub mod kit;
pub mod library;
pub mod manual;
mod mcp;
mod models;
pub mod ratings;
mod read;
pub mod report;
pub mod serve;
mod trial;
mod wording;
pub mod worker;

use assize_record::Result;

use crate::{
    Exit,
    app::App,
    args::{Args, Command},
    config::Config,
    console::Console,
};

pub async fn run(args: Args, console: &Console) -> Result<Exit> {
    // A shell's start-up and a package's build run these, whatever state the configuration is in.
    match &args.command {
        Command::Completions { shell } => completions::run(console, *shell).map(|()| Exit::Done),
        Command::Man(args) => manual::run(console, args).map(|()| Exit::Done),
        _ => run_configured(args, console).await,
    }
}

async fn run_configured(args: Args, console: &Console) -> Result<Exit> {
    let mut config = Config::load(&args.global)?;
    // A damaged file of ratings must not stop the command that removes it.
    let clearing = matches!(args.command, Command::Ratings(ratings::RatingsCommand::Clear));
    if let Some(folder) = config.data_dir().ok().filter(|_| !clearing) {
        config.sources.tiers.load_imports(&folder)?;
    }
    let app = App::new(config, console)?;
    match &args.command {
        Command::Check { case, transcript } => return check::run(&app, case, *transcript).await,
        Command::Trial { case, fast } => return trial::run(&app, case, *fast).await,
        Command::Batch(args) => return batch::run(&app, args).await,
        Command::Eval(args) => return eval::run(&app, args).await,
        Command::Read { input, each_line, reverse_search } => {
            read::run(&app, input, *each_line, *reverse_search).await?
        }
        Command::Kit(args) => kit::run(&app, args).await?,
        Command::Report(args) => report::run(&app, args)?,
        Command::Audit(args) => return audit::run(&app, args),
        Command::Library(command) => return library::run(&app, command).await,
        Command::Ratings(command) => ratings::run(&app, command).await?,
        Command::Models(command) => models::run(&app, command).await?,
        Command::Serve(args) => serve::run(app, args).await?,
        Command::Worker(args) => worker::run(app, args).await?,
        Command::Admin(command) => admin::run(&app, command).await?,
        Command::Mcp => mcp::run(app).await?,
        Command::Doctor => doctor::run(&app).await?,
        Command::Completions { .. } | Command::Man(_) => unreachable!("they need no configuration"),
    }
    Ok(Exit::Done)
}

/// Completes at Ctrl-C. Where no handler can be set, Ctrl-C ends the process in the usual way.
pub async fn interrupted() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending::<()>().await;
    }
}
