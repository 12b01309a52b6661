//! A finished case as the parts of the debrief read it.

use assize_record::{
    AlertKind, ClaimReport, Examination, Exhibit, Flag, Language, Lesson, Nature, Report, Span, Stance,
    Status, Sum, Technique, Verdict,
};
use assize_text::{clip, one_line};

use super::examine_submission;

pub struct Case<'a> {
    pub submission: &'a str,
    pub report: &'a Report,
    pub examination: &'a Examination,
    /// The language of the debrief.
    pub language: Language,
    /// The flags that there is something to learn from, the first of each technique, the firm ones first.
    pub flags: Vec<&'a Flag>,
}

impl<'a> Case<'a> {
    pub fn new(submission: &'a str, report: &'a Report, examination: &'a Examination) -> Self {
        let mut case = Self { submission, report, examination, language: report.language, flags: Vec::new() };
        let mut telling: Vec<&Flag> = examination.flags.iter().filter(|flag| case.tells(flag)).collect();
        // Nearly every rumour lacks a source, so that comes after what is particular to this one.
        telling.sort_by_key(|flag| {
            (flag.weak, flag.technique == Technique::MissingSource, !marks_a_scam(flag.technique))
        });
        for flag in telling {
            if !case.has(flag.technique) {
                case.flags.push(flag);
            }
        }
        case
    }

    fn tells(&self, flag: &Flag) -> bool {
        // A scam may open with a true sentence, and true news may be years old.
        let matters_if_true = flag.technique == Technique::OldNews
            || (marks_a_scam(flag.technique) && self.examination.warns_of(AlertKind::Scam));
        if matters_if_true {
            return true;
        }
        // A source would not have made a scam any safer.
        if flag.technique == Technique::MissingSource && self.examination.warns_of(AlertKind::Scam) {
            return false;
        }
        let claims = &self.report.claims;
        let doubted = claims.iter().any(|claim| is_factual(claim) && !is_true(claim));
        match () {
            () if self.is_only_true_at(flag.span) => false,
            () if doubted || !self.examination.alerts.is_empty() => true,
            // What is left is a question, or opinions, with or without true claims beside them.
            () if flag.weak || flag.technique == Technique::MissingSource => false,
            () if claims.iter().any(is_true) => claims.iter().any(|claim| claim.span.overlaps(flag.span)),
            () => !claims.is_empty(),
        }
    }

    /// Whether these words belong to true claims, and to no other.
    pub fn is_only_true_at(&self, span: Span) -> bool {
        let mut there = self.report.claims.iter().filter(|claim| claim.span.overlaps(span)).peekable();
        there.peek().is_some() && there.all(is_true)
    }

    pub fn has(&self, technique: Technique) -> bool {
        self.flags.iter().any(|flag| flag.technique == technique)
    }

    pub fn pick<T>(&self, english: T, italian: T) -> T {
        self.language.pick(english, italian)
    }

    pub fn say(&self, english: &str, italian: &str) -> String {
        self.pick(english, italian).to_owned()
    }

    /// Somebody else's words, on one line, cut to length, and in quotation marks.
    pub fn quoted(&self, words: &str, length: usize) -> String {
        let words = clip(one_line(words).trim_end_matches(['.', ',', ';', ':']), length);
        self.language.quoted(&words)
    }

    /// The claims with the most to teach first: the false, the mixed, the true, and then the unsettled.
    pub fn ranked(&self) -> Vec<&'a ClaimReport> {
        let mut claims: Vec<&ClaimReport> = self.report.claims.iter().collect();
        claims.sort_by_key(|claim| match (claim.verdict, claim.status) {
            (Some(Verdict::False), _) => 0,
            (Some(Verdict::MissingContext | Verdict::PartlyTrue), _) => 1,
            (Some(Verdict::True), _) => 2,
            (Some(Verdict::Unverifiable), _) => 3,
            (None, Status::Failed) => 4,
            (None, _) => 5,
        });
        claims
    }

    /// A sentence about one claim, which opens with that claim's verdict and words where there are several.
    pub fn about(&self, claim: &ClaimReport, sentence: String) -> String {
        match claim.verdict {
            Some(verdict) if self.report.claims.len() > 1 => {
                let label = assize_text::capitalise(verdict.label(self.language));
                format!("{label}, {}. {sentence}", self.quoted(&claim.text, 60))
            }
            _ => sentence,
        }
    }

    /// What a language model says could have been noticed. Of a true claim there was nothing to catch.
    pub fn model_noticed(&self, claim: &'a ClaimReport) -> Vec<&'a str> {
        lesson(claim)
            .filter(|_| !is_true(claim))
            .map_or_else(Vec::new, |lesson| self.harmless(&lesson.noticed))
    }

    pub fn model_next_time(&self, claim: &'a ClaimReport) -> Vec<&'a str> {
        lesson(claim).map_or_else(Vec::new, |lesson| self.harmless(&lesson.next_time))
    }

    /// The court has checked a model's quotations, figures and names, but not whether its advice is safe.
    fn harmless(&self, lines: &'a [String]) -> Vec<&'a str> {
        let examined =
            |line| examine_submission(line, self.language, self.language, None, self.report.checked_at);
        let is_harmless = |line: &&'a str| !holds_address(line) && examined(*line).alerts.is_empty();
        lines.iter().map(String::as_str).filter(is_harmless).collect()
    }
}

fn lesson(claim: &ClaimReport) -> Option<&Lesson> {
    claim.judgement.as_ref()?.lesson.as_ref()
}

fn marks_a_scam(technique: Technique) -> bool {
    use Technique::{CredentialRequest, Impersonation, LookAlikeLink, MoneyRequest, TooGoodToBeTrue};
    matches!(technique, CredentialRequest | Impersonation | LookAlikeLink | MoneyRequest | TooGoodToBeTrue)
}

pub fn is_true(claim: &ClaimReport) -> bool {
    claim.verdict == Some(Verdict::True)
}

/// Whether it was tried, or would have been but for a failure or a limit.
pub fn is_factual(claim: &ClaimReport) -> bool {
    claim.status != Status::NotTried || claim.nature == Nature::Fact
}

/// The exhibits that weighed most, the strongest first.
pub fn decisive(claim: &ClaimReport) -> impl Iterator<Item = &Exhibit> {
    claim.decisive_exhibits.iter().filter_map(|id| claim.exhibit(*id))
}

/// The figure of a claim that a deciding exhibit contradicts.
pub fn wrong_figure(claim: &ClaimReport) -> Option<&Sum> {
    let against = decisive(claim).filter(|exhibit| exhibit.stance == Stance::Refutes);
    against.filter_map(|exhibit| exhibit.sum.as_ref()).find(|sum| !sum.agrees)
}

/// Whether a messaging app would make a link of some word in it.
pub fn holds_address(text: &str) -> bool {
    text.split_whitespace().any(|word| {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        let ending = |part: &str| part.chars().take_while(|c| c.is_alphabetic()).count() >= 2;
        word.contains("://") || word.split('.').skip(1).any(ending)
    })
}

/// The first few distinct items.
pub fn first_few<T: PartialEq>(items: impl IntoIterator<Item = T>, most: usize) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() == most {
            break;
        }
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
