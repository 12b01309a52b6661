//! The wording that the terminal and every export share. It is plain text, with no layout.

mod source;
mod trial;

use assize_record::{Band, ClaimReport, Depth, Language, SeatKind, Status, Utterance};
use assize_text::clip;
pub use source::by_origin;

/// The facts that are known, on one line.
pub fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Assize's own words in one language.
#[derive(Debug, Clone, Copy)]
pub struct Words {
    /// The language asked for. All but Italian get English.
    pub language: Language,
}

impl Words {
    /// The wording for this language.
    pub fn pick<T>(&self, english: T, italian: T) -> T {
        self.language.pick(english, italian)
    }

    /// A claim's verdict, or that it has none, in lower case.
    pub fn outcome(&self, claim: &ClaimReport) -> &'static str {
        match (claim.verdict, claim.status) {
            (Some(verdict), _) => verdict.label(self.language),
            (None, Status::Failed) => self.pick("could not check", "verifica non riuscita"),
            (None, _) => self.pick("not tried", "non esaminato"),
        }
    }

    /// Who made a claim and when, if any of that is known.
    pub fn utterance(&self, Utterance { speaker, time, said_on }: &Utterance) -> Option<String> {
        let parts = [
            speaker.as_ref().map(|name| format!("{} {}", self.pick("by", "da"), clip(name, 80))),
            said_on.map(|day| format!("{} {day}", self.pick("on", "il"))),
            time.as_ref().map(|time| self.pick(format!("at {time}"), format!("al punto {time}"))),
        ];
        let known: Vec<String> = parts.into_iter().flatten().collect();
        (!known.is_empty()).then(|| format!("{} {}", self.pick("Said", "Detto"), known.join(" ")))
    }

    /// Where a score lies on the scale.
    pub fn band(&self, band: Band) -> &'static str {
        match band {
            Band::ConfirmedMisinformation => {
                self.pick("confirmed misinformation", "disinformazione accertata")
            }
            Band::LikelyFalse => self.pick("likely false", "probabilmente falso"),
            Band::Uncertain => self.pick("uncertain", "incerto"),
            Band::LikelyTrue => self.pick("likely true", "probabilmente vero"),
            Band::VerifiedTrue => self.pick("verified true", "vero e verificato"),
        }
    }

    /// The chance that a verdict is right, and whether that figure was ever measured.
    pub fn confidence(&self, claim: &ClaimReport, calibrated: bool) -> Option<String> {
        let caveat = if calibrated { "" } else { self.pick(", not calibrated", ", non calibrata") };
        Some(format!("{} {:.2}{caveat}", self.pick("confidence", "fiducia"), claim.confidence?))
    }

    /// That the sources of an answer disagree.
    pub fn contested(&self) -> &'static str {
        self.pick("This is contested.", "La questione è controversa.")
    }

    /// The score, the confidence, the jury's count and the depth.
    pub fn figures(&self, claim: &ClaimReport, calibrated: bool) -> String {
        let depth = |depth| match depth {
            Depth::Quick => self.pick("quick check", "verifica rapida"),
            Depth::Standard => self.pick("standard trial", "processo ordinario"),
            Depth::Deep => self.pick("deep trial", "processo approfondito"),
        };
        let (jurors, agreeing) =
            (claim.ballots.len(), claim.ballots.iter().filter(|b| Some(b.verdict) == claim.verdict).count());
        let kind = match claim.ballots.iter().filter(|ballot| ballot.seat == SeatKind::Local).count() {
            0 => self.pick("language models", "modelli linguistici"),
            local if local == jurors => self.pick("local models", "modelli locali"),
            _ => self.pick("local and language models", "modelli locali e linguistici"),
        };

        let parts = [
            claim.score.zip(claim.band).map(|(score, of)| format!("{score}/100, {}", self.band(of))),
            self.confidence(claim, calibrated),
            (jurors > 0).then(|| {
                self.pick(
                    format!("jury {agreeing} of {jurors} ({kind})"),
                    format!("giuria {agreeing} su {jurors} ({kind})"),
                )
            }),
            claim.depth.map(|of| depth(of).to_owned()),
        ];
        joined(parts)
    }
}
