//! Builders, and a driver that runs a case with any seats.

use assize_court::*;
use assize_record::*;

pub const SUPPORTS: Reading = Reading { supports: 0.95, refutes: 0.01 };
pub const REFUTES: Reading = Reading { supports: 0.01, refutes: 0.95 };
pub const NEUTRAL: Reading = Reading { supports: 0.05, refutes: 0.05 };

pub fn claim(number: u32, text: &str) -> Claim {
    Claim {
        utterance: Default::default(),
        id: ClaimId(number),
        text: text.into(),
        span: Span::whole(text),
        language: Language::EN,
        nature: Nature::Fact,
        topic: Topic::General,
        entities: vec![],
        checkworthiness: 0.9,
        priority: 0.5,
        suggested_depth: Depth::Quick,
    }
}

pub fn jurors(prefix: &str, count: usize) -> Vec<Juror> {
    (1..=count).map(|n| Juror { name: format!("{prefix}{n}"), weight: 1.0 }).collect()
}

pub fn opening_of(matter: Matter, depth: Option<Depth>) -> Opening {
    Opening {
        settings: Settings { depth, ..Settings::default() },
        submission: Submission { text: "submitted".into(), language: Language::EN, matter },
        panels: [(Language::EN, Panel { jurors: jurors("J", 5), reserves: vec![] })].into(),
    }
}

pub fn opening(depth: Depth) -> Opening {
    opening_of(Matter::Claims(vec![claim(1, "The bridge opened in 1932.")]), Some(depth))
}

/// A find that quotes all of a tier 2 document.
pub fn find(text: &str, reading: Reading) -> Find {
    let mut document = Document::new(Channel::Library, text, "Harbour history", text);
    document.source.tier = Tier::REFERENCE;
    Find {
        passage: Passage { document, span: Span::whole(text), quote: text.into(), lead_in: None },
        relevance: 0.9,
        reading,
        read_together: false,
        precedent: None,
        sum: None,
    }
}

pub fn found(finds: Vec<Find>) -> Outcome {
    let search =
        Search { source: "library".into(), query: "bridge".into(), found: finds.len(), failure: None };
    Outcome::Found(Discovery { finds, searches: vec![search], advice: None })
}

pub fn speaker() -> Speaker {
    Speaker { name: "Counsel".into(), seat: SeatKind::LanguageModel, model: "scripted".into() }
}

pub fn speech(sentences: &[&str], confidence: u8) -> Speech {
    let points = sentences.iter().map(|text| Point::new(MoveKind::Present, *text)).collect();
    Speech { speaker: speaker(), points, confidence, repetition: 0.0, wants: None }
}

pub fn vote(verdict: Verdict, score: u8) -> Outcome {
    let reasons = vec![Point::new(MoveKind::Remark, "So the record reads.")];
    Outcome::Voted(Vote {
        speaker: speaker(),
        verdict,
        score,
        confidence: 0.99,
        reasons,
        decisive_exhibit: Some(ExhibitId(1)),
        chances: None,
        signals: Signals::new(),
    })
}

pub fn failure() -> Outcome {
    Outcome::Failed(Error::new(ErrorCode::Provider, "The provider is down."))
}

/// What a seat gives when a test does not care.
pub fn routine(work: &Work) -> Outcome {
    match work {
        Work::Investigate(_) | Work::Research(_) | Work::Examine(..) => found(vec![]),
        Work::Argue(_) => Outcome::Spoke(speech(&["I rest."], 50)),
        Work::Score(_) => Outcome::Scored(Marks { logic: 80, accuracy: 60 }),
        Work::TakeNotes(_) => Outcome::Noted(Notes::default()),
        Work::AwaitIntervention(_) => Outcome::Intervened(Intervention::pass()),
        Work::AwaitPrediction(_) => Outcome::Predicted(None),
        Work::Vote(_) => vote(Verdict::Unverifiable, 50),
        Work::SumUp(_) => Outcome::SummedUp(Summing {
            speaker: speaker(),
            summing_up: vec![],
            agreed_facts: vec![],
            disputed_points: vec![],
            would_change: vec![],
            noticed: vec![],
            next_time: vec![],
        }),
        Work::Answer(_) => Outcome::Answered(Reply {
            speaker: speaker(),
            points: vec![Point::new(MoveKind::Present, "It is so [E1].")],
            nuance: vec![],
            is_contentious: false,
            confidence: 0.8,
        }),
    }
}

pub struct Run {
    pub case: Case,
    pub log: Vec<Event>,
    pub work: Vec<Work>,
}

impl Run {
    pub fn claim(&self) -> &ClaimReport {
        &self.case.claims()[0]
    }

    pub fn warned(&self, code: &str) -> bool {
        self.case.warnings().iter().any(|warning| warning.code == code)
    }
}

/// Runs a case on from its log. `pick` chooses which of the pending effects finishes next.
pub fn drive(
    mut log: Vec<Event>,
    mut pick: impl FnMut(usize) -> usize,
    mut seats: impl FnMut(&Effect) -> Outcome,
) -> Run {
    let mut case = Case::replay(&log).unwrap();
    let mut work = vec![];
    log.extend(case.advance(Input::Resume).unwrap());
    while !case.is_over() {
        assert!(work.len() < 2000, "the case does not end");
        let mut pending = case.pending();
        assert!(!pending.is_empty(), "the case is stuck");
        let effect = pending.remove(pick(pending.len()));
        let outcome = seats(&effect);
        log.extend(case.advance(Input::Returned(effect.id, Box::new(outcome.into()))).unwrap());
        work.push(effect.work);
    }
    Run { case, log, work }
}

/// Runs a case whose seats do the routine thing unless `seats` says otherwise.
pub fn run(opening: Opening, mut seats: impl FnMut(&Work) -> Option<Outcome>) -> Run {
    drive(
        vec![Case::open(opening).1],
        |_| 0,
        |effect| seats(&effect.work).unwrap_or_else(|| routine(&effect.work)),
    )
}

pub fn is_first_search(work: &Work) -> bool {
    matches!(work, Work::Investigate(view) if view.pass == Pass::First)
}

/// A standard trial on these finds, in which the three jurors vote as given.
pub fn trial(finds: Vec<Find>, votes: [Outcome; 3]) -> Run {
    let mut votes = votes.into_iter();
    run(opening(Depth::Standard), |work| match work {
        Work::Vote(_) => votes.next(),
        _ => is_first_search(work).then(|| found(finds.clone())),
    })
}

pub fn unanimous(verdict: Verdict, score: u8) -> [Outcome; 3] {
    [0; 3].map(|_| vote(verdict, score))
}
