//! What could have been noticed in where a submission comes from.

use assize_record::{Credentials, Image, Provenance, Site, SourceKind, Technique};
use assize_text::{clip, one_line};
use jiff::{civil::Date, tz::TimeZone};

use super::case::Case;

/// From this age, a story that is passed round today is worth a word on its date.
const OLD_DAYS: i32 = 365;

/// The day on which a page, a post or the post in a screenshot came out.
pub fn published(known: &Provenance) -> Option<Date> {
    known.image.as_ref().and_then(|image| image.screenshot.as_ref()?.date).or(known.date)
}

/// That day, if it is long past.
pub fn old_date(case: &Case) -> Option<Date> {
    let today = case.report.checked_at.to_zoned(TimeZone::UTC).date();
    published(case.report.submitted.as_ref()?).filter(|day| (today - *day).get_days() > OLD_DAYS)
}

pub fn site<'a>(case: &Case<'a>) -> Option<&'a Site> {
    case.report.submitted.as_ref()?.site.as_ref()
}

pub fn image<'a>(case: &Case<'a>) -> Option<&'a Image> {
    case.report.submitted.as_ref()?.image.as_ref()
}

pub fn is_satire(case: &Case) -> bool {
    site(case).is_some_and(|site| site.kind == SourceKind::Satire)
}

pub fn shown(name: &str) -> String {
    clip(&one_line(name), 80)
}

/// What is amiss with the site.
pub fn site_clues(case: &Case) -> Vec<String> {
    let Some(site) = site(case) else { return Vec::new() };
    let domain = shown(&site.domain);
    let kind = match site.kind {
        SourceKind::Satire => Some(case.pick(
            format!("It comes from {domain}, a satire site: the story was written as a joke."),
            format!("Viene da {domain}, un sito satirico: la storia è nata come scherzo."),
        )),
        SourceKind::Fabrication => Some(case.pick(
            format!("It comes from {domain}, which is known for making stories up."),
            format!("Viene da {domain}, un sito noto per le notizie inventate."),
        )),
        _ => None,
    };
    let imitation = site.imitates.as_deref().map(shown).map(|known| {
        case.pick(
            format!("The address is {domain}, which only looks like {known}."),
            format!("L'indirizzo è {domain}, che somiglia soltanto a {known}."),
        )
    });
    let is_young = case.report.warnings.iter().any(|warning| warning.code == "YOUNG_DOMAIN");
    let youth = site.registered.filter(|_| is_young).map(|day| {
        case.pick(
            format!("{domain} has existed only since {day}, so it has no record to judge it by."),
            format!("{domain} esiste solo dal {day}: non ha una storia da cui giudicarlo."),
        )
    });
    [kind, imitation, youth].into_iter().flatten().collect()
}

pub fn clues(case: &Case) -> Vec<String> {
    let mut clues = site_clues(case);
    if let Some(image) = image(case) {
        clues.extend(image_clues(case, image));
    }
    if let Some(day) = old_date(case).filter(|_| !case.has(Technique::OldNews)) {
        clues.push(case.pick(
            format!("It dates from {day}. What was so then may not be so now."),
            format!("Risale al {day}. Ciò che valeva allora potrebbe non valere oggi."),
        ));
    }
    clues
}

fn image_clues(case: &Case, image: &Image) -> Vec<String> {
    let made_by_ai =
        matches!(&image.picture.credentials, Credentials::Valid(declaration) if declaration.declares_ai);
    let clues = [
        (
            image.screenshot.is_some(),
            "It is a screenshot with no link to the post, and anyone can make one.",
            "È uno screenshot senza link al post, e chiunque può fabbricarne uno.",
        ),
        (
            made_by_ai,
            "The image's own credentials say that AI made or changed it.",
            "Le credenziali dell'immagine dichiarano che è stata creata o modificata con l'IA.",
        ),
        (
            image.fact_checks.as_ref().is_some_and(|checks| !checks.is_empty()),
            "Fact-checkers have already written about claims made with this image.",
            "I fact-checker si sono già occupati di affermazioni diffuse con questa immagine.",
        ),
    ];
    clues
        .into_iter()
        .filter(|(seen, ..)| *seen)
        .map(|(_, english, italian)| case.say(english, italian))
        .collect()
}
