//! What the commands on the data refuse, and that nothing changes when they do.

use super::data;
use crate::{harness::Home, samples::items};

#[test]
fn a_backup_replaces_nothing_and_a_restore_needs_a_whole_backup_and_an_empty_install() {
    let (home, other) = (Home::new(), Home::new());
    let refusal = |home: &Home, args: &[&str]| home.run(&[&["admin"], args].concat()).exits(2).stderr;
    assert!(refusal(&home, &["backup", "copy"]).contains("nothing to back up"));
    assert!(refusal(&home, &["move"]).contains("ASSIZE_DATABASE_URL"));
    assert!(data(&home).is_empty() && !home.path("copy").exists());

    home.json(&["admin", "add", "Ada"]);
    home.write("../data/signing.key", "11".repeat(32));
    home.json(&["admin", "backup", "copy"]);
    assert!(refusal(&home, &["backup", "../data/assize.db"]).contains("replaces nothing"));
    assert!(refusal(&home, &["restore", "copy"]).contains("is not empty"));

    let bytes = std::fs::read(home.path("copy")).unwrap();
    other.write("whole", &bytes);
    other.write("cut", &bytes[..bytes.len() - 9]);
    other.write("newer", "assize backup 2\n");
    for (file, cause) in
        [("cut", "cut short"), ("newer", "upgrade"), ("absent", "not a file"), (".", "not a file")]
    {
        assert!(refusal(&other, &["restore", file]).contains(cause), "{file}");
    }
    assert!(data(&other).is_empty());
    other.write("../data/signing.key", "22".repeat(32));
    assert!(refusal(&other, &["restore", "whole"]).contains("another signing.key"));
    assert_eq!((data(&other).len(), other.read("../data/signing.key")), (1, "22".repeat(32)));
}

#[test]
fn a_database_that_cannot_be_used_is_named_without_its_password() {
    let (home, closed) = (Home::new(), tokio::net::TcpSocket::new_v4().unwrap());
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let place = format!("{}/court", closed.local_addr().unwrap());
    let run = |args: &[&str], password: &str| {
        home.write("config.toml", format!("database_url = 'postgres://ada:{password}@{place}'"));
        let outcome = home.run(&[args, &["--config", "config.toml"]].concat());
        assert!(!format!("{outcome:?}").contains("walnut"), "{outcome:?}");
        outcome
    };
    let commands = [
        &["library", "list"][..],
        &["admin", "list"],
        &["admin", "backup", "a"],
        &["serve", "--listen", "0"],
    ];
    for args in commands {
        let told = run(args, "walnut").exits(1).stderr;
        assert!(told.contains(&place) && told.contains("check that it is running"), "{told}");
    }
    assert!(run(&["doctor"], "12/walnut").exits(2).stderr.contains("config.toml, line 1"));
    let findings = run(&["doctor", "--json"], "walnut").ok().json();
    let database = items(&findings["checks"]).iter().find(|check| check["name"] == "database").unwrap();
    assert!(database["state"] == "broken" && findings["ok"] == false, "{findings}");
    assert!(!data(&home).contains(&"assize.db".into()));
}
