//! A model's prose as points that the court can check, each with a local reader's word on its citations.

use std::sync::LazyLock;

use assize_court::{Point, PublicRecord, Vetting};
use assize_record::{Exhibit, MoveKind, Result, SeatKind, Stance};
use assize_text::{one_line, pattern, quotations, sentences};
use regex::Regex;

use super::assertion::{Assertion, assertion};
use crate::{readers::Readers, reading::context};

pub(super) const BRACKETED: &str =
    r"[\[(]\s*(?:Exhibits? |Repert[oi] )?E\d+(?:\s*(?:,|;|and|e)\s*E\d+)*\s*[\])]";
/// A citation after the full stop belongs to the sentence before it.
static LATE_CITATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"([.!?]["”»]?)[ \t]*((?:{BRACKETED} ?)+)\.?(\s*(?:\p{{Lu}}|$))"#)));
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
    // Half of a quotation could not be checked, so no sentence ends inside one, closed or not.
    let quoted = quotations(&format!("{cited}”»"));
    let mut whole: Vec<std::ops::Range<usize>> = Vec::new();
    for next in sentences(&cited) {
        match whole.last_mut() {
            Some(last) if quoted.iter().any(|q| q.start < last.end && next.start < q.end) => {
                last.end = next.end
            }
            _ => whole.push(next),
        }
    }
    let lines = whole.into_iter().map(|range| one_line(&cited[range]));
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

    /// As [`points`](Self::points), without the lone words, such as "true", that a weak model fills a field with.
    pub async fn statements(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Point>> {
        self.points(texts.into_iter().filter(|text| text.as_ref().split_whitespace().count() > 1)).await
    }

    pub async fn point(&self, sentence: &str) -> Result<Point> {
        let mut point = self.vetting.point(MoveKind::Remark, sentence);
        if !point.cites.is_empty() && self.vetting.fault(&point).is_none() {
            point.support = self.support(&point).await?;
        }
        if CONCEDES.is_match(sentence) {
            point.kind = MoveKind::Concede;
        } else if point.support.is_some() {
            point.kind = MoveKind::Present;
        }
        Ok(point)
    }

    /// How far the cited exhibits, with what the court itself holds of them, entail the sentence.
    async fn support(&self, point: &Point) -> Result<Option<f32>> {
        let cited: Vec<&Exhibit> =
            self.record.exhibits.iter().chain(self.held).filter(|e| point.cites.contains(&e.id)).collect();
        let words = cited.iter().map(|exhibit| context(exhibit)).collect::<Vec<_>>().join(" ");
        let pair = match assertion(&point.text, &words) {
            Assertion::Comment => return Ok(None),
            Assertion::Fact(fact) => (words, fact),
            Assertion::Bearing(bearing) => {
                let held = cited.iter().map(|exhibit| match exhibit.stance {
                    Stance::Supports => "The exhibit supports the claim, so the claim is true.",
                    Stance::Refutes => "The exhibit contradicts the claim, so the claim is false.",
                    Stance::Neutral => "The exhibit does not settle the claim.",
                });
                (format!("The exhibit says: {words} {}", held.collect::<Vec<_>>().join(" ")), bearing)
            }
        };
        let language = self.record.language;
        let foreign = cited.iter().map(|exhibit| exhibit.source.language).find(|other| *other != language);
        let reader = self.readers.lead(language, foreign.unwrap_or(language))?;
        Ok(self.readers.entail(reader, vec![pair]).await?.first().map(|read| read.entails))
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
    fn a_quotation_is_never_cut_in_two() {
        assert_eq!(
            split("It says “It fell. All died” [E1]. So."),
            ["It says “It fell. All died” [E1].", "So."]
        );
        assert_eq!(split("So. It says \"It fell. All d"), ["So.", "It says \"It fell. All d"]);
    }

    #[test]
    fn markup_is_dropped_and_each_line_stands_alone() {
        assert_eq!(
            split("## Opening\n1. It is **red** [E1]\n- It is old [E2]"),
            ["Opening", "It is red [E1]", "It is old [E2]"]
        );
    }
}
