//! `assize ratings`: how far sites are trusted.

use std::path::{Path, PathBuf};

use assize_evidence::{Basis, Rating, Ratings, address};
use assize_record::{Error, Result, SourceKind};
use assize_render::{Page, Tone};
use assize_text::clip;
use clap::Subcommand;
use serde_json::json;

use crate::{app::App, cluster::files};

#[derive(Debug, Subcommand)]
pub enum RatingsCommand {
    /// Say how an address is rated, and why. It is not opened
    Show {
        /// A domain, or the address of a page
        address: String,
    },
    /// Keep a CSV of domains with a score (0 to 1, or 0 to 100) or a tier, or a plain list of domains
    Import {
        /// Importing a file again replaces what it gave before
        file: PathBuf,
        /// What its domains are: official, journal, wire, reference, fact-checker, press, social, satire or
        /// fabrication
        #[arg(long)]
        kind: Option<SourceKind>,
    },
    /// Forget all imported ratings
    Clear,
}

pub async fn run(app: &App, command: &RatingsCommand) -> Result<()> {
    match command {
        RatingsCommand::Show { address } => show(app, address),
        RatingsCommand::Import { file, kind } => {
            let done = change(app, |folder| Ratings::import(folder, file, *kind)).await?;
            app.console.result(&done, |page| {
                let again = if done.replaced { ", in place of this file's earlier ones" } else { "" };
                page.line(0, Tone::Plain, &format!("Ratings imported: {}{again}.", done.imported));
                page.line(0, Tone::Quiet, &done.columns.join(" · "));
                if done.skipped > 0 {
                    page.line(0, Tone::Caution, &format!("Rows skipped: {}.", done.skipped));
                }
                for warning in &done.warnings {
                    page.warning(warning);
                }
            })
        }
        RatingsCommand::Clear => {
            let cleared = change(app, Ratings::clear_imports).await?;
            let said =
                if cleared { "The imported ratings are forgotten." } else { "No ratings were imported." };
            app.console.result(&json!({ "cleared": cleared }), |page| {
                page.line(0, Tone::Plain, said);
            })
        }
    }
}

/// Changes the imported lists: on PostgreSQL, those that every process takes when it starts.
async fn change<T>(app: &App, work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    if app.config.database_url.is_none() {
        return work(&app.make_data_dir()?);
    }
    let (folder, store) = (app.make_data_dir()?, app.database().await?.open().await?);
    files::adopt(&store, &folder).await?;
    let done = work(&folder)?;
    files::publish(&store, &folder).await.map(|()| done)
}

fn show(app: &App, given: &str) -> Result<()> {
    let rating = app.config.sources.tiers.rate(Some(given));
    let (Some(site), Some(original)) = (&rating.site, address::original(given)) else {
        let given = clip(given, 80);
        return Err(Error::validation(format!(
            "`{given}` is not a web address; write one such as example.org"
        )));
    };
    let mut page = app.console.page(app.fallback_language());
    let why = reason(app, &rating);
    if app.console.json {
        let mut value = json!(rating);
        (value["address"], value["reason"]) = (json!(original.as_str()), json!(why));
        return app.console.print_json(&value);
    }
    summary(app, &mut page, site, &rating).line(2, Tone::Plain, &why);
    if address::parse(given).is_some_and(|given| given != original) {
        let label = app.fallback_language().pick("Stands for:", "Rimanda a:");
        page.labelled(2, (Tone::Quiet, label), (Tone::Quiet, original.as_str()));
    }
    page.reservations(2, rating.kind, rating.slant.as_deref(), &rating.cautions().collect::<Vec<_>>());
    app.console.print(page)
}

fn summary<'a>(app: &App, page: &'a mut Page, site: &str, rating: &Rating) -> &'a mut Page {
    let kind = page.words().kind(rating.kind).map(|kind| format!(" · {kind}")).unwrap_or_default();
    let tier = format!("{} {}{kind}", app.fallback_language().pick("tier", "livello"), rating.tier);
    page.labelled(0, (Tone::Strong, &format!("{site}:")), (Tone::Plain, &tier))
}

fn reason(app: &App, rating: &Rating) -> String {
    let [entry, list, known] =
        [&rating.entry, &rating.list, &rating.imitates].map(|text| text.as_deref().unwrap_or_default());
    let (english, italian) = match rating.basis {
        Basis::Override => {
            (format!("Your configuration rates {entry}."), format!("La tua configurazione valuta {entry}."))
        }
        Basis::Import => (
            format!("The imported list {list} rates {entry}."),
            format!("L'elenco importato {list} valuta {entry}."),
        ),
        Basis::Table => (
            format!("The built-in table, which is model-labelled, lists {entry}."),
            format!("La tabella interna, compilata da un modello, elenca {entry}."),
        ),
        Basis::Government => (
            format!("Names under .{entry} are reserved for public bodies."),
            format!("I nomi sotto .{entry} sono riservati agli enti pubblici."),
        ),
        Basis::University => (
            format!("Names under .{entry} are reserved for universities and schools."),
            format!("I nomi sotto .{entry} sono riservati a università e scuole."),
        ),
        Basis::OpenPlatform => (
            format!("Pages on {entry} are their authors' own, so they inherit no rating."),
            format!("Le pagine su {entry} sono dei loro autori, e non ereditano alcuna valutazione."),
        ),
        Basis::LookAlike => (format!("It looks like {known}."), format!("Somiglia a {known}.")),
        Basis::Unlisted => ("No list or rule knows it.".into(), "Nessun elenco o regola lo conosce.".into()),
    };
    app.fallback_language().pick(english, italian)
}
