//! The options that a report points to. The court says what happened, and each front says how to ask otherwise.

use assize_record::{ClaimReport, Error, ErrorCode, Language, Report, Status};

#[derive(Debug, Clone, Copy)]
pub enum Front {
    CommandLine,
    Mcp,
}

/// A front's sentences, each of which follows one of the court's.
pub struct Hints {
    try_anyway: &'static str,
    try_all: &'static str,
    bring_documents: &'static str,
}

impl Front {
    pub fn hints(self, language: Language) -> Hints {
        let [try_anyway, try_all, bring_documents] = match self {
            Self::CommandLine => language.pick(
                [
                    "On the command line, --all-claims tries it anyway.",
                    "On the command line, --all-claims tries them all.",
                    "On the command line, --evidence takes your own documents.",
                ],
                [
                    "Da riga di comando, --all-claims la verifica comunque.",
                    "Da riga di comando, --all-claims le verifica tutte.",
                    "Da riga di comando, --evidence accetta i tuoi documenti.",
                ],
            ),
            Self::Mcp => language.pick(
                [
                    "The argument `all_claims` tries it anyway.",
                    "The argument `all_claims` tries them all.",
                    "The tool check_against_documents takes your own documents.",
                ],
                [
                    "L'argomento `all_claims` la verifica comunque.",
                    "L'argomento `all_claims` le verifica tutte.",
                    "Lo strumento check_against_documents accetta i tuoi documenti.",
                ],
            ),
        };
        Hints { try_anyway, try_all, bring_documents }
    }
}

fn append(words: &mut String, hint: &str) {
    words.push(' ');
    words.push_str(hint);
}

impl Hints {
    pub fn claim(&self, claim: &mut ClaimReport) {
        let hint = match claim.status {
            Status::NotTried if claim.left_by_limit() => self.try_all,
            Status::NotTried => self.try_anyway,
            Status::Failed if claim.error_code == Some(ErrorCode::Source) => self.bring_documents,
            Status::Failed | Status::Decided => return,
        };
        if let Some(reason) = &mut claim.reason {
            append(reason, hint);
        }
    }

    pub fn report(&self, report: &mut Report) {
        report.claims.iter_mut().for_each(|claim| self.claim(claim));
        for warning in &mut report.warnings {
            match warning.code.as_str() {
                "CLAIM_LIMIT" => append(&mut warning.message, self.try_all),
                "STARTER_NOTES" => append(&mut warning.message, self.bring_documents),
                _ => {}
            }
        }
    }

    /// The error of a case that gave no report.
    pub fn error(&self, mut error: Error) -> Error {
        if error.code == ErrorCode::Source {
            append(&mut error.message, self.bring_documents);
        }
        error
    }
}
