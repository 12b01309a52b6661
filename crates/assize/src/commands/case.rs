//! What `check` and `trial` share: from the arguments to a finished, saved case.

use std::{io::Write, path::Path};

use assize_court::{Pass, Task};
use assize_engine::Filing;
use assize_record::{CaseFile, Error, ErrorCode, Language, Report, Result, Status, Verdict};

use crate::{
    Exit,
    app::{App, Court},
    args::CaseArgs,
    console::unwritable,
};

/// Reads the input, seats the court and says to whom text will go.
pub async fn prepare<'a>(app: &'a App, args: &'a CaseArgs) -> Result<(Court<'a>, Filing)> {
    if let Some(path) = &args.save {
        check_place(path, args)?;
    }
    let (text, warnings) = args.input.read(app).await?;
    let read = if args.court.all_claims { assize_intake::read_claims } else { assize_intake::read };
    let submission = read(&text.text, app.fallback_language())?;
    let court = Court::open(app, &args.court).await?;
    let filing = Filing { warnings: [warnings, court.warnings.clone()].concat(), ..court.filing(submission) };
    court.disclose(filing.settings.language);
    Ok((court, filing))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses a place that cannot take the case file before any work is done.
fn check_place(path: &Path, args: &CaseArgs) -> Result<()> {
    let refuse = |cause: &str| Error::validation(format!("cannot save to {}: {cause}", path.display()));
    let same = |name: &String| {
        path.canonicalize().is_ok_and(|path| Path::new(name).canonicalize().is_ok_and(|read| read == path))
    };
    if args.input.input.iter().chain(&args.court.evidence).any(same) {
        return Err(refuse("the case is read from that file; name another"));
    }
    if path.is_dir() {
        return Err(refuse("it is a folder; name a file"));
    }
    tempfile::tempfile_in(folder_of(path))
        .map(drop)
        .map_err(|error| refuse(&format!("{}; name another folder", error.kind())))
}

/// Writes the case file whole or not at all.
pub fn save(file: &CaseFile, args: &CaseArgs) -> Result<()> {
    let Some(path) = &args.save else { return Ok(()) };
    let json = serde_json::to_vec_pretty(file).map_err(unwritable)?;
    let write = || -> std::io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(folder_of(path))?;
        draft.write_all(&json)?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Error::new(ErrorCode::Io, format!("cannot save to {}: {error}", path.display())))
}

pub fn exit(report: &Report, fail_on: &[Verdict]) -> Exit {
    let flagged = |claim: &assize_record::ClaimReport| {
        claim.left_by_limit() || claim.verdict.is_some_and(|v| fail_on.contains(&v))
    };
    if report.claims.iter().any(|claim| claim.status == Status::Failed) {
        Exit::PartlyFailed
    } else if !fail_on.is_empty() && report.claims.iter().any(flagged) {
        Exit::Flagged
    } else {
        Exit::Done
    }
}

/// What the court is busy with, for a line of progress. A pause is no business.
pub fn business(tasks: &[Task], language: Language) -> Option<&'static str> {
    Some(match tasks.first()? {
        Task::Investigate { pass: Pass::Second } => language.pick("Searching once more", "Nuova ricerca"),
        Task::Investigate { .. } | Task::Examine { .. } => {
            language.pick("Gathering evidence", "Raccolta delle prove")
        }
        Task::Research { .. } => language.pick("The advocates are researching", "Gli avvocati indagano"),
        Task::Argue { .. } => language.pick("The advocates are arguing", "Gli avvocati discutono"),
        Task::Score { .. } | Task::TakeNotes { .. } => {
            language.pick("The jurors are taking notes", "I giurati prendono appunti")
        }
        Task::Vote { .. } => language.pick("The jury is voting", "La giuria vota"),
        Task::SumUp | Task::Answer => language.pick("Summing up", "Conclusioni"),
        Task::AwaitIntervention { .. } | Task::AwaitPrediction => return None,
    })
}
