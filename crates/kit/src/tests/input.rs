//! What is refused, and how.

use assize_record::{Error, ErrorCode, Language};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{
    TODAY,
    claims::{CASES, cases, for_each, write},
    kit,
};
use crate::{Kit, MAX_CHARS, Platform, Request, local};

const FIELDS: [&str; 3] = ["claim_text", "platform", "user_confidence"];

fn with(field: &str, value: Value) -> Result<Kit, Error> {
    let mut body =
        json!({"claim_text": "The bridge opened in 1932.", "platform": "X", "user_confidence": 50});
    body[field] = value;
    local(&Request::from_json(&body)?, TODAY)
}

#[track_caller]
fn refused(field: &str, value: Value) -> String {
    let error = with(field, value).unwrap_err();
    assert!(error.code == ErrorCode::Validation && error.message.contains(field), "{error:?}");
    error.message
}

fn seeded(seed: u64, mut case: impl FnMut(&mut Rng)) {
    let mut rng = Rng::with_seed(seed);
    (0..CASES).for_each(|_| case(&mut rng));
}

#[test]
fn property_01_every_missing_field_is_named() {
    seeded(1, |rng| {
        let (absent, mut body) = (rng.u8(1..8), json!({}));
        for (bit, (field, value)) in
            FIELDS.into_iter().zip([json!("A claim"), json!("X"), json!(5)]).enumerate()
        {
            if absent >> bit & 1 == 0 {
                body[field] = value;
            } else if rng.bool() {
                body[field] = Value::Null;
            }
        }
        let error = Request::from_json(&body).unwrap_err();
        assert_eq!(error.code, ErrorCode::Validation);
        assert_eq!(
            FIELDS.map(|field| error.message.contains(field)),
            FIELDS.map(|field| body[field].is_null())
        );
    });
}

#[test]
fn property_02_more_than_5000_characters_are_refused() {
    seeded(2, |rng| {
        let letter = rng.choice(["a", "è", "🌍"]).unwrap();
        assert!(refused("claim_text", letter.repeat(MAX_CHARS + rng.usize(1..2000)).into()).contains("5000"));
        assert!(Request::new(&letter.repeat(MAX_CHARS), None, None).is_ok());
    });
}

#[test]
fn property_03_a_confidence_outside_0_to_100_is_refused() {
    seeded(3, |rng| {
        let beyond = 1 << rng.u8(..40);
        refused(
            "user_confidence",
            if rng.bool() { -rng.i64(1..=beyond) } else { 100 + rng.i64(1..=beyond) }.into(),
        );
    });
    for odd in [json!(50.5), json!("high"), json!(true), json!([1]), json!("NaN")] {
        refused("user_confidence", odd);
    }
    for (given, read) in [(json!(0), 0), (json!(100), 100), (json!("70 %"), 70), (json!(30.0), 30)] {
        assert_eq!(with("user_confidence", given).unwrap().user_confidence, Some(read));
    }
}

#[test]
fn property_40_an_error_is_a_message_and_a_code() {
    seeded(40, |rng| {
        let (field, value, code) = rng
            .choice([
                ("platform", "{MySpace|Orkut|} #", "VALIDATION_ERROR"),
                ("user_confidence", "#0", "VALIDATION_ERROR"),
                ("language", "#", "VALIDATION_ERROR"),
                ("has_image", "#", "VALIDATION_ERROR"),
                ("claim_text", "{???|🙂|# #|https://example.org/#}", "PROCESSING_ERROR"),
                ("claim_text", "Правительство отменило # законов", "LANGUAGE_ERROR"),
            ])
            .unwrap();
        let error = with(field, write(value, rng).into()).unwrap_err();
        assert!(!error.message.is_empty());
        assert_eq!(json!(error), json!({"error_code": code, "error_message": error.message}));
    });
}

#[test]
fn property_49_an_empty_claim_is_refused() {
    seeded(49, |rng| {
        let blank: String = (0..rng.usize(..6))
            .map(|_| rng.choice(" \t\n\r\u{a0}\u{feff}\u{200b}".chars().collect::<Vec<_>>()).unwrap())
            .collect();
        refused("claim_text", blank.into());
    });
}

#[test]
fn property_50_italian_is_read_and_another_language_is_told_so() {
    let italian = [
        "{Il governo|La regione} ha {chiuso|venduto} # {scuole|ospedali} nel @.",
        "I vaccini causano {l'autismo|la febbre}",
    ];
    for_each(&cases(50, &italian), |kit, _| {
        kit.language == Language::IT && kit.claim_summary.starts_with("Il post")
    });
    seeded(50, |rng| {
        let foreign = [
            "El gobierno ha cerrado # {escuelas|hospitales} en los últimos años.",
            "Les vaccins sont dangereux pour les {enfants|femmes}.",
            "Die Regierung hat # {Schulen|Kliniken} geschlossen und das ist nicht gut.",
            "O governo não pagou os # {professores|médicos}.",
            "政府は#の学校を閉鎖しました",
            "Las vacunas causan autismo en los niños",
            "Die Erde ist {flach|hohl}",
        ];
        let error = with("claim_text", write(rng.choice(foreign).unwrap(), rng).into()).unwrap_err();
        assert!(
            error.code == ErrorCode::Language && error.message.contains("English and Italian"),
            "{error:?}"
        );
    });
}

#[test]
fn a_short_english_claim_is_never_taken_for_another_language() {
    for text in [
        "Vaccines kill",
        "5G causes covid",
        "Elvis lives",
        "Pope dies",
        "Los Angeles bans cars",
        "El Niño ends",
        "Beyoncé quit",
        "Pelé died",
        "No",
        "Café au lait cures flu",
        "Son dies en route",
        "MAN BITES DOG",
        "Las Vegas floods",
        "Déjà vu predicts dementia",
        "Hay fever kills",
        "Jalapeño cures flu",
        "Op-ed met anger",
        "los angeles 1992 riots",
        "AU peacekeepers killed in Somalia",
    ] {
        assert_eq!(kit(text).language, Language::EN, "{text}");
    }
}

#[test]
fn the_kit_is_in_the_language_asked_for_or_says_that_it_is_not() {
    assert!(with("language", "it".into()).unwrap().share_safe_summary.starts_with("Non ho"));
    let french = with("language", "fr".into()).unwrap();
    assert_eq!((french.language, &*french.warnings[0].code), (Language::EN, "LANGUAGE_UNAVAILABLE"));
}

#[test]
fn platforms_are_read_as_people_type_them() {
    for (name, platform) in [
        ("x", Platform::X),
        ("twitter", Platform::X),
        ("TIKTOK", Platform::TikTok),
        (" You Tube", Platform::YouTube),
    ] {
        assert_eq!(with("platform", name.into()).unwrap().platform, platform);
    }
}

#[test]
fn any_text_gets_a_whole_kit_or_a_clear_refusal() {
    let pieces = "\"|“|«|»|'|.|!|?| | | |\n|\u{1b}[2J|\u{202e}|İ|ß|é|🌍|5|%|12/03/2020|May|Trump|Joe Biden|Lega|http://a.b/c|a.io|is|not|shocking|cure|said|è|{|<b>";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut rng = Rng::with_seed(7);
    for _ in 0..3 * CASES {
        let text: String = (0..rng.usize(1..30)).map(|_| *rng.choice(&pieces).unwrap()).collect();
        match with("claim_text", text.clone().into()) {
            Ok(kit) => {
                assert!((3..=7).contains(&kit.tests_to_run.len()), "{text:?}");
                assert!(
                    !(kit.lines().concat() + &kit.claim_summary).contains(['\u{1b}', '\u{202e}', '\n']),
                    "{text:?}"
                );
            }
            Err(error) => assert!(error.code.is_bad_input(), "{text:?}"),
        }
    }
}
