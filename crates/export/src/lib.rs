//! A finished case as a file to share, and the audit of one.
//!
//! Markdown, HTML and PDF set the same outline, so they say the same things. All text enters it as plain
//! words, which each format escapes, and the only links are to public web addresses.

mod card;
mod case_file;
mod claim_review;
mod html;
mod lead;
mod markdown;
mod outline;
mod palette;
mod pdf;
mod typeset;

use assize_record::{Error, Report, Result, named_enum};
use assize_text::printable;
pub use card::CARD_SIZE;
pub use case_file::{Audit, Key, Problem, ProblemKind, Saved, audit, read, sign, sign_statement};
pub use claim_review::claim_review;
pub use html::escape_html;
pub use lead::{Preview, preview, source_caveat, source_name, written_day};
use url::Url;

/// The code of the warning that a report comes from an altered case file. Every export leads with it.
pub const ALTERED: &str = "CASE_FILE_ALTERED";
/// The code of the warning that a claim's verdict replaces an earlier one. Every export leads with it.
pub const CORRECTED: &str = "VERDICT_CORRECTED";
/// The code of the warning that a claim's verdict no longer stands. Every export leads with it.
pub const SUPERSEDED: &str = "VERDICT_SUPERSEDED";
/// The code of the warning that a reviewer confirmed a claim's verdict.
pub const REVIEWED: &str = "VERDICT_REVIEWED";

named_enum! {
    /// A kind of file that a report can become.
    Format {
        Markdown = "md",
        Html = "html",
        Pdf = "pdf",
        /// The card.
        Png = "png",
        ClaimReview = "claimreview",
    }
}

impl Format {
    /// The value of a `Content-Type` header.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Markdown => "text/markdown; charset=utf-8",
            Self::Html => "text/html; charset=utf-8",
            Self::Pdf => "application/pdf",
            Self::Png => "image/png",
            Self::ClaimReview => "application/ld+json",
        }
    }

    /// The ending of a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::ClaimReview => "jsonld",
            other => other.as_str(),
        }
    }
}

/// What its owner adds to a report.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Edition {
    /// Shown as the owner's words, and never as the court's.
    pub editor_note: Option<String>,
    /// Where the report is published. It is left out unless it is a [`public_link`].
    pub url: Option<String>,
}

impl Edition {
    fn note(&self) -> Option<String> {
        let note = printable(self.editor_note.as_deref()?);
        Some(note.trim().to_owned()).filter(|note| !note.is_empty())
    }

    fn link(&self) -> Option<Url> {
        public_link(self.url.as_deref()?)
    }
}

/// The address, if it is one of the web that anybody could open.
pub fn public_link(address: &str) -> Option<Url> {
    assize_address::parse(address).filter(|url| !assize_address::is_private(url))
}

/// A report as a file, in the report's language. The same report always gives the same bytes.
pub fn render(report: &Report, edition: &Edition, format: Format) -> Result<Vec<u8>> {
    match format {
        Format::Markdown => Ok(markdown::write(&outline::of(report, edition)).into()),
        Format::Html => Ok(html::write(&outline::of(report, edition)).into()),
        Format::Pdf => pdf::write(&outline::of(report, edition)),
        Format::Png => card::draw(report, edition),
        Format::ClaimReview => {
            claim_review(report, edition).map(|json| (json + "\n").into()).ok_or_else(|| {
                Error::validation(
                    "ClaimReview describes verdicts, and this report has none; choose another format",
                )
            })
        }
    }
}
