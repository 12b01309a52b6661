//! What a debrief says of the wording, the provenance, the exhibits and the person's call.

use super::*;
use crate::teach;

const LOUD: &str = "🚨 SHARE NOW! The Harlow Bridge opened in 1975.";

fn noticed(debrief: &Debrief) -> String {
    debrief.noticed.iter().map(|clue| clue.text.as_str()).collect::<Vec<_>>().join("\n")
}

#[test]
fn teaching_changes_nothing_but_its_own_three_fields() {
    let text = format!("URGENT!!! They don't want you to know. Send us your password now. {BRIDGE}");
    for verdict in Verdict::ALL.iter().copied().map(Some).chain([None]) {
        let before = case(&text, &[(BRIDGE, verdict)]);
        let mut after = before.clone();
        teach(&mut after);
        let once = after.clone();
        teach(&mut after);
        assert_eq!(after, once);
        assert!(after.report.debrief.take().is_some());
        (after.report.flags, after.report.alerts) = (Vec::new(), Vec::new());
        assert_eq!(after, before);
    }
}

#[test]
fn a_false_claim_is_shown_its_own_words_and_its_wrong_figure() {
    let mut file = case(LOUD, &[(BRIDGE, Some(Verdict::False))]);
    lead(&mut file).sum =
        Some(Sum { claimed: "1975".into(), found: "1932".into(), converted: None, agrees: false });
    let debrief = flagged(&file, &[flag(LOUD, "SHARE NOW", Technique::PleaToShare)]);
    let words: Vec<_> = debrief.noticed.iter().map(|clue| clue.span.unwrap().of(LOUD).unwrap()).collect();
    assert_eq!(words, ["SHARE NOW", "1975"]);
    assert_eq!(debrief.techniques[0].technique, Technique::PleaToShare);
    says(
        &debrief.decided_by[0].why,
        &["1932", "Reuters, a wire service", "tier 2", "2024-05-01", "No independent"],
    );
    says(&debrief.next_time[0], &["“Harlow Bridge opened” on reuters.com", "leaving the figure out"]);
    assert!(debrief.reliability.is_empty());
}

#[test]
fn a_true_claim_may_be_shouted() {
    let file = case(LOUD, &[(BRIDGE, Some(Verdict::True))]);
    let flags =
        [flag(LOUD, "SHARE NOW", Technique::PleaToShare), flag(LOUD, BRIDGE, Technique::MissingSource)];
    let debrief = flagged(&file, &flags);
    assert!(debrief.noticed.is_empty() && debrief.techniques.is_empty(), "{debrief:?}");
    says(&debrief.reliability.join(" "), &["Reuters", "Tone is no evidence"]);
}

#[test]
fn among_several_claims_only_the_doubted_ones_have_their_wording_shown() {
    let (good, bad) = ("Owls always hunt.", "Owls are evil spies.");
    let text = format!("{good} {bad}");
    let file = case(&text, &[(good, Some(Verdict::True)), (bad, Some(Verdict::False))]);
    let flags =
        [flag(&text, "always", Technique::Absolute), flag(&text, "evil", Technique::EmotionalLanguage)];
    let debrief = flagged(&file, &flags);
    assert_eq!(noticed(&debrief), "“evil”: It pushes.");
    assert!(debrief.reliability[0].starts_with("True, “Owls always hunt”."));
    let decided: Vec<_> =
        debrief.decided_by.iter().map(|by| (by.claim_id.unwrap().0, by.exhibit.0)).collect();
    assert_eq!(decided, [(1, 10), (2, 20)]);
}

#[test]
fn provenance_gives_clues_of_its_own() {
    let mut file = single(Verdict::Unverifiable);
    let site = Site {
        domain: "bbc-news.top".into(),
        tier: Tier::UNKNOWN,
        kind: SourceKind::Satire,
        slant: None,
        imitates: Some("bbc.com".into()),
        archived: false,
        registered: "2026-05-20".parse().ok(),
        age_days: Some(12),
        age_failure: None,
    };
    let screenshot =
        Screenshot { handle: Some("mayor".into()), date: "2019-03-02".parse().ok(), author: None };
    let image = Some(Image { screenshot: Some(screenshot), ..Image::default() });
    file.report.warnings.push(Warning::new("YOUNG_DOMAIN", ""));
    file.report.submitted =
        Some(Provenance { site: Some(site), image: image.clone(), ..Provenance::default() });
    let shown = debrief(&file);
    says(&noticed(&shown), &["satire", "looks like bbc.com", "since 2026-05-20", "screenshot", "2019-03-02"]);
    says(&shown.next_time[0], &["bbc-news.top"]);
    says(&shown.reply, &["satire"]);

    file.report.submitted = Some(Provenance { image, ..Provenance::default() });
    says(&debrief(&file).next_time[0], &["@mayor"]);
}

#[test]
fn the_deciding_exhibit_is_set_against_its_copies_its_allies_and_its_rivals() {
    let why = |change: &dyn Fn(&mut Exhibit), stance| {
        let (mut file, mut other) = (single(Verdict::False), exhibit(11, stance));
        other.source.url = Some("https://apnews.com/a".into());
        change(&mut other);
        file.report.claims[0].exhibits.push(other);
        debrief(&file).decided_by.remove(0).why
    };
    says(&why(&|_| (), Stance::Refutes), &["One independent source agrees"]);
    says(&why(&|e| e.origin = OriginId(10), Stance::Refutes), &["copies count as one"]);
    says(&why(&|e| e.source.tier = Tier::UNKNOWN, Stance::Supports), &["(E11) comes from a weaker source"]);
    says(&why(&|e| e.source.date = "2001-01-01".parse().ok(), Stance::Supports), &["(E11) is older"]);
    says(&why(&|_| (), Stance::Supports), &["read both"]);
}

#[test]
fn a_mixed_verdict_has_an_exhibit_on_each_side_and_an_open_one_has_none() {
    assert_eq!(debrief(&single(Verdict::PartlyTrue)).decided_by.len(), 2);
    let open = debrief(&single(Verdict::Unverifiable));
    assert!(open.decided_by.is_empty());
    says(&open.next_time.join(" "), &["Harlow Bridge", "Unproven is not false"]);
    says(&debrief(&case(BRIDGE, &[(BRIDGE, None)])).next_time.join(" "), &["says nothing about the claim"]);
}

#[test]
fn a_document_of_the_users_is_not_praised_for_the_tier_that_they_gave_it() {
    let mut file = single(Verdict::True);
    let source = &mut lead(&mut file).source;
    (source.channel, source.kind, source.url) = (Channel::Library, SourceKind::Unknown, None);
    let debrief = debrief(&file);
    says(&debrief.decided_by[0].why, &["a document in the library"]);
    assert!(!debrief.reliability.join(" ").contains("established"));
}

#[test]
fn the_persons_call_is_set_beside_the_verdict() {
    let call = |verdict, guess, confidence| {
        let mut file = single(verdict);
        file.report.claims[0].prediction = Some(Prediction { verdict: guess, confidence });
        debrief(&file).predictions.remove(0)
    };
    says(&call(Verdict::False, Guess::Fake, Sureness::Low), &["fake", "agrees"]);
    says(&call(Verdict::False, Guess::Real, Sureness::High), &["real", "otherwise"]);
    says(&call(Verdict::True, Guess::Fake, Sureness::Medium), &["Doubt needs evidence"]);
    says(&call(Verdict::Unverifiable, Guess::Real, Sureness::High), &["did not settle"]);
    assert!(debrief(&single(Verdict::True)).predictions.is_empty());
}

#[test]
fn a_language_models_lesson_is_credited_and_neither_scolds_the_truth_nor_links_anywhere() {
    let taught = |verdict, next_time: &str| {
        let mut file = single(verdict);
        file.report.claims[0].judgement = Some(Judgement {
            speaker: speaker("big-1"),
            summing_up: String::new(),
            ratings: Vec::new(),
            agreed_facts: Vec::new(),
            disputed_points: Vec::new(),
            dissent: Vec::new(),
            one_sided_sourcing: None,
            would_change: String::new(),
            next_steps: Vec::new(),
            lesson: Some(Lesson {
                noticed: vec!["No archive is named.".into()],
                next_time: vec![next_time.into()],
            }),
            struck: Vec::new(),
        });
        debrief(&file)
    };
    let free = taught(Verdict::False, "Ask the county archive.");
    assert_eq!(
        (noticed(&free).as_str(), free.next_time[0].as_str()),
        ("No archive is named.", "Ask the county archive.")
    );
    assert_eq!(free.written_by.as_deref(), Some("big-1"));
    assert_eq!(taught(Verdict::True, "Sign in at bridge-facts.top first."), debrief(&single(Verdict::True)));
}

#[test]
fn a_missing_source_comes_last_and_is_no_lesson_of_a_scam() {
    let file = case(LOUD, &[(BRIDGE, Some(Verdict::False))]);
    let flags =
        vec![flag(LOUD, BRIDGE, Technique::MissingSource), flag(LOUD, "SHARE NOW", Technique::PleaToShare)];
    let used = |debrief: Debrief| debrief.techniques.iter().map(|used| used.technique).collect::<Vec<_>>();
    assert_eq!(used(flagged(&file, &flags)), [Technique::PleaToShare, Technique::MissingSource]);
    let alerts = vec![Alert { kind: AlertKind::Scam, message: "Take care.".into() }];
    assert_eq!(
        used(examined(&file, Examination { flags, alerts, signs: Vec::new() })),
        [Technique::PleaToShare]
    );
}

#[test]
fn no_search_is_suggested_for_mere_framing() {
    let framing = "The papers are hiding it.";
    let text = format!("{BRIDGE} {framing}");
    let file = case(&text, &[(BRIDGE, Some(Verdict::False)), (framing, Some(Verdict::Unverifiable))]);
    assert!(debrief(&file).next_time.concat().contains("papers"));
    assert!(
        !flagged(&file, &[flag(&text, framing, Technique::Conspiracy)]).next_time.concat().contains("papers")
    );
}
