//! Who sits where, and what each seat is told.

use super::*;
use crate::scripted::SNAPSHOT;

const STANDARD: [&str; 7] = ["check", "--json", "--depth", "standard", "--evidence", "evidence", CLAIM];

#[test]
fn one_key_seats_a_whole_trial_over_each_protocol() {
    for (provider, header) in
        [("GEMINI", "x-goog-api-key: "), ("ANTHROPIC", "x-api-key: "), ("OPENAI", "authorization: bearer ")]
    {
        let court = Court::new(|_| None);
        let run = court.home.assize(&[&STANDARD[..], &["--prosecution", "aggressive"]].concat());
        let run = run
            .env(&format!("{provider}_API_KEY"), KEY)
            .env(&format!("{provider}_BASE_URL"), &court.server.url);
        let report = run.run().ok().json();
        let (claim, calls) = (&report["claims"][0], court.server.calls());

        assert!(claim["verdict"] == "true" && is_untroubled(&report), "{provider}: {report}");
        let answered = format!("big{SNAPSHOT}");
        assert_eq!(each(&claim["ballots"], "model"), [&answered; 3].map(String::as_str));
        assert!(each(&claim["transcript"], "model").iter().all(|model| **model == *answered));
        assert_eq!(
            claim["transcript"][1]["text"],
            "The bridge opened in 1932 [E1]. Nobody has brought a word against it."
        );
        assert_eq!(claim["transcript"][1]["confidence"], 90);
        assert_eq!(claim["judgement"]["seat"], "language_model");
        assert_eq!(report["usage"]["model_calls"], calls.len());
        assert_eq!(report["usage"]["tokens"], calls.iter().map(|call| call.tokens).sum::<usize>());

        for call in &calls {
            assert!(call.head.contains(&format!("{header}{KEY}")), "{}", call.head);
            let unfenced: String =
                call.user.split("</data>").filter_map(|part| part.split("<data>").next()).collect();
            assert!(
                call.user.contains("Kestrel") && !format!("{}{unfenced}", call.system).contains("Kestrel")
            );
        }
        assert!(court.calls("prosecution")[0].system.contains("combative"));
        assert!(!court.calls("defence")[0].system.contains("combative"));
        let ballots = court.calls("ballot");
        let defence_first =
            |call: &&Call| call.user.find("Defence, round") < call.user.find("Prosecution, round");
        assert_eq!(ballots.iter().filter(defence_first).count(), 1);
        assert!(calls.iter().all(|call| !call.user.contains("persuades this juror")));
    }
}

#[test]
fn several_providers_give_a_mixed_jury_and_keep_their_keys_apart() {
    let providers = [("GEMINI", "gemini-9"), ("ANTHROPIC", "claude-9"), ("OPENAI", "gpt-9")];
    let courts = providers
        .map(|(_, model)| Court::new(move |call| (call.seat == "models").then(|| Say::Text(model.into()))));
    let mut run = courts[0].home.assize(&STANDARD);
    for ((provider, model), court) in providers.iter().zip(&courts) {
        run = run.env(&format!("{provider}_API_KEY"), format!("{KEY}-{model}"));
        run = run.env(&format!("{provider}_BASE_URL"), &court.server.url);
    }
    let report = run.run().ok().json();
    let jurors = providers.map(|(_, model)| json!(format!("{model}{SNAPSHOT}")));
    assert_eq!(each(&report["claims"][0]["ballots"], "model"), jurors.each_ref());
    for ((_, model), court) in providers.iter().zip(&courts) {
        for call in court.server.calls() {
            assert_eq!(call.head.matches(KEY).count(), 1);
            assert!(call.head.contains(&format!("{KEY}-{model}")));
        }
    }
}

#[test]
fn local_seats_ignore_every_key() {
    let court = Court::new(|_| panic!("the provider was asked"));
    let run = court.assize(&["check", "--json", "--depth", "quick", "--seats", "local", CLAIM]);
    let report = run.env("OPENAI_API_KEY", KEY).env("OPENAI_BASE_URL", &court.server.url).run().ok().json();
    assert!(report["usage"]["hosts_contacted"] == json!([]) && is_untroubled(&report), "{report}");
    assert_eq!(each(&report["claims"][0]["ballots"], "seat"), ["local"]);
}

#[test]
fn one_seat_is_configured_alone() {
    let court = Court::new(|_| None).settings("[seats]\nall = 'local'\njudge = 'office:wise'");
    let claim = &court.check("quick", CLAIM)["claims"][0];
    assert_eq!(court.server.calls().iter().map(|call| call.seat).collect::<Vec<_>>(), ["judgement"]);
    assert_eq!(claim["judgement"]["model"], format!("wise{SNAPSHOT}"));
    assert_eq!(each(&claim["ballots"], "seat"), ["local"]);
}

#[test]
fn a_held_back_exhibit_reaches_the_jury_and_never_the_other_side() {
    let court = Court::new(|_| None);
    // More than the investigator reads, so that some are left for the advocates to find.
    let others =
        "buses walkers cyclists trams lorries taxis carts riders trains coaches vans tractors runners";
    for (n, who) in others.split(' ').enumerate() {
        court
            .home
            .write(&format!("evidence/{n}.txt"), format!("The Kestrel Bridge opened to {who} in 1932."));
    }
    let report = court.check("standard", CLAIM);
    let private = |call: &Call| -> Vec<String> {
        let lines = call.user.lines().filter(|line| line.starts_with("[E") && line.contains("private: "));
        lines.map(|line| line.split_once("<data>").unwrap().1.to_owned()).collect()
    };
    let held = private(&court.calls("defence")[0]);
    assert!(!held.is_empty());
    for call in court.server.calls() {
        let own = private(&call);
        assert!(own.is_empty() || ["prosecution", "defence"].contains(&call.seat));
        // An advocate sees it only where its own search found it too.
        if ["prosecution", "search_plan"].contains(&call.seat) {
            assert!(held.iter().all(|words| own.contains(words) || !call.user.contains(words)));
        }
    }
    let quotes = each(&report["claims"][0]["exhibits"], "quote");
    assert!(held.iter().all(|words| quotes.iter().any(|quote| words.contains(quote.as_str().unwrap()))));
}

fn extracting(claims: &'static [&'static str]) -> Court {
    Court::new(move |call| {
        let item = |claim| {
            json!({"statement": 1, "claim": claim, "entities": ["Kestrel Bridge"], "topic": "technology",
                   "verifiability": 9, "harm": 1, "spread": 2})
        };
        (call.seat == "claims").then(|| json!({"claims": claims.iter().map(item).collect::<Vec<_>>()}).into())
    })
}

#[test]
fn the_extractor_splits_a_claim_and_may_not_change_it() {
    const COMPOUND: &str = "The Kestrel Bridge, a steel arch, opened in 1932.";
    let parts = &["The Kestrel Bridge is a steel arch.", CLAIM];
    let report = extracting(parts).check("quick", COMPOUND);
    assert_eq!(each(&report["claims"], "text"), parts);
    assert_eq!(each(&report["claims"], "topic"), ["technology"; 2]);

    for unfaithful in [&["The Kestrel Bridge, a steel arch, opened in 1933."], &[CLAIM]] {
        assert_eq!(each(&extracting(unfaithful).check("quick", COMPOUND)["claims"], "text"), [COMPOUND]);
    }
}

#[test]
fn thin_evidence_gets_one_more_search_and_none_gets_no_verdict() {
    let court = Court::new(|call| {
        let again = call.user.contains("Earlier searches");
        (call.seat == "search_plan")
            .then(|| json!({"queries": [if again { "Dunmoor" } else { "falcon" }]}).into())
    });
    court.home.write("town.txt", "Dunmoor holds a cheese market.");
    court.home.run(&["library", "add", "town.txt"]).ok();
    let report = court.home.json(&["check", "--config", "config.toml", "--depth", "standard", CLAIM]);
    let claim = &report["claims"][0];
    assert_eq!(court.calls("search_plan").len(), 2);
    let in_library = |search: &&Value| search["source"].as_str().unwrap().to_lowercase().contains("library");
    assert!(
        claim["searches"].as_array().unwrap().iter().filter(in_library).any(|s| s["found"] == 1),
        "{claim}"
    );
    assert_eq!((&claim["verdict"], &claim["rule"]), (&json!("unverifiable"), &json!("no_exhibits")));
    assert!(court.server.calls().iter().all(|call| ["claims", "search_plan"].contains(&call.seat)));
}

#[test]
fn a_deep_trial_has_a_specialist_a_scorer_and_private_notes() {
    let court = Court::new(|_| None);
    let report = court.check("deep", CLAIM);
    let claim = &report["claims"][0];
    let turns = claim["transcript"].as_array().unwrap();
    assert_eq!(claim["specialist"]["text"], "An official register would settle it.");
    assert!(
        turns.iter().all(|turn| turn["rubric"]["logic"] == 71) && turns.last().unwrap()["closing"] == true
    );
    // The first argument presents no exhibit, so there is nothing yet to take notes on.
    assert_eq!((court.calls("ballot").len(), court.calls("notes").len()), (5, 5 * (turns.len() - 1)));
    for call in court.server.calls() {
        let own_notes = call.user.matches("A private doubt").count();
        assert!(own_notes <= usize::from(["notes", "ballot"].contains(&call.seat)), "{call:?}");
    }
    assert!(court.calls("ballot").iter().all(|call| call.user.contains("lean 77")));
    assert!(!report.to_string().contains("A private doubt"));
}

#[test]
fn a_question_is_answered_from_exhibits_alone() {
    let court = Court::new(|call| {
        let answer = "The bridge opened in 1932 [E1]. It is painted green.";
        (call.seat == "answer")
            .then(|| json!({"answer": answer, "nuance": "", "is_contentious": true, "confidence": 99}).into())
    });
    let report = court.check("auto", "When did the Kestrel Bridge open?");
    assert_eq!(report["answer"], "The bridge opened in 1932 [E1].");
    assert_eq!((&report["struck"], &report["is_contentious"]), (&json!(["unsupported"]), &json!(true)));
}
