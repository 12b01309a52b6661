//! What `check`, `trial` and `mcp` share: from the arguments to a finished, saved case.

use assize_court::{Pass, Task};
use assize_engine::Filing;
use assize_export::{Edition, Key};
use assize_reception::Received;
use assize_record::{CaseFile, Language, Provenance, Report, Result, Status, Verdict};

use crate::{
    Exit,
    app::App,
    args::{CaseArgs, CourtArgs, InputArgs},
    claims::{self, Purpose},
    cluster::files,
    court::Court,
    output,
};

/// Reads the input, seats the court and says to whom text will go.
pub async fn prepare<'a>(app: &'a App, args: &'a CaseArgs) -> Result<(Court<'a>, Filing)> {
    let CaseArgs { input, court: asked, save } = args;
    if let Some(path) = save {
        output::check_place(path, input.input.iter().chain(&asked.evidence))?;
        // A key that cannot be used is told of before the trial, and not after it.
        Key::existing(&app.config.data_dir()?)?;
        if app.config.database_url.is_some() {
            files::settle(&app.database().await?, &app.make_data_dir()?).await?;
        }
    }
    if let Some(path) = &input.error_levels {
        output::check_place(path, &asked.evidence)?;
    }
    let received = input.receive(&app.reception()?).await?;
    if received.is_wordless() {
        let way_out =
            "Add the claim that it is shared with: --claim \"…\". `assize read` shows what is known of it.";
        return Err(received.wordless(&input.name(), way_out));
    }
    file(app, input, asked, received, Court::open(app, asked)).await
}

/// Finds the claims in what was received, and only then waits for the `court` that will hear them.
pub async fn file<'a>(
    app: &'a App,
    input: &InputArgs,
    asked: &CourtArgs,
    mut received: Received,
    court: impl Future<Output = Result<Court<'a>>>,
) -> Result<(Court<'a>, Filing)> {
    let purpose = if asked.all_claims { Purpose::AllClaims } else { Purpose::Case };
    let submission = claims::find(app, input, &received, purpose).await?;
    input.inquire(app, &app.reception()?, &mut received, asked.evidence.is_empty()).await?;

    let mut court = court.await?;
    court.submitted.url.clone_from(&received.provenance.url);
    court.submitted.aliases.clone_from(&received.aliases);
    let mut filing = court.filing(submission);
    // A claim in the user's own words may well be checked against the page that it was shared with.
    if input.claim.is_none() {
        court.leave_out_submitted(filing.settings.language);
    }
    filing.warnings = [received.warnings(filing.settings.language), court.warnings.clone()].concat();
    filing.submitted = Some(received.provenance).filter(|known| *known != Provenance::default());
    court.disclose(filing.settings.language);
    Ok((court, filing))
}

/// Writes the signed case file, if one was asked for.
pub fn save(app: &App, file: &CaseFile, args: &CaseArgs) -> Result<()> {
    let Some(path) = &args.save else { return Ok(()) };
    let key = Key::open(&app.make_data_dir()?)?;
    output::write(path, &assize_export::sign(file, &Edition::default(), &key)?)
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
