//! Images: their words, their marks, and where else they appear.

mod attached;
mod interface;
pub mod screenshot;
mod search;
mod vision;

use assize_documents::{Options, Text, Texts, parse_with};
use assize_net::Bytes;
use assize_record::{Image, Result};

pub use self::vision::Vision;
use crate::{Received, Reception, blocking, received::NO_TEXT};

/// Whether an image's text is that of a screenshot of a post.
pub(crate) fn shows_post(text: &str) -> bool {
    screenshot::read(text).is_some()
}

impl Reception {
    pub(crate) async fn image(&self, bytes: Bytes, name: &str, url: Option<String>) -> Result<Received> {
        let mut received = self.parsed(&bytes, name, self.vision.is_some()).await?;
        let mut reader = "Tesseract".to_owned();
        if let Some(vision) = &self.vision {
            match vision.read(self, &bytes, name).await {
                Ok((words, model)) => {
                    received.take_from_model(words, &model);
                    reader = model;
                }
                Err(cause) => {
                    received = self.parsed(&bytes, name, false).await?;
                    received.note(
                        "VISION_FAILED",
                        format!(
                            "The vision model could not read the image, so it was left to Tesseract: {cause}"
                        ),
                        format!(
                            "Il modello di visione non ha letto l'immagine, lasciata a Tesseract: {cause}"
                        ),
                    );
                }
            }
        }
        let is_unread =
            received.notes.iter().any(|(note, _)| ["OCR_UNAVAILABLE", "OCR_FAILED"].contains(&&*note.code));
        received.describe_image(bytes, url, (!is_unread).then_some(reader));
        Ok(received)
    }

    async fn parsed(&self, bytes: &Bytes, name: &str, skip_ocr: bool) -> Result<Received> {
        let (bytes, name, options) =
            (bytes.clone(), name.to_owned(), Options { skip_ocr, ..self.settings.reading() });
        let Texts { texts, mut warnings } = blocking(move || parse_with(&bytes, &name, &options)).await?;
        // It is said again below, whoever read the image.
        warnings.retain(|warning| warning.code != NO_TEXT);
        Ok(Received::of(Texts { texts, warnings }))
    }
}

impl Received {
    fn take_from_model(&mut self, words: String, model: &str) {
        if !words.is_empty() {
            self.note(
                "READ_BY_MODEL",
                format!("The image was read by {model}, which can misread or invent words. Compare the text with it."),
                format!("L'immagine è stata letta da {model}, che può sbagliare o inventare parole. Confronta il testo."),
            );
        }
        if let Some(text) = self.texts.first_mut() {
            text.text = words;
        }
    }

    fn describe_image(&mut self, bytes: Bytes, url: Option<String>, read_by: Option<String>) {
        let Some(Text { text, picture, .. }) = self.texts.first_mut() else { return };
        let mut image = Image {
            picture: picture.clone().unwrap_or_default(),
            search_links: search::by_hand(url.as_deref()),
            text: text.clone(),
            url,
            read_by,
            ..Image::default()
        };
        if let Some((body, shown)) = screenshot::read(text) {
            *text = body;
            (self.speaker, self.said_on) = (shown.author.clone().or(shown.handle.clone()), shown.date);
            image.screenshot = Some(shown);
        }
        if !text.contains(char::is_alphanumeric) {
            text.clear();
        }
        if text.is_empty() && image.read_by.is_some() {
            self.note(
                NO_TEXT,
                "No text was found in the image. To check the claim that it is shared with, give that claim in words.",
                "Nell'immagine non c'è testo. Per verificare l'affermazione che la accompagna, indicala a parole.",
            );
        }
        if image.screenshot.is_some() {
            self.note(
                "SCREENSHOT_UNVERIFIED",
                "This looks like a screenshot of a post. Nobody checked that the post is genuine, and screenshots \
                 are easily forged. Look for it on the author's own account, and give its link.",
                "Sembra lo screenshot di un post. Nessuno ha controllato che il post sia autentico, e uno \
                 screenshot si falsifica facilmente. Cercalo sul profilo dell'autore e fornisci il link.",
            );
        }
        (self.provenance.image, self.pixels) = (Some(image), Some(bytes));
    }
}
