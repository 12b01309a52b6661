//! What was read, with all that is known of it.

use assize_documents::{Text, Texts};
use assize_net::Bytes;
use assize_record::{Error, ErrorCode, Language, Medium, Provenance, Result, Warning};
use jiff::civil::Date;

/// Why an image's words were not read at all.
const UNREAD: [(&str, ErrorCode); 2] =
    [("OCR_UNAVAILABLE", ErrorCode::Config), ("OCR_FAILED", ErrorCode::Validation)];
pub(crate) const NO_TEXT: &str = "NO_TEXT_IN_IMAGE";

/// An input, read.
#[derive(Debug, Clone, Default)]
pub struct Received {
    /// Its documents: one, but for a feed or a file of records.
    pub texts: Vec<Text>,
    /// Where it comes from.
    pub provenance: Provenance,
    /// Who says "I" in it, where that is clear.
    pub speaker: Option<String>,
    /// The day from which its "yesterday" counts.
    pub said_on: Option<Date>,
    /// The file of `provenance.image`.
    pub pixels: Option<Bytes>,
    /// The other addresses, and the ids in the library, under which it may be found.
    pub aliases: Vec<String>,
    /// Each in English and in Italian, since the language is known only once the text is read.
    pub(crate) notes: Vec<(Warning, String)>,
}

impl Received {
    pub(crate) fn of(Texts { texts, warnings }: Texts) -> Self {
        let mut received = Self::default();
        if let [text] = &texts[..] {
            received.provenance = Provenance {
                title: text.title.clone(),
                medium: text.medium,
                url: text.url.clone(),
                author: text.author.clone(),
                date: text.date,
                publisher: text.publisher.clone(),
                reviews: text.reviews.clone(),
                ..Provenance::default()
            };
            received.speaker = text.author.clone().filter(|name| speaks(name, text));
            // An office file is dated by when it was made, which may be long after its words.
            received.said_on = text.date.filter(|_| !matches!(text.medium, Medium::Pdf | Medium::Docx));
        }
        received.texts = texts;
        received.warn(warnings);
        received
    }

    pub(crate) fn note(&mut self, code: &str, english: impl Into<String>, italian: impl Into<String>) {
        let note = (Warning::new(code, english), italian.into());
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(crate) fn warn(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        for Warning { code, message, .. } in warnings {
            self.note(&code, message.clone(), message);
        }
    }

    /// What the reader should know.
    pub fn warnings(&self, language: Language) -> Vec<Warning> {
        let worded = |(warning, italian): &(Warning, String)| {
            Warning::new(&warning.code, language.pick(&warning.message, italian))
        };
        self.notes.iter().map(worded).collect()
    }

    /// The one text that a case or a reading takes. It may be empty for an image or a post.
    pub fn only(&self, name: &str) -> Result<&Text> {
        match &self.texts[..] {
            [text] => Ok(text),
            texts if texts.iter().all(|text| text.medium == Medium::FactCheck) => {
                Err(Error::validation(format!(
                    "{name} holds {} fact-checks, not one text; to use them as evidence, give it to `assize library add`",
                    texts.len()
                )))
            }
            texts => Err(Error::validation(format!(
                "{name} holds {} records, not one text; for a verdict on each, give the file to `assize batch`",
                texts.len()
            ))),
        }
    }

    /// Puts the claim that the input is shared with in the place of its own words.
    pub fn state_claim(&mut self, claim: &str) {
        self.texts = vec![Text { text: claim.to_owned(), ..Text::default() }];
        (self.speaker, self.said_on) = (None, None);
        let answered = [NO_TEXT, "RECORDING_NOT_READ", "POST_INCOMPLETE", "OCR_LOW_CONFIDENCE"];
        self.notes.retain(|(warning, _)| !answered.contains(&&*warning.code));
        if self.provenance.image.is_some() {
            self.note(
                "IMAGE_NOT_JUDGED",
                "Only the words of the claim are judged. Even a true claim may be shared with an old, altered or \
                 unrelated image.",
                "Si giudicano solo le parole dell'affermazione. Anche un'affermazione vera può circolare con \
                 un'immagine vecchia, alterata o estranea.",
            );
        }
    }

    /// Whether it has no words at all.
    pub fn is_wordless(&self) -> bool {
        let is_mute = |text: &Text| text.reviews.is_empty() && text.text.trim().is_empty();
        matches!(self.provenance.medium, Medium::Image | Medium::Post) && self.texts.iter().all(is_mute)
    }

    /// The error for a wordless input where words are needed: why it has none, and then `way_out`.
    pub fn wordless(&self, name: &str, way_out: &str) -> Error {
        let failure = self.notes.iter().find_map(|(warning, _)| {
            let (_, code) = UNREAD.iter().find(|(known, _)| *known == warning.code)?;
            Some((*code, format!("{}.", warning.message.trim_end_matches('.'))))
        });
        let (code, cause) =
            failure.unwrap_or((ErrorCode::Validation, format!("No text was found in {name}.")));
        Error::new(code, format!("{cause} {way_out}"))
    }
}

/// Whether a text's author is one person who speaks in it. A fact-check mostly repeats what others said, and
/// an office file names whoever saved it.
fn speaks(author: &str, text: &Text) -> bool {
    let is_several = [",", " and ", " e ", " & "].iter().any(|joint| author.contains(joint));
    match text.medium {
        Medium::Post => true,
        Medium::WebPage | Medium::Markdown => {
            text.reviews.is_empty() && !is_several && text.publisher.as_deref() != Some(author)
        }
        _ => false,
    }
}
