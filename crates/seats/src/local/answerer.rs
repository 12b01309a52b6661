//! The local answerer. It answers only in its sources' own words.

use assize_court::{Point, PublicRecord, Reply, independent_origins};
use assize_record::{Exhibit, MoveKind, Result};

use super::{point, quoted, speaker};
use crate::{names, readers::Readers, reading::context};

/// A further quotation is given only if it is nearly as relevant as the best.
const NEARLY_AS_GOOD: f32 = 0.8;
/// From this, two origins are taken to contradict each other.
const CONTRADICTS: f32 = 0.95;

pub(crate) async fn answer(readers: &Readers, record: &PublicRecord) -> Result<Reply> {
    let language = record.language;
    let mut ranked: Vec<&Exhibit> = record.exhibits.iter().collect();
    ranked.sort_by(|a, b| b.relevance.total_cmp(&a.relevance));
    let best = ranked.first().map_or(0.0, |exhibit| exhibit.relevance);
    let cite = |lead: &str, e: &Exhibit| {
        point(MoveKind::Present, format!("{lead}{} [{}]", quoted(e, 400, language), e.id), &[e])
    };
    let remark = |text: String| point(MoveKind::Remark, text, &[]);

    let (mut points, mut nuance, mut used): (Vec<Point>, Vec<Point>, Vec<&Exhibit>) = Default::default();
    for subject in &record.subjects {
        let about: Vec<&Exhibit> =
            ranked.iter().copied().filter(|e| e.subject.as_ref() == Some(subject)).collect();
        let named = |e: &&Exhibit| context(e).to_lowercase().contains(&subject.to_lowercase());
        if about.is_empty() && !ranked.iter().any(named) {
            nuance.push(remark(language.pick(
                format!("Nothing was found on {subject}."),
                format!("Non è stato trovato nulla su {subject}."),
            )));
        }
        let heading = language.pick(format!("On {subject}: "), format!("Su {subject}: "));
        // Each side gets an equal part of the court's limit on words.
        let share = about.into_iter().take(if record.subjects.len() > 2 { 1 } else { 2 });
        for (place, exhibit) in share.enumerate() {
            points.push(cite(if place == 0 { &heading } else { "" }, exhibit));
            used.push(exhibit);
        }
    }
    let general = ranked
        .iter()
        .filter(|exhibit| exhibit.subject.is_none() && exhibit.relevance >= best * NEARLY_AS_GOOD);
    for exhibit in general.take(if record.subjects.is_empty() { 3 } else { 1 }) {
        points.push(cite("", exhibit));
        used.push(exhibit);
    }

    let mut is_contentious = false;
    if let ([first, others @ ..], []) = (&used[..], &record.subjects[..]) {
        for other in others.iter().filter(|other| other.origin != first.origin) {
            let reader = readers.lead(first.source.language, other.source.language)?;
            let both_ways =
                vec![(context(first), other.quote.clone()), (context(other), first.quote.clone())];
            is_contentious |=
                readers.entail(reader, both_ways).await?.iter().all(|read| read.contradicts >= CONTRADICTS);
        }
    }
    let caution = match independent_origins(used.iter().copied()) {
        _ if is_contentious => language.pick("The sources disagree, so read each of them.", "Le fonti non concordano: conviene leggerle tutte."),
        0 | 1 => language.pick(
            "These are the closest passages, from one origin; they may not answer every part of the question.",
            "Sono i passi più pertinenti, di una sola origine; potrebbero non rispondere a tutta la domanda.",
        ),
        _ => language.pick(
            "These are the closest passages; they may not answer every part of the question.",
            "Sono i passi più pertinenti; potrebbero non rispondere a tutta la domanda.",
        ),
    };
    let gaps = nuance.len();
    nuance.push(remark(caution.to_owned()));
    let confidence = best * if is_contentious || gaps > 0 { 0.5 } else { 0.8 };
    let speaker = speaker(names::answerer(language), readers.reranker(record.claim.language));
    Ok(Reply { speaker, points, nuance, is_contentious, confidence })
}
