//! 200 cases on two nodes and two workers, while one of each is killed and the database crashes.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use serde_json::{Value, json};

use super::Cluster;
use crate::{
    language_models::{CLAIM, FACT},
    samples::STEEL,
    serving::{
        people::Somebody,
        site::{Client, Response, bare, until},
        stakes::challenge,
        stored,
    },
};

const CASES: usize = 200;
const CONFIG: &str = "[server]\ncases_per_minute = 10000\n[cases]\nqueue = 400\nper_address = 400\n[stakes]\npreset = 'small_group'";

/// A PostgreSQL server that no other test uses.
struct Database {
    script: Child,
    said: BufReader<ChildStdout>,
}

impl Database {
    fn start() -> (Self, String) {
        let obey = "echo $ASSIZE_TEST_POSTGRES; while read -r _; do crash_postgres; echo; done";
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/postgres"));
        let mut script =
            command.args(["bash", "-ec", obey]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut database = Self { said: BufReader::new(script.stdout.take().unwrap()), script };
        let address = database.hear();
        (database, address)
    }

    fn hear(&mut self) -> String {
        let mut line = String::new();
        assert!(self.said.read_line(&mut line).unwrap() > 0, "PostgreSQL did not start");
        line.trim().into()
    }

    /// Ends it with no checkpoint, and starts it again.
    fn crash(&mut self) {
        writeln!(self.script.stdin.as_ref().unwrap()).unwrap();
        self.hear();
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.script.wait().ok();
    }
}

/// A person behind a load balancer, who tries each node in turn until one answers.
struct Balanced([Client; 2], AtomicUsize);

impl Balanced {
    fn persist<T>(&self, mut ask: impl FnMut(&Client) -> Option<T>) -> T {
        until(|| ask(&self.0[self.1.fetch_add(1, Ordering::SeqCst) % 2]))
    }

    fn post(&self, path: &str, key: &str, body: &Value) -> (u16, Value) {
        self.persist(|node| {
            let node = node.with("idempotency-key", key).with("content-type", "application/json");
            let reply =
                node.try_open("POST", path, body.to_string().as_bytes()).filter(|it| it.status < 500)?;
            Some((reply.status, serde_json::from_str(&reply.text()).ok()?))
        })
    }

    /// The stored events, as they come, across every break.
    fn follow(&self, case: &str) -> Vec<Value> {
        let mut seen = Vec::new();
        self.persist(|node| {
            let stream = node.try_open("GET", &format!("{case}/events?after={}", seen.len()), b"");
            for (id, event) in stream.filter(|it: &Response| it.status == 200)?.filter(|(id, _)| id.is_some())
            {
                if event["awaiting"] == "prediction" {
                    let call = json!({"verdict": "real", "confidence": "high"});
                    // A call that was stored and not acknowledged is refused the second time.
                    assert!([200, 409].contains(&self.post(&format!("{case}/prediction"), "", &call).0));
                }
                seen.push((id, event));
            }
            seen.last().filter(|(_, last)| last["type"] == "closed").map(drop)
        });
        stored(seen)
    }
}

#[test]
fn every_case_finishes_once_no_event_is_lost_and_the_ledger_balances() {
    if Cluster::new("").is_none() {
        return;
    }
    let (mut database, address) = Database::start();
    let mut cluster = Cluster::on(address, CONFIG).unwrap();
    let _server = cluster.seat(|_| {
        std::thread::sleep(Duration::from_millis(50));
        None
    });
    let (north, mut south) = (cluster.node(), cluster.node());
    let (doomed, survivor) = (cluster.worker("8"), cluster.worker("8"));
    let members = ["Ada", "Bruno", "Carla", "Dario", "Elena"].map(|name| north.member(name));
    let balanced =
        |who: &Somebody| Balanced([who.client.clone(), who.at(&south.visitor)], AtomicUsize::new(0));
    let people = members.each_ref().map(balanced);

    let subject = north.visitor.start(bare(STEEL));
    north.visitor.when(&subject, "finished");
    let report = north.visitor.post(&format!("{subject}/publication"), json!({})).is(201).json()["id"].take();
    let report = report.as_str().unwrap();
    cluster.ask("UPDATE verdicts SET verdict = 'true', confidence = 99 RETURNING verdict");
    let market =
        south.visitor.get(&format!("reports/{report}/claims/C1/stakes")).json()["market"]["id"].take();
    let bets = format!("markets/{}/bets", market.as_str().unwrap());

    // A case that was stored and not acknowledged would be started twice, so all are accepted before the trouble.
    let start = |number: usize| {
        let depth = if number.is_multiple_of(20) { "standard" } else { "quick" };
        let request =
            json!({"input": CLAIM, "evidence": [FACT], "depth": depth, "interactive": number % 4 == 1});
        people[number % 4].0[number / 4 % 2].start(request)
    };
    doomed.signal("STOP");
    survivor.signal("STOP");
    let cases: Vec<String> = (0..CASES).map(start).collect();
    doomed.signal("CONT");
    survivor.signal("CONT");

    let ended = AtomicUsize::new(0);
    let take_part = |number: usize| {
        let who = &people[number % 4];
        let events = who.follow(&cases[number]);
        ended.fetch_add(1, Ordering::SeqCst);
        let bet = json!({"position": if number % 4 < 2 { "correct" } else { "wrong" }, "amount": 1});
        let (status, reply) = who.post(&bets, &format!("bet-{number}"), &bet);
        assert_eq!(status, 201, "{reply}");
        events
    };
    let (streams, replacement) = std::thread::scope(|scope| {
        let followers: Vec<_> = (0..CASES).map(|number| scope.spawn(move || take_part(number))).collect();
        let after = |count| until(|| (ended.load(Ordering::SeqCst) >= count).then_some(()));
        after(20);
        doomed.signal("KILL");
        let replacement = cluster.worker("8");
        after(50);
        south.process.kill().unwrap();
        south.process.wait().unwrap();
        // Its port stays bound, so that nothing else can be reached there.
        let held = tokio::net::TcpSocket::new_v4().unwrap();
        held.set_reuseaddr(true).and_then(|()| held.bind(south.visitor.address.parse().unwrap())).unwrap();
        after(90);
        database.crash();
        assert!(ended.load(Ordering::SeqCst) < CASES, "the trouble came too late to matter");
        (followers.into_iter().map(|follower| follower.join().unwrap()).collect::<Vec<_>>(), replacement)
    });

    let mut reports = BTreeSet::new();
    for (number, (case, seen)) in cases.iter().zip(streams).enumerate() {
        let who = &members[number % 4];
        assert_eq!(seen, stored(who.events(case)));
        for kind in ["accepted", "examined", "opened", "concluded", "purged", "closed"] {
            assert_eq!(seen.iter().filter(|event| event["type"] == kind).count(), 1, "{kind} in {seen:?}");
        }
        let view = who.get(case).json();
        assert_eq!(
            json!([view["status"], view["report"]["claims"][0]["verdict"]]),
            json!(["finished", "true"]),
            "{view}"
        );
        assert_eq!(view["awards"].as_array().unwrap().len(), usize::from(number % 4 == 1));
        reports.insert(view["report"]["id"].to_string());
    }
    assert_eq!(reports.len(), CASES);
    let impact = north.visitor.get("impact").json();
    assert_eq!(json!([impact["verdicts"], impact["predictions"]]), json!([CASES + 1, CASES / 4]));
    let logs = [&doomed, &survivor, &replacement].map(|worker| worker.log());
    assert!(logs.iter().all(|log| log.contains("finished")), "each worker took part: {logs:?}");

    let opened = members[4].post("challenges", challenge(report, json!(5))).is(201).json()["id"].take();
    let path = format!("challenges/{}", opened.as_str().unwrap());
    cluster.ask("UPDATE challenges SET voting_ends_at = 1 RETURNING id");
    until(|| (north.visitor.get(&path).json()["status"] != "voting").then_some(()));
    assert_eq!(cluster.ask("SELECT COUNT(*)::text FROM bets"), [CASES.to_string()]);
    let unbalanced = "SELECT transfer::text FROM ledger_entries GROUP BY transfer HAVING SUM(amount) <> 0 OR COUNT(*) <> 2 \
                      UNION ALL SELECT account FROM (SELECT account, balance, SUM(amount) OVER \
                      (PARTITION BY currency, account ORDER BY transfer) AS sum FROM ledger_entries) e WHERE balance <> sum";
    assert_eq!(cluster.ask(unbalanced), [""; 0]);
    let staked = "SELECT SUM(amount)::text FROM ledger_transfers WHERE reason = 'bet'";
    assert_eq!(cluster.ask(staked), [(CASES * 100).to_string()]);
    until(|| cluster.workflows("Running").is_empty().then_some(()));
    assert_eq!(cluster.workflows("Failed"), [""; 0]);
}
