//! `assize batch`. A row whose evidence is `[]` needs no model, which keeps most of these tests quick.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::{
    harness::{Home, json_lines},
    samples::{NOT_STEEL, STEEL, each, furnished, items},
};

fn lines(rows: &[Value]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

#[test]
fn rows_keep_their_order_evidence_and_fields_and_a_bad_one_fails_alone() {
    let home = furnished();
    let own = json!([{"text": NOT_STEEL, "title": "Survey", "url": "https://example.org/survey"}]);
    let rows = [
        json!({"id": 1, "claim": STEEL, "verdict": "mine", "tags": ["a"]}),
        json!({"id": 2, "claim": STEEL, "evidence": own}),
        json!({"id": 3, "claim": STEEL, "evidence": []}),
        json!({"id": 4, "claim": ""}),
        json!({"id": 5, "claim": "Jazz is the most beautiful music.", "evidence": []}),
    ];
    home.write("rows.jsonl", lines(&rows));
    let ran = home.run(&["batch", "rows.jsonl", "--depth", "quick", "--evidence", "docs"]).exits(1);
    let out = json_lines(&ran.stdout);
    assert!(out.iter().zip(&rows).all(|(out, row)| out["id"] == row["id"]));
    assert_eq!(each(&out, "/verdict"), ["true", "false", "unverifiable", "-", "unverifiable"]);
    assert_eq!(json!([out[0]["input_verdict"], out[0]["tags"]]), json!(["mine", ["a"]]));
    let source = &out[1]["exhibits"][0]["source"];
    assert_eq!(json!([source["url"], source["supplied"]]), json!(["https://example.org/survey", true]));
    assert_eq!(out[3]["error"]["error_code"], "VALIDATION_ERROR");
    assert!(ran.stderr.contains("Row 4 failed"), "{}", ran.stderr);
}

#[test]
fn every_format_is_written_and_read_back() {
    let home = Home::new();
    let claim = "The café's \"best\" cake costs €5, they say.";
    let sheet = b"Claims of May;;\r\n\r\nID;CLAIM;Evidence\r\n7;\"The caf\xe9's \"\"best\"\" cake costs \x805, they say.\";[]\r\n";
    home.write("excel.csv", sheet);
    for name in ["out.csv", "out.tsv", "out.xlsx", "out.json", "out.jsonl"] {
        assert_eq!(home.json(&["batch", "excel.csv", "--out", name])["rows"], 1);
        let again = home.json(&["batch", name]);
        let [row] = items(&again) else { panic!("{name}: {again}") };
        assert_eq!(json!([row["CLAIM"], row["input_verdict"]]), json!([claim, "unverifiable"]), "{name}");
    }
}

#[test]
fn a_claim_that_looks_like_a_formula_stays_text() {
    let (home, claim) = (Home::new(), "=SUM(1,2) is three");
    home.write("rows.jsonl", lines(&[json!({"claim": claim, "evidence": []})]));
    home.run(&["batch", "rows.jsonl", "--out", "out.csv"]).ok();
    assert!(home.read("out.csv").contains(&format!("\n\"'{claim}\"")), "{}", home.read("out.csv"));
    // A formula would come back as its value.
    home.run(&["batch", "rows.jsonl", "--out", "out.xlsx"]).ok();
    assert_eq!(home.json(&["batch", "out.xlsx"])[0]["claim"], claim);
}

#[test]
fn fail_on_and_all_claims_apply_to_rows() {
    let home = Home::new();
    home.write(
        "rows.jsonl",
        lines(&[json!({"claim": format!("{STEEL} It opened in 1932."), "evidence": []})]),
    );
    assert_eq!(items(&home.json(&["batch", "rows.jsonl", "--fail-on", "false"])).len(), 1);
    let split = home.run(&["batch", "rows.jsonl", "--all-claims", "--fail-on", "unverifiable"]).exits(3);
    assert_eq!(each(&json_lines(&split.stdout), "/claim_text"), [STEEL, "The Harlow Bridge opened in 1932."]);
}

#[test]
fn a_killed_run_carries_on_and_notices_an_edited_row() {
    let home = Home::new();
    let row = |claim| json!({"claim": claim, "evidence": []});
    home.write("rows.jsonl", lines(&[row(STEEL), row("Saturn has rings."), json!({"claim": "Owls hunt."})]));
    // The third row waits for a Wikipedia that never answers.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let batch = || {
        let run =
            home.assize(&["batch", "rows.jsonl", "--out", "out.jsonl", "--depth", "quick", "--jobs", "1"]);
        run.env("ASSIZE_WIKIPEDIA_URL", format!("http://{}/w/api.php", silent.local_addr().unwrap()))
    };
    let mut child = batch().command().spawn().unwrap();
    let _waiting = silent.accept().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(each(&json_lines(&home.read("out.jsonl")), "/claim"), [STEEL, "Saturn has rings."]);

    let edited = json!({"claim": "Saturn has rings.", "evidence": [{"text": "Saturn has rings of ice."}]});
    home.write("rows.jsonl", lines(&[row(STEEL), edited, row("Owls hunt.")]));
    let said = batch().run().ok().stderr;
    assert!(said.contains("1 of 3 rows are already done"), "{said}");
    assert_eq!(
        each(&json_lines(&home.read("out.jsonl")), "/verdict"),
        ["unverifiable", "true", "unverifiable"]
    );
    assert!(!home.path("out.jsonl.assize-resume").exists());
}

#[test]
fn a_feeds_entry_is_not_confirmed_by_its_own_page() {
    let home = Home::new();
    home.write("kept.jsonl", lines(&[json!({"text": STEEL, "url": "https://example.org/a"})]));
    home.json(&["library", "add", "kept.jsonl"]);
    let item = |path| format!("<item><title>{STEEL}</title><link>https://example.org/{path}</link></item>");
    home.write(
        "feed.xml",
        format!("<rss><channel>{}{}</channel></rss>", item("a/?utm_source=rss"), item("b")),
    );
    let out = json_lines(&home.run(&["batch", "feed.xml", "--depth", "quick"]).ok().stdout);
    assert_eq!(each(&out, "/verdict"), ["unverifiable", "true"]);
}
