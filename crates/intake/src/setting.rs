//! What is known of a text besides its words.

use assize_record::Cue;
use jiff::civil::Date;

/// Who spoke and when. What is left empty is never guessed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Setting {
    /// Who speaks wherever the text names nobody.
    pub speaker: Option<String>,
    /// The day from which "yesterday" and "last year" count.
    pub said_on: Option<Date>,
    /// It may give in full a name of which the text has only the surname.
    pub title: Option<String>,
    /// Where each subtitle begins.
    pub cues: Vec<Cue>,
}
