//! Language, terms, context and negation.

use assize_record::Language;
use assize_text::{cosine, detect_language, keywords, leans_on_context, stems, without_negation};

const EN: Language = Language::EN;
const IT: Language = Language::IT;

#[test]
fn short_sentences_get_their_language() {
    for (text, code) in [
        ("Vaccines cause autism.", "en"),
        ("Bats are blind", "en"),
        ("5g causes covid", "en"),
        ("Leonardo da Vinci painted La Gioconda.", "en"),
        ("Rio de la Plata is in Argentina.", "en"),
        ("I vaccini causano l'autismo.", "it"),
        ("Bill Gates è morto", "it"),
        ("whatsapp diventa a pagamento", "it"),
        ("Las vacunas causan autismo en los niños.", "es"),
        ("La tour Eiffel est à Paris et mesure 330 mètres.", "fr"),
        ("Die Erde ist eine Scheibe.", "de"),
        ("Земля вращается вокруг Солнца каждый год, и это известно всем.", "ru"),
    ] {
        assert_eq!(detect_language(text), code.parse().ok(), "{text}");
    }
    assert_eq!(detect_language("Pizza"), None);
    assert_eq!(detect_language("2 + 2 = 5"), None);
}

#[test]
fn stems_ignore_form_and_negation() {
    assert_eq!(stems("The vaccines didn't cause Crohn's", EN), stems("vaccine causes crohn", EN));
    assert_eq!(stems("L'università non è nelle città", IT), stems("universita citta", IT));
    assert!(cosine("Cats chase mice", "a cat chased mice", EN) > 0.99);
    assert_eq!(cosine("Cats chase mice", "the", EN), 0.0);
}

#[test]
fn names_lead_the_keywords() {
    assert_eq!(
        keywords("People never saw the telescope of Galileo, the telescope", EN),
        ["galileo", "telescope", "saw", "people"]
    );
}

#[test]
fn pronouns_and_dropped_subjects_lean_on_context() {
    for text in ["He won.", "However, they left.", "This effect fades.", "In 1905 she moved."] {
        assert!(leans_on_context(text, EN), "{text}");
    }
    for text in ["Curie won.", "It is known that bats see.", "In 1905 Curie moved."] {
        assert!(!leans_on_context(text, EN), "{text}");
    }
    for text in ["È nato a Pisa.", "Nel 1610 scoprì quattro lune.", "La sua opera resta."] {
        assert!(leans_on_context(text, IT), "{text}");
    }
    assert!(!leans_on_context("Galileo è nato a Pisa.", IT));
}

#[test]
fn one_negation_of_the_whole_claim_is_removed() {
    for (claim, twin, language) in [
        ("Sugar does not cause acne.", "Sugar does cause acne.", EN),
        ("Pluto isn’t a planet.", "Pluto is a planet.", EN),
        ("Pigs cannot swim.", "Pigs can swim.", EN),
        ("Curie never won.", "Curie won.", EN),
        ("Zinc has no effect on colds.", "Zinc has an effect on colds.", EN),
        ("Venus has no moons.", "Venus has moons.", EN),
        ("It is false that bats are blind.", "Bats are blind.", EN),
        ("Dante non è mai stato a Parigi.", "Dante è stato a Parigi.", IT),
        ("Non esistono cure.", "Esistono cure.", IT),
        ("Non è vero che i tori odiano il rosso.", "I tori odiano il rosso.", IT),
    ] {
        assert_eq!(without_negation(claim, language).as_deref(), Some(twin));
    }
}

#[test]
fn other_negations_give_no_twin() {
    for claim in [
        "Bats see.",
        "Bats are not blind and do not bite.",
        "People who do not smoke live longer.",
        "Bats are not only fast.",
        "Bond starred in Never Say Never Again.",
        "He wrote \"I do not care\".",
        "Some birds do not fly.",
    ] {
        assert_eq!(without_negation(claim, EN), None, "{claim}");
    }
    assert_eq!(without_negation("Chi non fuma vive di più.", IT), None);
    assert_eq!(without_negation("I paesi non europei sono esclusi.", IT), None);
}
