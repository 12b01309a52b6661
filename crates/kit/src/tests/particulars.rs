//! The kit is about this claim, on this platform, for this person.

use url::Url;

use super::{
    TODAY,
    claims::{FRAUDS, all, for_each},
    holds, kit, kit_on,
};
use crate::{Request, TestKind, local};

fn query(url: &str) -> String {
    Url::parse(url).unwrap().query_pairs().map(|(_, value)| value.into_owned()).collect()
}

#[test]
fn it_names_the_claims_people_figures_dates_and_quotation() {
    let kit = kit(
        "On 3 March 2024 Ingrid Solberg said \"the bridge & its road are #1\" after spending $4.5 million.",
    );
    let lines = kit.lines().concat();
    for own in ["“Ingrid Solberg”", "“3 March 2024”", "4.5 million”"] {
        assert!(lines.contains(own), "{own}: {lines}");
    }
    assert_eq!(
        query(&kit.test(TestKind::ExactQuote).unwrap().links[0].url),
        "\"the bridge & its road are #1\""
    );
}

#[test]
fn searches_are_for_the_subject_and_a_quotation_is_summed_up_once() {
    let relayed = kit("The MMR vaccine causes autism in 1 in 36 kids, says Dr Andrew Hale");
    assert_eq!(query(&relayed.test(TestKind::Coverage).unwrap().links[0].url), "MMR vaccine autism kids");
    let quoted = kit("Bonelli ha detto: «aboliremo le pensioni entro il 2027»");
    assert_eq!(quoted.claim_summary.matches("pensioni").count(), 1);
    assert!(quoted.questions_to_ask.concat().contains("«Bonelli»"));
}

#[test]
fn two_health_claims_get_different_kits() {
    let (one, other) = (kit("The MMR vaccine causes autism."), kit("My aunt lost 12 kg on a lemon diet."));
    let shared = one.lines().iter().filter(|line| other.lines().contains(line)).count();
    assert!(shared * 2 < one.lines().len(), "{shared} of {}", one.lines().len());
    assert_ne!(one.evidence_to_settle[0].best_sources, other.evidence_to_settle[0].best_sources);
}

#[test]
fn the_summary_of_a_scam_keeps_what_it_asks_for() {
    let kit = kit("Hi mum, I lost my phone, this is my new number. Please send £800 today, it's urgent.");
    assert!(kit.claim_summary.contains("send £800") && kit.share_safe_summary.contains("marks of a scam"));
}

#[test]
fn a_test_fits_the_platform() {
    for (platform, host) in
        [("TikTok", "tiktok.com"), ("Instagram", "instagram.com"), ("YouTube", "youtube.com"), ("X", "x.com")]
    {
        let kit = kit_on(platform, "The bridge fell down in 2020.");
        let account = kit.test(TestKind::Account).unwrap();
        assert!(account.how.starts_with(&format!("On {platform},")) && account.links[0].url.contains(host));
    }
}

#[test]
fn no_link_or_line_leads_to_an_address_in_the_claim() {
    for_each(all(), |kit, _| {
        let mut links =
            kit.tests_to_run.iter().flat_map(|test| &test.links).map(|link| Url::parse(&link.url).unwrap());
        links.all(|url| url.scheme() == "https" && !url.host_str().unwrap().ends_with(".top"))
    });
    for_each(&*FRAUDS, |kit, _| {
        let flags: String =
            kit.red_flags.iter().map(|flag| format!("{} {}", flag.flag, flag.why_it_matters)).collect();
        !holds(&(kit.lines().concat() + &kit.claim_summary + &flags), ".top")
            && kit.test(TestKind::ExactQuote).is_none()
    });
}

#[test]
fn the_stated_confidence_is_set_beside_the_score_and_never_moves_it() {
    let text = "The bridge opened in 1932.";
    let unstated = kit(text);
    assert_eq!(unstated.confidence_comparison, None);
    let score = unstated.confidence_score;
    for (stated, lesson) in [(100, "surer"), (score, "close"), (0, "doubt")] {
        let kit = local(&Request::new(text, None, Some(&stated.to_string())).unwrap(), TODAY).unwrap();
        let comparison = kit.confidence_comparison.unwrap();
        assert!(
            comparison.contains(&format!("at {stated}, and the wording scores {score}"))
                && comparison.contains(lesson)
        );
        assert_eq!(kit.confidence_score, score);
    }
}
