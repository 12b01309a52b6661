//! The reply, the JSON and the tone.

use assize_record::Language;
use serde_json::{Value, json};

use super::{
    claims::{all, for_each, health},
    holds,
};
use crate::{
    Kit,
    manners::{is_neutral, own_words},
};

const PROFESSIONAL: &str = "doctor or pharmacist|medico o un farmacista|medico o il farmacista";

#[test]
fn property_33_the_reply_is_one_short_paragraph_of_plain_text() {
    for_each(all(), |kit, _| {
        let reply = &kit.share_safe_summary;
        (50..=400).contains(&reply.chars().count()) && !holds(reply, "\n|<|*|http")
    });
}

#[test]
fn property_34_the_reply_claims_no_verification() {
    for_each(all(), |kit, _| {
        !holds(&own_words(&kit.share_safe_summary), "true|false|fake|verified|vero|falso|bufala")
    });
}

#[test]
fn property_35_the_reply_says_how_to_check_and_does_not_repeat_the_claim() {
    for_each(all(), |kit, case| {
        holds(&kit.share_safe_summary, "how we can check|come possiamo controllare")
            && !kit.share_safe_summary.contains(&case.text)
    });
}

#[test]
fn property_36_the_reply_to_a_health_claim_points_to_a_professional() {
    for_each(health(), |kit, _| holds(&kit.share_safe_summary, PROFESSIONAL));
}

#[test]
fn property_37_the_json_reads_back_as_the_same_kit() {
    for_each(all(), |kit, _| serde_json::from_str::<Kit>(&json!(kit).to_string()).unwrap() == *kit);
}

#[test]
fn property_38_all_fourteen_fields_are_there_in_their_shapes() {
    let texts = ["claim_summary", "claim_type", "claim_form", "risk_level", "share_safe_summary"];
    let lists = ["missing_details", "questions_to_ask", "confidence_reasoning", "what_would_change_my_mind"];
    let records = [
        ("red_flags", &["flag", "why_it_matters"][..]),
        ("tests_to_run", &["test", "how", "time_minutes"]),
        ("evidence_to_settle", &["evidence_type", "best_sources"]),
        ("next_actions", &["step", "action"]),
    ];
    for_each(all(), |kit, _| {
        let kit = json!(kit);
        let items = |name: &str| kit[name].as_array().unwrap();
        texts.iter().all(|name| kit[name].is_string())
            && kit["confidence_score"].is_u64()
            && lists.iter().all(|name| !items(name).is_empty() && items(name).iter().all(Value::is_string))
            && records.iter().all(|(name, keys)| {
                items(name).iter().all(|item| keys.iter().all(|key| !item[key].is_null()))
            })
    });
}

#[test]
fn property_39_enums_hold_only_their_values() {
    let allowed = [
        ("claim_type", "health politics finance science crime product celebrity history other"),
        ("claim_form", "statistic causal conspiracy anecdote quote before_after prediction other"),
        ("risk_level", "low medium high"),
    ];
    for (field, values) in allowed {
        let mut seen: Vec<Value> = all().map(|case| json!(case.kit)[field].take()).collect();
        assert!(values.split(' ').all(|value| seen.contains(&value.into())), "{field}");
        seen.retain(|value| !values.split(' ').any(|allowed| value == allowed));
        assert_eq!(seen, [Value::Null; 0]);
    }
}

#[test]
fn property_41_every_line_is_neutral() {
    for_each(all(), |kit, _| kit.lines().iter().all(|line| is_neutral(line, kit.language)));
    for line in ["This is false.", "Only a fool would share it.", "Look it up!"] {
        assert!(!is_neutral(line, Language::EN), "{line}");
    }
}

#[test]
fn property_43_a_health_kit_points_to_a_professional_first() {
    for_each(health(), |kit, _| {
        let sources: String =
            kit.evidence_to_settle.iter().map(|evidence| evidence.best_sources.concat()).collect();
        holds(&kit.next_actions[0].action, PROFESSIONAL) && holds(&sources, PROFESSIONAL)
    });
}

#[test]
fn property_44_red_flags_are_explained_without_blame() {
    for_each(all().filter(|case| !case.kit.red_flags.is_empty()), |kit, _| {
        let blames = |why: &str| crate::cues::Scan::new(why, kit.language).has(crate::cues::Cue::Judging);
        !kit.red_flags.iter().any(|flag| blames(&own_words(&flag.why_it_matters)))
    });
}
