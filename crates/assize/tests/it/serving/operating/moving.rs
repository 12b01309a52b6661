//! An install that people have used is the same, and usable, after a restore or a move.

use serde_json::{Value, json};

use super::{data, postgres};
use crate::{
    harness::Home,
    samples::{STEEL, furnished},
    serving::{
        site::{Client, Site, bare, pausing},
        stakes::{challenge, published},
    },
};

const CONFIG: &str = "[stakes]\npreset = 'small_group'";

/// What was made on a site, and how to look at it.
struct Life {
    ada: Client,
    paused: String,
    market: String,
    paths: Vec<String>,
}

fn lived_in() -> (Site, Life) {
    let home = furnished();
    home.write("docs/odd.jsonl", json!({"id": "a\0b", "title": "\0", "text": "A stray\0 NUL."}).to_string());
    home.json(&["library", "add", "docs"]);
    home.json(&["library", "embed"]);
    home.write("scores.csv", "domain,pc1\nowls.example,0.7\n");
    home.json(&["ratings", "import", "scores.csv"]);
    let site = Site::start(home, CONFIG);
    let (ada, bruno) = (site.person("Ada", &["teacher", "admin"]), site.member("Bruno"));
    // A challenge closes its market.
    let ((report, _), (_, market)) = (published(&site), published(&site));
    ada.post(&format!("{market}/bets"), json!({"position": "wrong", "amount": 40})).is(201);
    let dispute = bruno.post("challenges", challenge(&report, json!(5))).is(201).json();
    let class = ada.post("classes", json!({"name": "3B è 🌉"})).is(201).json();
    site.visitor.post("classes/join", json!({"code": class["register"]["code"], "name": "Pia"})).is(200);
    let practice = ada.get("sets/nature").is(200).json()["cases"][0]["id"].take();
    for step in ["first-guess", "prediction"] {
        let path = format!("sets/nature/cases/{}/{step}", practice.as_str().unwrap());
        ada.post(&path, json!({"verdict": "real", "confidence": "high"})).is(200);
    }
    let finished = ada.start(bare("The Orwick Tunnel is 900\0 metres long."));
    ada.when(&finished, "finished");
    ada.post(&format!("{finished}/publication"), json!({})).is(201);
    let paused = site.visitor.start(pausing(STEEL));
    site.visitor.events(&paused).through("paused");

    let own = ["me", "me/balance", "me/ledger", "me/reports", "me/dashboard", "admin/people"];
    let shared = ["install", "treasury", "leaderboard", "impact", "record", "sets/nature"];
    let made = [
        format!("reports/{report}"),
        format!("{finished}/export/case"),
        format!("challenges/{}", dispute["id"].as_str().unwrap()),
        format!("classes/{}", class["id"].as_str().unwrap()),
        format!("{finished}/events"),
        market.clone(),
        finished,
    ];
    let paths = own.into_iter().chain(shared).map(String::from).chain(made).collect();
    (site, Life { ada: ada.client, paused, market, paths })
}

impl Life {
    /// Ada's browser, with the cookie that it had.
    fn ada(&self, site: &Site) -> Client {
        let mut ada = self.ada.with("host", "localhost");
        ada.address.clone_from(&site.visitor.address);
        ada
    }

    fn seen(&self, site: &Site) -> Vec<String> {
        let run = |args: &[&str]| site.home.json(&[args, &["--config", "config.toml"]].concat()).to_string();
        let commands = [&["library", "list"][..], &["ratings", "show", "owls.example"], &["admin", "list"]];
        let pages = self.paths.iter().map(|path| self.ada(site).get(path).is(200).text());
        pages.chain(commands.map(run)).chain([site.key.clone()]).collect()
    }

    #[track_caller]
    fn goes_on(&self, site: &Site, before: &[String]) {
        self.seen(site).iter().zip(before).for_each(|(now, before)| assert_eq!(now, before));
        let (ada, call) = (self.ada(site), json!({"verdict": "fake", "confidence": "low"}));
        site.visitor.post(&format!("{}/prediction", self.paused), call).is(200);
        assert_ne!(
            site.visitor.when(&self.paused, "finished")["report"]["claims"][0]["prediction"],
            Value::Null
        );
        ada.post(&format!("{}/bets", self.market), json!({"position": "wrong", "amount": 2})).is(201);
        assert_eq!(ada.get("me/balance").json()["balance"], 958.0);
        assert_eq!(site.visitor.sign_in("Bruno").get("me/balance").json()["balance"], 995.0);
        site.member("Carla");
        let hits =
            site.home.json(&["library", "search", "who designed the bridge", "--config", "config.toml"]);
        assert_eq!(hits[0]["title"], "The Harlow Bridge");
    }
}

fn restored(backup: &std::path::Path, config: &str) -> Site {
    let home = Home::new();
    home.write("config.toml", config);
    home.json(&["admin", "restore", backup.to_str().unwrap(), "--config", "config.toml"]);
    Site::start(home, config)
}

#[test]
fn a_backup_of_a_running_server_is_the_same_install_elsewhere() {
    let (site, life) = lived_in();
    let before = life.seen(&site);
    assert_eq!(site.home.json(&["admin", "backup", "copy"])["files"], json!(["ratings.json", "signing.key"]));
    let copy = restored(&site.home.path("copy"), CONFIG);
    life.goes_on(&copy, &before);

    let lasting = |home| data(home).into_iter().filter(|name| !name.ends_with(".lock")).collect::<Vec<_>>();
    assert_eq!(lasting(&copy.home), lasting(&site.home), "a file of the data folder is not backed up");
    #[cfg(unix)]
    for path in [site.home.path("copy"), copy.home.root().join("data/signing.key")] {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(path.metadata().unwrap().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn an_install_moves_to_postgresql_and_its_backup_comes_back_to_sqlite() {
    let Some(address) = postgres() else { return };
    let (mut site, life) = lived_in();
    let before = life.seen(&site);
    let there = |args: &[&str]| site.home.assize(args).env("ASSIZE_DATABASE_URL", &address).run();
    assert!(there(&["admin", "move"]).exits(2).stderr.contains("stop `assize serve`"));
    assert!(there(&["library", "list"]).exits(2).stderr.contains("assize admin move"));
    site.process.kill().unwrap();
    site.process.wait().unwrap();
    let told = there(&["admin", "move"]).ok().stdout;
    let password = address.split([':', '@']).nth(2).unwrap();
    assert!(told.contains("assize.db.moved") && !told.contains(password), "{told}");

    site.home.write("config.toml", format!("database_url = '{address}'\n{CONFIG}"));
    site.crash();
    site.home.json(&["admin", "backup", "copy", "--config", "config.toml"]);
    life.goes_on(&site, &before);
    let back = restored(&site.home.path("copy"), CONFIG);
    life.goes_on(&back, &before);
    back.home.json(&["ratings", "clear"]);
    back.home.json(&["admin", "backup", "copy"]);
    let again = restored(&back.home.path("copy"), &format!("database_url = '{}'", postgres().unwrap()));
    let backup = again.home.json(&["admin", "backup", "copy", "--config", "config.toml"]);
    assert_eq!(backup["files"], json!(["signing.key"]), "ratings that were cleared have come back");

    let doctor = site.home.run(&["doctor", "--config", "config.toml"]).ok().stdout;
    assert!(doctor.contains("PostgreSQL") && doctor.contains("Documents: 4"), "{doctor}");
    let second = Home::new().assize(&["serve", "--listen", "0"]).env("ASSIZE_DATABASE_URL", &address).run();
    assert!(second.exits(2).stderr.contains("another `assize serve`"));
    assert!(!doctor.contains(password) && !site.home.read("serve.log").contains(password));
    assert!(!data(&site.home).contains(&"assize.db".into()));
}
