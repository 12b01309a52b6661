//! `assize library`: the user's own documents.

use std::path::{Path, PathBuf};

use assize_documents::json::{field, records};
use assize_evidence::{Added, Embedded, Hit, Library, TRIAL_BACKLOG, words_alone};
use assize_reception::Input;
use assize_record::{Error, ErrorCode, Language, Result, Tier, Warning};
use assize_render::Tone;
use serde::Serialize;
use serde_json::Value;

use super::interrupted;
use crate::{
    Exit,
    app::App,
    console::{terminal_safe, unwritable},
    input::standard_input,
};

#[derive(Debug, clap::Subcommand)]
pub enum LibraryCommand {
    /// Add documents, images, ZIM archives, collections of fact-checks, folders of them, addresses, or - for standard input. Adding a document again replaces it
    Add {
        /// What to add
        #[arg(required = true, value_name = "PATH_OR_URL")]
        paths: Vec<PathBuf>,
        /// How far to trust them, from 1 (official records) to 4 (unknown). By default 2
        #[arg(long, value_parser = clap::value_parser!(u8).range(1..=4))]
        tier: Option<u8>,
    },
    /// Find documents, the best first
    Search {
        /// Keywords, a sentence or a question
        #[arg(required_unless_present = "queries", conflicts_with = "queries")]
        query: Vec<String>,
        /// How many documents to give
        #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
        limit: u16,
        /// JSON Lines of {id, text}; prints one line {id, hits} for each
        #[arg(long, value_name = "FILE")]
        queries: Option<PathBuf>,
    },
    /// Prepare the documents for search by meaning. It resumes where it was stopped
    Embed,
    /// List the documents
    List,
    /// Remove documents by their id, or by the file or folder that they came from
    Remove {
        /// Ids as `library list` shows them, files or folders
        #[arg(required = true, value_name = "ID_OR_PATH")]
        names: Vec<String>,
    },
    /// Build the search index anew from the database
    Rebuild,
}

const MAX_QUERIES_BYTES: u64 = 256 << 20;
/// The most text that a search embeds first: a few minutes' work on two cores.
const SEARCH_BACKLOG: u64 = 3_000_000;
pub const EMPTY: &str = "The library is empty. Add documents with `assize library add PATH`.";

pub async fn run(app: &App, command: &LibraryCommand) -> Result<Exit> {
    let library = match command {
        LibraryCommand::Add { .. } => Some(app.equip(app.open_library().await?)),
        _ => app.library().await?,
    };
    let result = perform(app, library.as_ref(), command).await;
    if let Some(library) = library {
        library.close().await;
    }
    result
}

async fn perform(app: &App, library: Option<&Library>, command: &LibraryCommand) -> Result<Exit> {
    let existing = || library.ok_or_else(|| Error::not_found(EMPTY));
    let done = match command {
        LibraryCommand::Add { paths, tier } => {
            let tier = tier.map(Tier::try_from).transpose().map_err(Error::validation)?;
            add(app, existing()?, paths, tier).await
        }
        LibraryCommand::Search { queries: Some(file), limit, .. } => {
            return search_each(app, library, file, *limit).await;
        }
        LibraryCommand::Search { query, limit, .. } => {
            let hits = Searcher::new(app, library, *limit).search(&query.join(" ")).await?;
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
        LibraryCommand::Embed => {
            let done = embed(app, existing()?).await?;
            say(app, &done, format!("Documents embedded: {}. Search by meaning is ready.", done.embedded))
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

async fn add(app: &App, library: &Library, names: &[PathBuf], tier: Option<Tier>) -> Result<()> {
    let (bar, reception) = (app.console.spinner(), app.reception()?);
    // Whatever can fail on the way in is read before anything is stored.
    let adding = async {
        let (mut paths, mut received) = (Vec::new(), Vec::new());
        for name in names {
            match Input::named(&name.to_string_lossy()) {
                Input::Path(path) if path.as_os_str() == "-" => {
                    received.push(reception.read(standard_input()?).await?)
                }
                Input::Path(_) => paths.push(name),
                address => received.push(reception.read(address).await?),
            }
        }
        let received: Vec<_> = received.into_iter().map(|one| one.worth_keeping()).collect::<Result<_>>()?;
        if paths.is_empty() {
            return Ok((Added::default(), received));
        }
        let library = if tier.is_some() { library.clone() } else { reception.wary(library) };
        let adding = library.add(&paths, tier.unwrap_or(app.config.sources.library_tier), |at| {
            bar.set_message(format!(
                "Reading: {} documents, {} of {} files",
                at.documents, at.files_done, at.files
            ))
        });
        Ok::<_, Error>((adding.await?, received))
    };
    let (mut added, received) = tokio::select! {
        added = adding => added?,
        () = interrupted() => return Err(Error::new(ErrorCode::Interrupted, "stopped; the library is as it was")),
    };
    for one in received {
        added = reception.shelve(library, one, tier, added).await?;
    }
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
    if !app.console.json && library.backlog(TRIAL_BACKLOG).await? > TRIAL_BACKLOG {
        app.console
            .note("Trials search these by words. To search by meaning too, run `assize library embed`.");
    }
    say(app, &added, format!("Documents: {}. The library holds {total}.", counts.join(", ")))
}

/// A result that is one line for a person.
fn say(app: &App, result: &impl Serialize, line: String) -> Result<()> {
    app.console.result(result, |page| {
        page.line(0, Tone::Plain, &line);
    })
}

async fn embed(app: &App, library: &Library) -> Result<Embedded> {
    let mut bar = None;
    let embedding = library.embed(|done, total| {
        let bar = bar.get_or_insert_with(|| app.console.share("Embedding"));
        bar.set_length(total);
        bar.set_position(done);
    });
    let stopped = "stopped; what was embedded is kept, and the same command goes on from there";
    tokio::select! {
        embedded = embedding => embedded,
        () = interrupted() => Err(Error::new(ErrorCode::Interrupted, stopped)),
    }
}

/// Answers queries, having first embedded what is waiting. It gives each warning once.
pub struct Searcher<'a> {
    app: &'a App,
    library: Option<&'a Library>,
    limit: usize,
    is_ready: bool,
    pub warned: Vec<Warning>,
}

impl<'a> Searcher<'a> {
    pub fn new(app: &'a App, library: Option<&'a Library>, limit: u16) -> Self {
        Self { app, library, limit: limit.into(), is_ready: false, warned: Vec::new() }
    }

    pub async fn search(&mut self, query: &str) -> Result<Vec<Hit>> {
        let Some(library) = self.library else { return Ok(Vec::new()) };
        if !self.is_ready && !query.trim().is_empty() {
            self.is_ready = true;
            if let Some(cause) = self.catch_up(library).await? {
                self.warn(words_alone(&cause, Language::EN));
            }
        }
        // Once Ctrl-C has been listened for, it no longer ends the process by itself.
        let (hits, warnings) = tokio::select! {
            found = library.hits(&self.app.models, query, self.limit) => found?,
            () = interrupted() => return Err(Error::new(ErrorCode::Interrupted, "stopped")),
        };
        warnings.into_iter().for_each(|warning| self.warn(warning));
        Ok(hits)
    }

    /// Why the library is left without its vectors, if it is.
    async fn catch_up(&self, library: &Library) -> Result<Option<String>> {
        let backlog = library.backlog(SEARCH_BACKLOG).await?;
        if backlog > SEARCH_BACKLOG {
            return Ok(Some("To search by meaning too, run `assize library embed` once.".into()));
        }
        // Any search embeds a little by itself.
        if backlog <= TRIAL_BACKLOG {
            return Ok(None);
        }
        self.app.console.note("Embedding new documents first, to search by meaning. This is done once.");
        match embed(self.app, library).await {
            Err(error) if error.code == ErrorCode::Interrupted => Err(error),
            outcome => Ok(outcome.err().map(|error| error.message)),
        }
    }

    fn warn(&mut self, warning: Warning) {
        if self.warned.iter().all(|given| given.code != warning.code) {
            self.app.console.warn(&warning);
            self.warned.push(warning);
        }
    }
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
    let (mut searcher, mut exit) = (Searcher::new(app, library, limit), Exit::Done);
    for record in records(&text, &["text"]) {
        let value: Option<Value> = serde_json::from_str(&text[record.range]).ok();
        let get = |key| field(value.as_ref()?.as_object()?, key);
        let found = match get("text").and_then(Value::as_str) {
            Some(query) => searcher.search(query).await,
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
