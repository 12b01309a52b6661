//! The second phase: what the claim is about, how it argues, and what harm believing it could do.

use assize_record::{Technique, Topic};

use crate::{
    ClaimForm, ClaimType, RiskLevel,
    cues::{Cue, Scan},
    sense::{Sensed, Unsettleable},
    subjects::{SUBJECTS, Subject},
};

/// A claim that names a year this long ago, and no later one, is about history.
const HISTORY_YEARS: i16 = 40;

#[derive(Debug, Clone)]
pub struct Class {
    pub claim_type: ClaimType,
    pub form: ClaimForm,
    pub risk: RiskLevel,
    pub subject: &'static Subject,
}

pub fn classify(sensed: &Sensed) -> Class {
    let scan = Scan::new(&sensed.text, sensed.language);
    let cued = cued(&scan, sensed);
    let claim_type = claim_type(sensed, &scan, &cued);
    let general = || SUBJECTS.all.iter().rfind(|subject| subject.claim_type == claim_type);
    let subject = match sensed.is_scam() {
        true => &SUBJECTS.scam,
        false => (cued.iter().copied().find(|subject| subject.claim_type == claim_type).or_else(general))
            .expect("every type has a subject"),
    };
    Class { claim_type, form: form(sensed), risk: risk(sensed), subject }
}

/// The subjects whose cues a text holds, once for each cue.
fn cued(scan: &Scan, sensed: &Sensed) -> Vec<&'static Subject> {
    let hits = |subject: &Subject| scan.matches(&subject.words.of(sensed.language).cues).len();
    SUBJECTS.all.iter().flat_map(|subject| std::iter::repeat_n(subject, hits(subject))).collect()
}

fn of_topic(topic: Topic) -> Option<ClaimType> {
    match topic {
        Topic::Health => Some(ClaimType::Health),
        Topic::Science => Some(ClaimType::Science),
        Topic::Finance => Some(ClaimType::Finance),
        Topic::Politics => Some(ClaimType::Politics),
        Topic::Technology => Some(ClaimType::Product),
        Topic::Law | Topic::General => None,
    }
}

/// The type with the most cues. With none, or with a tie, it is `other`.
fn claim_type(sensed: &Sensed, scan: &Scan, cued: &[&Subject]) -> ClaimType {
    if sensed.about_health || cued.iter().any(|subject| subject.claim_type == ClaimType::Health) {
        return ClaimType::Health;
    }
    if sensed.is_scam() {
        return ClaimType::Finance;
    }
    let dates = sensed.particulars.dates.join(" ");
    let latest = assize_text::words(&dates).filter_map(|word| word.text.parse::<i16>().ok()).max();
    let is_old = latest.is_some_and(|year| (1000..sensed.today.year() - HISTORY_YEARS).contains(&year));
    let votes = |wanted: ClaimType| {
        let own = match wanted {
            ClaimType::Politics if scan.has(Cue::PoliticalName) => 4,
            ClaimType::History if is_old => 4,
            _ => 0,
        };
        let by_topic = sensed.topics.iter().any(|&topic| of_topic(topic) == Some(wanted));
        own + 2 * cued.iter().filter(|subject| subject.claim_type == wanted).count() + usize::from(by_topic)
    };
    let most = ClaimType::ALL.iter().map(|&kind| votes(kind)).max().unwrap_or_default();
    match ClaimType::ALL.iter().filter(|&&kind| votes(kind) == most).collect::<Vec<_>>()[..] {
        [&only] => only,
        _ => ClaimType::Other,
    }
}

fn form(sensed: &Sensed) -> ClaimForm {
    let (scan, particulars) = (sensed.scan(), &sensed.particulars);
    let has = |technique| sensed.flag(technique).is_some();
    let is_share = particulars.figures.iter().any(|figure| figure.contains('%'));
    let is_causal = scan.has(Cue::Causal) || has(Technique::FalseCause) || has(Technique::MiracleCure);
    let forms = [
        (sensed.is_scam(), ClaimForm::Other),
        (particulars.quotation.is_some(), ClaimForm::Quote),
        (has(Technique::Conspiracy), ClaimForm::Conspiracy),
        (scan.has(Cue::BeforeAfter), ClaimForm::BeforeAfter),
        (scan.has(Cue::Anecdote) || sensed.unsettleable == Some(Unsettleable::Private), ClaimForm::Anecdote),
        (sensed.unsettleable == Some(Unsettleable::Future), ClaimForm::Prediction),
        (is_causal, ClaimForm::Causal),
        (scan.has(Cue::Future), ClaimForm::Prediction),
        (is_share || scan.has(Cue::Statistic) || !particulars.figures.is_empty(), ClaimForm::Statistic),
        (scan.has(Cue::Saying) && !has(Technique::UnnamedAuthority), ClaimForm::Quote),
    ];
    forms.into_iter().find(|(fits, _)| *fits).map_or(ClaimForm::Other, |(_, form)| form)
}

/// It rests on what is said, and never on who is named or on whether it is so.
fn risk(sensed: &Sensed) -> RiskLevel {
    let scan = sensed.scan();
    if sensed.is_scam() || sensed.is_dangerous() || scan.has(Cue::Grave) {
        return RiskLevel::High;
    }
    let types = cued(&scan, sensed).into_iter().map(|subject| subject.claim_type);
    let is_weighty = types.chain(sensed.topics.iter().copied().filter_map(of_topic)).any(|kind| {
        matches!(kind, ClaimType::Health | ClaimType::Finance | ClaimType::Politics | ClaimType::Crime)
    });
    let inflames = [Technique::Conspiracy, Technique::FearAppeal, Technique::PersonalAttack]
        .into_iter()
        .any(|technique| sensed.flag(technique).is_some());
    if sensed.about_health || is_weighty || inflames { RiskLevel::Medium } else { RiskLevel::Low }
}
