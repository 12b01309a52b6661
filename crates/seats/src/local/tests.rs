//! The local advocates' moves, on records made by hand. No model is loaded.

use std::sync::Arc;

use assize_court::{AdvocateView, MAX_WORDS, PublicRecord, Speech};
use assize_record::*;

use super::argue;
use crate::readers::Readers;

fn exhibit(number: u32, stance: Stance, quote: &str) -> Exhibit {
    let mut source = Document::new(Channel::Library, number.to_string(), "", quote).source;
    source.tier = Tier::REFERENCE;
    let strength = |of| if stance == of { 0.9 } else { 0.0 };
    Exhibit {
        id: ExhibitId(number),
        quote: quote.into(),
        span: Span::whole(quote),
        stance,
        origin: OriginId(number),
        source,
        lead_in: None,
        relevance: 0.9,
        reading: Reading { supports: strength(Stance::Supports), refutes: strength(Stance::Refutes) },
        read_together: false,
        precedent: None,
        sum: None,
        found_by: Finder::Investigator,
        subject: None,
    }
}

fn prosecutor(exhibits: Vec<Exhibit>) -> AdvocateView {
    let text = "The Alder Bridge opened in 1932.";
    let claim = Claim {
        utterance: Default::default(),
        id: ClaimId(1),
        text: text.into(),
        span: Span::whole(text),
        language: Language::EN,
        nature: Nature::Fact,
        topic: Topic::General,
        entities: vec!["Alder Bridge".into()],
        checkworthiness: 1.0,
        priority: 1.0,
        suggested_depth: Depth::Standard,
    };
    let record = PublicRecord {
        claim,
        subjects: vec![],
        language: Language::EN,
        depth: Depth::Deep,
        exhibits,
        advice: None,
        transcript: vec![],
        interventions: vec![],
    };
    AdvocateView {
        record,
        side: Side::Prosecution,
        personality: Personality::Assertive,
        round: 1,
        closing: false,
        held: vec![],
        wants: None,
        put_to_it: None,
    }
}

async fn speech(view: &AdvocateView) -> Speech {
    let net = assize_net::Client::new(assize_net::Settings { offline: true, ..Default::default() }).unwrap();
    argue(&Readers::new(assize_infer::Models::new(Default::default(), net, Arc::new(|_| {})), None), view)
        .await
        .unwrap()
}

fn moves(speech: &Speech) -> Vec<Move> {
    speech.points.iter().map(|point| Move { kind: point.kind, cites: point.cites.clone() }).collect()
}

fn made(kind: MoveKind, ids: &[u32]) -> Move {
    Move { kind, cites: ids.iter().copied().map(ExhibitId).collect() }
}

/// Speaks, and enters the speech in the transcript.
async fn take_turn(view: &mut AdvocateView) -> Speech {
    let speech = speech(view).await;
    view.record.transcript.push(Argument {
        round: view.round,
        side: view.side,
        text: String::new(),
        cites: vec![],
        confidence: speech.confidence,
        speaker: speech.speaker.clone(),
        closing: false,
        moves: moves(&speech),
        struck: vec![],
        repetition: speech.repetition,
        rubric: None,
    });
    view.round += 1;
    speech
}

const SOUND: &str = "The Alder Bridge was opened in 1932.";

/// For each way of meeting an exhibit, a record that calls for it.
fn occasions() -> Vec<(Vec<Exhibit>, Move)> {
    let supporting = |number, quote| exhibit(number, Stance::Supports, quote);
    let (mut blog, mut copy, mut old) = (supporting(1, SOUND), supporting(2, SOUND), supporting(1, SOUND));
    let mut new = exhibit(2, Stance::Refutes, "The Alder Bridge never opened.");
    blog.source.tier = Tier::UNKNOWN;
    copy.origin = OriginId(1);
    (old.source.date, new.source.date) =
        (Some(jiff::civil::date(1990, 1, 1)), Some(jiff::civil::date(2020, 1, 1)));
    vec![
        (vec![supporting(1, SOUND)], made(MoveKind::Concede, &[1])),
        (vec![blog], made(MoveKind::AttackTier, &[1])),
        (vec![supporting(1, SOUND), copy], made(MoveKind::AttackIndependence, &[2, 1])),
        (vec![old, new], made(MoveKind::AttackDate, &[1, 2])),
        (vec![supporting(1, "The town hall opened in 1932.")], made(MoveKind::OffTopic, &[1])),
        (
            vec![exhibit(1, Stance::Refutes, "The Alder Bridge opened in 1936.")],
            made(MoveKind::FigureDiffers, &[1]),
        ),
    ]
}

#[tokio::test]
async fn each_flaw_in_the_record_draws_its_own_move() {
    for (exhibits, expected) in occasions() {
        let made = moves(&speech(&prosecutor(exhibits)).await);
        assert!(made.contains(&expected), "{expected:?} is not in {made:?}");
    }
}

#[tokio::test]
async fn personality_and_language_change_the_words_and_nothing_else() {
    for (exhibits, _) in occasions() {
        let mut view = prosecutor(exhibits);
        let (usual, mut wordings) = (speech(&view).await, std::collections::BTreeSet::new());
        for (language, personality) in [Language::EN, Language::IT]
            .into_iter()
            .flat_map(|l| Personality::ALL.iter().map(move |p| (l, *p)))
        {
            (view.record.language, view.personality) = (language, personality);
            let other = speech(&view).await;
            assert_eq!((moves(&other), other.confidence), (moves(&usual), usual.confidence));
            assert!(
                wordings.insert(other.speaker.name)
                    && other.points.into_iter().all(|point| wordings.insert(point.text))
            );
        }
    }
}

#[tokio::test]
async fn it_holds_exhibits_back_never_repeats_a_move_and_hides_what_hurts_it() {
    let mut view = prosecutor(vec![]);
    view.held = (1..=3).map(|number| exhibit(number, Stance::Refutes, "It never opened.")).collect();
    view.held.push(exhibit(4, Stance::Supports, SOUND));
    let present = |number| made(MoveKind::Present, &[number]);
    assert_eq!(moves(&take_turn(&mut view).await), [present(1), present(2)]);
    assert_eq!(moves(&take_turn(&mut view).await), [present(3)]);
    let rests = take_turn(&mut view).await;
    assert_eq!((moves(&rests), rests.repetition), (vec![made(MoveKind::Remark, &[])], 0.0));
    assert_eq!(take_turn(&mut view).await.repetition, 1.0);
}

#[tokio::test]
async fn with_nothing_to_show_it_concedes() {
    let speech = speech(&prosecutor(vec![exhibit(1, Stance::Supports, SOUND)])).await;
    assert!(speech.confidence < 15 && moves(&speech).contains(&made(MoveKind::Concede, &[])));
}

#[tokio::test]
async fn a_full_turn_stays_within_the_limit_in_every_tone() {
    let long = "It is not so, as we all saw in 1936 ".repeat(20);
    let mut view = prosecutor(
        (1..=8)
            .map(|n| exhibit(n, if n % 2 == 0 { Stance::Supports } else { Stance::Refutes }, &long))
            .collect(),
    );
    for personality in Personality::ALL {
        view.personality = *personality;
        let words: usize =
            speech(&view).await.points.iter().map(|point| point.text.split_whitespace().count()).sum();
        // The rest is room for a reply to the person.
        assert!((100..MAX_WORDS - 80).contains(&words), "{words} words");
    }
}
