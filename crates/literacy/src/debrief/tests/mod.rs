//! Finished cases put together by hand, so that every verdict and source can be met without a model.

mod lessons;
mod replies;

use assize_record::*;

pub const BRIDGE: &str = "The Harlow Bridge opened in 1975.";
pub const LINK: &str = "https://www.reuters.com/world/harlow";

/// An exhibit from a wire service.
pub fn exhibit(id: u32, stance: Stance) -> Exhibit {
    let quote = "The bridge opened in 1932.";
    let source = Source {
        url: Some(LINK.into()),
        publisher: Some("Reuters".into()),
        tier: Tier::REFERENCE,
        kind: SourceKind::Wire,
        date: "2024-05-01".parse().ok(),
        ..Document::new(Channel::News, LINK, "A crossing's history", &format!("{quote} {id}")).source
    };
    Exhibit {
        id: ExhibitId(id),
        quote: quote.into(),
        span: Span::whole(quote),
        stance,
        origin: OriginId(id),
        source,
        lead_in: None,
        relevance: 0.9,
        reading: Reading::default(),
        read_together: false,
        precedent: None,
        sum: None,
        found_by: Finder::Investigator,
        subject: None,
    }
}

pub fn span_of(text: &str, words: &str) -> Span {
    let at = text.find(words).unwrap();
    Span::from_bytes(text, at..at + words.len())
}

pub fn flag(text: &str, words: &str, technique: Technique) -> Flag {
    Flag { technique, span: span_of(text, words), text: words.into(), why: "It pushes.".into(), weak: false }
}

pub fn speaker(model: &str) -> Speaker {
    Speaker { name: "Judge".into(), seat: SeatKind::LanguageModel, model: model.into() }
}

/// A case in which these words of the text were tried. A claim with no verdict failed.
pub fn case(text: &str, claims: &[(&str, Option<Verdict>)]) -> CaseFile {
    let claims = claims.iter().zip(1..).map(|((words, verdict), number)| {
        let claim = Claim {
            id: ClaimId(number),
            text: (*words).to_owned(),
            span: span_of(text, words),
            utterance: Utterance::default(),
            language: Language::EN,
            nature: Nature::Fact,
            topic: Topic::General,
            entities: Vec::new(),
            checkworthiness: 1.0,
            priority: 1.0,
            suggested_depth: Depth::Quick,
        };
        let stances: &[Stance] = match verdict {
            Some(Verdict::True) => &[Stance::Supports],
            Some(Verdict::False) => &[Stance::Refutes],
            Some(Verdict::PartlyTrue | Verdict::MissingContext) => &[Stance::Supports, Stance::Refutes],
            Some(Verdict::Unverifiable) | None => &[],
        };
        let exhibits: Vec<Exhibit> =
            stances.iter().zip(number * 10..).map(|(stance, id)| exhibit(id, *stance)).collect();
        ClaimReport {
            verdict: *verdict,
            confidence: verdict.map(|_| 0.85),
            decisive_exhibits: exhibits.iter().map(|exhibit| exhibit.id).collect(),
            exhibits,
            ..ClaimReport::bare(&claim, if verdict.is_some() { Status::Decided } else { Status::Failed })
        }
    });
    let report = Report {
        format: FORMAT,
        id: "case".into(),
        revision: 1,
        kind: ReportKind::Verdicts,
        language: Language::EN,
        checked_at: "2026-06-01T10:00:00Z".parse().unwrap(),
        method: Method { version: "0".into(), models: Vec::new(), calibrated: false },
        submitted: None,
        warnings: Vec::new(),
        alerts: Vec::new(),
        flags: Vec::new(),
        claims: claims.collect(),
        answer: None,
        debrief: None,
        usage: Usage::default(),
    };
    CaseFile { format: FORMAT, submission: text.into(), report, sources: Vec::new() }
}

pub fn single(verdict: Verdict) -> CaseFile {
    case(BRIDGE, &[(BRIDGE, Some(verdict))])
}

pub fn lead(file: &mut CaseFile) -> &mut Exhibit {
    &mut file.report.claims[0].exhibits[0]
}

pub fn examined(file: &CaseFile, examination: Examination) -> Debrief {
    let mut file = file.clone();
    super::teach_from(&mut file, examination);
    file.report.debrief.unwrap()
}

pub fn flagged(file: &CaseFile, flags: &[Flag]) -> Debrief {
    examined(file, Examination { flags: flags.to_vec(), ..Examination::default() })
}

pub fn alerted(file: &CaseFile, kind: AlertKind) -> Debrief {
    let alerts = vec![Alert { kind, message: "Take care.".into() }];
    examined(file, Examination { alerts, ..Examination::default() })
}

pub fn debrief(file: &CaseFile) -> Debrief {
    flagged(file, &[])
}

#[track_caller]
pub fn says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in {text}");
}
