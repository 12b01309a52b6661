//! Language, terms and context.

use assize_record::Language;
use assize_text::{cosine, detect_language, keywords, leans_on_context, stems};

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
fn names_from_the_other_language_do_not_decide() {
    for text in [
        "Jack Dylan Grazer ha recitato in It.",
        "The Lord of the Rings uscì nel 1954.",
        "Gone with the Wind vinse otto Oscar.",
        "The Walking Dead è una serie.",
        "Whitney Houston canta I Will Always Love You.",
        "Tom Hanks recita in Catch Me If You Can.",
        "The Who sono una band.",
        "Kathy Bates appare nella serie The Office.",
        "Matthew McConaughey è in The Wolf of Wall Street.",
    ] {
        assert_eq!(detect_language(text), Some(IT), "{text}");
    }
    for text in [
        "Roberto Benigni directed La vita è bella.",
        "Sophia Loren stars in La Ciociara.",
        "Verdi wrote La donna è mobile.",
        "Milano is in Lombardia.",
        "Obama era deficits",
        "Pasta causes diabetes",
        "Costa Rica bans zoos",
        "Tesla sale in China",
        "Ferrari produce cars",
        "Scientists propose pizza",
        "Coca-Cola dissolves teeth",
    ] {
        assert_ne!(detect_language(text), Some(IT), "{text}");
    }
}
