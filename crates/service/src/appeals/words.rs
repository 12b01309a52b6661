//! What a report says of its own revisions, in its language.

use assize_community::appeals::RevisionCause;
use assize_export::written_day;
use assize_record::{Language, Verdict};
use jiff::{Timestamp, tz::TimeZone};

/// The words for one change to one claim.
pub(super) struct Wording {
    pub language: Language,
    pub cause: RevisionCause,
    pub at: Timestamp,
    pub before: Verdict,
    pub after: Verdict,
}

impl Wording {
    fn day(&self) -> String {
        written_day(self.at.to_zoned(TimeZone::UTC).date(), self.language)
    }

    fn labels(&self) -> [&'static str; 2] {
        [self.before, self.after].map(|verdict| verdict.label(self.language))
    }

    /// Who changed it, and when.
    pub fn how(&self) -> String {
        let (language, day) = (self.language, self.day());
        let by = match self.cause {
            RevisionCause::Trial | RevisionCause::Appeal => language.pick("on appeal", "in appello"),
            RevisionCause::Vote => language.pick("by a vote of members", "da un voto dei membri"),
            RevisionCause::Review => language.pick("by a reviewer", "da un revisore"),
        };
        language.pick(format!("{by} on {day}"), format!("{by} il {day}"))
    }

    pub fn corrected(&self) -> String {
        let ([before, after], how) = (self.labels(), self.how());
        self.language.pick(
            format!("The verdict was changed from “{before}” to “{after}” {how}."),
            format!("Il verdetto è stato cambiato da «{before}» a «{after}» {how}."),
        )
    }

    pub fn superseded(&self) -> String {
        let ([_, after], how) = (self.labels(), self.how());
        self.language.pick(
            format!("This verdict no longer stands: it was changed to “{after}” {how}."),
            format!("Questo verdetto non vale più: è stato cambiato in «{after}» {how}."),
        )
    }

    /// The summary of a verdict that people set.
    pub fn not_the_jury(&self) -> String {
        let ([_, after], how) = (self.labels(), self.how());
        self.language.pick(
            format!("Found “{after}” {how}. No jury found this, and the exhibits are those of the earlier trial."),
            format!("Giudicato «{after}» {how}. Non lo ha deciso una giuria, e i reperti sono quelli del processo precedente."),
        )
    }

    pub fn confirmed(&self) -> String {
        let how = self.how();
        self.language.pick(
            format!("The verdict was confirmed {how}."),
            format!("Il verdetto è stato confermato {how}."),
        )
    }

    pub fn appealed(&self) -> String {
        let day = self.day();
        self.language.pick(
            format!("An appeal was heard on {day}, and did not change the verdict."),
            format!("Un appello è stato esaminato il {day} e non ha cambiato il verdetto."),
        )
    }

    pub fn grounds(&self, reasons: Option<&str>, links: &[String]) -> Option<String> {
        let language = self.language;
        let reasons = reasons.map(|said| {
            format!("{} {said}", language.pick("The reviewer's reasons:", "Le ragioni del revisore:"))
        });
        let cited = language.pick("Sources cited for the correction:", "Fonti citate per la correzione:");
        let links = (!links.is_empty()).then(|| format!("{cited} {}", links.join(" ")));
        reasons.into_iter().chain(links).reduce(|reasons, links| format!("{reasons} {links}"))
    }

    /// For a new claim that is close to the corrected one.
    pub fn close_to(&self, claim: &str, path: &str) -> String {
        let ([_, after], how) = (self.labels(), self.how());
        self.language.pick(
            format!("A close claim, “{claim}”, was corrected to “{after}” {how} ({path}). So this one got a deep trial, with that correction before the court."),
            format!("Un'affermazione simile, «{claim}», è stata corretta in «{after}» {how} ({path}). Perciò questa ha avuto un processo approfondito, con quella correzione davanti alla corte."),
        )
    }

    /// The title of the correction as a source.
    pub fn title(&self) -> String {
        let how = self.how();
        self.language.pick(
            format!("This court's verdict, as corrected {how}"),
            format!("Il verdetto di questa corte, corretto {how}"),
        )
    }
}
