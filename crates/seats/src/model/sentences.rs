//! A model's prose as points that the court can check, each with a local reader's word on its citations.

use std::sync::LazyLock;

use assize_court::{Point, PublicRecord, Vetting};
use assize_record::{Exhibit, MoveKind, Result, SeatKind, Stance};
use assize_text::{one_line, sentences};
use regex::Regex;

use crate::reading::{Readers, context};

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns of the seats are valid")
}

const BRACKETED: &str = r"[\[(]\s*(?:Exhibits? |Repert[oi] )?E\d+(?:\s*(?:,|;|and|e)\s*E\d+)*\s*[\])]";
static CITATION: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\s*{BRACKETED}")));
/// A citation after the full stop belongs to the sentence before it.
static LATE_CITATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"([.!?]["”»]?)[ \t]*((?:{BRACKETED} ?)+)\.?(\s*(?:\p{{Lu}}|$))"#)));
/// "E1 shows that", which reports an exhibit as a bracket does.
static REPORTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:according to|secondo(?: il)?) (?:exhibit |reperto )?\[?E\d+\]?,?|(?:exhibit |il reperto )?\[?E\d+\]? (?:\w+ly |also )?(?:says|states|shows|confirms|proves|reports|notes|indicates|dice|afferma|mostra|conferma|dimostra|riporta)(?: that| che|:)?",
    )
});
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)\*\*|`|</?data>|^\s*(?:#{1,6}|[-*•]|\d{1,2}[.)])\s+"));
static CONCEDES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)\b(?:I|we) (?:must )?(?:concede|admit)\b|\b(?:concedo|ammetto|riconosco)\b")
});

/// The sentences of a text, without markup and with each citation inside its own sentence.
pub(super) fn split(text: &str) -> Vec<String> {
    let plain = MARKUP.replace_all(text, "").replace('\n', "\n\n");
    let cited = LATE_CITATION.replace_all(&plain, |found: &regex::Captures| {
        format!(" {}{} {}", found[2].trim(), &found[1], &found[3])
    });
    let lines = sentences(&cited).into_iter().map(|range| one_line(&cited[range]));
    lines.filter(|line| line.chars().any(char::is_alphanumeric)).collect()
}

/// Checks one seat's sentences against the exhibits that it can see.
pub(super) struct Checker<'a> {
    readers: &'a Readers,
    record: &'a PublicRecord,
    held: &'a [Exhibit],
    pub vetting: Vetting,
}

impl<'a> Checker<'a> {
    pub fn new(readers: &'a Readers, record: &'a PublicRecord, held: &'a [Exhibit]) -> Self {
        Self { readers, record, held, vetting: Vetting::new(record, held, SeatKind::LanguageModel) }
    }

    pub async fn points(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Point>> {
        let all: Vec<String> = texts.into_iter().flat_map(|text| split(text.as_ref())).collect();
        let mut points = Vec::new();
        for sentence in all {
            points.push(self.point(&sentence).await?);
        }
        Ok(points)
    }

    pub async fn point(&self, sentence: &str) -> Result<Point> {
        let reports = CITATION.is_match(sentence) || REPORTED.is_match(sentence);
        let kind = match () {
            () if CONCEDES.is_match(sentence) => MoveKind::Concede,
            () if reports => MoveKind::Present,
            () => MoveKind::Remark,
        };
        let mut point = self.vetting.point(kind, sentence);
        if reports && self.vetting.fault(&point).is_none() {
            point.support = self.support(&point).await?;
        }
        Ok(point)
    }

    /// How far the cited exhibits, with what the court itself holds of them, entail the sentence.
    async fn support(&self, point: &Point) -> Result<Option<f32>> {
        let cited: Vec<&Exhibit> =
            self.record.exhibits.iter().chain(self.held).filter(|e| point.cites.contains(&e.id)).collect();
        let said = REPORTED.replace_all(&point.text, "");
        // A bracket that opens the sentence is its subject.
        let said = CITATION.replace_all(said.trim(), |found: &regex::Captures| {
            if found.get(0).is_some_and(|m| m.start() == 0) { "The exhibit" } else { "" }
        });
        let language = self.record.language;
        let foreign = cited.iter().map(|exhibit| exhibit.source.language).find(|other| *other != language);
        if cited.is_empty() || !said.chars().any(char::is_alphabetic) {
            return Ok(None);
        }
        let words = cited.iter().map(|exhibit| context(exhibit)).collect::<Vec<_>>().join(" ");
        let held = cited.iter().map(|exhibit| match exhibit.stance {
            Stance::Supports => "The exhibit supports the claim, so the claim is true.",
            Stance::Refutes => "The exhibit contradicts the claim, so the claim is false.",
            Stance::Neutral => "The exhibit does not settle the claim.",
        });
        let with_stance = format!("{words} {}", held.collect::<Vec<_>>().join(" "));
        let reader = self.readers.lead(language, foreign.unwrap_or(language))?;
        let premise = if ["claim", "affermazione"].iter().any(|word| said.contains(word)) {
            with_stance
        } else {
            words
        };
        Ok(self
            .readers
            .entail(reader, vec![(premise, said.into_owned())])
            .await?
            .first()
            .map(|read| read.entails))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_citation_stays_with_its_sentence() {
        assert_eq!(
            split("It opened in spring. [E1] It is long [E2]. [E3] says more."),
            ["It opened in spring [E1].", "It is long [E2].", "[E3] says more."]
        );
        assert_eq!(split("It is red. [E1][E2]"), ["It is red [E1][E2]."]);
    }

    #[test]
    fn markup_is_dropped_and_each_line_stands_alone() {
        assert_eq!(
            split("## Opening\n1. It is **red** [E1]\n- It is old [E2]"),
            ["Opening", "It is red [E1]", "It is old [E2]"]
        );
    }
}
