//! A case is saved, turned into each format, and audited.

use serde_json::json;

use crate::{
    harness::Home,
    samples::{NOT_STEEL, STEEL, each, furnished, items, quick},
};

#[test]
fn a_saved_case_is_reported_and_audited() {
    let home = furnished();
    let report = home.json(&quick(NOT_STEEL, &["--save", "case.json"]));
    home.write("report.json", report.to_string());
    let markdown = home.run(&["report", "case.json", "--note", "We asked the council."]).ok().stdout;
    assert!(markdown.starts_with(&format!("# FALSE: {NOT_STEEL}")), "{markdown}");
    assert!(markdown.contains(STEEL) && markdown.contains("We asked the council."), "{markdown}");
    assert_eq!(home.json(&["report", "report.json", "--to", "claimreview"])["claimReviewed"], NOT_STEEL);
    for (name, start) in [("a.html", &b"<!doctype"[..]), ("a.PDF", b"%PDF"), ("a.png", b"\x89PNG")] {
        home.run(&["report", "case.json", "--out", name]).ok();
        assert!(std::fs::read(home.path(name)).unwrap().starts_with(start), "{name}");
    }

    let here = home.json(&["audit", "case.json"]);
    assert_eq!(json!([here["intact"], here["signed_here"]]), json!([true, true]));
    let (elsewhere, file) = (Home::new(), home.read("case.json"));
    let audit = |key: &str| elsewhere.assize(&["audit", "-", "--key", key]).stdin(&file).run();
    assert!(audit(here["signer"].as_str().unwrap()).ok().stdout.starts_with("INTACT"));
    assert!(audit(&"0".repeat(64)).exits(1).stdout.contains("another key"));
    assert!(!elsewhere.root().join("data").exists());

    home.write("altered.json", file.replacen(r#""verdict": "false""#, r#""verdict": "true""#, 1));
    let failed = home.run(&["audit", "altered.json", "--json"]).exits(1).json();
    assert_eq!(each(items(&failed["problems"]), "/part"), ["claim C1: verdict"]);
    assert!(home.run(&["report", "altered.json"]).ok().stdout.starts_with("> **Altered**"));

    let refusals: [(&[&str], &str); 7] = [
        (&["report", "case.json", "--to", "pdf"], "--out"),
        (&["report", "case.json", "--out", "a.docx"], "--to"),
        (&["report", "case.json", "--out", "case.json"], "name another"),
        (&["report", "case.json", "--link", "http://127.0.0.1:8080/r/1"], "public"),
        (&["report", "case.json", "--claim", "C9"], "no claim C9"),
        (&["report", "a.html"], "a.html"),
        (&["audit", "report.json"], "--save"),
    ];
    for (arguments, cause) in refusals {
        let refused = home.run(arguments).exits(2).stderr;
        assert!(refused.contains(cause), "{refused}");
    }
    assert_eq!(home.read("case.json"), file);
}
