//! An old install: as its SQLite file, and as its backup on either database.

use std::io::Read;

use serde_json::{Value, json};
use sqlx::{AnyConnection, Connection};

use super::{NO_FIXTURE, Release, assert_kept};
use crate::{
    harness::{Home, json_lines},
    serving::{
        operating::postgres,
        site::{Client, Site},
        stored,
    },
};

const DATABASE: &str = "../data/assize.db";
const VERSION: &str = "SELECT MAX(version) FROM migrations";

fn sqlite(home: &Home) -> String {
    format!("sqlite:{}", home.root().join("data/assize.db").display())
}

fn number(address: &str, query: &'static str) -> i64 {
    sqlx::any::install_default_drivers();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut database = AnyConnection::connect(address).await.unwrap();
        let numbers = sqlx::query_scalar(query).fetch_all(&mut database).await.unwrap();
        database.close().await.unwrap();
        numbers[0]
    })
}

impl Release {
    /// A home with its data folder.
    fn unpacked(&self) -> Home {
        let (home, mut database) = (Home::new(), Vec::new());
        flate2::read::GzDecoder::new(&self.read("assize.db.gz")[..]).read_to_end(&mut database).unwrap();
        home.write(DATABASE, database);
        for name in ["signing.key", "ratings.json"] {
            home.write(&format!("../data/{name}"), self.read(name));
        }
        home
    }

    fn restored(&self, database: &str) -> Site {
        let (home, config) = (Home::new(), format!("{database}\n{}", self.text("serve.toml")));
        home.write("config.toml", &config);
        home.json(&["admin", "restore", &self.path("install.backup"), "--config", "config.toml"]);
        Site::start(home, &config)
    }
}

/// A release's install, served by this build.
struct Reopened {
    site: Site,
    keys: Value,
}

impl Reopened {
    fn is_whole(release: &Release, site: Site, address: &str) {
        let install = Self { site, keys: release.json("keys.json") };
        install.settles_what_is_overdue();
        for answer in json_lines(&release.text("answers.jsonl")) {
            let asked = answer[0].as_str().unwrap();
            assert_kept(&answer[1], &install.answer(asked), &format!("{}: {asked}", release.0.display()));
        }
        install.opens_to_its_keys(release);
        install.goes_on();
        let balanced = "SELECT COUNT(*) FROM \
            (SELECT transfer FROM ledger_entries GROUP BY transfer HAVING SUM(amount) = 0) AS balanced";
        assert_eq!(number(address, balanced), number(address, "SELECT COUNT(*) FROM ledger_transfers"));
    }

    fn path(&self, name: &str) -> &str {
        self.keys["paths"][name].as_str().unwrap()
    }

    /// A client with the cookie or the token that this person was given at the time.
    fn person(&self, name: &str) -> Client {
        let headers = self.keys["people"][name].as_object().unwrap().iter();
        headers.fold(self.site.visitor.clone(), |who, (name, value)| who.with(name, value.as_str().unwrap()))
    }

    fn command(&self, args: &[&str]) -> Value {
        self.site.home.json(&[args, &["--config", "config.toml"]].concat())
    }

    /// `asked` is `assize ARGS` or `PERSON: PATH`.
    fn answer(&self, asked: &str) -> Value {
        let Some((name, path)) = asked.split_once(": ") else {
            return self.command(&asked.split(' ').skip(1).collect::<Vec<_>>());
        };
        let response = self.person(name).get(path).is(200);
        match response.header("content-type") {
            Some("text/event-stream") => stored(response).into(),
            _ => response.json(),
        }
    }

    fn settles_what_is_overdue(&self) {
        let visitor = &self.site.visitor;
        let passed = visitor.when(self.path("due_case"), "finished");
        assert_eq!(passed["report"]["claims"][0]["prediction"], Value::Null);
        assert_eq!(visitor.get(self.path("due_challenge")).is(200).json()["status"], "won");
        visitor.get(self.path("expired_case")).is(404);
        visitor.get(self.path("withdrawn_report")).is(404);
    }

    fn opens_to_its_keys(&self, release: &Release) {
        let visitor = &self.site.visitor;
        let ada = visitor.post("session", json!({"name": "Ada", "password": self.keys["password"]})).is(200);
        let (ada, saved) = (visitor.signed_in(ada), self.path("saved_case"));
        visitor.get(saved).is(404);
        self.site.home.write("case.json", ada.get(&format!("{saved}/export/case")).is(200).text());
        let audit = self.command(&["audit", "case.json"]);
        let signer = &release.json("case.json")["signature"]["public_key"];
        assert_eq!(json!([audit["intact"], audit["signer"], audit["quotations"]]), json!([true, signer, 1]));
        assert!(
            visitor.get(&format!("{}/export/pdf", self.path("report"))).is(200).text().starts_with("%PDF")
        );
    }

    fn goes_on(&self) {
        let call = json!({"verdict": "real", "confidence": "low"});
        let (guest, guessing, paused) =
            (self.person("guest"), self.path("guessing_case"), self.path("paused_case"));
        guest.post(&format!("{guessing}/first-guess"), call.clone()).is(200);
        guest.when(guessing, "awaiting_prediction");
        for (case, verdict) in [(guessing, "unverifiable"), (paused, "true")] {
            guest.post(&format!("{case}/prediction"), call.clone()).is(200);
            let claim = &guest.when(case, "finished")["report"]["claims"][0];
            assert_eq!(json!([claim["verdict"], claim["prediction"]["verdict"]]), json!([verdict, "real"]));
            assert_eq!(stored(guest.events(case)).last().unwrap()["type"], "closed");
        }

        let (ada, bets) = (self.person("Ada"), format!("{}/bets", self.path("market")));
        let bet = json!({"position": "correct", "amount": 40});
        // The first of these was made at the time, and must not count again.
        ada.with("idempotency-key", "once").post(&bets, bet.clone()).is(201);
        ada.post(&bets, bet).is(201);
        assert_eq!(ada.get("me/balance").json()["balance"], 920.0);
        let (votes, vote) = (format!("{}/votes", self.path("open_challenge")), json!({"side": "verdict"}));
        self.person("Dario").post(&votes, vote.clone()).is(201);
        self.person("Carla").post(&votes, vote).is(409);

        let hits = self.command(&["library", "search", "who designed the bridge"]);
        assert_eq!(hits[0]["title"], "The Harlow Bridge");
    }
}

#[test]
fn an_old_data_folder_opens_whole() {
    for release in Release::all() {
        let site = Site::start(release.unpacked(), &release.text("serve.toml"));
        let address = sqlite(&site.home);
        Reopened::is_whole(&release, site, &address);
    }
}

#[test]
fn an_old_backup_is_restored_whole_into_sqlite() {
    for release in Release::all() {
        let site = release.restored("");
        let address = sqlite(&site.home);
        Reopened::is_whole(&release, site, &address);
    }
}

#[test]
fn an_old_backup_is_restored_whole_into_postgresql() {
    for release in Release::all() {
        let Some(address) = postgres() else { return };
        Reopened::is_whole(&release, release.restored(&format!("database_url = '{address}'")), &address);
    }
}

#[test]
fn the_data_version_after_the_newest_fixture_is_refused_and_left_untouched() {
    let home = Release::all().map(|it| it.unpacked()).max_by_key(|it| number(&sqlite(it), VERSION)).unwrap();
    number(
        &sqlite(&home),
        "INSERT INTO migrations (version) SELECT MAX(version) + 1 FROM migrations RETURNING version",
    );
    let before = std::fs::read(home.path(DATABASE)).unwrap();
    let outcome = home.run(&["library", "list"]);
    assert!(outcome.code == Some(1) && outcome.stderr.contains("newer Assize"), "{NO_FIXTURE}: {outcome:?}");
    assert!(before == std::fs::read(home.path(DATABASE)).unwrap());
}
