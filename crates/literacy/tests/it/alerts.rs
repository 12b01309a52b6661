use assize_literacy::{is_about_health, is_medically_dangerous};
use assize_record::{AlertKind, Language, Technique};

use crate::{cases, examine};

pub const FILES: [(&str, Language); 2] = [
    (include_str!("cases/alerts-en.txt"), Language::EN),
    (include_str!("cases/alerts-it.txt"), Language::IT),
];

fn alerts(text: &str, language: Language) -> String {
    let kinds: Vec<_> = examine(text, language).alerts.iter().map(|alert| alert.kind.as_str()).collect();
    if kinds.is_empty() { "none".into() } else { kinds.join(" ") }
}

/// The cases that get another alert than their heading names, once they are retyped.
fn assert_alerts(retyped: impl Fn(&str) -> String) {
    let mut wrong = Vec::new();
    for (file, language) in FILES {
        for (expected, line) in cases(file) {
            let text = retyped(line);
            let found = alerts(&text, language);
            wrong.extend((found != expected).then(|| format!("[{expected}] {text} gave {found}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn scams_and_dangerous_advice_are_warned_of_and_reports_of_them_are_not() {
    assert_alerts(str::to_owned);
}

#[test]
fn alerts_do_not_hang_on_how_a_text_was_typed() {
    assert_alerts(str::to_uppercase);
    assert_alerts(str::to_lowercase);
    assert_alerts(|text| text.replace('\'', "’").replace(' ', "\u{a0}").replace('è', "e\u{300}"));
    assert_alerts(|text| format!("\u{feff}⚠️ {}\r\n", text.replace("ur", "u\u{200b}r").replace("n't", "nt")));
}

#[test]
fn a_short_text_is_warned_of_though_its_language_was_guessed_wrongly() {
    assert_eq!(alerts("Mandami il PIN", Language::EN), "scam");
    assert_eq!(alerts("Drink bleach", Language::IT), "health");
}

#[test]
fn what_is_dangerous_is_about_health_and_its_alert_names_a_professional() {
    for (file, language) in FILES {
        for (expected, text) in cases(file) {
            assert_eq!(is_medically_dangerous(text, language), expected == "health", "{text}");
            if expected == "health" {
                let alert = &examine(text, language).alerts[0];
                assert!(
                    is_about_health(text, language)
                        && alert.message.contains(language.pick("doctor", "medico"))
                );
            }
        }
    }
}

#[test]
fn health_is_told_from_its_metaphors() {
    for (text, language, expected) in [
        ("Carrots improve your eyesight.", Language::EN, true),
        ("Eggs raise cholesterol.", Language::EN, true),
        ("Lo zenzero fa passare il raffreddore.", Language::IT, true),
        ("The Great Depression began in 1929.", Language::EN, false),
        ("A computer virus closed the port.", Language::EN, false),
        ("Il ponte è stato aperto nel 1932.", Language::IT, false),
    ] {
        assert_eq!(is_about_health(text, language), expected, "{text}");
    }
}

#[test]
fn the_marks_of_a_scam_are_firm_and_an_ordinary_request_is_a_hint() {
    let scam =
        examine("Dear customer, confirm your PIN and pay the $5 fee at paypa1.top today.", Language::EN);
    for mark in [
        Technique::Impersonation,
        Technique::CredentialRequest,
        Technique::MoneyRequest,
        Technique::LookAlikeLink,
    ] {
        assert!(scam.flags.iter().any(|flag| flag.technique == mark && !flag.weak), "{mark:?} in {scam:?}");
    }
    assert!(
        scam.alerts[0].message.contains("asks for codes or personal details, asks for money and has a link")
    );
    let pizza = examine("Can you send me £20 for the pizza?", Language::EN);
    assert!(pizza.has(Technique::MoneyRequest) && pizza.flags.iter().all(|flag| flag.weak));
}

#[test]
fn marks_far_apart_in_a_long_text_make_no_scam() {
    let text =
        |between| format!("Your card has expired. {}Click here.", "The river is wide. ".repeat(between));
    assert!(examine(&text(1), Language::EN).warns_of(AlertKind::Scam));
    assert!(!examine(&text(20), Language::EN).warns_of(AlertKind::Scam));
}
