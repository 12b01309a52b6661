//! What has been found so far, and how it becomes an examination.

use std::ops::Range;

use assize_record::{Alert, AlertKind, Examination, Flag, Language, Sign, SignKind, Span, Technique};

use super::{reading::overlap, reasons};

/// More examples of one technique teach nothing more.
const MOST_OF_A_TECHNIQUE: usize = 8;

struct Found {
    technique: Technique,
    bytes: Range<usize>,
    weak: bool,
    why: Option<String>,
}

pub struct Findings<'a> {
    text: &'a str,
    /// The language of the output.
    pub wording: Language,
    flags: Vec<Found>,
    alerts: Vec<Alert>,
    signs: Vec<Sign>,
}

impl<'a> Findings<'a> {
    pub fn new(text: &'a str, wording: Language) -> Self {
        Self { text, wording, flags: Vec::new(), alerts: Vec::new(), signs: Vec::new() }
    }

    pub fn flag(&mut self, technique: Technique, bytes: Range<usize>, weak: bool) {
        self.flags.push(Found { technique, bytes, weak, why: None });
    }

    /// A flag whose reason is particular to this text.
    pub fn explain(&mut self, technique: Technique, bytes: Range<usize>, weak: bool, why: String) {
        self.flags.push(Found { technique, bytes, weak, why: Some(why) });
    }

    /// Whether one of these techniques was found in these bytes.
    pub fn has(&self, techniques: &[Technique], bytes: &Range<usize>) -> bool {
        self.flags.iter().any(|flag| techniques.contains(&flag.technique) && overlap(&flag.bytes, bytes))
    }

    /// Only the first alert of a kind is kept.
    pub fn alert(&mut self, kind: AlertKind, message: String) {
        if self.alerts.iter().all(|alert| alert.kind != kind) {
            self.alerts.push(Alert { kind, message });
        }
    }

    /// Only the first sign of a kind is kept.
    pub fn sign(&mut self, kind: SignKind, bytes: Range<usize>) {
        if self.signs.iter().all(|sign| sign.kind != kind) {
            self.signs.push(Sign {
                kind,
                text: Some(self.text[bytes.clone()].to_owned()),
                span: Some(Span::from_bytes(self.text, bytes)),
                why: reasons::of_sign(kind, self.wording).to_owned(),
            });
        }
    }

    /// Of two flags of a technique that overlap, a firm one is kept before a hint, and else the earlier found.
    pub fn finish(mut self) -> Examination {
        self.flags.sort_by_key(|flag| flag.weak);
        let mut kept: Vec<Found> = Vec::new();
        for flag in self.flags {
            let mut same = kept.iter().filter(|other| other.technique == flag.technique);
            if same.clone().count() < MOST_OF_A_TECHNIQUE
                && !same.any(|other| overlap(&other.bytes, &flag.bytes))
            {
                kept.push(flag);
            }
        }
        kept.sort_by_key(|flag| (flag.bytes.start, flag.technique.as_str()));
        let flag = |Found { technique, bytes, weak, why }| Flag {
            technique,
            text: self.text[bytes.clone()].to_owned(),
            span: Span::from_bytes(self.text, bytes),
            why: why.unwrap_or_else(|| reasons::of_technique(technique, self.wording).to_owned()),
            weak,
        };
        self.signs.sort_by_key(|sign| sign.span);
        Examination { flags: kept.into_iter().map(flag).collect(), alerts: self.alerts, signs: self.signs }
    }
}
