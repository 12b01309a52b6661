//! What the examiner knows besides the text.

use assize_record::{Language, Site};
use jiff::civil::Date;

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
    /// What the table of ratings says of the site that served it.
    pub site: Option<Site>,
}

impl Context {
    /// For a text of which nothing else is known.
    pub fn new(language: Language, wording: Language, today: Date) -> Self {
        Self { language, wording, today, origin: None, published: None, site: None }
    }
}
