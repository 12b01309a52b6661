//! Reads the `INPUT` of a command, and guesses whether it is a text, a file or an address.

use std::path::Path;

use assize_documents::{Text, parse, read_all, read_file};
use assize_record::{Error, ErrorCode, Result, Warning};

use crate::{app::App, args::InputArgs};

/// Room for the longest text in any encoding, with its markup.
const MAX_BYTES: u64 = 8 << 20;
const FILE_ENDINGS: &[&str] = &[
    "txt", "text", "md", "markdown", "json", "jsonl", "csv", "tsv", "xlsx", "pdf", "doc", "docx", "htm",
    "html", "png", "jpg", "jpeg", "gif", "webp", "srt", "vtt",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Text,
    StandardInput,
    File,
    Address,
}

/// A name that was surely meant as a file must not be tried as a claim when the file is missing.
fn guess(input: &str) -> Kind {
    let one_word = !input.trim().contains(char::is_whitespace);
    let lower = input.trim().to_lowercase();
    let ending = lower.rsplit_once('.').is_some_and(|(_, ending)| FILE_ENDINGS.contains(&ending));
    let rooted = ["/", "./", "../", "~/"].iter().any(|start| input.starts_with(start));
    match input {
        "-" => Kind::StandardInput,
        _ if one_word && (lower.starts_with("http://") || lower.starts_with("https://")) => Kind::Address,
        _ if Path::new(input).is_file() || (one_word && rooted) => Kind::File,
        _ if ending && !lower.contains("://") && input.split_whitespace().count() <= 4 => Kind::File,
        _ => Kind::Text,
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
            () => guess(&input),
        };
        (kind, input)
    }

    pub fn is_standard_input(&self) -> bool {
        self.kind().0 == Kind::StandardInput
    }

    pub async fn read(&self, app: &App) -> Result<(Text, Vec<Warning>)> {
        let (kind, input) = self.kind();
        let (name, bytes) = match kind {
            Kind::Text => return Ok((Text { text: input, ..Text::default() }, Vec::new())),
            Kind::Address => return fetch(app, input.trim()).await,
            Kind::StandardInput => {
                ("standard input", read_all(std::io::stdin().lock(), "standard input", MAX_BYTES)?)
            }
            Kind::File => {
                (&*input, read_file(Path::new(&input), MAX_BYTES).map_err(|error| self.or_as_text(error))?)
            }
        };
        let parsed = parse(&bytes, name)?;
        Ok((only(parsed.texts, name)?, parsed.warnings))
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

async fn fetch(app: &App, address: &str) -> Result<(Text, Vec<Warning>)> {
    let address = if address.contains("://") { address.to_owned() } else { format!("https://{address}") };
    let (documents, warnings) = assize_evidence::load_given(&app.config.sources, &app.net, &address).await?;
    let texts = documents.into_iter().map(|document| Text {
        title: Some(document.source.title).filter(|title| !title.is_empty()),
        text: document.text.to_string(),
        url: document.source.url,
        date: document.source.date,
        ..Text::default()
    });
    Ok((only(texts.collect(), "that address")?, warnings))
}

fn only(texts: Vec<Text>, name: &str) -> Result<Text> {
    let count = texts.len();
    let [text] = <[Text; 1]>::try_from(texts).map_err(|_| {
        Error::validation(format!(
            "{name} holds {count} records, not one text; for a verdict on each, use `assize batch`"
        ))
    })?;
    Ok(text)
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
            ("notes.txt", Kind::File),
            ("my meeting notes.MD", Kind::File),
            ("./notes", Kind::File),
            ("-", Kind::StandardInput),
        ] {
            assert_eq!(guess(input), kind, "{input}");
        }
    }
}
