//! The practice sets that are built in. Each case has one id, and its words and its recording in two languages.

use std::{collections::HashMap, io::Read, sync::LazyLock};

use assize_community::sets::SetKind;
use assize_record::{Guess, Language, Topic, sha256_hex};
use flate2::read::GzDecoder;
use serde::Deserialize;

use super::{
    opening::{SetCase, Source},
    recording::Recording,
};
use crate::state::encode;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Practice {
    dresses: HashMap<String, Wording>,
    sets: Vec<PracticeSet>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wording {
    en: String,
    it: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PracticeSet {
    pub id: String,
    pub kind: SetKind,
    pub title: Wording,
    #[serde(default)]
    pub description: Wording,
    cases: Vec<PracticeCase>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PracticeCase {
    answer: Guess,
    topic: Topic,
    dress: Option<String>,
    claim: Wording,
    explanation: Wording,
}

static PRACTICE: LazyLock<Practice> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/practice.toml")).expect("a test reads it"));

/// A line for each message: a list of the message and its recording.
static RECORDINGS: LazyLock<String> = LazyLock::new(|| {
    let (packed, mut lines) = (include_bytes!("../../data/practice.jsonl.gz"), String::new());
    GzDecoder::new(&packed[..]).read_to_string(&mut lines).expect("a test reads it");
    lines
});

impl Wording {
    pub fn of(&self, language: Language) -> String {
        language.pick(&self.en, &self.it).clone()
    }
}

impl PracticeSet {
    pub fn cases(&self, language: Language) -> Vec<SetCase> {
        let case = |case: &PracticeCase| {
            let (id, text) = (sha256_hex(&case.claim.en)[..24].to_owned(), case.claim.of(language));
            let dress = case.dress.as_ref().map(|name| PRACTICE.dresses[name].of(language));
            SetCase {
                subject: format!("set-case:{id}"),
                source: Source::Practice(dress.as_deref().unwrap_or("{}").replace("{}", &text)),
                language: language.pick(Language::EN, Language::IT),
                topic: case.topic,
                answer: Some(case.answer),
                explanation: Some(case.explanation.of(language)),
                id,
                text,
            }
        };
        let mut cases: Vec<SetCase> = self.cases.iter().map(case).collect();
        cases.sort_by(|a, b| a.id.cmp(&b.id));
        cases
    }
}

pub(super) fn find(id: &str) -> Option<&'static PracticeSet> {
    PRACTICE.sets.iter().find(|set| set.id == id)
}

pub(super) fn ids(kind: SetKind) -> impl Iterator<Item = &'static str> {
    PRACTICE.sets.iter().filter(move |set| set.kind == kind).map(|set| set.id.as_str())
}

pub(super) fn recording(message: &str) -> Option<Recording> {
    let start = format!("[{},", encode(&message));
    let found = RECORDINGS.lines().find_map(|line| line.strip_prefix(&start)?.strip_suffix(']'))?;
    serde_json::from_str(found).ok()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use assize_record::ClaimId;

    use super::*;

    fn all() -> impl Iterator<Item = &'static PracticeCase> {
        PRACTICE.sets.iter().flat_map(|set| &set.cases)
    }

    #[test]
    fn eight_balanced_weeks_are_recorded_in_both_languages() {
        assert_eq!(ids(SetKind::Weekly).count(), 8);
        let mut seen = HashSet::new();
        for (set, language) in PRACTICE.sets.iter().flat_map(|set| [(set, Language::EN), (set, Language::IT)])
        {
            let cases = set.cases(language);
            set.kind.check(&cases.iter().filter_map(|case| case.answer).collect::<Vec<_>>()).unwrap();
            for case in cases {
                let Source::Practice(message) = &case.source else { unreachable!() };
                let recorded = recording(message).unwrap_or_else(|| panic!("not recorded: {message}"));
                let report = recorded.of_claim(ClaimId(1)).report().unwrap();
                assert_eq!((&report.text, report.language), (&case.text, language));
                assert!(report.verdict.is_some() && seen.insert((case.id, language)), "{message}");
            }
        }
    }

    #[test]
    fn no_trait_of_style_tells_the_true_claims_from_the_false() {
        let lead = |has: &dyn Fn(&PracticeCase) -> bool| {
            all()
                .filter(|case| has(case))
                .map(|case| if case.answer == Guess::Real { 1 } else { -1 })
                .sum::<i32>()
        };
        for dress in PRACTICE.dresses.keys() {
            assert_eq!(lead(&|case| case.dress.as_ref() == Some(dress)), 0, "{dress}");
        }
        for words in [&["not", "no", "cannot", "never"][..], &["about"]] {
            let found =
                lead(&|case| case.claim.en.to_lowercase().split(' ').any(|word| words.contains(&word)));
            assert!(found.abs() <= 2, "{words:?}: {found}");
        }
        assert!(lead(&|case| case.claim.en.contains(|it: char| it.is_ascii_digit())).abs() <= 2);
        assert!(lead(&|case| case.claim.en.len() > 60).abs() <= 2);
    }
}
