//! A language model as advocate. Its words reach the person a sentence at a time, and only once checked.

use std::sync::LazyLock;

use assize_chat::{Delta, ModelRef};
use assize_court::{AdvocateView, MAX_WORDS, Point, Speech, round_limit};
use assize_record::{Depth, Finder, InterventionKind, Language, MoveKind, Personality, Result, Side};
use assize_text::{clip, cosine, pattern};
use regex::Regex;
use tokio::sync::mpsc;

use super::{
    call::{Call, speaker, unusable},
    dossier::{Dossier, fenced},
    sentences::{Checker, split},
};
use crate::{Live, Sitting, local, names};

static CONFIDENCE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?m)(?:^\W*(?i:confidence|fiducia)|\bCONFIDENCE)\W*?:\W*(\d{1,3}(?:\.\d+)?)?.*$")
});
static SEARCH: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)(?:^\W*(?i:search)|\bSEARCH)\W*?:(.*)$"));

pub(crate) async fn argue(
    sitting: &Sitting,
    model: &ModelRef,
    view: &AdvocateView,
    live: &(dyn Fn(Live) + Sync),
) -> Result<Speech> {
    let call = Call::new(sitting, model, &brief(view), 600).in_trial(&view.record);
    let material =
        Dossier { held: &view.held, ..Dossier::new(&view.record, task(view)) }.fitted(call.room(None));
    let checker = Checker::new(&sitting.readers, &view.record, &view.held);

    let (sender, receiver) = mpsc::unbounded_channel();
    let asking = async move {
        let on_delta = move |delta: Delta<'_>| {
            let _ = sender.send(if let Delta::Text(text) = delta { Some(text.to_owned()) } else { None });
        };
        call.stream(material, &on_delta).await
    };
    let (reply, relayed) = tokio::join!(asking, relay(&checker, view.side, receiver, live));
    let speech = async {
        let reply = relayed.and(reply)?;
        let mut points = checker.points([body(&reply.text)]).await?;
        let first = points.first_mut().ok_or_else(|| unusable(model, "made no argument"))?;
        if view.put_to_it.is_some() {
            first.kind = MoveKind::Answer;
        }
        let last = |trailer: &Regex| {
            trailer.captures_iter(&reply.text).last()?.get(1).map(|found| found.as_str().trim())
        };
        let stated = last(&CONFIDENCE).and_then(|figure| figure.parse::<f32>().ok());
        Ok(Speech {
            speaker: speaker(&names::advocate(view.side, view.personality, view.record.language), &reply),
            confidence: stated.map_or_else(
                || local::confidence(view),
                |n| if n.fract() > 0.0 && n < 1.0 { n * 100.0 } else { n } as u8,
            ),
            repetition: repetition(sitting, view, &checker, &points).await?,
            wants: last(&SEARCH)
                .filter(|words| words.split_whitespace().count() > 1)
                .map(|words| clip(words, 100)),
            points,
        })
    };
    speech.await.inspect_err(|_| live(Live::Void(view.side)))
}

/// The speech without the lines meant for the court's clerk.
pub(super) fn body(text: &str) -> String {
    SEARCH.replace_all(&CONFIDENCE.replace_all(text, ""), "").into_owned()
}

/// Passes on each finished sentence that the court would let stand. `None` means that the reply began again.
async fn relay(
    checker: &Checker<'_>,
    side: Side,
    mut deltas: mpsc::UnboundedReceiver<Option<String>>,
    live: &(dyn Fn(Live) + Sync),
) -> Result<()> {
    let (mut text, mut done, mut words) = (String::new(), 0, 0);
    while let Some(delta) = deltas.recv().await {
        let Some(delta) = delta else {
            (text, done, words) = (String::new(), 0, 0);
            live(Live::Void(side));
            continue;
        };
        text.push_str(&delta);
        let sentences = split(&body(&text));
        // A sentence is finished once the next has begun far enough to be no late citation.
        let Some((_, finished)) = sentences.split_last().filter(|(last, _)| last.len() > 24) else {
            continue;
        };
        for sentence in finished.iter().skip(done) {
            done += 1;
            if checker.vetting.fault(&checker.point(sentence).await?).is_none() {
                words += sentence.split_whitespace().count();
                if words <= MAX_WORDS {
                    live(Live::Words(side, sentence.clone()));
                }
            }
        }
    }
    Ok(())
}

/// The highest cosine with one of its earlier turns: of embeddings in English, and of words otherwise.
async fn repetition(
    sitting: &Sitting,
    view: &AdvocateView,
    checker: &Checker<'_>,
    points: &[Point],
) -> Result<f32> {
    let standing = points.iter().filter(|point| checker.vetting.fault(point).is_none());
    let now = standing.map(|point| point.text.as_str()).collect::<Vec<_>>().join(" ");
    let earlier = view
        .record
        .transcript
        .iter()
        .filter(|argument| argument.side == view.side)
        .map(|argument| argument.text.clone());
    let earlier: Vec<String> = earlier.collect();
    let cosines = match view.record.language {
        _ if earlier.is_empty() => Vec::new(),
        Language::EN => sitting.readers.cosines(&now, earlier).await?,
        language => earlier.iter().map(|text| cosine(&now, text, language)).collect(),
    };
    Ok(cosines.into_iter().fold(0.0, f32::max))
}

fn brief(view: &AdvocateView) -> String {
    let side = match view.side {
        Side::Prosecution => include_str!("../../prompts/prosecution.md"),
        Side::Defence => include_str!("../../prompts/defence.md"),
    };
    let tone = match view.personality {
        Personality::Cautious => include_str!("../../prompts/tones/cautious.md"),
        Personality::Assertive => include_str!("../../prompts/tones/assertive.md"),
        Personality::Aggressive => include_str!("../../prompts/tones/aggressive.md"),
    };
    // Models overrun what they are asked for, and a standard trial has few tokens.
    let words = if view.record.depth == Depth::Deep { 220 } else { 130 };
    format!(include_str!("../../prompts/advocate.md"), side = side.trim(), tone = tone.trim(), words = words)
}

fn task(view: &AdvocateView) -> String {
    let side = view.side.label(Language::EN).to_lowercase();
    if view.closing {
        return format!("Give the closing statement of the {side}.");
    }
    let first = match &view.put_to_it {
        None => String::new(),
        Some(turn) if turn.kind == InterventionKind::Evidence => {
            let added = view.record.exhibits.iter().rfind(|exhibit| exhibit.found_by == Finder::Person);
            added.map_or_else(String::new, |exhibit| {
                format!(" The person watching has added {}: address it first.", exhibit.id)
            })
        }
        Some(turn) => format!(
            " First answer this {} from the person watching: {}",
            turn.kind,
            fenced(&clip(&turn.text, 600))
        ),
    };
    format!(
        "Speak for the {side}, in round {} of {} at most.{first}",
        view.round,
        round_limit(view.record.depth)
    )
}
