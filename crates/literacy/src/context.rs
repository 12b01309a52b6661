//! What the examiner knows besides the text.

use std::sync::Arc;

use assize_record::{Language, SourceKind};
use jiff::civil::Date;

/// What a table of sources knows of an address.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Site {
    /// What kind of publisher it is.
    pub kind: SourceKind,
    /// The known domain that it passes itself off as.
    pub imitates: Option<String>,
}

/// Looks an address up in a table of sources.
pub type Sites = Arc<dyn Fn(&str) -> Site + Send + Sync>;

/// The circumstances of one examination.
#[derive(Clone)]
pub struct Context {
    /// The language of the text. Any but Italian is read with the English rules.
    pub language: Language,
    /// The language of the output.
    pub wording: Language,
    /// The day against which dates are checked.
    pub today: Date,
    /// The address of the page that the text was taken from.
    pub origin: Option<String>,
    /// When the text was first published, if that is known.
    pub published: Option<Date>,
    /// Adds to the sites that the examiner knows by itself.
    pub sites: Option<Sites>,
}

impl Context {
    /// For a text of which nothing else is known.
    pub fn new(language: Language, wording: Language, today: Date) -> Self {
        Self { language, wording, today, origin: None, published: None, sites: None }
    }
}
