//! `assize read`: what the court would read, with no search.

use assize_record::{Claim, Language, Matter, Question, Result, Warning};
use assize_render::Tone;
use jiff::civil::Date;
use serde::Serialize;

use crate::{app::App, args::InputArgs};

#[derive(Serialize)]
struct Reading<'a> {
    title: Option<&'a str>,
    url: Option<&'a str>,
    date: Option<Date>,
    text: &'a str,
    language: Language,
    /// `claims`, `question` or `comparison`.
    kind: &'static str,
    question: Option<&'a Question>,
    warnings: &'a [Warning],
    claims: &'a [Claim],
}

pub async fn run(app: &App, input: &InputArgs, each_line: bool) -> Result<()> {
    let (text, warnings) = input.read(app).await?;
    let read = if each_line { assize_intake::read_lines } else { assize_intake::read };
    let submission = read(&text.text, app.fallback_language())?;
    let (kind, question, claims) = match &submission.matter {
        Matter::Claims(claims) => ("claims", None, &claims[..]),
        Matter::Question(question) if question.subjects.is_empty() => ("question", Some(question), &[][..]),
        Matter::Question(question) => ("comparison", Some(question), &[][..]),
    };
    let (title, url, language) = (text.title.as_deref(), text.url.as_deref(), submission.language);
    let reading = Reading {
        title,
        url,
        date: text.date,
        text: &submission.text,
        language,
        kind,
        question,
        warnings: &warnings,
        claims,
    };
    app.console.result(&reading, |page| {
        if let Some(title) = title {
            page.line(0, Tone::Strong, title);
        }
        page.line(
            0,
            Tone::Quiet,
            &format!("{} characters · language {language} · {kind}", submission.text.chars().count()),
        )
        .gap();
        if let Some(question) = question {
            page.line(0, Tone::Plain, &question.text);
            for subject in &question.subjects {
                page.labelled(2, (Tone::Quiet, "-"), (Tone::Plain, subject));
            }
        }
        for claim in claims {
            let id = claim.id.to_string();
            page.labelled(0, (Tone::Strong, &id), (Tone::Plain, &claim.text));
            let facts =
                format!("{} · {} · check-worthiness {:.2}", claim.nature, claim.topic, claim.checkworthiness);
            page.line(id.len() + 1, Tone::Quiet, &facts);
        }
        for warning in &warnings {
            page.warning(warning);
        }
    })
}
