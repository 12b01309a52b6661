//! Reads the `INPUT` of a command, and guesses whether it is a text, a file or an address.

use std::{path::Path, sync::Arc};

use assize_chat::{Chat, ModelRef};
use assize_documents::{MAX_BYTES, read_all};
use assize_net::Trust;
use assize_reception::{Input, Received, Reception, Vision};
use assize_record::{Error, ErrorCode, Result};

use crate::{app::App, args::InputArgs, output};

pub const STANDARD_INPUT: &str = "standard input";
const FILE_ENDINGS: &str = "txt text md markdown json jsonl csv tsv xlsx pdf doc docx htm html xml rss zim png jpg \
                            jpeg gif webp tif tiff heic srt vtt mp3 m4a wav ogg opus mp4 mov webm";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    StandardInput,
    File,
    Address,
}

/// What `input` is, given whether a file of that name `exists`.
///
/// A name that was surely meant as a file must not be tried as a claim when the file is missing.
pub fn guess(input: &str, exists: bool) -> Kind {
    let one_word = !input.trim().contains(char::is_whitespace);
    let lower = input.trim().to_lowercase();
    let ending = lower
        .rsplit_once('.')
        .is_some_and(|(_, ending)| FILE_ENDINGS.split(' ').any(|known| known == ending));
    let rooted = ["/", "./", "../", "~/"].iter().any(|start| input.starts_with(start));
    match input {
        "-" => Kind::StandardInput,
        _ if one_word && (lower.starts_with("http://") || lower.starts_with("https://")) => Kind::Address,
        _ if exists || (one_word && rooted) => Kind::File,
        _ if Input::looks_like_address(input) => Kind::Address,
        _ if ending && !lower.contains("://") && input.split_whitespace().count() <= 4 => Kind::File,
        _ => Kind::Text,
    }
}

pub fn standard_input() -> Result<Input> {
    Ok(Input::Bytes(
        read_all(std::io::stdin().lock(), STANDARD_INPUT, MAX_BYTES)?.into(),
        STANDARD_INPUT.into(),
    ))
}

impl App {
    pub fn reception(&self) -> Result<Reception> {
        let (config, console) = (&self.config, self.console.clone());
        Ok(Reception {
            settings: config.intake.clone(),
            sources: config.sources.clone(),
            net: self.net.clone(),
            vision: config.intake.vision_model.as_deref().map(|name| self.vision(name)).transpose()?,
            language: self.fallback_language(),
            tell: Arc::new(move |notice| console.note(notice)),
        })
    }

    fn vision(&self, name: &str) -> Result<Vision> {
        let (model, mut settings): (ModelRef, _) = (name.parse()?, self.config.chat.clone());
        // Ollama needs no key, so naming it is enough set-up. It takes no seat for that.
        if model.provider == "ollama" {
            settings.providers.entry(model.provider.clone()).or_default();
        }
        Ok(Vision { chat: Chat::new(settings, self.net.clone())?, model })
    }
}

impl InputArgs {
    fn kind(&self) -> (Kind, String) {
        let input = self.input.join(" ");
        let kind = match () {
            () if input == "-" && !self.url => Kind::StandardInput,
            () if self.text => Kind::Text,
            () if self.file => Kind::File,
            () if self.url => Kind::Address,
            () => guess(&input, Path::new(&input).exists()),
        };
        (kind, input)
    }

    pub fn is_standard_input(&self) -> bool {
        self.kind().0 == Kind::StandardInput
    }

    /// What a message calls it.
    pub fn name(&self) -> String {
        match self.kind() {
            (Kind::File, path) => path,
            (Kind::StandardInput, _) => STANDARD_INPUT.into(),
            (Kind::Address, _) => "what that address serves".into(),
            (Kind::Text, _) => "the text".into(),
        }
    }

    pub async fn receive(&self, reception: &Reception) -> Result<Received> {
        if let Some(path) = &self.error_levels {
            output::check_place(path, &self.input)?;
        }
        let mut received = match self.kind() {
            (Kind::Text, _) if self.claim.is_some() => {
                return Err(Error::validation(
                    "--claim goes with an image or a link, and INPUT is a text; give one claim",
                ));
            }
            (Kind::Text, words) => reception.read(Input::Words(words)).await?,
            (Kind::Address, address) => reception.read(Input::Address(address, Trust::Configured)).await?,
            (Kind::StandardInput, _) => reception.read(standard_input()?).await?,
            (Kind::File, path) => {
                reception.read(Input::Path(path.into())).await.map_err(|error| self.or_as_text(error))?
            }
        };
        if let Some(claim) = &self.claim {
            received.state_claim(claim);
        }
        Ok(received)
    }

    /// Finds out what else can be known of the input, and says whether an image was searched for.
    pub async fn inquire(
        &self,
        app: &App,
        reception: &Reception,
        received: &mut Received,
        may_search: bool,
    ) -> Result<bool> {
        self.write_error_levels(received)?;
        if received.provenance.image.is_some()
            && let Some(library) = app.library().await?
        {
            let matched = received.match_library(&library).await;
            library.close().await;
            matched?;
        }
        reception.date_site(received).await;
        Ok(may_search && reception.search_image(received).await)
    }

    fn write_error_levels(&self, received: &mut Received) -> Result<()> {
        let Some(path) = &self.error_levels else { return Ok(()) };
        let (Some(image), Some(pixels)) = (&mut received.provenance.image, &received.pixels) else {
            return Err(Error::validation(format!(
                "--error-levels takes an image, and {} is none",
                self.name()
            )));
        };
        output::write(path, &assize_pictures::error_levels(pixels, &self.name())?)?;
        image.error_levels = Some(path.display().to_string());
        Ok(())
    }

    fn or_as_text(&self, mut error: Error) -> Error {
        if error.code == ErrorCode::NotFound && !self.file {
            error.message = format!(
                "{}. To check these words themselves, add --text",
                error.message.trim_end_matches('.')
            );
        }
        error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_what_the_input_is() {
        for (input, kind) in [
            ("Bananas are berries.", Kind::Text),
            ("9/11 happened in 2001", Kind::Text),
            ("https://example.org/a says that the moon is cheese", Kind::Text),
            ("The virus spreads through a file that is called invoice.pdf", Kind::Text),
            ("https://example.org/story.html", Kind::Address),
            ("x.com/jo/status/20", Kind::Address),
            ("and/or", Kind::Text),
            ("notes.txt", Kind::File),
            ("my meeting notes.MD", Kind::File),
            ("./notes", Kind::File),
            ("-", Kind::StandardInput),
        ] {
            assert_eq!(guess(input, false), kind, "{input}");
        }
    }
}
