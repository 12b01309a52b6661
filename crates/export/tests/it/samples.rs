//! A case about a bridge that does not exist, and ways to read its exports.

use std::process::Command;

use assize_export::{Edition, Format, render};
use assize_record::*;
use serde_json::json;

pub const CLAIM: &str = "The Harlow Bridge opened in 1975.";
pub const AGAINST: &str = "The bridge opened in 1932.";
pub const FOR: &str = "Traffic first crossed in 1975.";
pub const WEAKER: &str = "Work on it began in 1929.";
/// The emoji and the accents make spans in bytes and in code points differ.
const GUIDE: &str = "🌉 Café Méridien's guide. Work on it began in 1929. The bridge opened in 1932.";
const BLOG: &str = "I remember it well. Traffic first crossed in 1975.";
/// The formats whose words can be read back.
pub const WORDED: [Format; 4] = [Format::Markdown, Format::Html, Format::Pdf, Format::ClaimReview];

fn exhibit(id: u32, name: &str, text: &str, quote: &str, reading: Reading) -> Exhibit {
    let at = text.find(quote).unwrap();
    let mut source = Document::new(Channel::Web, name, format!("The {name}"), text).source;
    source.url = Some(format!("https://example.org/{name}"));
    Exhibit {
        id: ExhibitId(id),
        quote: quote.into(),
        span: Span::from_bytes(text, at..at + quote.len()),
        stance: reading.stance(),
        origin: OriginId(id),
        source,
        lead_in: None,
        relevance: 0.9,
        reading,
        read_together: false,
        precedent: None,
        sum: None,
        found_by: Finder::Investigator,
        subject: None,
    }
}

/// One false claim, with two exhibits against it and one for it.
pub fn case() -> CaseFile {
    let against = |refutes| Reading { supports: 0.0, refutes };
    let exhibits = [
        exhibit(1, "guide", GUIDE, WEAKER, against(0.5)),
        exhibit(2, "guide", GUIDE, AGAINST, against(0.97)),
        exhibit(3, "blog", BLOG, FOR, Reading { supports: 0.7, refutes: 0.1 }),
    ];
    let argument = json!({
        "round": 1, "side": "prosecution", "text": "The year is wrong [E2].", "cites": ["E2"],
        "confidence": 80, "speaker": "Prosecutor", "seat": "local", "model": "reader", "closing": false,
        "moves": [], "struck": [], "repetition": 0.0,
    });
    let claim = json!({
        "id": "C1", "text": CLAIM, "span": Span::whole(CLAIM), "language": "en", "nature": "fact",
        "topic": "general", "status": "decided", "depth": "standard", "verdict": "false", "score": 12,
        "band": "likely_false", "confidence": 0.84, "summary": "A guide gives another year [E2].",
        "decisive_exhibits": [], "exhibits": exhibits, "ballots": [], "absent_jurors": [],
        "interventions": [], "searches": [], "transcript": [argument],
    });
    let report = json!({
        "format": 1, "id": "case", "revision": 1, "kind": "verdicts", "language": "en", "claims": [claim],
        "checked_at": "2026-06-01T10:00:00Z", "warnings": [], "usage": Usage::default(),
        "method": {"version": "0.1.0", "models": ["reader"], "calibrated": true},
        "debrief": {"next_time": ["Look for the date."], "predictions": ["You called it."], "reply": "No."},
    });
    let sources = [("guide", GUIDE), ("blog", BLOG)].map(|(id, text)| SourceText {
        id: id.into(),
        sha256: sha256_hex(text),
        text: text.into(),
    });
    let report = serde_json::from_value(report).unwrap();
    CaseFile { format: FORMAT, submission: CLAIM.into(), report, sources: sources.into() }
}

pub fn report() -> Report {
    case().report
}

/// The same exhibits, as the answer to a question.
pub fn answered() -> CaseFile {
    let mut case = case();
    let claim = case.report.claims.remove(0);
    case.report.kind = ReportKind::Answer;
    case.report.answer = Some(Answer {
        question: "When did the bridge open?".into(),
        answer: "In 1932 [E2].".into(),
        summary: "In 1932.".into(),
        nuance: "A blog differs.".into(),
        is_contentious: true,
        confidence: 0.6,
        exhibits: claim.exhibits,
        speaker: claim.transcript[0].speaker.clone(),
        struck: Vec::new(),
        searches: Vec::new(),
    });
    case
}

pub fn noted(note: &str) -> Edition {
    Edition { editor_note: Some(note.into()), url: None }
}

/// What a program prints when `{}` among its arguments names a file with these bytes.
pub fn read_by(program: &str, arguments: &[&str], bytes: &[u8]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let arguments = arguments.iter().map(|it| it.replace("{}", file.path().to_str().unwrap()));
    let output = Command::new(program).args(arguments).env("OMP_THREAD_LIMIT", "1").output();
    let output = output.unwrap_or_else(|error| panic!("this test needs {program}: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assize_text::one_line(&String::from_utf8_lossy(&output.stdout))
}

/// A card as a PGM picture with dark words, since OCR takes a coloured band for one blot.
fn in_black_on_white(png: &[u8]) -> Vec<u8> {
    let card = resvg::tiny_skia::Pixmap::decode_png(png).unwrap();
    let greys = card.pixels().iter().map(|pixel| 255 - pixel.green().saturating_sub(45));
    format!("P5 {} {} 255\n", card.width(), card.height()).bytes().chain(greys).collect()
}

/// An export's text. That of a PDF is as Poppler reads it, with the addresses that it links to.
pub fn text(report: &Report, edition: &Edition, format: Format) -> String {
    let bytes = render(report, edition, format).unwrap();
    match format {
        Format::Pdf => {
            read_by("pdftotext", &["-raw", "{}", "-"], &bytes) + &read_by("pdfinfo", &["-url", "{}"], &bytes)
        }
        Format::Png => read_by("tesseract", &["{}", "-", "--psm", "11"], &in_black_on_white(&bytes)),
        _ => String::from_utf8(bytes).unwrap(),
    }
}

/// What a reader sees of an export, in lower case.
pub fn seen(report: &Report, edition: &Edition, format: Format) -> String {
    let text = text(report, edition, format).replace("&#39;", "'");
    text.split_once("<body>").map_or(&*text, |(_, body)| body).to_lowercase()
}

#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    let places = parts
        .iter()
        .map(|part| text.find(&part.to_lowercase()).unwrap_or_else(|| panic!("{part} in {text}")));
    assert!(places.is_sorted(), "{parts:?} in {text}");
}
