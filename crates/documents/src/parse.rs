//! Finds a file's kind from its content, and hands it to that kind's reader.

use std::time::Duration;

use assize_pictures::Ocr;
use assize_record::{Error, Result};
use encoding_rs::Encoding;

use crate::{
    Text, Texts,
    binary::{self, Format},
    decode, docx, feed, files, guard, html, json, markdown, pdf, picture, review, subtitles, text,
};

/// The limit on the size of one file. A ZIM archive has none.
pub const MAX_BYTES: u64 = 256 << 20;

/// The time for one file, without OCR.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(120);
/// The further time for the OCR of one file.
pub(crate) const OCR_TIME_LIMIT: Duration = Duration::from_secs(20 * 60);

/// A text this short, with no tags, can neither take long nor nest deeply.
const SHORT_BYTES: usize = 16 << 10;

pub(crate) const PLAIN: &[&str] = &["txt", "text"];
pub(crate) const MARKDOWN: &[&str] = &["md", "markdown", "mdown", "mkd", "mdx"];
pub(crate) const JSON: &[&str] = &["jsonl", "ndjson", "json"];
pub(crate) const HTML: &[&str] = &["html", "htm", "xhtml"];
pub(crate) const SUBTITLES: &[&str] = &["srt", "vtt"];

type Reader = fn(&[u8], &str, &Options) -> Result<Texts>;

/// What is known of a file besides its bytes, and how to read it.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The encoding that a server declared for it.
    pub charset: Option<String>,
    /// The address that it came from.
    pub url: Option<String>,
    /// How the words of images and scanned pages are read.
    pub ocr: Ocr,
    /// Leaves an image's text empty, with no warning, for a vision model to read. A PDF's scanned pages are
    /// read all the same.
    pub skip_ocr: bool,
}

/// Reads a file of any kind with the default [`Options`].
pub fn parse(bytes: &[u8], name: &str) -> Result<Texts> {
    parse_with(bytes, name, &Options::default())
}

/// Reads a file of any kind. Its content tells the kind; the ending of `name` only settles doubts between
/// kinds of text. This blocks, for minutes if there are many scanned pages.
pub fn parse_with(bytes: &[u8], name: &str, options: &Options) -> Result<Texts> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(files::too_large(bytes, name, MAX_BYTES));
    }
    let (reader, limit): (Reader, _) = match binary::identify(bytes) {
        Some(Format::Pdf) => return pdf::read(bytes, name, &options.ocr),
        Some(Format::Docx) => (|bytes, name, _| docx::read(bytes, name).map(Texts::from), TIME_LIMIT),
        Some(Format::Image) => (picture::read, OCR_TIME_LIMIT),
        Some(format) => return Err(format.refusal(name)),
        // A thread would cost more than reading such a text does, and a folder may hold thousands.
        None if bytes.len() <= SHORT_BYTES && !bytes.contains(&b'<') => {
            return guard::caught(|| written(bytes, name, options))
                .unwrap_or_else(|| Err(guard::broke(name)));
        }
        None => (written, TIME_LIMIT),
    };
    let (bytes, label, options) = (bytes.to_vec(), name.to_owned(), options.clone());
    guard::run(name, limit, move || reader(&bytes, &label, &options))
}

/// Reads any of the kinds that are text.
fn written(bytes: &[u8], name: &str, options: &Options) -> Result<Texts> {
    let ending = ending(name);
    let named = |endings: &[&str]| endings.contains(&ending.as_str());
    let page =
        || html::read(bytes, name, options.charset.as_deref(), options.url.as_deref()).map(Texts::from);
    if feed::is_feed(bytes) {
        return feed::read(bytes, name);
    }
    // Markdown may open with a block of HTML.
    if !named(MARKDOWN) && html::is_page(bytes) {
        return page();
    }
    let source = match declared(bytes, options) {
        Some(encoding) => decode(encoding.decode(bytes).0.as_bytes(), name)?,
        None => decode(bytes, name)?,
    };
    if subtitles::opens(&source, named(SUBTITLES)) {
        return subtitles::read(&source, name).map(Texts::from);
    }
    if is_html(&source, name) {
        return page();
    }
    if let Some(collection) = review::collection(&source, name) {
        return collection;
    }
    if (named(JSON) && !is_prose(&source)) || (!named(MARKDOWN) && text::opens_with_record(&source)) {
        return text::records(&json::without_nan(source), name);
    }
    let text = if named(MARKDOWN) || (!named(PLAIN) && markdown::opens(&source)) {
        markdown::read(&source)
    } else {
        Text { text: source, ..Text::default() }
    };
    if text.text.is_empty() {
        return Err(Error::validation(format!("{name} holds markup but no text. Give some text to read.")));
    }
    Ok(text.into())
}

/// Servers declare Latin-1 by default, so text that is valid UTF-8 is read as that.
fn declared(bytes: &[u8], options: &Options) -> Option<&'static Encoding> {
    let encoding = Encoding::for_label_no_replacement(options.charset.as_ref()?.as_bytes())?;
    (encoding != encoding_rs::UTF_8 && str::from_utf8(bytes).is_err()).then_some(encoding)
}

/// Whether a text has nothing of JSON about it.
fn is_prose(source: &str) -> bool {
    source.trim_start().starts_with(char::is_alphabetic) && source.contains(' ') && !source.contains('{')
}

/// The ending of a path or an address, in lower case.
pub(crate) fn ending(name: &str) -> String {
    let path = if name.contains("://") { name.split(['?', '#']).next().unwrap_or(name) } else { name };
    path.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase()).unwrap_or_default()
}

fn is_html(source: &str, name: &str) -> bool {
    let opening = source.trim_start().chars().take(1024).collect::<String>().to_ascii_lowercase();
    let opens = |marks: &[&str]| marks.iter().any(|mark| opening.starts_with(mark));
    opens(&["<!doctype html", "<html", "<head>", "<body"])
        || (opens(&["<?xml", "<!--"]) && opening.contains("<html"))
        || (HTML.contains(&ending(name).as_str()) && opening.contains('<') && !opens(&["{\"", "[{"]))
}
