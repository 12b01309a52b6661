//! Spans, languages, scores and the other ways to read.

use assize_intake::{Setting, entities, read, read_claims, read_lines_in, read_one};
use assize_record::{Claim, Depth, Language, Nature, Topic};

use crate::claims;

const EN: Language = Language::EN;

fn one(text: &str) -> Claim {
    claims(read_one(text, EN).unwrap()).remove(0)
}

#[test]
fn a_span_holds_the_claim_and_not_its_wrapping() {
    let text = "😱 raga è vero che il caffè disidrata?? Galileo è nato a Pisa ed è morto ad Arcetri.";
    let found = claims(read(text, EN).unwrap());
    let spans: Vec<&str> = found.iter().map(|claim| claim.span.of(text).unwrap()).collect();
    assert_eq!(spans, ["il caffè disidrata??", "Galileo è nato a Pisa", "è morto ad Arcetri."]);
    assert_eq!(found[2].id.to_string(), "C3");
}

#[test]
fn each_sentence_has_its_language() {
    let found = claims(read("The Moon is made of rock. Il Sole è una stella gialla.", EN).unwrap());
    assert_eq!([found[0].language, found[1].language], [EN, Language::IT]);
    assert_eq!(read("Bats are blind", Language::IT).unwrap().language, EN);
    assert_eq!(read("2 + 2 = 5", Language::IT).unwrap().language, Language::IT);
}

#[test]
fn harm_raises_priority_and_depth() {
    let harmless = one("Canberra is the capital of Australia.");
    let harmful = one("Drinking bleach cures cancer.");
    let tangled = one(
        "The government is secretly hiding data which show that vaccines killed 40,000 people in Europe last year.",
    );
    assert_eq!([harmless.topic, harmful.topic], [Topic::General, Topic::Health]);
    assert!(harmful.priority > harmless.priority && harmless.checkworthiness >= 0.5);
    assert_eq!(
        [harmless, harmful, tangled].map(|claim| claim.suggested_depth),
        [Depth::Quick, Depth::Standard, Depth::Deep]
    );
}

#[test]
fn names_are_found_whole() {
    let text = "Yesterday the Bank of England met NASA. Leonardo da Vinci's notes mention COVID-19 and NASA.";
    assert_eq!(entities(text, EN), ["Bank of England", "NASA", "Leonardo da Vinci", "COVID-19"]);
}

#[test]
fn a_text_with_nothing_to_check_is_one_weak_claim() {
    for text in ["ciao a tutti!", "pls share 🙏", "https://example.com/a", "banana"] {
        let found = claims(read(text, EN).unwrap());
        assert!(
            found.len() == 1 && found[0].nature != Nature::Fact && found[0].checkworthiness < 0.5,
            "{found:?}"
        );
    }
}

#[test]
fn a_row_is_never_split_or_dropped() {
    assert_eq!(
        one("omg bats are blind and owls are deaf. Cats purr.").text,
        "Bats are blind and owls are deaf. Cats purr."
    );
    assert_eq!(one("Who won?").text, "Who won?");
    assert_eq!(claims(read_claims("Does coffee cause cancer?", EN).unwrap()).len(), 1);
}

#[test]
fn every_line_is_a_candidate() {
    let text = "Thank you.\r\n\r\nInflation fell to 2% in 2024.\n???\nThank you.";
    let found = claims(read_lines_in(text, EN, &Setting::default()).unwrap());
    let seen: Vec<_> =
        found.iter().map(|claim| (claim.span.of(text).unwrap(), claim.checkworthiness >= 0.5)).collect();
    assert_eq!(
        seen,
        [
            ("Thank you.", false),
            ("Inflation fell to 2% in 2024.", true),
            ("???", false),
            ("Thank you.", false)
        ]
    );
}
