//! PDF: the text of its pages as paragraphs, with scanned pages through OCR.

mod hyphens;
mod limits;
mod lines;
mod margins;
mod paragraphs;
mod pieces;
mod properties;
mod scans;

use std::{sync::Arc, time::Instant};

use assize_pictures::Ocr;
use assize_record::{Error, Medium, Result, Warning};
use pdf_oxide::PdfDocument;

use self::lines::Line;
use crate::{
    Text, Texts, guard,
    parse::{OCR_TIME_LIMIT, TIME_LIMIT},
};

const MAX_PAGES: usize = 5000;
const MAX_SCANNED_PAGES: usize = 300;

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    /// Whether it may show words that its lines lack.
    unread: bool,
}

pub(crate) fn read(bytes: &[u8], name: &str, ocr: &Ocr) -> Result<Texts> {
    let (bytes, ocr) = (Arc::<[u8]>::from(bytes), ocr.clone());
    let (file, label) = (Arc::clone(&bytes), name.to_owned());
    let (document, mut pages) = guard::run(name, TIME_LIMIT, move || printed(&file, &label))?;

    let label = name.to_owned();
    guard::run(name, OCR_TIME_LIMIT + TIME_LIMIT, move || {
        let name = &label;
        let unread = pages.iter().filter(|page| page.unread).count();
        // Slides with a few words over a photograph are no scans, however many they are.
        if unread > MAX_SCANNED_PAGES
            && pages.iter().filter(|page| page.lines.is_empty()).count() * 2 > pages.len()
        {
            return Err(guard::past_limit(name, &format!("has more than {MAX_SCANNED_PAGES} scanned pages")));
        }
        let scanned = scans::read(&document, &bytes, &mut pages, name, &ocr);
        let unread: Vec<_> =
            (1..).zip(&pages).filter(|(_, page)| page.unread).map(|(number, _)| number).collect();
        margins::drop_running_lines(&mut pages);
        let text = paragraphs::join(&pages);
        let (mut warnings, cause) = (scanned.warnings, scanned.failure);
        match cause {
            Some(cause) if text.is_empty() => {
                return Err(Error::new(
                    cause.code,
                    format!("{name} is a scan that could not be read. {cause}"),
                ));
            }
            None if text.is_empty() && !has_end(&bytes) => return Err(damaged(name, "its end is missing")),
            None if text.is_empty() => {
                return Err(Error::validation(format!(
                    "{name} holds no text, printed or scanned. Give some text to read."
                )));
            }
            Some(cause) => {
                let pages = if unread.len() == 1 { "page" } else { "pages" };
                let message =
                    format!("Words on {pages} {} of {name} may be missing. {cause}", ranges(&unread));
                warnings.push(Warning::new("PAGES_UNREAD", message));
            }
            None => {}
        }
        let properties = guard::caught(|| properties::read(&document)).unwrap_or_default();
        Ok(Texts { texts: vec![Text { text, medium: Medium::Pdf, ..properties }], warnings })
    })
}

/// The document, and the lines that each page holds as text.
fn printed(bytes: &[u8], name: &str) -> Result<(PdfDocument, Vec<Page>)> {
    let started = Instant::now();
    let largest = limits::check(bytes, name)?;
    let failed = |error: pdf_oxide::Error| match bytes.windows(8).any(|word| word == b"/Encrypt") {
        true => encrypted(name),
        false => damaged(name, &error.to_string()),
    };
    let document = PdfDocument::from_bytes(bytes.to_vec()).map_err(failed)?;
    if !document.is_authenticated() {
        return Err(encrypted(name));
    }
    let count = document.page_count().map_err(failed)?;
    if count == 0 {
        return Err(damaged(name, "it has no pages"));
    }
    if count > MAX_PAGES {
        return Err(guard::past_limit(name, &format!("has more than {MAX_PAGES} pages")));
    }
    let (mut pages, mut unpacked) = (Vec::new(), 0);
    for index in 0..count {
        // Nobody waits for this thread any more, so it stops.
        if started.elapsed() > TIME_LIMIT {
            return Err(guard::too_slow(name, TIME_LIMIT));
        }
        limits::check_repeats(&document, index, largest, name)?;
        let content = guard::caught(|| document.get_page_content_data(index).ok()).flatten();
        if let Some(content) = content.as_ref().filter(|_| document.is_encrypted()) {
            limits::count(&mut unpacked, content.len(), name)?;
            limits::check_depth(content, name)?;
        }
        let page = content.and_then(|content| {
            guard::caught(|| {
                let lines = lines::of_page(&document, index)?;
                let unread = scans::needs_ocr(&document, index, &lines, content.len());
                Some(Page { lines: if lines::are_garbled(&lines) { Vec::new() } else { lines }, unread })
            })?
        });
        pages.push(page.unwrap_or(Page { lines: Vec::new(), unread: true }));
    }
    Ok((document, pages))
}

fn has_end(bytes: &[u8]) -> bool {
    bytes.windows(5).rev().take(2048).any(|word| word == b"%%EOF")
}

/// Ascending numbers as `2, 5-7`.
fn ranges(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}

fn encrypted(name: &str) -> Error {
    Error::validation(format!(
        "{name} is an encrypted PDF that needs a password. Open it with the password, save or print a copy \
         without one, and give that."
    ))
}

fn damaged(name: &str, cause: &str) -> Error {
    let cause = assize_text::clip(&assize_text::one_line(cause), 120);
    let message =
        format!("{name} is a PDF that is damaged or cut short ({cause}). Download or save it again.");
    Error::validation(message)
}
