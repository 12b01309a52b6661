//! Language models in the seats: scripted providers, checked by the real local models.

mod budgets;
mod doctor;
mod failures;
mod seating;
mod vetting;

use serde_json::{Value, json};

use crate::{
    harness::{Home, Run},
    scripted::{Call, Say, Server},
};

pub const CLAIM: &str = "The Kestrel Bridge opened in 1932.";
pub const FACT: &str = "The Kestrel Bridge opened to traffic in 1932";
pub const KEY: &str = "sk-test-0123456789abcdef";

/// What a capable and honest model would say of [`CLAIM`] in each seat.
pub fn honest(call: &Call) -> Say {
    let id = call.exhibit("1932").unwrap_or("E1");
    let fact = format!("The bridge opened in 1932 [{id}].");
    match call.seat {
        "models" => Say::Text("big".into()),
        "claims" => json!({"claims": []}).into(),
        "search_plan" => json!({"queries": []}).into(),
        "advice" => json!({"advice": "An official register would settle it.", "queries": []}).into(),
        "prosecution" => Say::Text("A lone account is thin proof of anything.\nCONFIDENCE: 30".into()),
        "defence" => Say::Text(format!("{fact} Nobody has brought a word against it.\nCONFIDENCE: 90")),
        "marks" => json!({"logic": 71, "accuracy": 72}).into(),
        "notes" => json!({"swayed_by": [id], "weaknesses": ["A private doubt."], "open_questions": [], "lean": 77}).into(),
        "ballot" => ballot("true", 90, &[&fact, "That persuades this juror."]),
        "judgement" => judgement(call, "The sides differed on the weight of one account."),
        _ => json!({"answer": fact, "nuance": "The day is not given.", "is_contentious": false, "confidence": 80}).into(),
    }
}

fn ballot(verdict: &str, score: u8, reasons: &[&str]) -> Say {
    json!({"reasons": reasons, "decisive_exhibit": "E1", "verdict": verdict, "score": score, "confidence": 90}).into()
}

fn judgement(call: &Call, summing_up: &str) -> Say {
    let verdict = call.task().split("The verdict is ").nth(1).and_then(|rest| rest.split('.').next());
    json!({
        "verdict": verdict, "summing_up": summing_up,
        "agreed_facts": [], "disputed_points": [], "would_change": "An official register.",
    })
    .into()
}

/// A user with one file of evidence, and a scripted provider called `office`.
pub struct Court {
    pub home: Home,
    pub server: Server,
}

impl Court {
    /// `script` answers the calls that it cares about, and [`honest`] the others.
    pub fn new(script: impl Fn(&Call) -> Option<Say> + Send + Sync + 'static) -> Self {
        let server = Server::start(move |call| script(call).unwrap_or_else(|| honest(call)));
        Self { home: Home::new(), server }.evidence(&format!("{FACT}.")).settings("")
    }

    pub fn evidence(self, text: &str) -> Self {
        self.home.write("evidence/notes.txt", text);
        self
    }

    /// Further lines of the configuration, which begin inside the provider's table.
    fn settings(self, more: &str) -> Self {
        let url = &self.server.url;
        let provider = format!("[providers.office]\nbase_url = '{url}/v1'\napi_key = '{KEY}'");
        self.home
            .write("config.toml", format!("[chat]\nretry_delay_ms = 0\nretries = 1\n{provider}\n{more}"));
        self
    }

    pub fn assize(&self, args: &[&str]) -> Run {
        self.home.assize(&[args, &["--evidence", "evidence", "--config", "config.toml"]].concat())
    }

    #[track_caller]
    fn check(&self, depth: &str, text: &str) -> Value {
        self.assize(&["check", "--json", "--depth", depth, text]).run().ok().json()
    }

    pub fn calls(&self, seat: &str) -> Vec<Call> {
        self.server.calls().into_iter().filter(|call| call.seat == seat).collect()
    }
}

/// One field of each item of a list.
pub fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[field]).collect()
}

/// Whether nothing went wrong. That the evidence was handed in is no fault.
fn is_untroubled(report: &Value) -> bool {
    each(&report["warnings"], "code").iter().all(|code| *code == "SUPPLIED_EVIDENCE")
}

/// The message of the report's first warning with this code.
#[track_caller]
fn warning<'a>(report: &'a Value, code: &str) -> &'a str {
    let found = report["warnings"].as_array().unwrap().iter().find(|warning| warning["code"] == code);
    found.unwrap_or_else(|| panic!("no {code} in {}", report["warnings"]))["message"].as_str().unwrap()
}
