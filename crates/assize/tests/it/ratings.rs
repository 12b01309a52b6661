//! `assize ratings`, and ratings in the configuration.

use serde_json::json;

use crate::harness::Home;

#[test]
fn imported_ratings_last_until_they_are_cleared() {
    let home = Home::new();
    let shown = |address| {
        let rating = home.json(&["ratings", "show", address]);
        json!([rating["tier"], rating["basis"], rating["list"]])
    };
    home.write("scores.csv", "domain,pc1\nowls.example,0.7\n");
    assert_eq!(home.json(&["ratings", "import", "scores.csv"])["imported"], 1);
    assert_eq!(shown("https://www.owls.example/a"), json!([3, "import", "scores.csv"]));

    home.write("scores.csv", "owls.example\n");
    assert!(home.run(&["ratings", "import", "scores.csv"]).exits(2).stderr.contains("--kind"));
    assert_eq!(shown("owls.example"), json!([3, "import", "scores.csv"]));
    assert_eq!(home.json(&["ratings", "import", "scores.csv", "--kind", "fact-checker"])["replaced"], true);
    assert_eq!(shown("owls.example")[0], 2);

    std::fs::write(home.root().join("data/ratings.json"), "[{").unwrap();
    assert!(home.run(&["ratings", "show", "owls.example"]).stderr.contains("assize ratings clear"));
    assert_eq!(home.json(&["ratings", "clear"]), json!({"cleared": true}));
    assert_eq!(shown("owls.example"), json!([4, "unlisted", null]));
}

#[test]
fn the_configuration_takes_a_tier_or_a_table() {
    let home = Home::new();
    let show = |tiers: &str, address| {
        home.write("a.toml", format!("[sources.tiers]\n{tiers}\n"));
        home.run(&["--config", "a.toml", "ratings", "show", address])
    };
    let tiers = "'a.example' = 2\n'b.example' = { tier = 3, kind = 'fact-checker', slant = 'union-owned' }";
    assert_eq!(
        show(tiers, "a.example").ok().stdout,
        "a.example: tier 2\n  Your configuration rates a.example.\n"
    );
    let said = show(tiers, "b.example").ok().stdout;
    assert!(said.contains("tier 3 · fact-checker") && said.contains("Slant: union-owned\n"), "{said}");
    for (bad, cause) in [
        ("'a.example' = 5", "1 to 4"),
        ("a.example = 2", "in quotes"),
        ("'a.example' = { kind = 'x' }", "satire"),
    ] {
        let error = show(bad, "a.example").exits(2).stderr;
        assert!(error.contains("line 2") && error.contains(cause), "{error}");
    }
    assert!(show("", "no address").exits(2).stderr.contains("not a web address"));
}
