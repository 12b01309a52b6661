//! Figures compared with no model.

use assize_record::Language;
use assize_sums::{Check, check};

#[test]
fn figures_fit_differ_or_leave_the_matter_open() {
    let mut wrong = Vec::new();
    for line in include_str!("cases.txt").lines().skip(1) {
        let (line, language) =
            line.strip_prefix("it ").map_or((line, Language::EN), |rest| (rest, Language::IT));
        let [wanted, claim, passage] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let got = match check((claim, language), (passage, language)) {
            Check::Nothing => "none",
            Check::Open { .. } => "open",
            Check::Done { sum, .. } if sum.agrees => "fits",
            Check::Done { .. } => "differs",
        };
        if got != wanted {
            wrong.push(format!("{got}: {line}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_sum_is_shown_and_the_claim_restated() {
    let claim = ("The road, built before 1900, is more than 6 km long.", Language::EN);
    let Check::Done { sum, restated } =
        check(claim, ("Built in 1889, the road runs for 3 miles.", Language::EN))
    else {
        panic!("the figures compare")
    };
    assert_eq!(restated, "The road, built in 1889, is 3 miles long.");
    assert_eq!(
        sum.working(Language::EN),
        "The source has 3 miles = 4.83 km, where the claim has more than 6 km."
    );
}

#[test]
fn a_figure_that_only_seems_to_differ_is_restated() {
    let check = |claim, passage| check((claim, Language::EN), (passage, Language::EN));
    for (claim, passage) in [
        ("At least 20 died.", "At least 12 died."),
        ("It cost $5 million.", "It cost €4.6 million."),
        ("It was 4% in 2019.", "It was 6% in 2015."),
        ("She was mayor in 2012.", "She was mayor between 2010 and 2015."),
    ] {
        assert_eq!(check(claim, passage), Check::Open { restated: Some(passage.into()) });
    }
    assert_eq!(check("It has 20 rooms.", "It is large."), Check::Open { restated: None });
}

#[test]
fn no_mix_of_figures_and_marks_panics() {
    let parts = [
        "5", "1889", "€", "°", "é", "-", " ", "to", "half of", "più di", "May", "km", "%", "0", "1e9",
        "secolo", "’", "in", "since", "feet", "inches",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let mut text = || {
        (0..8)
            .map(|_| format!("{}{}", parts[random.usize(..parts.len())], [" ", ""][random.usize(..2)]))
            .collect::<String>()
    };
    for _ in 0..500 {
        let (claim, passage) = (text(), text());
        if let Check::Done { sum, .. } = check((&claim, Language::IT), (&passage, Language::EN)) {
            assert!(claim.contains(&sum.claimed) && passage.contains(&sum.found), "{claim} | {passage}");
        }
    }
}
