//! Old reports, case files, decisions and resume files, and the number that each format carries.

use serde_json::json;

use super::{NO_FIXTURE, Release, assert_kept};
use crate::{
    harness::Home,
    samples::{STEEL, items},
};

const RESUME: &str = "out.csv.assize-resume";

#[test]
fn an_old_report_or_case_file_loses_no_field_and_can_be_exported() {
    let home = Home::new();
    for release in Release::all() {
        let report = release.json("report.json");
        for (name, formats) in [("report.json", ["md", "claimreview"]), ("case.json", ["html", "pdf"])] {
            let read = assize_export::read(&release.read(name)).unwrap().report;
            assert_kept(&report, &serde_json::to_string(&read).unwrap().parse().unwrap(), name);
            for format in formats {
                home.run(&["report", &release.path(name), "--to", format, "--out", format]).ok();
            }
        }
        for claim in items(&report["claims"]) {
            let (text, quote) = (claim["text"].as_str().unwrap(), &claim["exhibits"][0]["quote"]);
            assert!(home.read("claimreview").contains(text));
            let words = assize_text::one_line(quote.as_str().unwrap());
            assert!(["md", "html"].iter().all(|it| home.read(it).contains(&words)));
        }
    }
}

#[test]
fn an_old_signature_holds_until_the_file_is_altered() {
    let home = Home::new();
    for release in Release::all() {
        for name in ["case.json", "decision.json"] {
            let key = release.json(name)["signature"]["public_key"].take();
            for (text, status) in
                [(release.text(name), 0), (release.text(name).replace("\"C1\"", "\"C9\""), 1)]
            {
                home.assize(&["audit", "-", "--key", key.as_str().unwrap()]).stdin(text).run().exits(status);
            }
        }
    }
}

/// The number in a first line such as `assize backup 1`.
fn headed(text: &str) -> u64 {
    text.split_whitespace().nth(2).unwrap().parse().unwrap()
}

fn newest(name: &str) -> u64 {
    Release::all().map(|release| headed(&release.text(name))).max().unwrap()
}

#[test]
fn a_batch_that_an_old_release_began_is_finished_and_its_format_has_a_fixture() {
    for release in Release::all() {
        let home = Home::new();
        home.write(RESUME, release.read("batch.assize-resume"));
        // The row that fails keeps the resume file there.
        home.write(
            "claims.json",
            json!([STEEL, ""].map(|it| json!({"claim": it, "evidence": []}))).to_string(),
        );
        let outcome = home.run(&["batch", "claims.json", "--out", "out.csv", "--depth", "quick"]).exits(1);
        assert!(outcome.stderr.contains("judged again"), "{outcome:?}");
        assert!(home.read("out.csv").contains("unverifiable"));
        assert_eq!(headed(&home.read(RESUME)), newest("batch.assize-resume"), "{NO_FIXTURE}");
    }
}

#[test]
fn the_format_after_the_newest_fixture_is_refused_and_left_untouched() {
    let home = Home::new();
    let refuses = |name: &str, text: String, format: u64, args: &[&str]| {
        home.write(name, &text);
        let outcome = home.run(args);
        let says_why = outcome.stderr.contains(&format!("format {format}"));
        assert!(outcome.code != Some(0) && says_why, "{NO_FIXTURE}: {name}: {outcome:?}");
        assert_eq!(home.read(name), text);
    };
    let format = newest("install.backup") + 1;
    refuses("copy", format!("assize backup {format}\n"), format, &["admin", "restore", "copy"]);

    home.write("scores.csv", "domain,score\nowls.example,0.7\n");
    for (name, place, args) in [
        ("report.json", "file", &["report", "file"][..]),
        ("case.json", "file", &["report", "file"]),
        ("case.json", "file", &["audit", "file"]),
        ("decision.json", "file", &["audit", "file"]),
        ("ratings.json", "../data/ratings.json", &["ratings", "import", "scores.csv"]),
    ] {
        let mut file = Release::all().map(|it| it.json(name)).max_by_key(|it| it["format"].as_u64()).unwrap();
        let format = file["format"].as_u64().unwrap() + 1;
        file["format"] = format.into();
        refuses(place, file.to_string(), format, args);
    }
}
