//! What the court strikes from a language model's speech, and what that costs.

use assize_court::*;
use assize_record::*;

use crate::harness::*;

fn opening_argument(speech: Speech) -> Argument {
    let source = "The bridge was opened on 19 March 1932, and cost 6.25 million pounds, said Lang. It is painted with E171.";
    let run = run(opening(Depth::Standard), |work| match work {
        Work::Argue(_) => Some(Outcome::Spoke(speech.clone())),
        _ => is_first_search(work).then(|| found(vec![find(source, SUPPORTS)])),
    });
    run.claim().transcript[0].clone()
}

#[test]
fn what_is_not_in_the_record_is_struck() {
    for (sentence, fault) in [
        ("It is well known [E7].", Fault::UnknownExhibit),
        ("Exhibit 9 proves it.", Fault::UnknownExhibit),
        ("The source says “it never opened at all” [E1].", Fault::QuotationNotInRecord),
        ("It opened in 1947 [E1].", Fault::FigureNotInRecord),
        ("It cost 25 pounds [E1].", Fault::FigureNotInRecord),
        ("It opened on 19 October 1932 [E1].", Fault::FigureNotInRecord),
        ("According to Reuters, it opened.", Fault::SourceNotInRecord),
        ("Reuters has reported that it opened.", Fault::SourceNotInRecord),
        ("The source says “it never opened at all.", Fault::QuotationNotInRecord),
        ("A study by the Harvard team agrees.", Fault::SourceNotInRecord),
        ("See https://bridges.example/history for more.", Fault::SourceNotInRecord),
    ] {
        let argument = opening_argument(speech(&["It opened in 1932 [E1].", sentence], 70));
        assert_eq!(
            (&*argument.text, &argument.struck[..]),
            ("It opened in 1932 [E1].", &[fault][..]),
            "{sentence}"
        );
        assert_eq!((&argument.cites[..], argument.rubric.unwrap().grounding), (&[ExhibitId(1)][..], 50));
    }
}

#[test]
fn what_is_in_the_record_stands() {
    for sentence in [
        "It \"was opened on 19 March 1932\" [E1].",
        "“The bridge was opened … and cost 6.25 million pounds.” [E1]",
        "It cost 6,250,000 pounds [E1].",
        "According to Lang, it opened in March 1932 [E1].",
        "According to Exhibit E1 Lang said that it opened.",
        "This confirms that it opened.",
        "It \"was opened on 19 March 1932 [E1].\"",
        "According to E1, a tier 2 source, it opened; I lack three independent sources.",
    ] {
        assert_eq!(opening_argument(speech(&[sentence], 70)).text, sentence);
    }
}

#[test]
fn a_word_of_a_source_that_looks_like_an_id_is_no_citation() {
    let mut speech = speech(&["The paint holds E171 [E1]."], 70);
    speech.points[0].cites = vec![ExhibitId(1)];
    assert_eq!(opening_argument(speech).struck, []);
}

#[test]
fn a_sentence_that_its_exhibit_does_not_support_is_struck() {
    let mut speech = speech(&["The bridge fell down [E1]."], 70);
    speech.points[0].support = Some(0.02);
    let argument = opening_argument(speech);
    assert_eq!((argument.struck, argument.cites), (vec![Fault::Unsupported], vec![]));
    assert!(!argument.text.contains("fell"));
}

#[test]
fn a_speech_is_stopped_at_the_last_sentence_within_the_limit() {
    let argument = opening_argument(speech(&["One more short sentence goes in here."; 60], 70));
    assert_eq!(argument.text.split_whitespace().count(), MAX_WORDS / 7 * 7);
}

#[test]
fn the_rubric_weighs_its_four_marks() {
    let rubric = opening_argument(speech(&["It opened [E1]."], 70)).rubric.unwrap();
    assert_eq!(rubric, Rubric { grounding: 75, logic: 80, accuracy: 60, source_quality: 85, total: 74 });
}
