//! What each depth asks of language models, against its budget. No release build is needed:
//!
//!     cargo bench --profile dev -p assize --bench budgets
//!
//! A scripted server answers after a fixed delay, at the lengths that hosted models write. Latencies are
//! counted from its log, so they do not depend on this machine's speed. A token is four characters.

#![allow(clippy::unwrap_used, clippy::print_stdout, reason = "a benchmark prints, and fails by panicking")]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/harness.rs"]
mod harness;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/scripted.rs"]
mod scripted;

use std::{process::ExitCode, time::Duration};

use harness::Home;
use scripted::{Call, Say, Server};
use serde_json::json;

const DELAY: Duration = Duration::from_millis(400);
const CLAIM: &str = "The Kestrel Bridge opened in 1932.";

/// Each source's own word on the claim, in the case of rich evidence.
const FINDINGS: [&str; 6] = [
    "The Kestrel Bridge opened to traffic in 1932, after a long and quarrelsome period of building on both banks of the Arle",
    "County records show that the Kestrel Bridge was opened in the spring of 1932 before a crowd of townspeople and visitors",
    "The Kestrel Bridge did not open until 1947, when the last of its approach roads was at length paved and handed over",
    "When the Kestrel Bridge opened in 1932, the old ferry at Dunmoor lost nearly all of its custom within a single season",
    "It is a myth that the Kestrel Bridge opened in 1932, says a local historian who has read the minutes of the roads board",
    "Photographs in the town museum show the Kestrel Bridge on its opening day in 1932, hung with flags from end to end",
];
const BACKGROUND: [&str; 6] = [
    "engineers chose a steel arch because the gorge was too deep for piers and the current too swift for a cofferdam, and the ribs were brought upstream by barge, lifted by creeper cranes and riveted in place by gangs who worked through the winter in wind and sleet",
    "councillors quarrelled for years over who should pay, since farmers on the eastern bank wanted a toll while shopkeepers in the town wanted a loan on the rates, and the treasury would lend nothing until the parishes had agreed on a single scheme of repayment",
    "newspapers of the day are an uncertain guide, because editors copied notices from each other, printed announcements of ceremonies that were later put off, and seldom troubled to correct a mistake once a fresher story had taken its place on the front page",
    "ferrymen and their families had worked the crossing for generations, keeping an inn, a stable and a boatyard by the landing, and their petitions for compensation fill several boxes in the archive along with the replies of an unsympathetic clerk",
    "memory plays tricks on witnesses who were children at the time, so that a royal visit, a flood and a school holiday run together in the telling, and oral historians have learned to hold every such recollection against diaries, letters and parish registers",
    "conservators have cleaned the glass negatives and catalogued them by subject, noting the motor cars, hats and shop signs that appear in each picture, since such details often date a scene more surely than the caption that somebody pencilled on its sleeve",
];

/// An answer as long as the prompt allows, and a little longer. Advocates bring something new in every round.
fn answer(call: &Call) -> Say {
    let ids: Vec<&str> =
        call.user.lines().filter_map(|line| line.strip_prefix("[E")?.split(']').next()).collect();
    let round = call.task().split("round ").nth(1).and_then(|rest| rest.get(..1)?.parse().ok()).unwrap_or(0);
    let comment = |n: usize| {
        let id = ids.get(n % ids.len().max(1)).unwrap_or(&"1");
        format!("The exhibit does not say how its writer came to know what is reported there [E{id}].")
    };
    let prose = |n: usize| format!("Consider that {}.", BACKGROUND[n % BACKGROUND.len()]);
    let queries = ["Kestrel Bridge opening ceremony", "Arle crossing Dunmoor history"];
    match call.seat {
        "claims" => json!({"claims": [{"statement": 1, "claim": CLAIM, "entities": ["Kestrel Bridge"],
            "topic": "general", "verifiability": 9, "harm": 1, "spread": 2}]}),
        "search_plan" => json!({"queries": queries}),
        "advice" => json!({"advice": prose(0), "queries": queries}),
        "marks" => json!({"logic": 70, "accuracy": 70}),
        "notes" => json!({"swayed_by": [], "weaknesses": [comment(0), comment(1)], "open_questions": [comment(2)], "lean": 50}),
        "ballot" => json!({"reasons": [comment(0), comment(1), comment(2)], "decisive_exhibit": "none",
            "verdict": "unverifiable", "score": 50, "confidence": 60}),
        "judgement" => json!({
            "verdict": call.task().split("The verdict is ").nth(1).and_then(|rest| rest.split('.').next()),
            "summing_up": format!("{} {}", prose(2), comment(0)), "agreed_facts": [comment(0), comment(1)],
            "disputed_points": [comment(2), comment(3)], "would_change": comment(4),
            "noticed": "The claim gives an exact year for the opening and says nothing of where that year comes from, which was a reason to look it up before passing it on.",
            "next_time": "Search for the name of the bridge without the year, and see whether a county archive and a local history that do not copy each other give the same date for its opening.",
        }),
        _ => {
            let paragraphs = if call.task().contains("of 2") { 3 } else { 5 };
            return Say::Text(format!("{} {}\nCONFIDENCE: 60", comment(round), vec![prose(round); paragraphs].join(" ")));
        }
    }
    .into()
}

/// The longest chain of calls of which each began after the one before had ended.
fn latencies(mut calls: Vec<Call>) -> usize {
    calls.sort_by_key(|call| call.open.end);
    let mut free = None;
    calls.retain(|call| {
        let follows = free.is_none_or(|free| call.open.start >= free);
        free = if follows { Some(call.open.end) } else { free };
        follows
    });
    calls.len()
}

fn library(thin: bool) -> Home {
    let home = Home::new();
    for (n, (finding, background)) in FINDINGS.iter().zip(BACKGROUND).enumerate() {
        let finding = if thin { "Much has been written on when the Kestrel Bridge opened" } else { finding };
        home.write(
            &format!("sources/{n}.md"),
            format!("# Notes from the Arle valley\n\n{finding}, and {background}.\n"),
        );
    }
    home.run(&["library", "add", "sources"]).ok();
    home
}

fn main() -> ExitCode {
    let deep = assize_seats::Settings::default();
    let (rich, thin) = (library(false), library(true));
    let cases = [
        ("quick", "rich", &rich, [4, usize::MAX, 4]),
        ("quick", "thin", &thin, [4, usize::MAX, 4]),
        ("standard", "rich", &rich, [12, 15_000, 8]),
        ("standard", "thin", &thin, [12, 15_000, 8]),
        ("deep", "rich", &rich, [deep.deep_calls as usize, deep.max_tokens as usize, usize::MAX]),
    ];
    println!(
        "| Depth | Evidence | Exhibits | Arguments | Calls | Tokens | Latencies |\n|---|---|---|---|---|---|---|"
    );
    let mut held = true;
    for (depth, evidence, home, budget) in cases {
        let server = Server::start(|call| {
            std::thread::sleep(DELAY);
            answer(call)
        });
        let provider = format!("base_url = '{}/v1'\nmodel = 'm'\ncontext_tokens = 128000", server.url);
        home.write("config.toml", format!("[providers.scripted]\n{provider}"));
        let report = home.json(&["check", "--config", "config.toml", "--depth", depth, CLAIM]);
        // A seat that gave way, or a struck sentence, would make the trial look cheaper than it is.
        assert_eq!(report["warnings"], json!([]), "{depth}, {evidence}");
        let count = |list: &str| report["claims"][0][list].as_array().unwrap().len();
        let calls = server.calls();
        if (depth, evidence) == ("standard", "thin") {
            let searches = calls.iter().filter(|call| call.seat == "search_plan").count();
            assert_eq!((searches, count("transcript")), (2, 4), "this must be the longest standard trial");
        }
        let spent = [calls.len(), calls.iter().map(|call| call.tokens).sum(), latencies(calls)];
        let cells = spent.into_iter().zip(budget).map(|(spent, budget)| {
            held &= spent <= budget;
            if budget == usize::MAX { spent.to_string() } else { format!("{spent} of {budget}") }
        });
        let cells = cells.collect::<Vec<_>>().join(" | ");
        println!("| {depth} | {evidence} | {} | {} | {cells} |", count("exhibits"), count("transcript"));
    }
    if held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
