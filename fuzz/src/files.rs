//! Targets that read files.

use std::{
    fs,
    io::{Cursor, Write},
};

use assize_documents::{
    Options, Text,
    sheet::{Cell, delimited},
};
use assize_evidence::{Query, Ratings, Settings};
use assize_export::{Edition, Format};
use assize_record::Language;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{assert_fit_for_terminal, folder, headed};

fn assert_sound(text: &Text) {
    assert!(!text.text.trim().is_empty() || text.picture.is_some(), "{text:?}");
    assert!(text.cues.is_sorted_by_key(|cue| cue.at), "{text:?}");
    assert!(text.cues.iter().all(|cue| cue.at <= text.text.len()), "{text:?}");
}

fn read(bytes: &[u8], name: &str) -> Option<Vec<Text>> {
    let read = assize_documents::parse_with(bytes, name, &Options { skip_ocr: true, ..Options::default() });
    let texts = read.ok()?.texts;
    assert!(!texts.is_empty());
    texts.iter().for_each(assert_sound);
    Some(texts)
}

/// A file's name, and then subtitles, a feed, Markdown, records, fact-checks or text in any encoding.
pub fn document(input: &[u8]) -> Option<()> {
    let (name, bytes) = headed(input)?;
    let first = read(bytes, name)?.swap_remove(0);
    let query = Query::new(&assize_text::clip(&first.text, 30), Language::EN);
    let documents = assize_evidence::given(&Settings::default(), first, "given");
    for passage in assize_evidence::passages(&documents, &query, 3) {
        assize_evidence::in_context(&passage);
    }
    Some(())
}

pub fn html(input: &[u8]) -> Option<()> {
    use assize_documents::html;

    match input.len() % 8 {
        0 => drop(html::reference(&String::from_utf8_lossy(input))),
        1 => drop(html::plain(&String::from_utf8_lossy(input))),
        _ => assert_sound(&html::read(input, "page", None, Some("https://news.example/2024/05/a")).ok()?),
    }
    Some(())
}

/// A package of these parts, which the input holds with `|` between them.
fn zipped(names: &str, input: &[u8]) -> Option<Vec<u8>> {
    let mut package = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, part) in names.split(' ').zip(input.split(|byte| *byte == b'|')) {
        package.start_file(name, stored).ok()?;
        package.write_all(part).ok()?;
    }
    Some(package.finish().ok()?.into_inner())
}

pub fn docx(input: &[u8]) -> Option<()> {
    read(&zipped("word/document.xml word/footnotes.xml docProps/core.xml", input)?, "letter.docx").map(drop)
}

pub fn xlsx(input: &[u8]) -> Option<()> {
    let names = "xl/worksheets/a.xml xl/styles.xml xl/workbook.xml xl/_rels/workbook.xml.rels _rels/.rels";
    assize_batch::rows(zipped(names, input)?, &Default::default(), &mut Vec::new()).ok().map(drop)
}

/// A file's name, and then a batch of claims.
pub fn sheet(input: &[u8]) -> Option<()> {
    let (name, bytes) = headed(input)?;
    for row in delimited::rows(&String::from_utf8_lossy(bytes), ',') {
        let written = delimited::line(&row.cells, ',');
        let again = delimited::rows(&written, ',').next().expect("a row that was written is read");
        let guarded = |cell: &Cell| match delimited::is_formula(&cell.text()) {
            true => Cell::Untyped(format!("'{}", cell.text())),
            false => cell.clone(),
        };
        assert_eq!(again.cells, row.cells.iter().map(guarded).collect::<Vec<_>>());
    }
    let job = assize_batch::Job { input: name.into(), ..Default::default() };
    for row in assize_batch::rows(bytes.to_vec(), &job, &mut Vec::new()).ok()?.into_iter().flatten() {
        assert!(!row.claim.is_empty() && row.number > 0, "{row:?}");
    }
    Some(())
}

pub fn image(input: &[u8]) -> Option<()> {
    let picture = assize_pictures::examine(input, "image").ok()?;
    assert!(picture.width > 0 && picture.height > 0);
    Some(())
}

/// A list that was imported can be loaded again.
pub fn ratings(input: &[u8]) -> Option<()> {
    let scratch = folder("FUZZ_SCRATCH");
    let file = scratch.join("list.csv");
    fs::write(&file, input).expect("it can be written");
    Ratings::import(&scratch, &file, None).ok()?;
    let mut ratings = Ratings::default();
    ratings.load_imports(&scratch).expect("what was imported is loaded");
    ratings.rate(Some("https://www.one.example/news"));
    Some(())
}

/// Whatever reads as a case file can be shown.
pub fn case_file(input: &[u8]) -> Option<()> {
    if input.len().is_multiple_of(4) {
        let audit = assize_export::audit(input).ok()?;
        assert_eq!(audit.intact, audit.problems.is_empty());
    }
    let report = assize_export::read(input).ok()?.report;
    let shown = assize_render::report(&report, Some(60), true).to_string();
    // Its own colours are the only codes that may be in it.
    let colourless = |piece: &str| {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        assert_fit_for_terminal(rest.strip_prefix('m').expect("a colour"));
    };
    format!("m{shown}").split("\u{1b}[").for_each(colourless);
    let format = [Format::Markdown, Format::Html, Format::ClaimReview][input.len() % 3];
    let file = assize_export::render(&report, &Edition::default(), format).ok()?;
    assert!(format != Format::Html || !String::from_utf8_lossy(&file).contains("<iframe"));
    Some(())
}

/// A backup's first line, and then its other lines before they are compressed.
pub fn backup(input: &[u8]) -> Option<()> {
    let (mark, lines) = headed(input)?;
    let file = [mark.as_bytes(), b"\n", &zstd::bulk::compress(lines, 1).ok()?].concat();
    assize_store::backup::verify(&file[..], "backup").ok()?;
    assert!(assize_store::backup::verify(&file[..file.len() - 1], "backup").is_err());
    Some(())
}
