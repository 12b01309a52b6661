//! The fitted check-worthiness, by words alone. None of these sentences was fitted on.

use assize_intake::{
    Setting, read, read_claims, read_in, read_lines_in,
    worth::{WORTH_CHECKING, sift, wanted, weigh},
};
use assize_record::Language;

use crate::claims;

const EN: Language = Language::EN;

fn misjudged(lines: &[&str], is_worthy: bool) -> Vec<String> {
    let found = claims(read_lines_in(&lines.join("\n"), EN, &Setting::default()).unwrap());
    let wrong = found.iter().filter(|claim| (claim.checkworthiness >= WORTH_CHECKING) != is_worthy);
    wrong.map(|claim| format!("{} {}", claim.text, claim.checkworthiness)).collect()
}

#[test]
fn rumours_and_science_are_worth_checking_and_small_talk_is_not() {
    let claims = [
        "Garlic cures flu",
        "The Great Wall is visible from space",
        "5G spreads the virus",
        "Ginger lowers blood pressure.",
        "Saturn has 146 moons.",
        "Cleopatra was Greek.",
        "We cut the deficit by a third last year.",
    ];
    let talk = ["Good evening, and thank you.", "We have to do better.", "Let me answer that.", "I hope so."];
    assert_eq!([misjudged(&claims, true), misjudged(&talk, false)].concat(), [""; 0]);
}

#[test]
fn a_transcript_keeps_only_its_claims_worth_checking() {
    let turn = |n: usize| {
        format!(
            "LEE: Why does it matter? We have to do better for our {} and our future.\nDOE: I want to be very clear \
             about our {0}. Exports fell by {n}% in 2019.\n",
            ["children", "families", "workers", "values", "friends"][n % 5]
        )
    };
    let text: String = (0..20).map(turn).collect();
    let found = claims(read(&text, EN).unwrap());
    assert!(found.len() == 20 && found.iter().all(|claim| claim.text.starts_with("Exports")), "{found:#?}");
    assert_eq!(found[19].id.to_string(), "C20");
    assert!(claims(read_claims(&text, EN).unwrap()).len() > 20);
}

#[test]
fn a_short_text_keeps_every_claim() {
    let mut submission =
        read_in("Bats are blind. Things are getting harder.", EN, &Setting::default()).unwrap();
    sift(&mut submission);
    assert_eq!(claims(submission).len(), 2);
}

#[test]
fn vectors_move_english_scores_and_priority_unless_they_do_not_fit() {
    let before = read("The plan helped many families. Il Sole è una stella gialla.", EN).unwrap();
    assert_eq!(wanted(&before), ["The plan helped many families."]);
    let weighed = |vectors: &[Vec<f32>]| {
        let mut submission = before.clone();
        weigh(&mut submission, Some(vectors));
        claims(submission)
    };
    let by_words = claims(before.clone());
    for misfit in [vec![], vec![vec![0.1; 768]], vec![vec![f32::NAN; 384]]] {
        assert_eq!(weighed(&misfit), by_words);
    }
    let after = weighed(&[(0..384).map(|at| if at % 3 == 0 { 0.09 } else { 0.0 }).collect()]);
    let rise = after[0].checkworthiness - by_words[0].checkworthiness;
    assert!(rise * (after[0].priority - by_words[0].priority) > 0.0, "{after:?}");
    assert_eq!(after[1], by_words[1]);
}
