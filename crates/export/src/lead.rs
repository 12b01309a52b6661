//! What every export leads with: the verdict, its date and the strongest evidence on each side.

use std::cmp::Reverse;

use assize_record::{
    AlertKind, Channel, ClaimReport, Exhibit, Language, Report, Source, Stance, Verdict, Warning,
};
use assize_render::{Words, joined};
use assize_text::{capitalise, clip, month_name, one_line};
use jiff::{civil::Date, tz::TimeZone};
use url::Url;

use crate::{ALTERED, CORRECTED, REVIEWED, SUPERSEDED, palette::Ink, public_link};

/// A report in two lines of plain text, for a page's title and a link's preview.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Preview {
    /// The verdict, and then the claim.
    pub title: String,
    /// The finding in a sentence, and when it was made.
    pub description: String,
}

/// The title and the description of a report. Neither is escaped.
pub fn preview(report: &Report) -> Preview {
    let headline = Headline::of(report);
    let alert = alerts(report).first().map(|(title, _)| (*title).to_owned());
    let summary = Some(clip(&one_line(headline.summary), 200)).filter(|summary| !summary.is_empty());
    let is_about_it = |warning: &&Warning| warning.claim_id == headline.claim.map(|claim| claim.id);
    let mark = report
        .warnings
        .iter()
        .filter(is_about_it)
        .find_map(|warning| leading_title(warning, report.language));
    let label = match mark.filter(|_| headline.claim.is_some()) {
        Some(mark) => format!("{} ({})", headline.label, mark.to_lowercase()),
        None => headline.label.clone(),
    };
    Preview {
        title: format!("{label}: {}", clip(&one_line(headline.subject), 120)),
        description: joined([alert, summary, tally(report), Some(dateline(report))]),
    }
}

/// A claim under its verdict, or a question.
pub struct Headline<'a> {
    pub label: String,
    pub ink: Ink,
    pub subject: &'a str,
    pub summary: &'a str,
    pub claim: Option<&'a ClaimReport>,
}

impl<'a> Headline<'a> {
    /// Of several claims, the one that a reader most needs to be told about.
    pub fn of(report: &'a Report) -> Self {
        let urgency = |claim: &&ClaimReport| match claim.verdict {
            Some(Verdict::False) => 0,
            Some(Verdict::MissingContext | Verdict::PartlyTrue) => 1,
            Some(Verdict::True) => 2,
            Some(Verdict::Unverifiable) => 3,
            None => 4,
        };
        let language = report.language;
        let (label, subject, summary) = match (report.claims.iter().min_by_key(urgency), &report.answer) {
            (Some(claim), _) => return Self::of_claim(claim, language),
            (None, Some(answer)) => {
                (language.pick("Question", "Domanda"), &*answer.question, &*answer.summary)
            }
            (None, None) => (
                language.pick("Not tried", "Non esaminato"),
                language.pick("No claim was found to check.", "Nessuna affermazione da verificare."),
                "",
            ),
        };
        Self { label: label.to_owned(), ink: Ink::Gold, subject, summary, claim: None }
    }

    pub fn of_claim(claim: &'a ClaimReport, language: Language) -> Self {
        Self {
            label: capitalise(Words { language }.outcome(claim)),
            ink: Ink::of_verdict(claim.verdict),
            subject: &claim.text,
            summary: claim.summary.as_ref().or(claim.reason.as_ref()).map_or("", String::as_str),
            claim: Some(claim),
        }
    }
}

/// An exhibit that stands beside the verdict, or a side that has none.
pub struct Leading<'a> {
    pub title: &'static str,
    pub ink: Ink,
    pub exhibit: Option<&'a Exhibit>,
}

/// The strongest exhibit on each side, the winner's first. Where neither side has one, the closest found.
pub fn evidence(claim: &ClaimReport, language: Language) -> Vec<Leading<'_>> {
    let strongest = |stance| {
        let taking = claim.exhibits.iter().filter(|e| e.stance == stance);
        taking.min_by_key(|exhibit| {
            let place = claim.decisive_exhibits.iter().position(|id| *id == exhibit.id);
            let strength = Reverse((exhibit.strength() * 1000.0) as u32);
            (!exhibit.source.is_factual(), place.unwrap_or(usize::MAX), strength, exhibit.source.tier)
        })
    };
    let side = |stance, title| Leading { title, ink: Ink::of_stance(stance), exhibit: strongest(stance) };
    let mut sides = vec![
        side(Stance::Refutes, language.pick("Strongest against", "La prova più forte contro")),
        side(Stance::Supports, language.pick("Strongest in favour", "La prova più forte a favore")),
    ];
    if sides.iter().all(|side| side.exhibit.is_none()) {
        let title = language.pick("The closest that was found", "Quanto di più vicino è stato trovato");
        let closest = claim.exhibits.iter().min_by(|a, b| b.relevance.total_cmp(&a.relevance));
        return Vec::from_iter(closest.map(|found| Leading { title, ink: Ink::Muted, exhibit: Some(found) }));
    }
    if claim.verdict == Some(Verdict::True) || sides[0].exhibit.is_none() {
        sides.reverse();
    }
    sides
}

pub fn nothing_found(language: Language) -> &'static str {
    language.pick("No exhibit takes this side.", "Nessun reperto in questo senso.")
}

/// How many claims there are and what became of them, where there are several.
pub fn tally(report: &Report) -> Option<String> {
    let (claims, noun) = (report.claims.len(), report.language.pick("claims", "affermazioni"));
    (claims > 1).then(|| format!("{claims} {noun}: {}", outcomes(report)))
}

/// How many claims got each outcome.
pub fn outcomes(report: &Report) -> String {
    let words = Words { language: report.language };
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for outcome in report.claims.iter().map(|claim| words.outcome(claim)) {
        match counts.iter_mut().find(|(seen, _)| *seen == outcome) {
            Some((_, count)) => *count += 1,
            None => counts.push((outcome, 1)),
        }
    }
    let counts: Vec<String> = counts
        .iter()
        .map(|(outcome, count)| words.pick(format!("{count} {outcome}"), format!("{outcome} ({count})")))
        .collect();
    counts.join(", ")
}

/// The day of the verdict, in UTC.
pub fn day(report: &Report) -> Date {
    report.checked_at.to_zoned(TimeZone::UTC).date()
}

/// A day as a reader of the language writes it.
pub fn written_day(day: Date, language: Language) -> String {
    let month = month_name(day.month().unsigned_abs(), language).unwrap_or_default();
    format!("{} {month} {}", day.day(), day.year())
}

/// Whether voters or a reviewer set a verdict, which then names no rule of the court, or confirmed one.
fn is_reviewed(report: &Report) -> bool {
    let is_by_people = |warning: &Warning| {
        let corrected = report
            .claims
            .iter()
            .find(|claim| warning.code == CORRECTED && Some(claim.id) == warning.claim_id);
        warning.code == REVIEWED || corrected.is_some_and(|claim| claim.rule.is_none())
    };
    report.warnings.iter().any(is_by_people)
}

/// That the check was automated, and when it was made.
pub fn dateline(report: &Report) -> String {
    let language = report.language;
    let how = match is_reviewed(report) {
        true => language.pick("Automated, then reviewed", "Automatica, poi rivista"),
        false => language.pick("Automated check", "Verifica automatica"),
    };
    format!("{how} · {}", written_day(day(report), language))
}

pub fn automated(report: &Report) -> &'static str {
    let language = report.language;
    if is_reviewed(report) {
        return language.pick(
            "Software made this check. People then confirmed or corrected a verdict, where the report says so. It \
             can be wrong, so read the sources.",
            "Questa verifica l'ha svolta un programma. Delle persone hanno poi confermato o corretto un verdetto, \
             dove il rapporto lo dice. Può sbagliare: leggi le fonti.",
        );
    }
    language.pick(
        "This check was automated: software made it, and no person reviewed the finding. It can be wrong, so \
         read the sources.",
        "Questa verifica è automatica: l'ha svolta un programma e nessuna persona ne ha rivisto l'esito. Può \
         sbagliare: leggi le fonti.",
    )
}

/// The title of a warning that stands above the verdict.
pub fn leading_title(warning: &Warning, language: Language) -> Option<&'static str> {
    match &*warning.code {
        ALTERED => Some(language.pick("Altered", "Modificato")),
        CORRECTED => Some(language.pick("Corrected", "Rettifica")),
        SUPERSEDED => Some(language.pick("Superseded", "Superato")),
        _ => None,
    }
}

/// The title and the words of each warning and alert that stands above the verdict.
pub fn alerts(report: &Report) -> Vec<(&'static str, &str)> {
    let language = report.language;
    let leading = report
        .warnings
        .iter()
        .filter_map(|warning| Some((leading_title(warning, language)?, &*warning.message)));
    let harms = report.alerts.iter().map(|alert| match alert.kind {
        AlertKind::Scam => (language.pick("Scam warning", "Rischio truffa"), &*alert.message),
        AlertKind::Health => (language.pick("Health warning", "Rischio salute"), &*alert.message),
    });
    leading.chain(harms).collect()
}

pub fn note_title(language: Language) -> &'static str {
    language.pick("Editor's note, by the report's owner", "Nota di chi pubblica il rapporto")
}

pub fn link(source: &Source) -> Option<Url> {
    public_link(source.url.as_deref()?)
}

/// A source's title, or else its site or its file's name. The folders of the owner's machine are left out.
pub fn source_name(source: &Source, language: Language) -> String {
    let title = one_line(&source.title);
    let file = || source.id.rsplit(['/', '\\']).next().filter(|_| source.url.is_none()).map(one_line);
    let name = Some(title).filter(|title| !title.is_empty());
    let name = name.or_else(|| link(source).map(|url| assize_address::host(&url).to_owned())).or_else(file);
    let untitled = || language.pick("Untitled", "Senza titolo").to_owned();
    clip(&name.filter(|name| !name.is_empty()).unwrap_or_else(untitled), 160)
}

/// What sets a source apart from one that was fetched from its publisher.
pub fn source_caveat(source: &Source, language: Language) -> Option<&'static str> {
    match source.channel {
        Channel::StarterNotes => {
            Some(language.pick("demonstration, written by a model", "dimostrazione, scritta da un modello"))
        }
        _ if source.supplied => {
            Some(language.pick("handed in, unconfirmed", "testo fornito, non confermato"))
        }
        _ => None,
    }
}
