//! One module for each command.

mod batch;
mod case;
mod check;
mod doctor;
pub mod library;
mod models;
mod read;
mod trial;

use assize_record::Result;

use crate::{
    Exit,
    app::App,
    args::{Args, Command},
    config::Config,
    console::Console,
};

pub async fn run(args: Args, console: &Console) -> Result<Exit> {
    let app = App::new(Config::load(&args.global)?, console)?;
    match &args.command {
        Command::Check { case, transcript } => return check::run(&app, case, *transcript).await,
        Command::Trial { case, fast } => return trial::run(&app, case, *fast).await,
        Command::Batch(args) => return batch::run(&app, args).await,
        Command::Read { input, each_line } => read::run(&app, input, *each_line).await?,
        Command::Library(command) => return library::run(&app, command).await,
        Command::Models(command) => models::run(&app, command).await?,
        Command::Doctor => doctor::run(&app).await?,
    }
    Ok(Exit::Done)
}

/// Completes at Ctrl-C. Where no handler can be set, Ctrl-C ends the process in the usual way.
async fn interrupted() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending::<()>().await;
    }
}
