//! `assize admin backup`, `restore` and `move`: an install's database, and the files that go with it.

use std::{
    fs::File,
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use assize_record::{Error, ErrorCode, Result};
use assize_render::Tone;
use assize_store::{
    Location,
    backup::{self, Contents},
};
use clap::Subcommand;
use indicatif::DecimalBytes;
use serde_json::json;

use super::interrupted;
use crate::{
    app::App,
    cluster::files::{self, FILES, read, unread},
    output,
};

#[derive(Debug, Subcommand)]
pub enum DataCommand {
    /// Write the database, the signing key and the imported ratings to one file. The server may go on running
    Backup {
        /// A new file
        file: PathBuf,
    },
    /// Fill an empty install, on SQLite or PostgreSQL, from a backup
    Restore {
        /// What `assize admin backup` wrote
        file: PathBuf,
    },
    /// Move the data from SQLite to the empty PostgreSQL database that database_url or ASSIZE_DATABASE_URL names
    Move,
}

pub async fn run(app: &App, command: &DataCommand) -> Result<()> {
    match command {
        DataCommand::Backup { file } => back_up(app, file).await,
        DataCommand::Restore { file } => restore(app, file).await,
        DataCommand::Move => relocate(app).await,
    }
}

async fn back_up(app: &App, path: &Path) -> Result<()> {
    let (name, folder) = (path.display().to_string(), app.config.data_dir()?);
    output::check_place(path, [])?;
    if path.exists() {
        return Err(Error::validation(format!(
            "{name} exists, and a backup replaces nothing; name a new file"
        )));
    }
    let database = app.database().await?;
    if database.examine().await?.is_none() {
        let message = format!("there is nothing to back up in {database}; check --data-dir and database_url");
        return Err(Error::new(ErrorCode::NotFound, message));
    }
    let files = files::gather(&database, &folder).await?;

    let unsaved = |error: io::Error| Error::new(ErrorCode::Io, format!("cannot save to {name}: {error}"));
    // Only its owner can read it, and it gets its name once it is whole.
    let draft = tempfile::NamedTempFile::new_in(output::folder_of(path)).map_err(unsaved)?;
    let bar = app.console.spinner().with_message("Backing up");
    let contents = tokio::select! {
        biased;
        () = interrupted() => return Err(Error::new(ErrorCode::Interrupted, "stopped; no backup was written")),
        contents = backup::write(&database, files, draft.as_file(), &name) => contents?,
    };
    let keep = || {
        draft.as_file().sync_all()?;
        draft.persist_noclobber(path)?.metadata()
    };
    let bytes = keep().map_err(unsaved)?.len();
    // So that its name outlasts a power cut. Not every system can open a folder.
    let _ = File::open(output::folder_of(path)).and_then(|folder| folder.sync_all());
    bar.finish_and_clear();

    let done = format!("Backed up {database} to {name} ({}).", DecimalBytes(bytes));
    let advice =
        "The file holds keys and people's data, and is not encrypted. Your configuration is not in it.";
    tell(app, &database, &contents, [&done, advice])
}

async fn restore(app: &App, path: &Path) -> Result<()> {
    let (name, folder) = (path.display().to_string(), app.config.data_dir()?);
    // It is read twice, which a pipe cannot be.
    if !path.is_file() {
        let message = format!("{name} is not a file; name one that `assize admin backup` wrote");
        return Err(Error::new(ErrorCode::NotFound, message));
    }
    let open = || File::open(path).map(BufReader::new).map_err(|error| unread(path, error));
    let bar = app.console.spinner().with_message("Checking the backup");
    let contents = backup::verify(open()?, &name)?;
    for (file, bytes) in &contents.files {
        if !FILES.contains(&file.as_str()) {
            let message = format!("{name} holds a file that this Assize does not know; upgrade Assize");
            return Err(Error::validation(message));
        }
        if read(&folder.join(file))?.is_some_and(|own| own != *bytes) {
            let message = format!(
                "{} is not empty (it has another {file}), so nothing was changed; name a new folder with --data-dir",
                folder.display()
            );
            return Err(Error::new(ErrorCode::Config, message));
        }
    }

    bar.set_message("Restoring");
    let database = app.database().await?;
    if app.config.database_url.is_none() {
        app.make_data_dir()?;
    }
    // The files come first, since a restore that is cut short can then be run again.
    let write_files = || {
        app.make_data_dir()?;
        contents.files.iter().try_for_each(|(file, bytes)| output::write(&folder.join(file), bytes))
    };
    backup::restore(open()?, &name, &database, write_files).await?;
    files::settle(&database, &folder).await?;
    bar.finish_and_clear();

    let done = format!("Restored the backup of {:.0} into {database}.", contents.made_at);
    tell(app, &database, &contents, [&done, "The library's index is rebuilt at the first search."])
}

async fn relocate(app: &App) -> Result<()> {
    let database @ Location::Postgres(_) = app.named_database()? else {
        let message =
            "there is no database to move to; set database_url or ASSIZE_DATABASE_URL to its address";
        return Err(Error::new(ErrorCode::Config, message));
    };
    let file = app.sqlite_file()?;
    let retired = file.with_added_extension("moved");
    if !file.is_file() {
        let message = format!("there is no {} to move; check --data-dir", file.display());
        return Err(Error::new(ErrorCode::NotFound, message));
    }
    if retired.exists() {
        let message =
            format!("{} is left from an earlier move; delete it or move it away", retired.display());
        return Err(Error::new(ErrorCode::Config, message));
    }
    let bar = app.console.spinner().with_message("Moving");
    let rows = backup::relocate(&file, &retired, &database).await?;
    files::publish(&database.open().await?, &app.config.data_dir()?).await?;
    bar.finish_and_clear();

    let retired = retired.display().to_string();
    app.console.result(&json!({"database": database.to_string(), "rows": rows, "old_file": retired}), |page| {
        let advice = format!(
            "Keep the address set, and keep the data folder, which holds the signing key. The old database is now \
             {retired}; delete it once all is well."
        );
        page.line(0, Tone::Strong, &format!("Moved the data to {database}."));
        page.line(0, Tone::Plain, &format!("Rows: {rows}.")).line(0, Tone::Quiet, &advice);
    })
}

fn tell(app: &App, database: &Location, contents: &Contents, [done, advice]: [&str; 2]) -> Result<()> {
    let Contents { made_at, rows, files } = contents;
    let files: Vec<&str> = files.keys().map(String::as_str).collect();
    let told = json!({"database": database.to_string(), "made_at": made_at, "rows": rows, "files": files});
    app.console.result(&told, |page| {
        let files = if files.is_empty() { "none".to_owned() } else { files.join(", ") };
        page.line(0, Tone::Strong, done);
        page.line(0, Tone::Plain, &format!("Rows: {rows}. Files: {files}.")).line(0, Tone::Quiet, advice);
    })
}
