//! A case file's signature, and what an audit names.

use assize_export::{Key, ProblemKind, ProblemKind::*, audit, read, sign};
use assize_record::{CaseFile, ErrorCode, sha256_hex};
use serde_json::{Value, json};

use crate::samples::*;

fn signed(case: &CaseFile, key: &Key) -> Value {
    serde_json::from_slice(&sign(case, &noted("Mine."), key).unwrap()).unwrap()
}

#[track_caller]
fn assert_named(alter: impl FnOnce(&mut Value), expected: &[(ProblemKind, &str)]) {
    let mut file = signed(&case(), &Key::generate().unwrap());
    alter(&mut file);
    let audit = audit(file.to_string().as_bytes()).unwrap();
    let named: Vec<_> = audit.problems.iter().map(|problem| (problem.kind, &*problem.part)).collect();
    assert_eq!((audit.intact, &*named), (false, expected));
}

fn claim(file: &mut Value) -> &mut Value {
    &mut file["report"]["claims"][0]
}

#[test]
fn an_untouched_file_passes_however_it_was_saved() {
    let key = Key::generate().unwrap();
    for case in [case(), answered()] {
        let mut file = signed(&case, &key);
        let pretty = format!("{file:#}");
        file.sort_all_objects();
        file["format"] = json!(1.0);
        let exhibit = file.pointer_mut(if case.report.answer.is_some() {
            "/report/exhibits/0"
        } else {
            "/report/claims/0/exhibits/0"
        });
        let start = &mut exhibit.unwrap()["span"][0];
        *start = json!(start.as_f64());
        let utf16 = format!("\u{feff}{pretty}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let respelled = file.to_string().replace(":0.0,", ":0,").replace('é', "\\u00e9");
        for bytes in
            [format!("\u{feff}{}", pretty.replace('\n', "\r\n")).into_bytes(), utf16, respelled.into()]
        {
            let audit = audit(&bytes).unwrap();
            assert_eq!((audit.problems, audit.signer), (vec![], Some(key.public())));
            assert_eq!((audit.intact, audit.quotations, audit.sources), (true, 3, 2));
            let saved = read(&bytes).unwrap();
            assert_eq!((&saved.report, saved.editor_note.as_deref()), (&case.report, Some("Mine.")));
        }
    }
}

#[test]
fn each_alteration_is_named() {
    assert_named(|file| claim(file)["verdict"] = json!("maybe"), &[(Altered, "claim C1: verdict")]);
    assert_named(
        |file| claim(file)["exhibits"][1]["quote"] = json!("It opened."),
        &[(Quotation, "exhibit E2")],
    );
    assert_named(|file| claim(file)["exhibits"][1]["span"] = json!([9, 999]), &[(Quotation, "exhibit E2")]);
    assert_named(
        |file| claim(file)["exhibits"][1]["lead_in"] = json!("Not so."),
        &[(Quotation, "exhibit E2")],
    );
    assert_named(|file| claim(file)["exhibits"][2]["source"]["tier"] = json!(1), &[(Altered, "exhibit E3")]);
    assert_named(
        |file| drop(claim(file)["exhibits"].as_array_mut().unwrap().remove(0)),
        &[(Removed, "exhibit E1")],
    );
    assert_named(|file| claim(file)["exhibits"].as_array_mut().unwrap().reverse(), &[(Altered, "file")]);
    assert_named(|file| file["editor_note"] = json!("Theirs."), &[(Altered, "editor_note")]);
    assert_named(|file| file["report"]["approved"] = json!(true), &[(Added, "report: approved")]);
    assert_named(
        |file| file["report"]["claims"].as_array_mut().unwrap().push(json!({"id": "C2", "text": ""})),
        &[(Added, "claim C2")],
    );
    assert_named(
        |file| drop(file["sources"].as_array_mut().unwrap().pop()),
        &[(MissingSource, "exhibit E3"), (Removed, "source blog")],
    );
    assert_named(
        |file| file["sources"][1]["text"] = json!(format!("I remember it all.. {FOR}")),
        &[(Hash, "source blog")],
    );
}

#[test]
fn a_forgery_with_fresh_hashes_fails_by_its_signature() {
    let forge = |file: &mut Value| {
        let text = format!("I remember it all.. {FOR}");
        claim(file)["exhibits"][2]["source"]["sha256"] = json!(sha256_hex(&text));
        file["sources"][1] = json!({"id": "blog", "sha256": sha256_hex(&text), "text": text});
    };
    assert_named(forge, &[(Altered, "exhibit E3"), (Altered, "source blog")]);
    let other = Key::generate().unwrap().public();
    assert_named(|file| file["signature"]["public_key"] = json!(other), &[(Signature, "signature")]);
    assert_named(|file| drop(file.as_object_mut().unwrap().remove("signature")), &[(Signature, "signature")]);
}

#[test]
fn no_value_of_a_file_can_change_unnoticed() {
    fn leaves(value: &Value, at: String) -> Vec<String> {
        match value {
            Value::Object(fields) => {
                fields.iter().flat_map(|(name, it)| leaves(it, format!("{at}/{name}"))).collect()
            }
            Value::Array(items) if !items.is_empty() => leaves(&items[0], format!("{at}/0")),
            _ => vec![at],
        }
    }
    let file = signed(&case(), &Key::generate().unwrap());
    let places = leaves(&file, String::new());
    assert!(places.len() > 100);
    for place in places {
        let mut altered = file.clone();
        *altered.pointer_mut(&place).unwrap() = json!(7);
        let is_refused = |error: assize_record::Error| place == "/format" && error.message.contains("update");
        assert!(audit(altered.to_string().as_bytes()).map_or_else(is_refused, |it| !it.intact), "{place}");
    }
}

#[test]
fn a_field_given_twice_is_named() {
    let file = signed(&case(), &Key::generate().unwrap()).to_string();
    let audit =
        audit(file.replace(r#""verdict":"false""#, r#""verdict":"true","verdict":"false""#).as_bytes());
    assert_eq!(audit.unwrap().problems.iter().map(|problem| &*problem.part).collect::<Vec<_>>(), ["verdict"]);
}

#[test]
fn a_signature_does_not_excuse_a_false_quotation_or_another_signer() {
    let (mut case, key) = (case(), Key::generate().unwrap());
    let mut by_other = audit(&sign(&case, &noted(""), &Key::generate().unwrap()).unwrap()).unwrap();
    assert!(by_other.intact);
    by_other.require_signer(&key.public());
    assert!(!by_other.intact);

    case.report.claims[0].exhibits[1].quote = AGAINST.replace("1932", "1975");
    let problems = audit(&sign(&case, &noted(""), &key).unwrap()).unwrap().problems;
    let message = "It quotes “The bridge opened in 1975.”, where guide has “The bridge opened in 1932.”.";
    assert_eq!(problems.iter().map(|problem| &*problem.message).collect::<Vec<_>>(), [message]);
}

#[test]
fn what_is_no_case_file_is_refused_with_its_cause() {
    let bare = serde_json::to_string(&report()).unwrap();
    let causes = [
        ("", "empty"),
        ("%PDF", "not the JSON"),
        ("{\"a\":", "cut short"),
        ("{}", "no report"),
        ("{\"format\":2}", "update"),
        (&bare, "--save"),
    ];
    for (file, cause) in causes {
        let error = audit(file.as_bytes()).unwrap_err();
        assert!(error.code == ErrorCode::Validation && error.message.contains(cause), "{error}");
    }
}

#[test]
fn an_install_keeps_one_private_key_and_never_replaces_it() {
    let home = tempfile::tempdir().unwrap();
    let (folder, file) = (home.path().join("data"), home.path().join("data/signing.key"));
    let keys = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| Key::open(&folder).unwrap().public())).map(|it| it.join().unwrap())
    });
    assert!(keys.iter().all(|key| *key == Key::open(&folder).unwrap().public()));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    std::fs::write(&file, "half").unwrap();
    assert!(Key::open(&folder).unwrap_err().message.contains("damaged"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "half");
}
