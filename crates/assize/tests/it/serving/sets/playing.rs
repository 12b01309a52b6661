//! The practice sets: what is held back, what scores, and what earns reputation.

use serde_json::{Value, json};

use super::{Case, ROOMY, call, cases, play_all, points, reputation};
use crate::{
    samples::{each, items},
    serving::{people::PASSWORD, site, site::Client},
};

const WEEKLY: &str = "sets/practice-1";

fn types(play: &Value) -> Vec<&str> {
    each(items(&play["trial"]["events"]), "/type")
}

#[test]
fn leans_wait_for_the_first_guess_and_the_answer_for_the_prediction() {
    let site = site(ROOMY);
    let (guest, hub) = (site.guest(), site.visitor.get("sets").is(200).json());
    assert_eq!(json!([hub["weekly"]["id"], hub["weekly"]["is_model_labelled"]]), json!(["practice-1", true]));
    site.visitor.get("sets/practice-2").fails(404, "NOT_FOUND");
    let cases = cases(&guest, WEEKLY);
    let (first, others) = cases.split_first().unwrap();
    assert_eq!(cases.iter().filter(|case| case.answer() == "real").count() * 2, cases.len());

    let unplayed = site.visitor.get(&first.path).is(200).json();
    assert_eq!(json!([unplayed["trial"]["events"], unplayed["trial"]["reveal"]]), json!([[], null]));
    let predict = |case: &Case| guest.post(&format!("{}/prediction", case.path), call("fake"));
    assert!(predict(first).fails(409, "CONFLICT").contains("first guess"));
    let held = first.guess(&guest, "fake");
    assert_eq!(json!([held["trial"]["stage"], held["trial"]["events"]]), json!(["wait", []]));
    predict(first).fails(409, "CONFLICT");
    guest.post(&format!("{}/first-guess", first.path), call("real")).fails(409, "CONFLICT");
    others.iter().for_each(|case| drop(case.guess(&guest, "fake")));

    let debate = guest.get(&first.path).is(200).json();
    assert!(types(&debate).contains(&"leaned"));
    let elsewhere = [WEEKLY, "sets", "me/export", "me/dashboard"].map(|path| guest.get(path).is(200).text());
    for text in elsewhere.into_iter().chain([debate.to_string()]) {
        for secret in [r#""ballot""#, r#""concluded""#, r#""vote""#, r#""answer":""#, r#""explanation""#] {
            assert!(!text.replace(": ", ":").contains(secret), "{secret} in {text}");
        }
    }
    assert_eq!(site.guest().get(&first.path).json()["trial"]["stage"], "guess");

    let done = first.predict(&guest, first.answer());
    assert!(items(&done["trial"]["events"]).starts_with(items(&debate["trial"]["events"])));
    assert!(types(&done).contains(&"ballot") && types(&done).ends_with(&["closed"]));
    let reveal = &done["trial"]["reveal"];
    assert_eq!(json!([reveal["answer"], reveal["answered_by"]]), json!([first.answer(), "model"]));
    assert_eq!(json!([done["award"]["points"], done["award"]["is_ranked"]]), json!([10, true]));
    assert_eq!(each(items(&done["set"]["cases"]), "/answer")[1..], ["-"; 5]);

    let italian = guest.get(&format!("{}?language=it", first.path)).is(200).json();
    assert_eq!(json!([italian["trial"]["language"], italian["trial"]["stage"]]), json!(["it", "done"]));
    guest.get(&format!("{}?language=italiano", first.path)).fails(400, "VALIDATION_ERROR");
    guest.get(&format!("{WEEKLY}/cases/none")).fails(404, "NOT_FOUND");
}

#[test]
fn simultaneous_predictions_score_once() {
    let site = site(ROOMY);
    let guest = site.guest();
    let case = &cases(&guest, "sets/sky")[0];
    case.guess(&guest, "real");
    let send = || guest.post(&format!("{}/prediction", case.path), call(case.answer())).status;
    let mut statuses =
        std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(send)).map(|it| it.join().unwrap()));
    statuses.sort();
    assert_eq!((statuses, points(&guest)), ([200, 409, 409, 409, 409, 409, 409, 409], 10));
}

#[test]
fn a_newcomer_earns_reputation_by_judgement_and_in_no_other_way() {
    let site = site(ROOMY);
    let (judge, cynic, copyist) = (site.guest(), site.guest(), site.guest());
    for set in [WEEKLY, "sets/body", "sets/sky"] {
        play_all(&judge, set, Case::answer);
        play_all(&cynic, set, |_| "fake");
    }
    assert_eq!([reputation(&judge), reputation(&cynic)], [11.0, 0.0]);
    let doubted = cases(&cynic, "sets/sky").into_iter().find(|case| case.answer() == "real").unwrap();
    let spots = |who: &Client| who.get(&doubted.path).json()["weak_spots"].clone();
    assert!(each(items(&spots(&cynic)), "/kind").contains(&"true_claims") && spots(&judge) == json!([]));

    // Copying the jury wins points, and walking away from wrong guesses settles nothing.
    let cases = cases(&copyist, "sets/sky");
    for (case, guess) in cases.iter().zip(["real", "fake"].into_iter().cycle()) {
        case.guess(&copyist, guess);
    }
    let listed = copyist.get("sets/sky").json();
    for (case, guess) in cases.iter().zip(each(items(&listed["cases"]), "/first_guess/verdict")) {
        if guess == case.answer() {
            case.predict(&copyist, guess);
        }
    }
    assert!(points(&copyist) > 0);
    assert_eq!(
        (reputation(&copyist), &copyist.get("sets").json()["unsettled"][0]["id"]),
        (0.0, &json!("sky"))
    );

    // Signing up keeps it. Signing in to an account that exists does not bring it along.
    let ada = judge.sign_up("Ada");
    assert_eq!(reputation(&ada), 11.0);
    let lucky = site.guest();
    play_all(&lucky, "sets/past", Case::answer);
    assert_eq!(reputation(&lucky), 3.0);
    site.member("Bea");
    let bea = lucky.sign_in("Bea");
    assert_eq!((reputation(&bea), &bea.get("sets/past").json()["summary"]["played"]), (0.0, &json!(8)));
    bea.post("me/deletion", json!({"confirm": true, "password": PASSWORD})).is(204);
}
