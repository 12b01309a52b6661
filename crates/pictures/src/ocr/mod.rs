//! The words in an image, read by the Tesseract program.

mod attempts;
mod layout;
mod program;

use std::path::PathBuf;

use assize_record::{Error, Result, Warning};
use serde::Deserialize;

use self::{layout::Reading, program::Tesseract};
use crate::decode::{Pages, guarded};

/// A text read with less confidence than this gets a warning.
const LOW_CONFIDENCE: f32 = 0.8;

/// How Tesseract is run.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ocr {
    /// Its name or its path.
    pub program: PathBuf,
    /// In Tesseract's codes. Those that are installed are used together.
    pub languages: Vec<String>,
    /// The time allowed for one page.
    pub timeout_seconds: u32,
}

impl Default for Ocr {
    fn default() -> Self {
        Self {
            program: "tesseract".into(),
            languages: vec!["eng".into(), "ita".into()],
            timeout_seconds: 120,
        }
    }
}

/// What was read in an image.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scan {
    /// Paragraphs and pages with a blank line between them. Empty if there are no words.
    pub text: String,
    /// From 0 to 1, Tesseract's confidence, averaged over the letters.
    pub confidence: f32,
    /// What may be wrong with it.
    pub warnings: Vec<Warning>,
}

impl Ocr {
    /// The program's version and the languages in use, with how to add any that are missing.
    pub fn status(&self) -> Result<String> {
        let tesseract = Tesseract::find(self)?;
        let status = format!("{} ({})", tesseract.version()?, tesseract.languages.join(", "));
        Ok(tesseract.missing.map_or_else(|| status.clone(), |advice| format!("{status}. {advice}")))
    }

    /// Reads every page. It blocks, for a second or more to a page.
    pub fn read(&self, bytes: &[u8], name: &str) -> Result<Scan> {
        guarded(name, || {
            let pages = Pages::open(bytes, name)?;
            // A damaged file is called so even where Tesseract is missing.
            let mut first = Some(pages.first()?);
            let tesseract = Tesseract::find(self)?;
            let mut whole = Reading::default();
            for index in 0..pages.count() {
                let page = first.take().map_or_else(|| pages.page(index), Ok)?;
                let reading = attempts::best(&tesseract, page)
                    .map_err(|error| Error::new(error.code, format!("{name} could not be read. {error}")))?;
                whole.append(reading);
            }
            let mut warnings: Vec<_> = doubt(&whole, name).into_iter().collect();
            warnings.extend(tesseract.missing.map(|advice| Warning::new("OCR_LANGUAGE_MISSING", advice)));
            if pages.is_animated() {
                let message = format!("{name} is animated, and only its first frame was read.");
                warnings.push(Warning::new("FRAMES_SKIPPED", message));
            }
            Ok(Scan { text: whole.text(), confidence: whole.confidence(), warnings })
        })
    }
}

/// One misread figure changes a claim, so doubtful words are named even in a text that reads well.
fn doubt(reading: &Reading, name: &str) -> Option<Warning> {
    let doubtful = reading.doubtful_words();
    let fault = if reading.is_empty() {
        return None;
    } else if reading.confidence() < LOW_CONFIDENCE {
        format!("The text in {name} was hard to read ({:.0}% confidence).", 100.0 * reading.confidence())
    } else if reading.has_gaps() {
        format!("Some lines in {name} could not be read and were left out.")
    } else if !doubtful.is_empty() {
        format!(
            "Some words in {name} may be misread, such as {}.",
            doubtful[..doubtful.len().min(5)].join(", ")
        )
    } else {
        return None;
    };
    let advice = "Compare the text with the image. If it is wrong, type it or send a sharper copy.";
    Some(Warning::new("OCR_LOW_CONFIDENCE", format!("{fault} {advice}")))
}
