//! `assize eval`: how this set-up does on claims whose answers are known.

mod diagram;
mod scores;
mod summary;

use std::{path::PathBuf, pin::pin};

use assize_batch::{Job, Labelled, labelled};
use assize_engine::Debate;
use assize_record::{ClaimReport, Error, ErrorCode, Result};
use assize_seats::Memo;
use futures::StreamExt;
use serde_json::json;

use self::{scores::Label, summary::Summary};
use super::{batch::try_row, interrupted};
use crate::{Exit, app::App, args::CourtArgs, console::unwritable, court::Court, output};

#[derive(Debug, clap::Args)]
#[command(mut_arg("all_claims", |flag| flag.hide(true)), mut_arg("fail_on", |flag| flag.hide(true)))]
pub struct EvalArgs {
    /// Claims as for `batch`, each with a label: true, false, mixed or unverifiable
    pub file: PathBuf,
    /// The column or field that holds the claims: a name, or a number from 1
    #[arg(long)]
    pub column: Option<String>,
    /// The column or field that holds the labels. By default `label`
    #[arg(long, value_name = "NAME")]
    pub labels: Option<String>,
    /// The sheet of a workbook: a name, or a number from 1
    #[arg(long)]
    pub sheet: Option<String>,
    /// Draw the reliability diagram in this SVG file
    #[arg(long, value_name = "FILE")]
    pub diagram: Option<PathBuf>,
    /// Write each claim's label, verdict, exhibits and ballots to this JSON Lines file
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Keep the local models' answers in this file, so that another run, or the rest of a stopped one, is quick
    #[arg(long, value_name = "FILE")]
    pub cache: Option<PathBuf>,
    /// Let the jury vote on the investigator's evidence alone, to see what the debate adds
    #[arg(long)]
    pub no_debate: bool,
    /// How many rows to try at once
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=64))]
    pub jobs: u8,
    #[command(flatten)]
    pub court: CourtArgs,
}

/// A labelled claim, and what became of it.
struct Tried {
    id: String,
    label: Label,
    outcome: Result<ClaimReport>,
}

pub async fn run(app: &App, args: &EvalArgs) -> Result<Exit> {
    if args.court.all_claims || !args.court.fail_on.is_empty() {
        return Err(Error::validation(
            "--all-claims and --fail-on do not apply to eval, where a row has one label",
        ));
    }
    if args
        .diagram
        .as_ref()
        .is_some_and(|path| path.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("svg")))
    {
        return Err(Error::validation("the diagram is drawn as SVG; give it a name that ends in .svg"));
    }
    let inputs: Vec<String> =
        args.cache.iter().chain([&args.file]).map(|path| path.display().to_string()).collect();
    for path in args.diagram.iter().chain(&args.out) {
        output::check_place(path, &inputs)?;
    }
    let rows = read(app, args)?;
    let mut court = Court::open(app, &args.court).await?;
    if let Some(path) = &args.cache {
        let setup = format!("{} {:?}", env!("CARGO_PKG_VERSION"), app.config.models.precision);
        court.bench = court.bench.with_memo(Memo::open(path, &setup)?);
    }
    if args.no_debate {
        court.debate = Debate::Unwanted;
    }
    court.warnings.iter().for_each(|warning| app.console.warn(warning));
    court.disclose(app.fallback_language());
    let tried = tokio::select! {
        tried = try_all(&court, rows, args.jobs.into()) => tried,
        () = interrupted() => Err(Error::new(ErrorCode::Interrupted, "stopped before all rows were tried")),
    };
    court.close().await;
    let tried = tried?;

    let summary = Summary::of(&tried);
    if let Some(path) = &args.out {
        output::write(path, tried.iter().map(line).collect::<Result<String>>()?.as_bytes())?;
    }
    if let Some(path) = &args.diagram {
        output::write(path, diagram::svg(&summary.calibration.reliability).as_bytes())?;
    }
    app.console.result(&summary, |page| summary.set(page))?;
    Ok(if summary.failed > 0 { Exit::PartlyFailed } else { Exit::Done })
}

/// Every label is checked before any claim is tried.
fn read(app: &App, args: &EvalArgs) -> Result<Vec<(Labelled, Label)>> {
    let job = Job {
        input: args.file.clone(),
        column: args.column.clone(),
        sheet: args.sheet.clone(),
        ..Job::default()
    };
    let mut warnings = Vec::new();
    let rows = labelled(&job, args.labels.as_deref(), &mut warnings)?;
    warnings.iter().for_each(|warning| app.console.warn(warning));
    let with_label = |row: Labelled| match Label::read(&row.label) {
        Some(label) => Ok((row, label)),
        None => Err(Error::validation(format!(
            "Row {} has the label {:?}. Write true, false, mixed or unverifiable.",
            row.row.number,
            assize_text::clip(&row.label, 40)
        ))),
    };
    rows.into_iter().map(with_label).collect()
}

async fn try_all(court: &Court<'_>, rows: Vec<(Labelled, Label)>, jobs: usize) -> Result<Vec<Tried>> {
    let (console, mut all) = (&court.app.console, Vec::new());
    let bar = console.counter(rows.len() as u64, 0);
    let try_one = |(Labelled { row, id, .. }, label): (Labelled, Label)| async move {
        let id = id.unwrap_or_else(|| row.number.to_string());
        let outcome = try_row(court, row).await.and_then(|mut report| match report.claims.pop() {
            Some(claim) if claim.verdict.is_some() => Ok(claim),
            other => {
                let (code, reason) = other.map_or((None, None), |claim| (claim.error_code, claim.reason));
                Err(Error::new(code.unwrap_or(ErrorCode::Internal), reason.unwrap_or_default()))
            }
        });
        Tried { id, label, outcome }
    };
    let mut results = pin!(futures::stream::iter(rows).map(try_one).buffered(jobs));
    while let Some(tried) = results.next().await {
        match &tried.outcome {
            Err(error) if matches!(error.code, ErrorCode::Model | ErrorCode::Storage) => {
                return Err(error.clone());
            }
            Err(error) => console.note(&format!("Row {} failed: {error}", tried.id)),
            Ok(_) => {}
        }
        bar.inc(1);
        all.push(tried);
    }
    bar.finish_and_clear();
    Ok(all)
}

fn line(Tried { id, label, outcome }: &Tried) -> Result<String> {
    // By way of text, so that 0.93 is not widened to 0.9300000071525574.
    let mut row = match outcome {
        Ok(claim) => {
            serde_json::to_string(claim).and_then(|text| serde_json::from_str(&text)).map_err(unwritable)?
        }
        Err(error) => json!({ "error": error }),
    };
    (row["id"], row["label"]) = (json!(id), json!(label));
    for (place, ballot) in outcome.iter().flat_map(|claim| &claim.ballots).enumerate() {
        row["ballots"][place]["signals"] = json!(ballot.signals);
    }
    Ok(format!("{row}\n"))
}
