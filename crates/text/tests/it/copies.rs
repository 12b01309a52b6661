//! Near-copies.

use assize_text::Fingerprint;

const STORY: &str = "The harbour bridge reopened on Monday after eleven months of repairs to its cables. \
    Engineers replaced the worn anchors and resurfaced both lanes, the city council said. Traffic had been \
    sent through the old tunnel, which doubled the journey for most commuters. A footpath opens in spring.";

fn copies(a: &str, b: &str) -> bool {
    let (a, b) = (Fingerprint::of(a), Fingerprint::of(b));
    assert_eq!(a.resembles(&b), b.resembles(&a));
    a.resembles(&b)
}

#[test]
fn edits_headers_and_excerpts_are_copies() {
    assert!(copies(STORY, &STORY.replace("Monday", "Tuesday").replace("worn", "rusty").to_uppercase()));
    assert!(copies(STORY, &format!("Daily Post, 3 May 2024. {STORY} Subscribe for more local news.")));
    assert!(copies(STORY, &STORY[..170]));
}

#[test]
fn another_report_of_the_same_event_is_no_copy() {
    let other = "After eleven months, drivers can cross the harbour bridge again. The city council said that \
        new anchors now hold the cables, and that commuters no longer need the old tunnel.";
    assert!(!copies(STORY, other));
    assert!(!copies("", ""));
}

#[test]
fn a_negation_or_a_figure_makes_another_statement() {
    let text = "The new harbour bridge in the north of the old city is open to cars and is 300 metres long";
    assert!(copies(text, text));
    assert!(!copies(text, &text.replace("is open", "is not open")));
    assert!(!copies(text, &text.replace("300", "500")));
}
