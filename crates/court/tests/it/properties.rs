//! Seeded random cases with unruly seats: they forge quotations, cite what they never saw, and fail.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use assize_court::*;
use assize_record::*;
use fastrand::Rng;

use crate::harness::*;

fn random_opening(rng: &mut Rng) -> Opening {
    let claims = (1..=rng.u32(1..=3)).map(|number| Claim {
        nature: if rng.u8(..8) == 0 { Nature::Opinion } else { Nature::Fact },
        priority: rng.f32(),
        suggested_depth: *rng.choice(Depth::ALL).unwrap(),
        ..claim(number, "The bridge opened early.")
    });
    let mut matter = Matter::Claims(claims.collect());
    if rng.u8(..10) == 0 {
        matter = Matter::Question(Question {
            text: "Which?".into(),
            subjects: vec!["a".into(), "b".into()],
            topic: Topic::General,
        });
    }
    let mut opening = opening_of(
        matter,
        rng.choice([None, None, Some(Depth::Quick), Some(Depth::Standard), Some(Depth::Deep)]).unwrap(),
    );
    opening.settings.interactive = rng.bool();
    let panel = Panel { jurors: jurors("J", rng.usize(1..=5)), reserves: jurors("R", rng.usize(0..=3)) };
    opening.panels.insert(Language::EN, panel);
    opening
}

/// A find marked with its finder's name, in text where bytes and code points differ. Some are forged.
fn random_find(rng: &mut Rng, finder: &str) -> Find {
    let (before, quote) =
        (format!("Però {} 🌉. ", rng.u64(..)), format!("«{finder}-{}» è così.", rng.u32(..)));
    let mut found =
        find(&format!("{before}{quote} Fine."), rng.choice([SUPPORTS, REFUTES, NEUTRAL]).unwrap());
    let passage = &mut found.passage;
    passage.span = Span::from_bytes(&passage.document.text, before.len()..before.len() + quote.len());
    passage.quote = quote;
    match rng.u8(..16) {
        0 => passage.span.start += 1,
        1 => passage.span.end += 500,
        2 => passage.quote.push_str(" Forged."),
        3 => passage.document.source.sha256 = sha256_hex("another text"),
        _ => {}
    }
    found
}

/// Seats whose result depends on the seed and the effect's id, and not on when they are asked.
fn unruly(seed: u64) -> impl Fn(&Effect) -> Outcome {
    move |effect| {
        let mut hasher = DefaultHasher::new();
        (seed, effect.id.stage, effect.id.index).hash(&mut hasher);
        let rng = &mut Rng::with_seed(hasher.finish());
        let finds =
            |rng: &mut Rng, finder: &str| found((0..rng.u8(..3)).map(|_| random_find(rng, finder)).collect());
        if rng.u8(..if matches!(effect.work, Work::Vote(_)) { 4 } else { 150 }) == 0 {
            return failure();
        }
        match &effect.work {
            Work::Investigate(_) | Work::Examine(..) => finds(rng, "public"),
            Work::Research(view) => finds(rng, view.side.as_str()),
            Work::Argue(view) => {
                let mut cites: Vec<u32> =
                    view.exhibits().filter(|_| rng.bool()).map(|exhibit| exhibit.id.0).collect();
                cites.push(rng.u32(1..12));
                let sentences: Vec<String> = cites.iter().map(|id| format!("See [E{id}].")).collect();
                let mut speech =
                    speech(&sentences.iter().map(String::as_str).collect::<Vec<_>>(), rng.u8(10..=100));
                speech.speaker.seat = SeatKind::Local;
                speech.repetition = rng.f32() * 1.5;
                speech.wants = Some(format!("wants-of-{}", view.side));
                Outcome::Spoke(speech)
            }
            Work::TakeNotes(view) => Outcome::Noted(Notes {
                lean: rng.u8(..),
                weaknesses: vec![format!("notes-of-{}", view.juror)],
                ..Notes::default()
            }),
            Work::AwaitIntervention(_) => Outcome::Intervened(Intervention {
                kind: *rng.choice(InterventionKind::ALL).unwrap(),
                to: rng.choice([None, Some(Side::Prosecution), Some(Side::Defence)]).unwrap(),
                text: "Why?".into(),
                after_round: 99,
            }),
            Work::Vote(_) => vote(
                *rng.choice([Verdict::True, Verdict::False].iter().chain(Verdict::ALL).collect::<Vec<_>>())
                    .unwrap(),
                rng.u8(..),
            ),
            work => routine(work),
        }
    }
}

fn random_run(seed: u64) -> Run {
    drive(vec![Case::open(random_opening(&mut Rng::with_seed(seed))).1], |_| 0, unruly(seed))
}

fn without_returns(log: &[Event]) -> Vec<&Event> {
    log.iter().filter(|event| !matches!(event, Event::Returned { .. })).collect()
}

#[test]
fn every_trial_ends_within_its_rounds_and_every_way_of_ending_occurs() {
    let (mut endings, mut statuses) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..200 {
        let run = random_run(seed);
        assert_eq!(run.log.last(), Some(&Event::Purged));
        assert!(run.case.pending().is_empty());
        for claim in run.case.claims() {
            let limit = claim.depth.map_or(0, round_limit);
            assert!(claim.transcript.iter().all(|argument| argument.round <= limit), "seed {seed}");
            assert_eq!(claim.verdict.is_some(), claim.status == Status::Decided, "seed {seed}");
            endings.extend(claim.debate_ended);
            statuses.insert(claim.status);
        }
    }
    assert_eq!((endings.len(), statuses.len()), (Ending::ALL.len(), Status::ALL.len()));
}

#[test]
fn every_exhibit_is_an_exact_span_of_its_source_with_an_id_of_its_own() {
    let mut checked = 0;
    for seed in 0..150 {
        let run = random_run(seed);
        let sources = run.case.cited_sources();
        let mut ids = BTreeSet::new();
        let answered = run.case.answer().into_iter().flat_map(|answer| &answer.exhibits);
        for exhibit in run.case.claims().iter().flat_map(|claim| &claim.exhibits).chain(answered) {
            let source = sources.iter().find(|source| source.sha256 == exhibit.source.sha256).unwrap();
            assert_eq!(sha256_hex(&source.text), exhibit.source.sha256);
            let words: String = source.text.chars().take(exhibit.span.end).skip(exhibit.span.start).collect();
            assert_eq!(words, exhibit.quote, "seed {seed}");
            assert!(ids.insert(exhibit.id), "seed {seed}");
            checked += 1;
        }
    }
    assert!(checked > 500);
}

#[test]
fn verdict_score_and_band_never_contradict() {
    for seed in 0..200 {
        for claim in random_run(seed).case.claims().iter().filter(|claim| claim.status == Status::Decided) {
            let verdict = claim.verdict.unwrap();
            assert_eq!(claim.score.is_none(), claim.exhibits.is_empty());
            let band = match claim.band {
                Some(Band::LikelyTrue | Band::VerifiedTrue) => Some(Stance::Supports),
                Some(Band::LikelyFalse | Band::ConfirmedMisinformation) => Some(Stance::Refutes),
                Some(Band::Uncertain) | None => None,
            };
            assert_eq!(band, verdict.stance(), "seed {seed}");
            assert!(
                band.is_none_or(|stance| claim.exhibits.iter().any(|exhibit| exhibit.stance == stance)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_seat_never_sees_what_it_may_not() {
    let mut secrets_kept = 0;
    for seed in 0..60 {
        let mut log = vec![Case::open(random_opening(&mut Rng::with_seed(seed))).1];
        log = drive(log, |_| 0, unruly(seed)).log;
        let mut case = Case::replay(&log[..1]).unwrap();
        let mut held: Vec<(Finder, String)> = vec![];
        for event in &log[1..] {
            case.apply(event);
            match event {
                Event::Filed { by, exhibits } => held.extend(exhibits.iter().map(|e| (*by, e.quote.clone()))),
                Event::Admitted { exhibits, .. } => {
                    held.retain(|(_, quote)| exhibits.iter().all(|e| e.quote != *quote))
                }
                _ => {}
            }
            let mut readers = vec![];
            if event.audience() == Audience::Public {
                readers.push((None, None, serde_json::to_string(event).unwrap()));
            }
            for effect in case.pending().into_iter().filter(|_| matches!(event, Event::Called { .. })) {
                let seen = serde_json::to_string(&effect.work).unwrap();
                assert!(
                    matches!(effect.work, Work::SumUp(_)) || !seen.contains("So the record reads"),
                    "a ballot was open"
                );
                readers.push(match effect.work {
                    Work::Research(view) | Work::Argue(view) => (Some(view.side), None, seen),
                    Work::TakeNotes(view) => {
                        let presented =
                            |e: &Exhibit| view.record.transcript.iter().any(|a| a.cites.contains(&e.id));
                        assert!(
                            view.record.exhibits.iter().all(|e| presented(e) || e.found_by == Finder::Person)
                        );
                        (None, Some(view.juror), seen)
                    }
                    Work::Vote(view) => (None, Some(view.juror), seen),
                    _ => (None, None, seen),
                });
            }
            for (side, juror, seen) in readers {
                for (_, quote) in held.iter().filter(|(by, _)| Some(*by) != side.map(Finder::from)) {
                    assert!(!seen.contains(quote), "seed {seed}: {quote} was seen while held back");
                    secrets_kept += 1;
                }
                let own = |marker: &str, owner: Option<String>| {
                    seen.matches(marker).count()
                        == owner.map_or(0, |owner| seen.matches(&format!("{marker}{owner}")).count())
                };
                assert!(own("notes-of-", juror), "seed {seed}: another juror's notes were seen");
                assert!(
                    own("wants-of-", side.map(|side| side.to_string())),
                    "seed {seed}: the other side's plans were seen"
                );
            }
        }
    }
    assert!(secrets_kept > 1000);
}

#[test]
fn the_order_in_which_effects_finish_changes_nothing() {
    for seed in 0..100 {
        let (in_order, mut rng) = (random_run(seed), Rng::with_seed(!seed));
        let shuffled = drive(in_order.log[..1].to_vec(), |count| rng.usize(..count), unruly(seed));
        assert_eq!(without_returns(&shuffled.log), without_returns(&in_order.log), "seed {seed}");
        assert_eq!(shuffled.case, in_order.case, "seed {seed}");
    }
}

#[test]
fn a_trial_stopped_after_any_event_and_replayed_ends_the_same() {
    for seed in 0..6 {
        let whole = random_run(seed);
        let stored: Vec<Event> = serde_json::from_str(&serde_json::to_string(&whole.log).unwrap()).unwrap();
        for cut in 1..=stored.len() {
            let resumed = drive(stored[..cut].to_vec(), |_| 0, unruly(seed));
            assert!(resumed.log == whole.log, "seed {seed}, cut after event {cut}");
        }
    }
}

#[test]
fn the_public_events_alone_give_the_report_after_the_purge() {
    for seed in 0..50 {
        let run = random_run(seed);
        let public: Vec<Event> =
            run.log.into_iter().filter(|event| event.audience() == Audience::Public).collect();
        let case = Case::replay(&public).unwrap();
        assert_eq!(
            (case.claims(), case.answer(), case.warnings()),
            (run.case.claims(), run.case.answer(), run.case.warnings())
        );
    }
}
