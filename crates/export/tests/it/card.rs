//! The card, as OCR reads it back.

use assize_export::{CARD_SIZE, Edition, Format, render};
use assize_record::{Alert, AlertKind};
use resvg::tiny_skia::Pixmap;

use crate::samples::*;

#[test]
fn a_card_shows_the_verdict_its_date_both_sides_and_any_doubt() {
    let mut report = report();
    report.claims[0].exhibits[2].source.supplied = true;
    report.alerts = vec![Alert { kind: AlertKind::Scam, message: "Send no money.".into() }];
    let text = seen(&report, &noted("We rang the council."), Format::Png);
    for words in
        ["scam warning", "false", CLAIM, AGAINST, FOR, "unconfirmed", "owner", "the council", "june 2026"]
    {
        assert!(text.contains(&words.to_lowercase()), "{words} in {text}");
    }
}

#[test]
fn no_text_runs_off_a_card() {
    for long in ["Perché è così lungo? ".repeat(200), "W".repeat(3000), "שלום 世界 🌍 e\u{301} ".repeat(99)]
    {
        let mut report = report();
        report.claims[0].text.clone_from(&long);
        for exhibit in &mut report.claims[0].exhibits {
            (exhibit.quote, exhibit.source.title, exhibit.source.url) = (long.clone(), long.clone(), None);
        }
        let edition =
            Edition { url: Some(format!("https://example.org/{}", "r".repeat(200))), ..noted(&long) };
        let card = Pixmap::decode_png(&render(&report, &edition, Format::Png).unwrap()).unwrap();
        assert_eq!((card.width(), card.height()), CARD_SIZE);
        let sides = (20..630).flat_map(|y| (0..50).chain(1150..1200).map(move |x| (x, y)));
        let foot = (615..630).flat_map(|y| (0..1200).map(move |x| (x, y)));
        assert_eq!(sides.chain(foot).find(|(x, y)| card.pixel(*x, *y) != card.pixel(0, 300)), None);
    }
}
