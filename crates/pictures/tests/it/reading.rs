//! OCR with the real Tesseract.

use std::io::Write;

use assize_pictures::{Ocr, error_levels};
use assize_record::ErrorCode;

use crate::support::{fixture, pixels, png, scene};

const SHORT: &str = "The bridge opened in 1932.";

/// Unless Tesseract or one of its two languages is missing and the test may be skipped.
fn tesseract() -> Option<Ocr> {
    let status = Ocr::default().status().unwrap_or_else(|error| error.message);
    let is_ready = status.ends_with("(eng, ita)");
    if !is_ready {
        assert!(std::env::var_os("ASSIZE_TEST_NO_SKIP").is_none(), "{status}");
        // The test runner would swallow `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipped a test of OCR: {status}");
    }
    is_ready.then(Ocr::default)
}

#[test]
fn a_small_screenshot_is_read_in_paragraphs_whether_light_or_dark() {
    let Some(ocr) = tesseract() else { return };
    for bytes in [fixture("post.png"), fixture("dark-post.png")] {
        let scan = ocr.read(&bytes, "a").unwrap();
        let expected = "Harbour News\n\nThe ferry carried 4,500 passengers on its international route last year, \
                        and I think that it will not run in winter.\n\nPosted on 3 March 2021";
        assert_eq!(scan.text, expected);
        assert!(scan.confidence > 0.85);
    }
}

#[test]
fn a_short_text_is_read_any_way_up() {
    let Some(ocr) = tesseract() else { return };
    let image = pixels(&fixture("short.png"));
    for turned in [image.rotate90(), image.rotate180(), image.rotate270()] {
        let scan = ocr.read(&png(&turned), "a").unwrap();
        assert_eq!((scan.text.as_str(), scan.warnings), (SHORT, vec![]));
    }
}

#[test]
fn italian_and_every_page_of_a_fax_are_read() {
    let Some(ocr) = tesseract() else { return };
    assert_eq!(ocr.read(&fixture("italian.png"), "a").unwrap().text, "La città è più antica di Forlì.");
    let fax = ocr.read(&fixture("two-pages.tif"), "a").unwrap();
    assert_eq!(fax.text, "The first page is about tides.\n\nThe second is about ferries.");
}

#[test]
fn an_image_with_no_text_gives_none() {
    let Some(ocr) = tesseract() else { return };
    assert_eq!(ocr.read(&png(&scene(3)), "a").unwrap(), Default::default());
}

#[test]
fn a_blurred_text_gets_a_warning() {
    let Some(ocr) = tesseract() else { return };
    let scan = ocr.read(&assize_pictures::shrunk(&fixture("post.png"), "a", 170).unwrap(), "a").unwrap();
    assert_eq!(
        scan.warnings.first().map(|warning| warning.code.as_str()),
        Some("OCR_LOW_CONFIDENCE"),
        "{scan:?}"
    );
}

#[test]
fn the_error_level_picture_says_that_it_is_a_hint() {
    let Some(ocr) = tesseract() else { return };
    let levels = pixels(&error_levels(&png(&scene(1).crop_imm(0, 0, 8, 8)), "a").unwrap());
    let text = ocr.read(&png(&levels), "a").unwrap().text;
    assert!(text.contains("hint, not proof"), "{text}");
}

#[test]
fn a_missing_language_is_named_with_its_package() {
    let Some(ocr) = tesseract() else { return };
    let ocr = Ocr { languages: vec!["eng".into(), "xx_yy".into()], ..ocr };
    let scan = ocr.read(&fixture("short.png"), "a").unwrap();
    assert_eq!(scan.text, SHORT);
    assert!(scan.warnings[0].message.contains("apt install tesseract-ocr-xx-yy"), "{scan:?}");
}

#[test]
fn without_tesseract_the_error_says_how_to_install_it() {
    let ocr = Ocr { program: "no-such-tesseract".into(), ..Ocr::default() };
    let error = ocr.read(&fixture("short.png"), "a").unwrap_err();
    assert_eq!(error.code, ErrorCode::Config);
    assert!(["apt install", "brew install", "winget install"].iter().all(|way| error.message.contains(way)));
    // A list of paths is refused before any program is looked for.
    assert_eq!(ocr.read(b"short.png\n", "a").unwrap_err().code, ErrorCode::Validation);
}

#[cfg(unix)]
#[test]
fn a_program_that_hangs_is_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("slow");
    // Written by a child, since a file that any thread here holds open for writing cannot be run.
    let write = "printf '#!/bin/sh\\nexec sleep 60\\n' > \"$0\" && chmod +x \"$0\"";
    assert!(std::process::Command::new("sh").args(["-c", write]).arg(&program).status().unwrap().success());
    let error =
        Ocr { program, timeout_seconds: 1, ..Ocr::default() }.read(&fixture("short.png"), "a").unwrap_err();
    assert!(error.message.contains("timeout_seconds"), "{error}");
}
