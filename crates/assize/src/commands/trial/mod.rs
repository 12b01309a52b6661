//! `assize trial`: a case as a courtroom in the terminal.

mod courtroom;
mod person;
mod stage;

use assize_engine::Debate;
use assize_record::{Depth, Error, Guess, Report, Result, Verdict};
use assize_render::{Page, Tone};

use self::courtroom::Courtroom;
use super::{case, interrupted, wording};
use crate::{Exit, app::App, args::CaseArgs};

pub async fn run(app: &App, args: &CaseArgs, fast: bool) -> Result<Exit> {
    if args.input.is_standard_input() {
        return Err(Error::validation(
            "a trial reads your answers from standard input; give the text as an argument or a file",
        ));
    }
    let (mut court, mut filing) =
        case::prepare(app, args).await.inspect_err(|_| wording::warn_of_input(app, &args.input))?;
    (filing.settings.interactive, court.debate) = (true, Debate::Wanted);
    // Left to itself, the court gives a simple claim a quick check, which has no debate to take part in.
    if args.court.depth.is_none() {
        filing.settings.depth.get_or_insert(Depth::Standard);
    }
    let alerts = wording::open_trial(app, &filing)?;
    let (courtroom, performance) = Courtroom::new(&app.console, filing.settings.language, alerts, fast);
    let hearing = async {
        let heard = court.hear(filing, None, &courtroom, interrupted()).await;
        drop(courtroom);
        heard
    };
    // The stage lags behind the court. At Ctrl-C it stops at once, with whatever it had left to say.
    let performing = async {
        tokio::select! {
            () = performance => {}
            () = interrupted() => app.console.tell("\n"),
        }
    };
    let (heard, ()) = tokio::join!(hearing, performing);
    court.close().await;
    let file = heard?;
    case::save(app, &file, args)?;
    if app.console.json {
        app.console.print_json(&file.report)?;
    } else {
        // The alerts and the claims have been announced. What is left is an answer, the notes, the debrief and the cost.
        let rest = Report { alerts: Vec::new(), claims: Vec::new(), submitted: None, ..file.report.clone() };
        app.console.print(assize_render::report(&rest, app.console.width(), false))?;
    }
    Ok(case::exit(&file.report, &args.court.fail_on))
}

/// How the person's call compares with the verdict.
fn reckoning(page: &mut Page, guess: Guess, verdict: Verdict, language: assize_record::Language) {
    let (tone, words) = match (guess, verdict) {
        (Guess::Real, Verdict::True) | (Guess::Fake, Verdict::False) => {
            (Tone::Good, language.pick("You called it right.", "Hai indovinato."))
        }
        (_, Verdict::True | Verdict::False) => (
            Tone::Caution,
            language
                .pick("The court found otherwise than you did.", "La corte ha deciso diversamente da te."),
        ),
        _ => (
            Tone::Strong,
            language.pick(
                "The court found it neither true nor false, so your call stays open.",
                "Per la corte non è né vero né falso: la tua previsione resta aperta.",
            ),
        ),
    };
    page.gap().line(0, tone, words);
}
