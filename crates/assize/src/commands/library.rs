//! `assize library`: the user's own documents.

use std::path::{Path, PathBuf};

use assize_documents::json::{field, records};
use assize_evidence::{Hit, Library};
use assize_record::{Error, ErrorCode, Result, Tier};
use assize_render::Tone;
use serde::Serialize;
use serde_json::Value;

use super::interrupted;
use crate::{
    Exit,
    app::App,
    console::{terminal_safe, unwritable},
};

#[derive(Debug, clap::Subcommand)]
pub enum LibraryCommand {
    /// Add text, Markdown or JSON Lines files, or folders of them. Adding a document again replaces it
    Add {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// How far to trust them, from 1 (official records) to 4 (unknown). By default 2
        #[arg(long, value_parser = clap::value_parser!(u8).range(1..=4))]
        tier: Option<u8>,
    },
    /// Find documents, the best first
    Search {
        #[arg(required_unless_present = "queries", conflicts_with = "queries")]
        query: Vec<String>,
        /// How many documents to give
        #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
        limit: u16,
        /// JSON Lines of {id, text}; prints one line {id, hits} for each
        #[arg(long, value_name = "FILE")]
        queries: Option<PathBuf>,
    },
    /// List the documents
    List,
    /// Remove documents by their id, or by the file or folder that they came from
    Remove {
        #[arg(required = true, value_name = "ID_OR_PATH")]
        names: Vec<String>,
    },
    /// Build the search index anew from the database
    Rebuild,
}

const MAX_QUERIES_BYTES: u64 = 256 << 20;
const EMPTY: &str = "The library is empty. Add documents with `assize library add PATH`.";

pub async fn run(app: &App, command: &LibraryCommand) -> Result<Exit> {
    let library = match command {
        LibraryCommand::Add { .. } => Some(Library::open(app.config.data_dir()?).await?),
        _ => app.library().await?,
    };
    let result = perform(app, library.as_ref(), command).await;
    if let Some(library) = library {
        library.close().await;
    }
    result
}

async fn perform(app: &App, library: Option<&Library>, command: &LibraryCommand) -> Result<Exit> {
    let existing = || library.ok_or_else(|| Error::new(ErrorCode::NotFound, EMPTY));
    let done = match command {
        LibraryCommand::Add { paths, tier } => {
            let tier = tier
                .map_or(Ok(app.config.sources.library_tier), Tier::try_from)
                .map_err(Error::validation)?;
            add(app, existing()?, paths, tier).await
        }
        LibraryCommand::Search { queries: Some(file), limit, .. } => {
            return search_each(app, library, file, *limit).await;
        }
        LibraryCommand::Search { query, limit, .. } => {
            let hits = search(app, library, &query.join(" "), *limit).await?;
            app.console.result(&hits, |page| {
                for hit in &hits {
                    page.line(0, Tone::Strong, if hit.title.is_empty() { &hit.id } else { &hit.title });
                    page.line(2, Tone::Plain, &hit.snippet).line(
                        2,
                        Tone::Quiet,
                        &format!("{} · score {:.2}", hit.id, hit.score),
                    );
                }
                if hits.is_empty() {
                    page.line(0, Tone::Plain, if library.is_some() { "No document matches." } else { EMPTY });
                }
            })
        }
        LibraryCommand::List => {
            let documents = if let Some(library) = library { library.list().await? } else { Vec::new() };
            app.console.result(&documents, |page| {
                for document in &documents {
                    page.labelled(
                        0,
                        (Tone::Strong, &document.id),
                        (Tone::Plain, &format!("{} (tier {})", document.title, document.tier)),
                    );
                }
                if documents.is_empty() {
                    page.line(0, Tone::Plain, EMPTY);
                }
            })
        }
        LibraryCommand::Remove { names } => {
            let removed = existing()?.remove(names).await?;
            removed.warnings.iter().for_each(|warning| app.console.warn(warning));
            say(app, &removed, format!("Documents removed: {}.", removed.removed))
        }
        LibraryCommand::Rebuild => {
            let rebuilt = existing()?.rebuild().await?;
            say(app, &rebuilt, format!("Documents indexed: {}.", rebuilt.documents))
        }
    };
    done.map(|()| Exit::Done)
}

async fn add(app: &App, library: &Library, paths: &[PathBuf], tier: Tier) -> Result<()> {
    let bar = app.console.spinner();
    let adding = library.add(paths, tier, |at| {
        bar.set_message(format!(
            "Reading: {} documents, {} of {} files",
            at.documents, at.files_done, at.files
        ))
    });
    let mut added = tokio::select! {
        added = adding => added?,
        () = interrupted() => return Err(Error::new(ErrorCode::Interrupted, "stopped; the library is as it was")),
    };
    // The documents are safe now. An index that is cut short catches up at the next search.
    bar.set_message("Indexing");
    tokio::select! {
        warnings = library.refresh() => added.warnings.extend(warnings?),
        () = interrupted() => {}
    }
    bar.finish_and_clear();
    added.warnings.iter().for_each(|warning| app.console.warn(warning));
    let counts = [
        (added.added, "added"),
        (added.replaced, "replaced"),
        (added.unchanged, "unchanged"),
        (added.removed, "removed"),
    ];
    let counts: Vec<String> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect();
    let total = library.count().await?;
    say(app, &added, format!("Documents: {}. The library holds {total}.", counts.join(", ")))
}

/// A result that is one line for a person.
fn say(app: &App, result: &impl Serialize, line: String) -> Result<()> {
    app.console.result(result, |page| {
        page.line(0, Tone::Plain, &line);
    })
}

async fn search(app: &App, library: Option<&Library>, query: &str, limit: u16) -> Result<Vec<Hit>> {
    let Some(library) = library else { return Ok(Vec::new()) };
    let (hits, warnings) = library.hits(&app.models, query, limit.into()).await?;
    warnings.iter().for_each(|warning| app.console.warn(warning));
    Ok(hits)
}

/// One line for each query. A bad line fails alone.
async fn search_each(app: &App, library: Option<&Library>, file: &Path, limit: u16) -> Result<Exit> {
    #[derive(Serialize)]
    struct Line {
        id: Value,
        hits: Vec<Hit>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<Error>,
    }
    let name = file.display().to_string();
    let text = assize_documents::decode(&assize_documents::read_file(file, MAX_QUERIES_BYTES)?, &name)?;
    let mut exit = Exit::Done;
    for record in records(&text, &["text"]) {
        let value: Option<Value> = serde_json::from_str(&text[record.range]).ok();
        let get = |key| field(value.as_ref()?.as_object()?, key);
        let found = match get("text").and_then(Value::as_str) {
            Some(query) => search(app, library, query, limit).await,
            None => Err(Error::validation(format!(
                "{name}, line {}: a query must be valid JSON, an object with a `text`",
                record.line
            ))),
        };
        let id = get("id").cloned().unwrap_or_else(|| record.line.into());
        let line = match found {
            Ok(hits) => Line { id, hits, error: None },
            Err(error) if error.code.is_bad_input() => Line { id, hits: Vec::new(), error: Some(error) },
            Err(error) => return Err(error),
        };
        if line.error.is_some() {
            exit = Exit::PartlyFailed;
        }
        app.console
            .print(format_args!("{}\n", terminal_safe(&serde_json::to_string(&line).map_err(unwritable)?)))?;
    }
    Ok(exit)
}
