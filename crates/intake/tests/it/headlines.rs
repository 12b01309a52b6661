//! Which titles are tried beside the text under them.

use assize_intake::{Setting, add_headline, read};
use assize_record::Language;

use crate::claims;

const BODY: &str = "The Café Tane served 9,000 meals in 2020.";

#[test]
fn a_headline_is_a_claim_only_where_it_states_something_new() {
    let is_tried = |title: &&str| {
        let mut submission = read(BODY, Language::EN).unwrap();
        add_headline(&mut submission, &Setting { title: Some((*title).into()), ..Setting::default() });
        assert!(submission.text.starts_with(BODY));
        claims(submission).len() > 1
    };
    let statements = [
        "Vaccines Cause Autism, New Study Finds",
        "Mayor Bans All Cars From Westmere",
        "BREAKING: NASA confirms 15 days of darkness in November",
        "5G towers spread the flu",
        "The Orvane dam is about to collapse, engineers warn",
    ];
    let others = [
        "The Great Wall of China",
        "Annual Report of the Water Board 2023",
        "List of tallest buildings in Europe",
        "Terms and Conditions of Use",
        "How the Orvane dam was built",
        "Is the dam safe?",
        "10 things that will change your life",
        "Café Tane served 9,000 meals",
    ];
    assert_eq!(statements.into_iter().chain(others).filter(is_tried).collect::<Vec<_>>(), statements);
}
