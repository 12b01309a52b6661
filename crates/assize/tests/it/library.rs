//! `assize library`.

use serde_json::json;

use crate::{
    harness::{Home, json_lines},
    samples::{each, furnished, items},
};

fn titles(home: &Home) -> Vec<String> {
    each(items(&home.json(&["library", "list"])), "/title").into_iter().map(str::to_owned).collect()
}

#[test]
fn documents_are_added_found_replaced_and_removed() {
    let home = furnished();
    assert_eq!(home.json(&["library", "search", "bridge"]), json!([]));
    assert_eq!(home.json(&["library", "add", "docs"])["added"], 3);
    assert_eq!(titles(&home), ["The Harlow Bridge", "Il faro di Capo Lunare", "The Orwick Tunnel"]);

    let hits = home.json(&["library", "search", "when was the tunnel opened", "--limit", "2"]);
    assert_eq!(each(items(&hits), "/title"), ["The Orwick Tunnel", "The Harlow Bridge"]);
    assert!(hits[0]["snippet"].as_str().unwrap().contains("1968"), "{hits}");
    assert!(hits[0]["score"].as_f64() > hits[1]["score"].as_f64());

    home.write("docs/tunnel.md", "# The Orwick Viaduct\n\nThe viaduct has nine arches.");
    let again = home.json(&["library", "add", "./docs/"]);
    assert_eq!(json!([again["added"], again["replaced"], again["unchanged"]]), json!([0, 1, 2]));
    assert_eq!(home.json(&["library", "search", "tunnel"]), json!([]));

    home.run(&["library", "remove", "docs/bridge.md"]).ok();
    assert_eq!(titles(&home), ["Il faro di Capo Lunare", "The Orwick Viaduct"]);
    assert_eq!(home.json(&["library", "search", "Harlow"]), json!([]));
    assert_eq!(
        home.run(&["library", "remove", "docs/bridge.md", "--json"]).exits(2).json()["error_code"],
        "NOT_FOUND"
    );
}

#[test]
fn each_query_of_a_file_gets_a_line_and_a_bad_one_fails_alone() {
    let home = Home::new();
    let records = [
        json!({"id": "b", "text": "The bridges were painted."}),
        json!({"id": 7, "text": "A tunnel floods."}),
    ];
    home.write("records.jsonl", format!("{}\n{}\n", records[0], records[1]));
    home.run(&["library", "add", "records.jsonl"]).ok();
    home.write("queries.jsonl", "{\"id\": 1, \"text\": \"flooded tunnels\"}\n{\"id\": 2}\n{\"id\": \"q\", \"text\": \"painting a bridge\"}\n");
    let lines = json_lines(&home.run(&["library", "search", "--queries", "queries.jsonl"]).exits(1).stdout);
    assert_eq!(lines.iter().map(|line| line["id"].to_string()).collect::<Vec<_>>(), ["1", "2", "\"q\""]);
    assert_eq!(each(&lines, "/hits/0/id"), ["7", "-", "b"]);
    assert_eq!(each(&lines, "/error/error_code"), ["-", "VALIDATION_ERROR", "-"]);
}

#[test]
fn a_search_embeds_what_is_waiting_unless_that_is_much_or_the_model_is_missing() {
    let home = Home::new();
    // Padding makes a text long without giving the models more to read.
    let padded = |length| format!("Doctors give{} far too many antibiotics.", " ".repeat(length));
    let (search, none) =
        (["library", "search", "excessive antimicrobial prescribing", "--json"], home.path("none"));
    home.write("doctors.txt", padded(30_000));
    let added = home.assize(&["library", "add", "doctors.txt"]).env("HF_HUB_CACHE", &none).run().ok();
    assert!(added.stderr.contains("library embed"), "{added:?}");

    let bare = home.assize(&search).env("HF_HUB_CACHE", &none).run().ok();
    assert!(bare.json() == json!([]) && bare.stderr.contains("by words alone"), "{bare:?}");
    assert_eq!(items(&home.run(&search).ok().json()).len(), 1);
    assert_eq!(home.json(&["library", "embed"])["embedded"], 0);

    home.write("long.txt", format!("Owls hunt.{}Larks sing.", "\n".repeat(3_000_000)));
    home.run(&["library", "add", "long.txt"]).ok();
    let behind = home.run(&search).ok();
    assert!(behind.json() == json!([]) && behind.stderr.contains("library embed"), "{behind:?}");
}

#[test]
fn saved_pages_and_collections_keep_their_reviews() {
    let home = Home::new();
    let review = |claim, url| {
        json!({"@context": "https://schema.org", "@type": "ClaimReview", "url": url, "claimReviewed": claim,
            "reviewRating": {"@type": "Rating", "alternateName": "False"}})
    };
    home.write("in/all.json", json!([review("Owls can vote.", "https://example.org/owls")]).to_string());
    let markup = review("The bridge is made of cheese.", "https://example.org/bridge");
    let body =
        "<p>We asked the engineer who looks after the bridge, and she showed us its steel.</p>".repeat(5);
    home.write(
        "in/page.html",
        format!(
            "<!doctype html><html><head><title>A bridge</title><script type='application/ld+json'>{markup}\
             </script></head><body><article>{body}</article></body></html>"
        ),
    );
    assert_eq!(home.json(&["library", "add", "in"])["added"], 2);
    let listed = home.json(&["library", "list"]);
    assert_eq!(each(items(&listed), "/review/claim"), ["The bridge is made of cheese.", "Owls can vote."]);
    assert_eq!(each(items(&listed), "/review/rating"), ["False", "False"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_add_leaves_the_library_as_it_was() {
    use std::process::Command;

    for (signal, status) in [("KILL", None), ("INT", Some(1))] {
        let home = furnished();
        home.run(&["library", "add", "docs/bridge.md"]).ok();
        let before = home.json(&["library", "list"]);
        home.write("docs/bridge.md", "# Rewritten\n\nA ferry took its place.");

        // The pipe holds the command still, after it has stored the files before it.
        assert!(Command::new("mkfifo").arg(home.path("slow.txt")).status().unwrap().success());
        let child = home.assize(&["library", "add", "docs", "slow.txt"]).command().spawn().unwrap();
        let _pipe = std::fs::File::options().write(true).open(home.path("slow.txt")).unwrap();
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait_with_output().unwrap().status.code(), status);

        assert_eq!(home.json(&["library", "list"]), before, "{signal}");
        assert_eq!(home.json(&["library", "search", "ferry tunnel"]), json!([]));
        assert_eq!(home.json(&["library", "add", "docs"])["replaced"], 1);
    }
}

#[cfg(unix)]
#[test]
fn a_new_library_is_closed_to_other_users() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    home.write("diary.md", "Owls hunt at night.");
    home.run(&["library", "add", "diary.md"]).ok();
    let mode = |name| home.root().join(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("data"), mode("data/assize.db")), (0o700, 0o600));
}
