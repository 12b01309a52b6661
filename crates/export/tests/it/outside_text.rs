//! Text from outside stays text, and nothing private is offered for sharing.

use assize_export::{Edition, Format};
use assize_record::{Report, Search};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::Value;

use crate::samples::*;

const MARKUP: [&str; 8] = [
    "</script><script>alert(1)</script>",
    "\"><img src=x onerror=alert(1)> &amp; <!--",
    "[click](javascript:alert(1)) ![i](https://evil.example) <javascript:alert(1)>",
    "# *a* __b__ `c` ~~d~~ $e$ | f | \\ {#g} #",
    "1. [E2](javascript:alert(1)) www.evil.example https://evil.example wow!",
    "- [ ] x",
    "---",
    "[E2]: javascript:alert(1)",
];

fn filled_with(words: &str) -> Report {
    let mut report = report();
    let claim = &mut report.claims[0];
    (claim.text, claim.summary, claim.transcript[0].text) = (words.into(), Some(words.into()), words.into());
    claim.utterance.speaker = Some(words.into());
    for exhibit in &mut claim.exhibits {
        (exhibit.quote, exhibit.source.title) = (words.into(), words.into());
        exhibit.source.publisher = Some(words.into());
    }
    claim.exhibits[1].source.url = Some("javascript:alert(1)".into());
    claim.exhibits[2].source.url = Some("https://example.org/a)\"><b>?q=\\)'".into());
    report.debrief.as_mut().unwrap().next_time = vec![words.into()];
    report
}

/// The elements of a Markdown text, and its words.
fn parsed(markdown: &str) -> (Vec<String>, String) {
    let (mut elements, mut words) = (Vec::new(), String::new());
    for event in Parser::new_ext(markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(text) => words += &text,
            Event::Start(Tag::Link { dest_url, .. }) => elements.push(dest_url.into_string()),
            other => elements.push(format!("{other:?}")),
        }
    }
    (elements, words)
}

#[test]
fn markup_adds_no_element_to_markdown() {
    let markdown = |words| text(&filled_with(words), &noted(words), Format::Markdown);
    let (plain, plain_words) = parsed(&markdown("harmless"));
    for markup in MARKUP {
        let text = markdown(markup);
        assert_eq!(parsed(&text), (plain.clone(), plain_words.replace("harmless", markup)));
        assert!(
            ["<", "https://evil", "www.evil", "javascript:a"].iter().all(|bare| !text.contains(bare)),
            "{text}"
        );
    }
}

#[test]
fn markup_adds_no_element_to_html() {
    let tags = |words| {
        let html = text(&filled_with(words), &noted(words), Format::Html);
        let html = html.replace("<a href=\"#E2\">E2</a>", "E2");
        assert!(!html.contains("href=\"javascript") && !html.contains("<script"));
        (html.matches('<').count(), html.matches('>').count(), html.matches('"').count())
    };
    for markup in MARKUP {
        assert_eq!(tags(markup), tags("harmless"), "{markup}");
    }
}

#[test]
fn markup_is_kept_as_words_in_claim_review_and_pdf() {
    for markup in &MARKUP[..3] {
        let json = text(&filled_with(markup), &noted(markup), Format::ClaimReview);
        assert!(!json.contains(['<', '>', '&']), "{json}");
        let review: Value = serde_json::from_str(&json).unwrap();
        assert_eq!(
            (&review["claimReviewed"], review["citation"][0]["isPartOf"].get("url")),
            (&(*markup).into(), None)
        );

        let pdf = text(&filled_with(markup), &noted(markup), Format::Pdf);
        let (words, links) = pdf.split_once("Page Type URL").unwrap();
        assert!(words.contains(markup) && links.contains("example.org") && !links.contains("alert"), "{pdf}");
    }
}

#[test]
fn control_codes_are_dropped() {
    for format in WORDED {
        let words = "a\u{1b}[2J\u{202e}\0b";
        let text = text(&filled_with(words), &noted(words), format);
        assert!(!text.contains(['\u{1b}', '\u{202e}', '\0']) && !text.contains("u001b"), "{format}");
    }
}

#[test]
fn no_private_address_or_folder_is_shared() {
    let places = [
        "127.0.0.1:8080",
        "localhost:8080",
        "[::1]:8080",
        "192.168.1.4",
        "nas.local",
        "me:secret@example.org",
    ];
    for (place, format) in places.into_iter().flat_map(|place| WORDED.map(|format| (place, format))) {
        let (address, mut report) = (format!("http://{place}/hidden"), report());
        let claim = &mut report.claims[0];
        claim.exhibits[1].source.url = Some(address.clone());
        let file = &mut claim.exhibits[2].source;
        (file.id, file.title, file.url) = ("/home/hidden/notes.txt".into(), String::new(), None);
        claim.searches = vec![Search {
            source: "Kiwix".into(),
            query: "q".into(),
            found: 0,
            failure: Some(address.clone()),
        }];
        let text = text(&report, &Edition { editor_note: None, url: Some(address) }, format);
        assert!(
            !text.contains(place) && !text.contains("/hidden") && text.contains("notes.txt"),
            "{place} in {format}"
        );
    }
}
