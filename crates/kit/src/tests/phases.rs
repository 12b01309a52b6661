//! What each of the five phases finds, and how each leans on the earlier ones.

use assize_record::{Language, Technique};
use assize_text::{sentences, stems};

use super::{
    claims::{self, HARMFUL, PATTERNS, TYPED, UNCLEAR, all, cases, for_each},
    holds, kit,
};
use crate::{
    ClaimForm, ClaimType, Kit, RiskLevel, TestKind,
    act::actions,
    classify::{Class, classify},
    manners::is_open_question,
    plan::plan,
    score::score,
};

fn flagged(kit: &Kit, technique: Technique) -> bool {
    kit.red_flags.iter().any(|flag| flag.technique == technique)
}

fn lacks(kit: &Kit, labels: &str) -> bool {
    kit.missing_details.iter().any(|gap| labels.split('|').any(|label| gap.starts_with(label)))
}

#[test]
fn property_04_the_summary_is_one_neutral_sentence_that_restates_the_claim() {
    for_each(all(), |kit, case| {
        let (summary, own) = (&kit.claim_summary, stems(&case.text, kit.language));
        let stated = summary.split_once(": ").unwrap().1;
        let is_own = |stem: &String| own.contains(stem) || stem == "link";
        sentences(summary).len() == 1
            && !holds(summary, "!|🚨|😱|breaking|wow")
            && stems(stated, kit.language).iter().all(is_own)
    });
    assert_eq!(
        kit("SHOCKING!!! The corrupt mayor sold the park!").claim_summary,
        "The post claims: The mayor sold the park."
    );
    assert_eq!(kit("The mayor is corrupt").claim_summary, "The post claims: The mayor is corrupt.");
}

#[test]
fn property_05_gaps_in_who_when_where_numbers_absolutes_and_context_are_listed() {
    let gappy =
        ["{They|Someone|A man} always {closes|sells|blocks} #% of the {schools|parks} {today|this week}."];
    for_each(&cases(5, &gappy), |kit, _| {
        ["Who:", "When:", "Where:", "Numbers:", "Exceptions:", "Context:"]
            .iter()
            .all(|label| lacks(kit, label))
    });
    let full = kit("According to Eurostat, 6 out of 100 workers in Spain lost their jobs in March 2024.");
    assert!(!lacks(&full, "Who:|When:|Where:|Source:"), "{:?}", full.missing_details);
    assert!(lacks(&kit("The bridge opened in 1932. The tunnel is 900 metres long."), "Parts: it makes 2"));
}

#[test]
fn property_06_a_claim_has_one_type_and_an_unclear_one_is_other() {
    for_each(&*TYPED, |kit, case| kit.claim_type == PATTERNS[case.pattern].1);
    for_each(&*UNCLEAR, |kit, _| {
        kit.claim_type == ClaimType::Other
            && holds(&kit.confidence_reasoning.concat(), "no one field|un solo campo")
    });
}

#[test]
fn property_07_a_claim_has_one_form() {
    for_each(&*TYPED, |kit, case| kit.claim_form == PATTERNS[case.pattern].2);
}

#[test]
fn property_08_similar_claims_are_sorted_alike() {
    for_each(&*TYPED, |first, case| {
        let retold = kit(&case.text.to_lowercase());
        (retold.claim_type, retold.claim_form) == (first.claim_type, first.claim_form)
    });
}

#[test]
fn property_09_risk_follows_harm_and_not_truth() {
    let levels = [
        ("The {bridge|tower} {is|is not} # metres high.", RiskLevel::Low),
        ("{Inflation|Unemployment} {rose|did not rise} by #% in @.", RiskLevel::Medium),
        ("You {can|cannot} vote by text in {Ohio|Leeds} this year.", RiskLevel::High),
    ];
    for_each(&cases(9, &levels.map(|(pattern, _)| pattern)), |kit, case| {
        kit.risk_level == levels[case.pattern].1
    });
}

#[test]
fn property_10_a_dangerous_health_claim_is_high_risk() {
    for_each(&*HARMFUL, |kit, _| {
        kit.risk_level == RiskLevel::High && kit.claim_type == ClaimType::Health && !kit.alerts.is_empty()
    });
    for_each(&*claims::MILD, |kit, _| kit.risk_level == RiskLevel::Medium);
}

#[test]
fn property_11_there_are_three_to_seven_tests() {
    for_each(all(), |kit, _| (3..=7).contains(&kit.tests_to_run.len()));
}

#[test]
fn property_12_a_test_says_what_how_and_how_long() {
    for_each(all(), |kit, _| {
        kit.tests_to_run
            .iter()
            .all(|t| !t.test.is_empty() && t.how.len() > t.test.len() && t.time_minutes > 0)
    });
}

#[test]
fn property_13_tests_are_of_known_methods_and_only_where_they_apply() {
    for_each(all(), |kit, case| {
        let has = |kind| kit.test(kind).is_some();
        kit.tests_to_run.is_sorted_by(|a, b| a.kind < b.kind)
            && has(TestKind::InspectLink) == case.text.contains("http")
            && has(TestKind::ContactSender) == case.sensed.is_scam()
            && (has(TestKind::ReverseImage) || !case.sensed.request.has_image)
    });
    assert!(kit("The bridge opened in 1932.").test(TestKind::ReverseImage).is_none());
}

#[test]
fn property_14_times_are_realistic() {
    for_each(all(), |kit, _| {
        let least = |kind| if kind == TestKind::PrimarySource { 10 } else { 3 };
        kit.tests_to_run.iter().all(|test| (least(test.kind)..=30).contains(&test.time_minutes))
    });
}

#[test]
fn property_15_a_red_flag_says_what_was_seen_where_and_why_it_matters() {
    for_each(all().filter(|case| !case.kit.red_flags.is_empty()), |kit, case| {
        kit.red_flags.iter().all(|flag| {
            !flag.flag.is_empty()
                && flag.why_it_matters.len() > 20
                && flag.span.of(&case.text).is_some_and(|words| !words.is_empty())
        })
    });
}

#[test]
fn property_16_absolutes_are_flagged_but_not_their_denial() {
    let absolute = [
        "This {filter|method|lock} {always works|never fails|is 100% effective}.",
        "Questo {filtro|metodo} {funziona sempre|non sbaglia mai|è efficace al 100%}.",
    ];
    for_each(&cases(16, &absolute), |kit, _| flagged(kit, Technique::Absolute));
    assert!(!flagged(&kit("This method does not always work."), Technique::Absolute));
}

#[test]
fn property_17_a_claim_with_no_source_is_flagged() {
    for_each(&*UNCLEAR, |kit, _| flagged(kit, Technique::MissingSource));
    let unsourced =
        PATTERNS.iter().filter(|(.., form)| *form != ClaimForm::Quote).map(|(pattern, ..)| *pattern);
    for_each(&cases(17, &unsourced.collect::<Vec<_>>()), |kit, _| flagged(kit, Technique::MissingSource));
    assert!(!flagged(&kit("According to Eurostat, inflation rose by 3% in 2024."), Technique::MissingSource));
}

#[test]
fn property_18_emotion_and_fear_are_flagged() {
    let heated = [
        "This {outrageous|disgusting|horrifying} plan closes # {schools|parks}!",
        "Be afraid: your {children|family} are in danger from this {terrifying|deadly} {plan|law}!",
        "Questo piano {vergognoso|scandaloso} chiude # scuole!",
    ];
    for_each(&cases(18, &heated), |kit, _| {
        flagged(kit, Technique::EmotionalLanguage) || flagged(kit, Technique::FearAppeal)
    });
}

#[test]
fn property_19_the_score_is_a_whole_number_from_0_to_100() {
    for_each(all(), |kit, _| {
        serde_json::json!(kit)["confidence_score"].as_u64().is_some_and(|score| score <= 100)
    });
}

#[test]
fn property_20_the_score_is_never_called_truth_or_verified() {
    for_each(all(), |kit, _| !holds(&kit.lines().concat(), "truth|verified|verità|verificato|verificata"));
}

#[test]
fn property_21_three_to_six_reasons_explain_the_score() {
    for_each(all(), |kit, _| (3..=6).contains(&kit.confidence_reasoning.len()));
    // Where no ceiling applies, the points that the reasons give add up to it.
    for_each(all().filter(|case| case.kit.confidence_reasoning.len() == 5), |kit, _| {
        let points = |at: usize| {
            assize_text::words(&kit.confidence_reasoning[at])
                .find_map(|word| word.text.parse::<i32>().ok())
                .unwrap_or(0)
        };
        i32::from(kit.confidence_score) == (points(0) - points(1) - points(2) + points(3)).clamp(5, 80)
    });
}

#[test]
fn property_22_it_says_what_would_raise_the_score_and_what_would_lower_it() {
    for_each(all(), |kit, _| {
        let changes = kit.what_would_change_my_mind.concat();
        holds(&changes, "would raise|lo alzerebbe") && holds(&changes, "would lower|lo abbasserebbe")
    });
}

#[test]
fn property_23_too_little_information_lowers_the_score_and_is_explained() {
    let informed = kit("The Harlow Bridge in Westmere opened on 3 May 1932.").confidence_score;
    for_each(&*UNCLEAR, |kit, _| {
        kit.confidence_score + 20 <= informed
            && holds(&kit.confidence_reasoning.concat(), "what happened|che cosa è successo")
    });
}

#[test]
fn property_24_evidence_has_a_type_and_its_best_sources() {
    for_each(all(), |kit, _| {
        let evidence = &kit.evidence_to_settle;
        !evidence.is_empty()
            && evidence.iter().all(|e| !e.evidence_type.is_empty() && !e.best_sources.is_empty())
    });
}

#[test]
fn property_25_primary_evidence_comes_first() {
    for_each(all(), |kit, _| holds(&kit.evidence_to_settle[0].evidence_type, "original|official|ufficial"));
}

#[test]
fn property_26_the_sources_fit_the_type() {
    for_each(TYPED.iter().chain(claims::health()), |kit, _| {
        let fitting = match kit.claim_type {
            ClaimType::Health => "who.int|nih.gov|medlineplus|iss.it|issalute|aifa",
            ClaimType::Politics => "parliament.uk|electoralcommission|camera.it",
            ClaimType::Finance => "ons.gov.uk|istat.it",
            ClaimType::Science => "nasa.gov",
            ClaimType::Crime => "police|polizia",
            ClaimType::Product => "cpsc.gov",
            ClaimType::Celebrity => "apnews.com",
            ClaimType::History => "loc.gov",
            ClaimType::Other => "reuters.com|ansa.it",
        };
        holds(&kit.evidence_to_settle[0].best_sources.concat(), fitting)
    });
}

#[test]
fn property_27_a_claim_that_nothing_could_settle_is_told_so_with_the_reason() {
    let beyond = [
        ("{Robots|Drones} will probably replace all {waiters|pilots} by 20#.", "yet to happen"),
        ("{Jazz|Pizza|Autumn} is the best thing ever.", "taste or values"),
        ("My {neighbour|cousin} saw a {wolf|lynx} in the garden.", "private event"),
        ("We all live in a {simulation|parallel universe}.", "no observation"),
    ];
    let note = |kit: &Kit| kit.evidence_to_settle.last().unwrap().evidence_type.clone();
    for_each(&cases(27, &beyond.map(|(pattern, _)| pattern)), |kit, case| {
        note(kit).starts_with("This claim cannot be settled") && note(kit).contains(beyond[case.pattern].1)
    });
    assert!(!note(&kit("The bridge opened in 1932.")).contains("cannot be settled"));
}

#[test]
fn property_28_three_to_six_questions_are_open_and_lead_nowhere() {
    for_each(all(), |kit, _| {
        (3..=6).contains(&kit.questions_to_ask.len())
            && kit.questions_to_ask.iter().all(|q| is_open_question(q, kit.language))
    });
    for closed in ["Is it so?", "Why would anyone believe it?", "Who said it.", "Who knows? Nobody does?"] {
        assert!(!is_open_question(closed, Language::EN), "{closed}");
    }
}

#[test]
fn property_29_a_question_tells_the_claim_from_similar_ones() {
    for_each(all(), |kit, _| holds(&kit.questions_to_ask.concat(), "differ from|è diversa da|è diverso da"));
}

#[test]
fn property_30_actions_go_from_the_easiest_to_the_hardest() {
    for_each(all(), |kit, _| {
        let minutes =
            kit.next_actions.iter().filter_map(|action| Some(kit.test(action.test?).unwrap().time_minutes));
        kit.next_actions[0].test.is_none() && minutes.is_sorted()
    });
}

#[test]
fn property_31_actions_are_numbered_from_one_and_described() {
    for_each(all(), |kit, _| {
        kit.next_actions.len() >= 3
            && kit.next_actions.iter().zip(1..).all(|(a, step)| a.step == step && a.action.len() > 10)
    });
}

#[test]
fn property_32_the_first_three_actions_give_the_most_for_ten_minutes() {
    for_each(all(), |kit, case| {
        let best = match () {
            () if case.sensed.is_scam() => [TestKind::ContactSender, TestKind::InspectLink],
            () if case.sensed.vague => [TestKind::Clarify, TestKind::ExactQuote],
            () => [TestKind::ExactQuote, TestKind::FactChecks],
        };
        let minutes: u8 = best.iter().filter_map(|&kind| kit.test(kind)).map(|test| test.time_minutes).sum();
        [kit.next_actions[1].test, kit.next_actions[2].test] == best.map(Some) && minutes <= 10
    });
}

/// Each phase takes what the earlier ones give, so no other order compiles.
#[test]
fn property_45_the_kit_is_the_five_phases_in_order() {
    for_each(&*TYPED, |kit, case| {
        let class = classify(&case.sensed);
        let plan = plan(&case.sensed, &class);
        let score = score(&case.sensed, &class, &plan);
        let actions = actions(&case.sensed, &class, &plan.tests, &plan.questions);
        (&kit.red_flags, kit.claim_type, &kit.tests_to_run, kit.confidence_score, &kit.next_actions)
            == (&case.sensed.red_flags, class.claim_type, &plan.tests, score.value, &actions)
    });
}

#[test]
fn property_46_a_change_in_one_phase_reaches_the_next() {
    for_each(&*TYPED, |kit, case| {
        let (sensed, class) = (&case.sensed, classify(&case.sensed));
        let about_health = crate::sense::Sensed { about_health: true, ..sensed.clone() };
        let mut other = plan(sensed, &class);
        other.evidence[0].best_sources = vec!["Parish register (example.org)".into()];
        other.tests.remove(0);
        classify(&about_health).claim_type == ClaimType::Health
            && plan(sensed, &Class { subject: &crate::subjects::SUBJECTS.scam, ..class }).tests
                != kit.tests_to_run
            && score(sensed, &class, &other).changes[0].contains("Parish register")
            && actions(sensed, &class, &other.tests, &other.questions) != kit.next_actions
    });
}

#[test]
fn property_47_tests_follow_the_type_and_the_form() {
    for_each(&*TYPED, |kit, case| {
        let class = classify(&case.sensed);
        let tests = |class: Class| plan(&case.sensed, &class).tests;
        let mut other_forms = ClaimForm::ALL.iter().filter(|&&form| form != class.form);
        let claim_type =
            if class.claim_type == ClaimType::Science { ClaimType::Crime } else { ClaimType::Science };
        other_forms.all(|&form| tests(Class { form, ..class }) != kit.tests_to_run)
            && tests(Class { claim_type, ..class }) != kit.tests_to_run
    });
}

#[test]
fn property_48_the_reasoning_names_the_red_flags_and_the_missing_details() {
    for_each(all(), |kit, _| {
        let reasons = kit.confidence_reasoning.concat();
        kit.red_flags.iter().all(|flag| holds(&reasons, &flag.technique.name(kit.language).to_lowercase()))
            && holds(&reasons, "missing details|dettagli mancanti")
            && lacks(kit, "When:|Quando:") == holds(&kit.confidence_reasoning[2], "when|quando")
    });
}

#[test]
fn property_51_satire_is_recognised_and_scores_low() {
    let jokes = [
        "{Moon|Ocean|Senate} files for divorce after # years {/s|#satire|(satire)}",
        "The {mayor|pope} has banned {Mondays|gravity}: https://www.theonion.com/story-#",
        "Il {sindaco|governo} abolisce il lunedì: https://www.lercio.it/storia-#",
    ];
    for_each(&cases(51, &jokes), |kit, _| {
        flagged(kit, Technique::Satire) && kit.confidence_score <= 10 && kit.test(TestKind::Satire).is_some()
    });
}

#[test]
fn property_52_a_vague_claim_is_told_so_and_asked_to_be_clearer() {
    for_each(&*UNCLEAR, |kit, _| {
        holds(&kit.missing_details[0], "too vague|troppo vaga")
            && holds(&kit.questions_to_ask[0], "what exactly|di preciso")
    });
    for_each(&*TYPED, |kit, _| kit.test(TestKind::Clarify).is_none());
}
