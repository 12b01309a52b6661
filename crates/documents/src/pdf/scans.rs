//! Pages that show words without holding them as text: their images through OCR.

use std::{
    fs,
    io::{self, Cursor},
    num::NonZero,
    process::{Command, Stdio},
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use assize_pictures::{Ocr, Scan};
use assize_record::{Error, Result, Warning};
use assize_text::one_line;
use pdf_oxide::{
    PdfDocument,
    extractors::images::{ImageData, PdfFilter, PdfImageHandle},
};
use tempfile::TempDir;
use wait_timeout::ChildExt;

use super::{
    MAX_SCANNED_PAGES, Page,
    lines::{Line, are_garbled},
};
use crate::{guard, parse::OCR_TIME_LIMIT};

/// A scan may carry this many letters as text: a stamp, a page number, the library's notice.
const MAX_STAMP_LETTERS: usize = 200;
/// A page with no text and more drawing than this may have its letters drawn as outlines.
const MIN_DRAWING_BYTES: usize = 2000;
/// A3 at 600 dpi has 70 million. A larger image is read from the page as `pdftoppm` draws it.
const MAX_PIXELS: u64 = 80_000_000;
/// The longer side of a drawn page: A4 at 300 dpi.
const DRAWN_PIXELS: &str = "3500";
const DRAWING_TIME: Duration = Duration::from_secs(60);
const MAX_THREADS: usize = 4;

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) warnings: Vec<Warning>,
    /// Why the first of the pages that are still unread is so.
    pub(super) failure: Option<Error>,
}

pub(super) fn needs_ocr(document: &PdfDocument, index: usize, lines: &[Line], content_bytes: usize) -> bool {
    if are_garbled(lines) || (lines.is_empty() && content_bytes > MIN_DRAWING_BYTES) {
        return true;
    }
    letters(lines) <= MAX_STAMP_LETTERS && {
        let Ok(images) = document.page_image_handles(index) else { return lines.is_empty() };
        let (left, bottom, right, top) = document.get_page_media_box(index).unwrap_or_default();
        let share = if lines.is_empty() { 0.02 } else { 0.4 };
        images.iter().map(area).sum::<f32>() > share * ((right - left) * (top - bottom)).abs()
    }
}

fn letters(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.text.chars().filter(|c| c.is_alphanumeric()).count()).sum()
}

fn area(image: &PdfImageHandle<'_>) -> f32 {
    (image.bbox.width * image.bbox.height).abs()
}

/// Reads the unread pages, several at a time.
pub(super) fn read(
    document: &PdfDocument,
    bytes: &[u8],
    pages: &mut [Page],
    name: &str,
    ocr: &Ocr,
) -> Outcome {
    let mut wanted: Vec<_> = (0..pages.len()).filter(|index| pages[*index].unread).collect();
    if wanted.is_empty() {
        return Outcome::default();
    }
    if let Err(error) = ocr.status() {
        return Outcome { warnings: Vec::new(), failure: Some(error) };
    }
    wanted.sort_by_key(|index| !pages[*index].lines.is_empty());
    let scanner = Scanner { document, bytes, name, ocr, copy: OnceLock::new() };
    let (started, next) = (Instant::now(), AtomicUsize::new(0));
    let scans: Vec<_> = wanted.iter().take(MAX_SCANNED_PAGES).map(|_| OnceLock::new()).collect();
    let work = || {
        while started.elapsed() < OCR_TIME_LIMIT {
            let turn = next.fetch_add(1, Ordering::Relaxed);
            let Some(slot) = scans.get(turn) else { break };
            slot.get_or_init(|| {
                guard::caught(|| scanner.page(wanted[turn])).unwrap_or_else(|| Err(guard::broke(name)))
            });
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS).min(scans.len())
        {
            // With fewer threads it only takes longer.
            let _ = guard::roomy_thread().spawn_scoped(scope, work);
        }
        work();
    });

    let (mut outcome, mut scans) = (Outcome::default(), scans.into_iter());
    for index in wanted {
        match scans.next().and_then(OnceLock::into_inner).unwrap_or_else(|| Err(out_of_allowance())) {
            Ok(scan) => {
                let (page, lines) = (&mut pages[index], as_lines(&scan.text));
                page.unread = false;
                if letters(&lines) > 2 * letters(&page.lines) {
                    page.lines = lines;
                    let is_new = |new: &Warning| outcome.warnings.iter().all(|old| old.code != new.code);
                    let new: Vec<_> = scan.warnings.into_iter().filter(is_new).collect();
                    outcome.warnings.extend(new);
                }
            }
            Err(error) => outcome.failure = outcome.failure.or(Some(error)),
        }
    }
    outcome
}

fn out_of_allowance() -> Error {
    let minutes = OCR_TIME_LIMIT.as_secs() / 60;
    let message =
        format!("OCR stops after {MAX_SCANNED_PAGES} pages or {minutes} minutes. Split the file into parts.");
    Error::too_large(message)
}

/// OCR gives paragraphs and no places, so each is given its rank from the nearer end of the page as its height.
fn as_lines(text: &str) -> Vec<Line> {
    const MAX_RUNNING_BYTES: usize = 120;
    let paragraphs: Vec<_> = text.split("\n\n").map(one_line).filter(|text| !text.is_empty()).collect();
    let count = paragraphs.len();
    let line = |(at, text): (usize, String)| Line {
        baseline: if at * 2 < count { 1e5 - 10.0 * at as f32 } else { 10.0 * (count - at) as f32 },
        in_margin: text.len() <= MAX_RUNNING_BYTES,
        text,
        ..Line::default()
    };
    paragraphs.into_iter().enumerate().map(line).collect()
}

struct Scanner<'a> {
    document: &'a PdfDocument,
    bytes: &'a [u8],
    name: &'a str,
    ocr: &'a Ocr,
    /// A folder with the file in it, for `pdftoppm`.
    copy: OnceLock<io::Result<TempDir>>,
}

impl Scanner<'_> {
    /// A page that is one image is read from that. Any other is drawn first, if it can be.
    fn page(&self, index: usize) -> Result<Scan> {
        let name = format!("page {} of {}", index + 1, self.name);
        let direct =
            guard::caught(|| self.sole_image(index)).flatten().map(|image| self.ocr.read(&image, &name));
        match direct {
            Some(Ok(scan)) if !scan.text.trim().is_empty() => Ok(scan),
            _ => match self.draw(index) {
                Ok(image) => self.ocr.read(&image, &name),
                Err(error) => direct.unwrap_or(Err(error)),
            },
        }
    }

    fn sole_image(&self, index: usize) -> Option<Vec<u8>> {
        let images = self.document.page_image_handles(index).ok()?;
        let largest = images.iter().max_by(|a, b| area(a).total_cmp(&area(b)))?;
        let (left, bottom, right, top) = self.document.get_page_media_box(index).ok()?;
        let is_scan = area(largest) > 0.85 * images.iter().map(area).sum::<f32>()
            && (area(largest) > 0.4 * ((right - left) * (top - bottom)).abs()
                || self.document.get_page_content_data(index).ok()?.len() <= MIN_DRAWING_BYTES);
        let foreign = |filter: &PdfFilter| matches!(filter, PdfFilter::JBIG2Decode | PdfFilter::JPXDecode);
        let pixels = u64::from(largest.width) * u64::from(largest.height);
        if !is_scan || pixels > MAX_PIXELS || largest.filter_chain.iter().any(foreign) {
            return None;
        }
        let image = largest.decode().ok()?;
        if let (ImageData::Jpeg(bytes), 1 | 3) = (image.data(), image.color_space().components()) {
            return Some(bytes.clone());
        }
        let mut png = Cursor::new(Vec::new());
        image.to_dynamic_image().ok()?.into_luma8().write_to(&mut png, image::ImageFormat::Png).ok()?;
        Some(png.into_inner())
    }

    fn draw(&self, index: usize) -> Result<Vec<u8>> {
        let failed = |error: &io::Error| Error::io(format!("Cannot draw a page with `pdftoppm`: {error}."));
        let copy = self.copy.get_or_init(|| {
            let folder = tempfile::tempdir()?;
            fs::write(folder.path().join("file.pdf"), self.bytes).map(|()| folder)
        });
        let (folder, number) = (copy.as_ref().map_err(failed)?.path(), (index + 1).to_string());
        let mut child = Command::new("pdftoppm")
            .args(["-f", &number, "-l", &number, "-scale-to", DRAWN_PIXELS, "-gray", "-png", "-singlefile"])
            .args([folder.join("file.pdf"), folder.join(&number)])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(
                |error| if error.kind() == io::ErrorKind::NotFound { no_poppler() } else { failed(&error) },
            )?;
        if !matches!(child.wait_timeout(DRAWING_TIME), Ok(Some(_))) {
            let _ = child.kill().and_then(|()| child.wait());
            return Err(failed(&io::ErrorKind::TimedOut.into()));
        }
        let drawn = folder.join(format!("{number}.png"));
        let image = fs::read(&drawn);
        let _ = fs::remove_file(drawn);
        image.map_err(|_| Error::validation("The file is damaged there. Download or save it again."))
    }
}

fn no_poppler() -> Error {
    Error::config(
        "Pages of this kind need the program `pdftoppm`. Install it with `apt install poppler-utils` or \
         `brew install poppler`.",
    )
}
