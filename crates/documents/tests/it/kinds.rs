use std::io::Cursor;

use assize_documents::{Options, Texts, parse, parse_with, read_all};
use assize_record::Medium;

use crate::{has_program, without_tesseract};

const NOTICE: &[u8] = include_bytes!("../fixtures/notice.png");
const STORY: &str =
    "The harbour opened in 1932, after six years of work, and it is still the largest on the coast.";

fn codes(read: &Texts) -> Vec<&str> {
    read.warnings.iter().map(|warning| &*warning.code).collect()
}

#[test]
fn the_content_tells_the_kind_whatever_the_name() {
    let review = r#"{"@type": "ClaimReview", "url": "https://example.org/a", "claimReviewed": "The harbour is new.",
        "reviewRating": {"alternateName": "False"}, "author": {"name": "Checkers"}}"#;
    let kinds = [
        (format!("<!DOCTYPE html><title>Port</title><p>{STORY}</p>"), Medium::WebPage),
        (format!("1\n00:00:01,000 --> 00:00:02,000\n{STORY}\n"), Medium::Subtitles),
        (review.to_owned(), Medium::FactCheck),
    ];
    for name in ["-", "a.txt", "a.md", "a.json", "a.pdf", "a.html", "a.srt"] {
        for (source, medium) in &kinds {
            assert_eq!(parse(source.as_bytes(), name).unwrap().texts[0].medium, *medium, "{name}");
        }
        assert_eq!(parse(STORY.as_bytes(), name).unwrap().texts[0].text, STORY, "{name}");
    }
    let feed = format!(
        "<rss version=\"2.0\"><channel><item><title>A</title><description>{STORY}</description></item></channel></rss>"
    );
    assert!(parse(feed.as_bytes(), "a.html").unwrap().texts[0].text.ends_with(STORY));
    let readme = parse(b"<div align=\"center\"><p>Port</p></div>\n\nIt is **old**.", "README.md").unwrap();
    assert_eq!(readme.texts[0].text, "Port\n\nIt is old.");
}

#[test]
fn a_declared_encoding_is_used_unless_the_text_is_utf8() {
    let options = Options { charset: Some("windows-1251".into()), ..Options::default() };
    for bytes in [b"\xcf\xee\xf0\xf2", "Порт".as_bytes()] {
        assert_eq!(parse_with(bytes, "a", &options).unwrap().texts[0].text, "Порт");
    }
}

#[test]
fn a_recording_of_any_size_gets_a_request_for_a_transcript() {
    for bytes in [&b"ID3\x04\0\0\0\0\0\0\0\0\0\0"[..], b"\0\0\0\x18ftypmp42\0\0\0\0"] {
        for error in [parse(bytes, "a.txt").unwrap_err(), read_all(bytes, "a.txt", 12).unwrap_err()] {
            assert!(error.message.contains("transcript") && error.message.contains("SRT or VTT"), "{error}");
        }
    }
}

#[test]
fn an_image_gives_its_words_or_says_that_it_has_none() {
    if has_program("tesseract", "tesseract-ocr") {
        let read = parse(NOTICE, "a.txt").unwrap();
        assert_eq!(
            (&*read.texts[0].text, read.texts[0].medium),
            ("The harbour opened in 1932.", Medium::Image)
        );

        let mut blank = Cursor::new(Vec::new());
        image::GrayImage::new(64, 64).write_to(&mut blank, image::ImageFormat::Png).unwrap();
        let read = parse(blank.get_ref(), "a.png").unwrap();
        assert_eq!((&*read.texts[0].text, codes(&read)), ("", vec!["NO_TEXT_IN_IMAGE"]));
    }
}

#[test]
fn an_image_is_kept_without_ocr() {
    let read = parse_with(NOTICE, "a.png", &without_tesseract()).unwrap();
    assert_eq!(codes(&read), ["OCR_UNAVAILABLE"]);
    assert!(read.warnings[0].message.contains("tesseract-ocr"));
    assert!(read.texts[0].text.is_empty() && read.texts[0].picture.is_some());
    let skipped = parse_with(NOTICE, "a.png", &Options { skip_ocr: true, ..Options::default() }).unwrap();
    assert_eq!(skipped, Texts { warnings: Vec::new(), ..read });
}
