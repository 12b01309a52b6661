//! `assize batch`: one case for each row.

use std::{cell::RefCell, collections::BTreeSet, io::IsTerminal, path::Path};

use assize_batch::{Finding, Job, Progress, Row, Tally};
use assize_engine::Unwatched;
use assize_record::{
    Alert, Band, ClaimReport, Error, ErrorCode, Exhibit, Provenance, Report, Result, Verdict, Warning,
    sha256_hex,
};
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget};
use serde::Serialize;

use super::interrupted;
use crate::{
    Exit,
    app::App,
    args::BatchArgs,
    console::{as_json, unwritable},
    court::Court,
};

/// In a log, where no bar is drawn, progress is one line for this many rows.
const LOG_EVERY: u64 = 25;

pub async fn run(app: &App, args: &BatchArgs) -> Result<Exit> {
    let court = Court::open(app, &args.court).await?;
    court.warnings.iter().for_each(|warning| app.console.warn(warning));
    court.disclose(app.fallback_language());
    let to_file = args.out.as_deref().is_some_and(|out| out != Path::new("-"));
    let job = Job {
        input: args.file.clone(),
        out: args.out.clone(),
        column: args.column.clone(),
        sheet: args.sheet.clone(),
        json: app.console.json,
        settings_key: settings_key(&court).await?,
        fresh: args.fresh,
        concurrency: args.jobs.into(),
    };
    let (bar, told) = (RefCell::new(ProgressBar::hidden()), RefCell::new(BTreeSet::new()));
    let judge = |row| async {
        let report = try_row(&court, row).await?;
        // What concerns every row, such as a source that is down, is also said once on the terminal.
        let general = report.warnings.iter().filter(|warning| warning.claim_id.is_none());
        general
            .filter(|warning| told.borrow_mut().insert(warning.code.clone()))
            .for_each(|warning| app.console.warn(warning));
        report.claims.iter().map(|claim| finding(claim, &report, args.court.all_claims)).collect()
    };
    let tally = assize_batch::run(
        &job,
        judge,
        |progress| show(app, &bar, to_file, progress),
        interrupted(),
        std::io::stdout(),
    )
    .await;
    bar.borrow().finish_and_clear();
    court.close().await;
    let tally = tally?;
    if to_file && app.console.json {
        app.console.print_json(&tally)?;
    }
    app.console.note(&summary(&tally, to_file));
    let flagged = args
        .court
        .fail_on
        .iter()
        .any(|verdict| tally.verdicts.get(verdict.as_str()).is_some_and(|count| *count > 0));
    Ok(match () {
        () if tally.failed > 0 || tally.interrupted => Exit::PartlyFailed,
        () if flagged => Exit::Flagged,
        () => Exit::Done,
    })
}

pub(super) async fn try_row(court: &Court<'_>, row: Row) -> Result<Report> {
    let split = court.args.all_claims;
    let read = if split { assize_intake::read_claims } else { assize_intake::read_one };
    let mut filing = court.filing(read(&row.claim, court.app.fallback_language())?);
    // A row is never dropped by triage.
    filing.settings.all_claims = true;
    filing.fixed_claims = !split;
    filing.submitted = row.link.map(|url| Provenance { url: Some(url), ..Provenance::default() });
    let own = row.evidence.map(|texts| court.app.supplied(texts));
    Ok(court.hear(filing, own, &Unwatched, std::future::pending()).await?.report)
}

fn finding(claim: &ClaimReport, report: &Report, split: bool) -> Result<Finding> {
    #[derive(Serialize)]
    struct Fields<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        claim_text: Option<&'a str>,
        verdict: Option<Verdict>,
        score: Option<u8>,
        band: Option<Band>,
        confidence: Option<f32>,
        summary: Option<&'a str>,
        exhibits: Vec<&'a Exhibit>,
        warnings: Vec<&'a Warning>,
        #[serde(skip_serializing_if = "<[Alert]>::is_empty")]
        alerts: &'a [Alert],
    }
    if claim.verdict.is_none() {
        let error = Error::new(
            claim.error_code.unwrap_or(ErrorCode::Internal),
            claim.reason.clone().unwrap_or_default(),
        );
        if report.alerts.is_empty() {
            return Err(error);
        }
        // A scam is a scam even where no source could be asked.
        let fields = serde_json::json!({"alerts": report.alerts, "error": error});
        return Ok(Finding { fields: serde_json::from_value(fields).map_err(unwritable)? });
    }
    let mut exhibits: Vec<&Exhibit> = claim.exhibits.iter().collect();
    exhibits.sort_by_key(|exhibit| {
        claim.decisive_exhibits.iter().position(|id| *id == exhibit.id).unwrap_or(usize::MAX)
    });
    let fields = Fields {
        claim_text: split.then_some(&claim.text),
        verdict: claim.verdict,
        score: claim.score,
        band: claim.band,
        confidence: claim.confidence,
        summary: claim.summary.as_deref(),
        exhibits,
        alerts: &report.alerts,
        warnings: report
            .warnings
            .iter()
            .filter(|warning| warning.claim_id.is_none_or(|id| id == claim.id))
            .collect(),
    };
    Ok(Finding { fields: as_json(&fields)? })
}

/// A hash of all that a verdict depends on besides its row. Keys are no part of it.
async fn settings_key(court: &Court<'_>) -> Result<String> {
    let (config, args) = (&court.app.config, court.args);
    let library = if let Some(library) = &court.library { library.list().await? } else { Vec::new() };
    let given: Vec<&str> = court.given.iter().flatten().map(|document| &*document.source.sha256).collect();
    let asked = (
        args.depth.unwrap_or(config.depth),
        args.as_of,
        args.all_claims,
        config.language,
        config.network.offline,
    );
    let court = (court.bench.seating(), &config.models, &config.sources, env!("CARGO_PKG_VERSION"));
    Ok(sha256_hex(&format!("{asked:?}{court:?}{given:?}{library:?}")))
}

fn show(app: &App, bar: &RefCell<ProgressBar>, to_file: bool, progress: Progress) {
    match progress {
        Progress::Started { rows, reused } => {
            if reused > 0 {
                app.console.note(&format!("Carrying on: {reused} of {rows} rows are already done."));
            }
            // Rows that go to the terminal show the progress themselves, and a bar would cut into them.
            let (rows, reused) = (rows as u64, reused as u64);
            bar.replace(if !to_file && std::io::stdout().is_terminal() {
                ProgressBar::with_draw_target(Some(rows), ProgressDrawTarget::hidden())
            } else {
                app.console.counter(rows, reused)
            });
        }
        Progress::RowDone { number, error } => {
            let bar = bar.borrow();
            bar.inc(1);
            // Before the first row there is nothing to estimate from.
            bar.set_message(format!(", {:#} left", HumanDuration(bar.eta())));
            if let Some(error) = error {
                app.console.note(&format!("Row {number} failed: {error}"));
            }
            if !std::io::stderr().is_terminal() && bar.position().is_multiple_of(LOG_EVERY) {
                app.console.note(&format!(
                    "{} of {} rows done.",
                    bar.position(),
                    bar.length().unwrap_or_default()
                ));
            }
        }
        Progress::Warning(warning) => app.console.warn(&warning),
    }
}

fn summary(tally: &Tally, resumable: bool) -> String {
    let verdicts = tally.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}"));
    let counts: Vec<String> =
        verdicts.chain((tally.failed > 0).then(|| format!("{} failed", tally.failed))).collect();
    let next = match (resumable, tally.interrupted, tally.failed) {
        (true, true, _) => " Stopped; run the same command to carry on.",
        (false, true, _) => " Stopped.",
        (true, false, 1..) => " Run the same command to retry the failed rows.",
        _ => "",
    };
    format!("Rows done: {} ({}).{next}", tally.rows, counts.join(", "))
}
