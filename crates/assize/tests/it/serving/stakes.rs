//! Money over HTTP: bad amounts, requests that race or are repeated, and a process that dies while it pays.

use std::{io::Write, net::TcpStream, sync::Barrier};

use serde_json::{Value, json};
use sqlx::{AnyConnection, Connection, Executor};

use super::{
    people::Somebody,
    site,
    site::{Client, Site, bare, until},
};
use crate::{harness::Home, samples::STEEL};

const CONFIG: &str = "[stakes]\npreset = 'small_group'";

/// Runs SQL beside the server, and waits two seconds at most for its lock.
pub(super) fn sql(site: &Site, statements: &'static str) -> Result<(), sqlx::Error> {
    sqlx::any::install_default_drivers();
    let address = format!("sqlite:{}", site.home.root().join("data/assize.db").display());
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let mut database = AnyConnection::connect(&address).await?;
        database.execute("PRAGMA busy_timeout = 2000").await?;
        let done = database.execute(statements).await;
        database.close().await.and(done.map(drop))
    })
}

/// A published report and its market's path. No model is at hand, so its verdict is set in the database.
pub(super) fn published(site: &Site) -> (String, String) {
    let case = site.visitor.start(bare(STEEL));
    site.visitor.when(&case, "finished");
    let report = site.visitor.post(&format!("{case}/publication"), json!({})).is(201).json()["id"].take();
    until(|| sql(site, "UPDATE verdicts SET verdict = 'true', confidence = 99").ok());
    let report = report.as_str().unwrap().to_owned();
    let panel = site.visitor.get(&format!("reports/{report}/claims/C1/stakes")).is(200).json();
    assert_eq!(panel["may_bet"]["refusal"]["code"], "sign_in");
    (report, format!("markets/{}", panel["market"]["id"].as_str().unwrap()))
}

pub(super) fn challenge(report: &str, stake: Value) -> Value {
    let sources = ["https://example.org/register", "https://example.com/archive"];
    json!({"report_id": report, "claim_id": "C1", "stake": stake, "sources": sources, "explanation": "Iron. ".repeat(20)})
}

fn balance(who: &Somebody) -> f64 {
    who.get("me/balance").is(200).json()["balance"].as_f64().unwrap()
}

/// Sends one request 50 times at once, and gives the replies that were not a conflict.
fn fifty(who: &Client, path: &str, body: &Value) -> Vec<Value> {
    let start = Barrier::new(50);
    let send = || {
        start.wait();
        Some(who.post(path, body.clone()))
            .filter(|reply| reply.status != 409)
            .map(|reply| reply.is(201).json())
    };
    std::thread::scope(|scope| {
        let senders: Vec<_> = (0..50).map(|_| scope.spawn(send)).collect();
        senders.into_iter().filter_map(|sender| sender.join().unwrap()).collect()
    })
}

#[test]
fn a_bad_amount_is_refused_by_name_and_moves_nothing() {
    let site = site(CONFIG);
    let (member, (report, market)) = (site.member("Ada"), published(&site));
    for (amount, fault) in [
        (json!(-5), "cannot be negative"),
        (json!(0), "more than 0"),
        (json!(1.001), "more than 2 decimals"),
        (json!(10_000.01), " 100"),
        (json!(1e300), "too large"),
        (json!(u64::MAX), "too large"),
        (json!("ten"), "must be a number"),
        (json!("NaN"), "must be a number"),
        (json!(null), "must be a number"),
        (json!([5]), "must be a number"),
    ] {
        let bet = member.post(&format!("{market}/bets"), json!({"position": "wrong", "amount": amount}));
        for (reply, field) in
            [(bet, "amount"), (member.post("challenges", challenge(&report, amount)), "stake")]
        {
            let message = reply.fails(400, "VALIDATION_ERROR");
            assert!(message.contains(fault) && message.contains(field), "{message}");
        }
    }
    for path in ["markets?limit=0", "markets?offset=-1", "challenges?status=odd", "treasury?currency=euro"] {
        member.get(path).fails(400, "VALIDATION_ERROR");
    }
    for path in ["markets/x", "markets/%00-C1-1", "challenges/%00", &format!("{market}1")] {
        member.get(path).fails(404, "NOT_FOUND");
    }
    assert_eq!(balance(&member), 1000.0);
}

#[test]
fn fifty_requests_at_once_neither_overspend_nor_count_twice() {
    let site = site(CONFIG);
    let ([spender, repeater, challenger, voter], (report, market)) =
        (["Ada", "Bruno", "Carla", "Dario"].map(|name| site.member(name)), published(&site));
    let (bets, bet) = (format!("{market}/bets"), json!({"position": "correct", "amount": 300}));
    assert_eq!((fifty(&spender, &bets, &bet).len(), balance(&spender)), (3, 100.0));
    let ledger = spender.get("me/export").json()["records"]["ledger"].take();
    assert_eq!(ledger.as_array().unwrap().len(), 4, "the grant and three bets: {ledger}");

    let retrying = repeater.with("idempotency-key", "once");
    let replies = fifty(&retrying, &bets, &bet);
    assert!(replies.len() == 50 && replies.iter().all(|reply| reply["bet"]["id"] == replies[0]["bet"]["id"]));
    retrying.post(&bets, json!({"position": "wrong", "amount": 300})).fails(409, "CONFLICT");
    assert_eq!(balance(&repeater), 700.0);

    let opened = fifty(&challenger, "challenges", &challenge(&report, json!(5)));
    assert_eq!((opened.len(), balance(&challenger)), (1, 995.0));
    let path = format!("challenges/{}", opened[0]["id"].as_str().unwrap());
    assert_eq!(fifty(&voter, &format!("{path}/votes"), &json!({"side": "verdict"})).len(), 1);
    assert_eq!(site.visitor.get(&path).json()["tally"]["verdict"], json!({"voters": 1, "weight": 1.0}));
}

#[test]
fn a_process_killed_in_the_middle_of_paying_loses_nothing_and_pays_once() {
    let mut site = site(CONFIG);
    let people = ["Ada", "Bruno", "Carla", "Dario", "Elena", "Fabio"].map(|name| site.member(name));
    let (report, market) = published(&site);
    for (who, position) in people.iter().zip(["correct", "wrong"]) {
        who.post(&format!("{market}/bets"), json!({"position": position, "amount": 40})).is(201);
    }
    let id = people[2].post("challenges", challenge(&report, json!(5))).is(201).json()["id"].take();
    let path = format!("challenges/{}", id.as_str().unwrap());
    for voter in &people[3..] {
        voter.post(&format!("{path}/votes"), json!({"side": "challenger"})).is(201);
    }

    // The resolution stalls when it has paid the challenger, the voters and the bets, and has yet to correct.
    let stall = "BEGIN IMMEDIATE; CREATE TRIGGER stall AFTER UPDATE ON markets BEGIN SELECT COUNT(*) FROM \
                 (WITH RECURSIVE endless(n) AS (SELECT 1 UNION ALL SELECT n FROM endless) SELECT n FROM endless); END; \
                 UPDATE challenges SET voting_ends_at = 1; COMMIT";
    until(|| sql(&site, stall).ok());
    let mut looking = TcpStream::connect(&site.visitor.address).unwrap();
    write!(looking, "GET /api/v1/treasury HTTP/1.0\r\nhost: {}\r\n\r\n", site.visitor.address).unwrap();
    until(|| sql(&site, "BEGIN IMMEDIATE; COMMIT").err());
    site.process.kill().unwrap();
    site.process.wait().unwrap();
    sql(&site, "DROP TRIGGER stall").unwrap();

    for _ in 0..2 {
        site.crash();
        let balances = people.each_ref().map(|who| {
            let mut again = who.clone();
            again.client.address.clone_from(&site.visitor.address);
            balance(&again)
        });
        assert_eq!(balances, [960.0, 1040.0, 1004.9, 1000.1, 1000.1, 1000.1]);
        let treasury = site.visitor.get("treasury").json();
        assert_eq!(json!([treasury["balance"], treasury["reserved"]]), json!([99_994.8, 0.0]));
        let shown = site.visitor.get(&format!("reports/{report}")).json();
        assert_eq!(json!([shown["revision"], shown["report"]["claims"][0]["verdict"]]), json!([2, "false"]));
    }
}

#[test]
fn a_setting_that_cannot_work_stops_the_start() {
    let home = Home::new();
    home.write("config.toml", format!("{CONFIG}\nmin_stake = 500"));
    let run = home.assize(&["serve", "--listen", "0", "--json", "--config", "config.toml"]).run();
    assert!(run.json()["error_message"].as_str().unwrap().contains("stakes.min_stake is 500"));
}
