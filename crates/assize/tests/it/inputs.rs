//! Links, images, documents and recordings, from the command line to the report.

use std::{io::Write, process::Command};

use axum::{Router, http::header::CONTENT_TYPE, routing::get};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::{
    harness::{Home, Outcome},
    samples::{STEEL, each, furnished, items, quick, spanned, warns},
};

const SCREENSHOT: &[u8] = include_bytes!("files/screenshot.png");
/// It has no words. Its EXIF data names a camera, and the position 43°28'2.81"N 11°53'6.45"E.
const PHOTO: &[u8] = include_bytes!("files/photo.jpg");
const MP3: &[u8] = b"ID3\x04\0\0\0\0\0\0\xff\xfb\x90\x64";
const STORY: &[u8] = b"<html><head><title>A new caf\xe9</title><meta name=\"author\" content=\"Jo Doe\">\
    <meta property=\"article:published_time\" content=\"2021-03-03\"><meta property=\"og:site_name\" content=\"Tane \x1b[2JNews\">\
    </head><body><p>The Caf\xe9 Tane served 9,000 meals last year.</p></body></html>";
const WALL: &str = "<html><body><h1>Before you continue</h1><p>We use cookies and data to deliver our services. \
    By clicking Accept all, you consent to our use of cookies.</p><button>Accept all</button></body></html>";

/// A PDF of one page that says [`STEEL`].
fn pdf() -> Vec<u8> {
    let stream = format!("BT /F 12 Tf 50 700 Td ({STEEL}) Tj ET");
    let objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>",
        &format!("<< /Length {} >>\nstream\n{stream}\nendstream", stream.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>",
    ];
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "xref\n0 6\n0000000000 65535 f \n".to_owned());
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{table}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len())
        .into_bytes()
}

/// A site on loopback, which lasts as long as the runtime.
fn site() -> (Runtime, String) {
    let router = Router::new()
        .route("/story", get(async || ([(CONTENT_TYPE, "text/html; charset=iso-8859-1")], STORY)))
        .route("/out", get(async || r#"<html><meta http-equiv="refresh" content="0; url=/story"></html>"#))
        .route("/wall", get(async || WALL))
        .route("/paper", get(async || pdf()))
        .route("/talk", get(async || MP3));
    let runtime = Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    runtime.spawn(axum::serve(listener, router).into_future());
    (runtime, origin)
}

fn has_tesseract() -> bool {
    let found = Command::new("tesseract").arg("-v").output().is_ok();
    if !found {
        let how = "install it with `apt install tesseract-ocr tesseract-ocr-ita`";
        assert!(std::env::var_os("ASSIZE_TEST_NO_SKIP").is_none(), "Tesseract is missing; {how}");
        // The test runner would swallow `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipped a test of OCR: {how}");
    }
    found
}

fn with_tesseract(home: &Home, args: &[&str]) -> Outcome {
    home.assize(args).env("PATH", std::env::var_os("PATH").unwrap()).run()
}

fn fields(value: &Value, names: &str) -> Value {
    names.split(' ').map(|name| value[name].clone()).collect()
}

#[test]
fn a_page_is_read_through_its_wrapper_with_its_author_and_date() {
    let ((_runtime, origin), home) = (site(), Home::new());
    let read = home.json(&["read", &format!("{origin}/out")]);
    assert_eq!(
        fields(&read, "title medium author date url"),
        json!(["A new café", "web_page", "Jo Doe", "2021-03-03", format!("{origin}/story")])
    );
    assert_eq!(fields(&read["site"], "tier registered"), json!([4, null]));
    assert_eq!(
        fields(&read["claims"][0], "text speaker"),
        json!(["The Café Tane served 9,000 meals in 2020.", "Jo Doe"])
    );
    let shown = home.run(&["read", &format!("{origin}/story"), "--lang", "it"]).ok().stdout;
    assert!(shown.contains("di Jo Doe · 2021-03-03") && !shown.contains('\u{1b}'), "{shown}");
}

#[test]
fn a_wall_and_a_recording_are_refused_with_a_way_out() {
    let ((_runtime, origin), home) = (site(), Home::new());
    home.write("talk", MP3);
    let (wall, talk) = (format!("{origin}/wall"), format!("{origin}/talk"));
    for (input, words) in [(&*wall, "cookie"), (&talk, "transcript"), ("talk", "transcript")] {
        for args in
            [&["check", input][..], &["check", STEEL, "--evidence", input], &["library", "add", input]]
        {
            let said = home.run(args).exits(2).stderr;
            assert!(said.contains(words), "{args:?}: {said}");
        }
    }
}

#[test]
fn a_pdf_is_known_by_its_content_wherever_it_comes_from() {
    let ((_runtime, origin), home) = (site(), furnished());
    let address = format!("{origin}/paper");
    let piped = home.assize(&["read", "-", "--json"]).stdin(pdf()).run().ok().json();
    assert_eq!(fields(&piped, "medium text"), json!(["pdf", STEEL]));

    let report = home.json(&quick(&address, &[]));
    assert_eq!(fields(&report["submitted"], "medium url"), json!(["pdf", address]));
    assert_eq!(report["claims"][0]["verdict"], "true");
}

#[test]
fn a_page_in_the_library_is_evidence_but_not_for_itself() {
    let ((_runtime, origin), home) = (site(), Home::new());
    let address = format!("{origin}/paper");
    assert_eq!(home.json(&["library", "add", &address])["added"], 1);
    let verdict =
        |input: &str| home.json(&["check", input, "--depth", "quick"])["claims"][0]["verdict"].clone();
    assert_eq!(verdict(STEEL), "true");
    assert_eq!(verdict(&format!("{address}?utm_source=chat")), "unverifiable");
    assert_eq!(home.json(&["library", "remove", &address])["removed"], 1);
}

#[test]
fn subtitles_give_each_claim_its_speaker_and_time() {
    let home = Home::new();
    home.write(
        "talk.vtt",
        "WEBVTT\n\n00:01:05.000 --> 00:01:09.000\nI hired 90 teachers last year.\n\n\
         00:02:10.000 --> 00:02:14.000\n<v Al Roe>The city closed 12 schools in 2019.\n",
    );
    let args = ["read", "talk.vtt", "--speaker", "Jo Doe", "--said-on", "2023-06-15"];
    let claims: Vec<Value> =
        items(&home.json(&args)["claims"]).iter().map(|claim| fields(claim, "text speaker time")).collect();
    let expected = [
        json!(["Jo Doe hired 90 teachers in 2022.", "Jo Doe", "00:01:05"]),
        json!(["The city closed 12 schools in 2019.", "Al Roe", "00:02:10"]),
    ];
    assert_eq!(claims, expected);
    assert!(home.run(&args).ok().stdout.contains("Said by Al Roe on 2023-06-15 at 00:02:10"));
}

#[test]
fn a_screenshot_gives_its_posts_claims_and_says_that_nobody_checked_it() {
    if !has_tesseract() {
        return;
    }
    let home = Home::new();
    home.write("shot.png", SCREENSHOT);
    home.write("kept.png", SCREENSHOT);
    with_tesseract(&home, &["library", "add", "kept.png"]).ok();
    assert_eq!(home.json(&["library", "list"])[0]["tier"], 4);
    let report = with_tesseract(&home, &["check", "shot.png", "--depth", "quick", "--json"]).ok().json();
    let (claims, image) = (items(&report["claims"]), &report["submitted"]["image"]);
    assert_eq!(each(claims, "/text"), ["Ingrid Solberg designed the Harlow Bridge.", STEEL]);
    assert_eq!(
        image["screenshot"],
        json!({"author": "Ingrid Solberg", "handle": "ingrid_builds", "date": "2021-03-03"})
    );
    assert!(warns(&report, "SCREENSHOT_UNVERIFIED") && !items(&image["search_links"]).is_empty());
    // Its copy is shown, and does not vouch for it.
    assert!(each(items(&image["library_matches"]), "/id")[0].ends_with("kept.png"));
    assert_eq!(each(claims, "/verdict"), ["unverifiable"; 2]);
}

#[test]
fn an_image_with_no_text_is_described_and_needs_a_claim_to_be_checked() {
    if !has_tesseract() {
        return;
    }
    let home = furnished();
    home.write("photo.jpg", PHOTO);
    let read = with_tesseract(&home, &["read", "photo.jpg", "--error-levels", "levels.png", "--json"]).ok();
    assert!(!read.stdout.contains("43.4") && !read.stdout.contains("2.81"));
    let read = read.json();
    assert_eq!(fields(&read, "text claims"), json!(["", []]));
    assert_eq!(fields(&read["image"]["exif"], "camera has_position"), json!(["Acme Snap 1", true]));
    assert!(warns(&read, "NO_TEXT_IN_IMAGE"));
    assert!(std::fs::read(home.path("levels.png")).unwrap().starts_with(b"\x89PNG"));

    assert!(with_tesseract(&home, &["check", "photo.jpg"]).exits(2).stderr.contains("--claim"));
    let shown =
        with_tesseract(&home, &quick("photo.jpg", &["--claim", STEEL, "--error-levels", "levels.png"]));
    let shown = shown.ok().stdout;
    for words in ["Acme Snap 1", "a hint and not proof", "TRUE:", "Only the words of the claim are judged"] {
        assert!(shown.contains(words), "{shown}");
    }
    home.run(&["read", "photo.jpg", "--error-levels", "photo.jpg"]).exits(2);
    assert_eq!(std::fs::read(home.path("photo.jpg")).unwrap(), PHOTO);
}

#[test]
fn without_tesseract_check_and_doctor_say_how_to_install_it() {
    let home = Home::new();
    home.write("shot.png", SCREENSHOT);
    home.write("none.toml", "[intake]\nvision_model = \"mine:eye\"\nocr.program = \"no-such-tesseract\"");
    let run = |args: &[&str]| home.run(&[args, &["--config", "none.toml", "--seats", "local"]].concat());
    assert!(run(&["check", "shot.png"]).exits(2).stderr.contains("tesseract-ocr"));
    assert!(run(&["doctor"]).ok().stdout.contains("tesseract-ocr"));
    // No model is asked where the seats are local.
    assert_eq!(
        each(items(&run(&["read", "shot.png", "--json"]).ok().json()["warnings"]), "/code"),
        ["OCR_UNAVAILABLE"]
    );
}

#[test]
fn a_file_from_a_look_alike_site_gets_tier_4_unless_its_tier_is_given() {
    let home = Home::new();
    home.write("a.md", "---\nurl: https://reuters.com.example.org/a\n---\nOwls bark.");
    assert!(warns(&home.json(&["library", "add", "a.md"]), "TIER_LOWERED"));
    assert_eq!(home.json(&["library", "list"])[0]["tier"], 4);
    home.json(&["library", "add", "a.md", "--tier", "2"]);
    assert_eq!(home.json(&["library", "list"])[0]["tier"], 2);
}

#[test]
fn a_pages_headline_is_tried_and_the_page_does_not_vouch_for_itself() {
    let (home, body) = (Home::new(), "The Café Tane served 9,000 meals in 2020.");
    let headline = "Mayor Bans All Cars From Westmere";
    home.write(
        "docs/a.html",
        format!("<html><title>{headline}</title><h1>{headline}</h1><p>{body}</p></html>"),
    );
    assert_eq!(home.json(&["read", "docs/a.html"])["text"], body);
    let report = home.json(&quick("./docs/a.html", &["--save", "case.json"]));
    let case: Value = serde_json::from_slice(&std::fs::read(home.path("case.json")).unwrap()).unwrap();
    let (text, claims) = (case["submission"].as_str().unwrap(), items(&report["claims"]));
    let said: Vec<_> = claims.iter().map(|claim| spanned(text, &claim["span"])).collect();
    assert!(said.len() == 2 && said.contains(&headline.into()) && said.contains(&body.into()), "{said:?}");
    assert_eq!(each(claims, "/verdict"), ["unverifiable"; 2]);
    assert!(warns(&report, "SUBMISSION_LEFT_OUT"));
}
