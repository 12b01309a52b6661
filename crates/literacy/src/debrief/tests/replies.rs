//! The reply that a person sends back.

use super::*;

fn reply(file: &CaseFile) -> String {
    debrief(file).reply
}

#[test]
fn a_reply_gives_the_finding_the_source_and_its_link_and_not_the_rumour() {
    assert_eq!(
        reply(&single(Verdict::False)),
        format!(
            "Thanks for sending this: I looked it up, and it turns out to be false. \
             Reuters says “The bridge opened in 1932”: {LINK}"
        )
    );
}

#[test]
fn every_mix_of_outcomes_gets_two_sentences_in_each_language_and_labels_what_it_repeats() {
    let other = "The Orwick Tunnel is short.";
    let text = format!("{BRIDGE} {other}");
    let outcomes = || Verdict::ALL.iter().copied().map(Some).chain([None]);
    for (first, second) in outcomes().flat_map(|first| outcomes().map(move |second| (first, second))) {
        let mut file = case(&text, &[(BRIDGE, first), (other, second)]);
        let english = debrief(&file);
        file.report.language = Language::IT;
        let italian = debrief(&file);
        assert!(
            english.next_time.iter().all(|step| !italian.next_time.contains(step))
                && !italian.next_time.is_empty()
        );
        for (reply, label) in [(&english.reply, "false"), (&italian.reply, "falsa")] {
            assert_eq!(reply.split(". ").count(), 2, "{reply}");
            if let Some((before, _)) =
                reply.split_once("opened in 1975").filter(|_| first == Some(Verdict::False))
            {
                says(before, &[label]);
            }
        }
        let all_true = [first, second] == [Some(Verdict::True); 2];
        assert_eq!(english.reply.contains("and it is true"), all_true, "{}", english.reply);
    }
}

#[test]
fn doubt_is_owned() {
    let mut unsure = single(Verdict::False);
    unsure.report.claims[0].confidence = Some(0.55);
    says(&reply(&unsure), &["seems to be false", "can't be sure"]);

    let mut unknown = single(Verdict::True);
    lead(&mut unknown).source.tier = Tier::UNKNOWN;
    says(&reply(&unknown), &["seems to be true", "reuters.com says"]);

    let mut demonstration = single(Verdict::False);
    lead(&mut demonstration).source.channel = Channel::StarterNotes;
    says(&reply(&demonstration), &["seems to be false", "written by an AI model"]);

    let mut supplied = single(Verdict::False);
    lead(&mut supplied).source.supplied = true;
    says(&reply(&supplied), &["An unconfirmed copy"]);

    says(&reply(&single(Verdict::Unverifiable)), &["nothing that settles it either way"]);
    says(&reply(&case(BRIDGE, &[(BRIDGE, None)])), &["wasn't able to check"]);
}

#[test]
fn no_private_address_or_path_is_passed_on() {
    for url in [
        None,
        Some("http://127.0.0.1:8080/wiki/a"),
        Some("http://nas.local/a"),
        Some("file:///home/ann/a.md"),
    ] {
        let mut file = single(Verdict::False);
        let source = &mut lead(&mut file).source;
        (source.url, source.publisher) = (url.map(str::to_owned), None);
        (source.id, source.title) = ("/home/ann/a.md".into(), "/home/ann/a.md".into());
        assert!(
            reply(&file).ends_with("A document that I have says “The bridge opened in 1932”."),
            "{url:?}"
        );
    }
}

#[test]
fn a_fact_check_is_linked_without_the_rumour_that_it_quotes() {
    let mut file = single(Verdict::False);
    let review = Review { claim: BRIDGE.into(), rating: "False".into(), ..Review::default() };
    let check = lead(&mut file);
    (check.quote, check.precedent, check.source.title) =
        (review.statement(), Some(Verdict::False), BRIDGE.into());
    check.source.review = Some(review.into());
    let debrief = debrief(&file);
    assert!(
        debrief.reply.ends_with(&format!("Reuters has fact-checked it: {LINK}"))
            && !debrief.reply.contains("1975")
    );
    says(&debrief.decided_by[0].why, &["published fact-check"]);
    says(&debrief.next_time[0], &["“fact check”", "Reuters"]);
}

#[test]
fn a_scam_is_called_one_even_where_its_claim_is_true_and_health_advice_goes_to_a_doctor() {
    let scam = alerted(&single(Verdict::True), AlertKind::Scam);
    assert!(scam.reply.contains("scam") && !scam.reply.contains("true") && scam.reliability.is_empty());
    says(&alerted(&single(Verdict::Unverifiable), AlertKind::Health).reply, &["dangerous", "ask a doctor"]);
    assert!(!alerted(&single(Verdict::True), AlertKind::Health).reply.contains("dangerous"));
}

#[test]
fn an_opinion_is_neither_true_nor_false() {
    let mut file = case("Jazz is best.", &[("Jazz is best.", None)]);
    (file.report.claims[0].status, file.report.claims[0].nature) = (Status::NotTried, Nature::Opinion);
    let debrief = debrief(&file);
    says(&debrief.reply, &["opinion"]);
    says(&debrief.noticed[0].text, &["“Jazz is best”", "taste"]);
}

#[test]
fn an_answer_is_given_with_its_source_or_as_not_found() {
    let answered = |exhibits: Vec<Exhibit>| {
        let mut file = case("When did the Harlow Bridge open?", &[]);
        file.report.answer = Some(Answer {
            question: file.submission.clone(),
            answer: String::new(),
            summary: String::new(),
            nuance: String::new(),
            is_contentious: false,
            confidence: 0.8,
            exhibits,
            speaker: speaker("big-1"),
            struck: Vec::new(),
            searches: Vec::new(),
        });
        debrief(&file)
    };
    let found = answered(vec![exhibit(1, Stance::Neutral), exhibit(2, Stance::Neutral)]);
    says(&found.reply, &["1932", LINK]);
    says(&found.next_time[0], &["Harlow Bridge"]);
    assert_eq!((found.decided_by.len(), found.decided_by[0].claim_id, found.reliability.len()), (1, None, 1));
    let mut long = exhibit(1, Stance::Neutral);
    long.lead_in = Some("The Harlow Bridge crosses the Wend.".into());
    long.quote = format!("Work took {}years. It opened in 1932.", "many, ".repeat(30));
    says(&answered(vec![long.clone()]).reply, &["crosses the Wend", "It opened in 1932", LINK]);
    long.source.channel = Channel::StarterNotes;
    says(&answered(vec![long]).reply, &["It opened in 1932", "demonstration note"]);
    let none = answered(Vec::new());
    assert!(
        none.reply.contains("found no answer") && none.decided_by.is_empty() && none.reliability.is_empty()
    );
}
