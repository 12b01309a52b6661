//! What a case may spend, and what it says that it spent.

use super::*;

#[test]
fn repairs_are_counted_apart_and_all_tokens_are_priced() {
    let court = Court::new(|call| {
        (call.seat == "ballot" && !call.user.contains("could not be used"))
            .then(|| json!({"verdict": "yes"}).into())
    });
    let court = court.settings("prices.big = { input = 2.0, output = 2.0 }");
    let report = court.check("quick", CLAIM);
    let (usage, calls) = (&report["usage"], court.server.calls());
    let tokens: usize = calls.iter().map(|call| call.tokens).sum();
    assert_eq!((&usage["model_calls"], &usage["repairs"]), (&json!(calls.len() - 1), &json!(1)));
    assert_eq!((&usage["tokens"], &usage["cost_usd"]), (&json!(tokens), &json!(tokens as f64 * 2.0 / 1e6)));
    assert_eq!(each(&report["claims"][0]["ballots"], "seat"), ["language_model"]);
}

#[test]
fn the_cap_on_tokens_holds() {
    let court = Court::new(|_| None).settings("[seats]\nmax_tokens = 1500");
    let report = court.check("quick", CLAIM);
    assert!((1..=1500).contains(&report["usage"]["tokens"].as_u64().unwrap()));
    assert!(warning(&report, "LOCAL_STAND_IN").contains("seats.max_tokens"));
    assert_eq!(report["claims"][0]["verdict"], "true");
}

#[test]
fn the_cap_on_time_ends_a_call_that_never_returns() {
    let court = Court::new(|call| match call.seat {
        "models" => None,
        _ => loop {
            std::thread::park();
        },
    });
    let court = court.settings("[seats]\nmax_seconds = 1");
    let report = court.check("quick", CLAIM);
    assert!(court.server.calls().len() <= 1);
    assert!(warning(&report, "LOCAL_STAND_IN").contains("seats.max_seconds"));
}

#[test]
fn prompts_are_fitted_to_a_small_context_or_not_sent() {
    let long = "There is much more to be said on the matter than has been said. ".repeat(20);
    let court = Court::new(move |call| (call.seat == "prosecution").then(|| Say::Text(long.clone())));
    let court = court.settings("context_tokens = 1600");
    let report = court.check("standard", CLAIM);
    assert!(is_untroubled(&report), "{report}");
    let ballots = court.calls("ballot");
    assert!(ballots.iter().all(|call| call.user.contains(FACT) && call.tokens < 1200), "{ballots:?}");

    let court = Court::new(|_| None).settings("context_tokens = 512");
    assert!(warning(&court.check("quick", CLAIM), "LOCAL_STAND_IN").contains("context_tokens"));
    assert_eq!(court.server.calls().len(), 0);
}
