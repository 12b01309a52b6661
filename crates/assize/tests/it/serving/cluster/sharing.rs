//! What all the processes of an install have in common, and what keeps others out.

use serde_json::json;

use super::Cluster;
use crate::{
    harness::Home,
    samples::{BRIDGE, STEEL},
    serving::site::{Site, bare, until},
};

#[test]
fn limits_and_the_line_hold_across_nodes() {
    let config = "[server]\ncases_per_minute = 4\nproxies = ['127.0.0.1']\n[cases]\nslots = 1\nqueue = 2\nper_address = 2";
    let Some(cluster) = Cluster::new(config) else { return };
    let nodes = [cluster.node(), cluster.node()];
    let from = |node: usize, address| nodes[node].visitor.with("x-forwarded-for", address);
    let ([north, south], other) = ([0, 1].map(|node| from(node, "198.51.100.7")), from(0, "203.0.113.9"));
    let (first, second) = (north.start(bare(STEEL)), south.start(bare(STEEL)));
    for node in [&north, &south] {
        assert!(node.post("cases", bare(STEEL)).fails(429, "RATE_LIMITED").contains("2 open cases"));
    }
    assert!(north.post("cases", bare(STEEL)).fails(429, "RATE_LIMITED").contains("in a minute"));
    let third = other.start(bare(STEEL));
    from(1, "203.0.113.9").post("cases", bare(STEEL)).fails(503, "BUSY");

    let (mut deleted, mut waiting) = (north.events(&second), south.events(&third));
    assert!(waiting.by_ref().any(|(_, event)| event["place"] == 3));
    let admin = nodes[0].member("Root");
    nodes[1].home.json(&["admin", "grant", "Root", "admin", "--config", "config.toml"]);
    assert!(admin.get("/metrics").text().contains("assize_open_cases{state=\"waiting\"} 3"));
    south.delete(&second).is(204);
    assert!(deleted.all(|(_, event)| event["type"] != "closed"));
    assert!(waiting.by_ref().any(|(_, event)| event["place"] == 2));

    let worker = cluster.worker("1");
    assert!(waiting.by_ref().any(|(_, event)| event["place"] == 0));
    waiting.through("closed");
    south.when(&first, "finished");
    assert!(cluster.ask("SELECT address FROM cases WHERE address IS NOT NULL").is_empty());
    until(|| cluster.workflows("Running").is_empty().then_some(()));

    worker.watcher.get("/ready").is(200);
    worker.watcher.get("/metrics").is(401);
    worker.watcher.get("install").is(404);
    assert!(admin.at(&worker.watcher).get("/metrics").text().contains("kind=\"case\""));
}

#[test]
fn every_process_has_the_same_library_ratings_and_keys() {
    let Some(cluster) = Cluster::new("") else { return };
    let (desk, run) = (cluster.machine(), |home: &Home, args: &[&str]| {
        home.json(&[args, &["--config", "config.toml"]].concat())
    });
    desk.write("list.csv", "domain,tier\nharlow.example,1\n");
    run(&desk, &["ratings", "import", "list.csv"]);
    let (north, south, worker) = (cluster.node(), cluster.node(), cluster.worker("1"));
    assert_eq!(run(&worker.home, &["ratings", "show", "harlow.example"])["tier"], 1);
    assert_eq!(run(&south.home, &["ratings", "clear"])["cleared"], true);
    assert_eq!(run(&desk, &["admin", "backup", "copy"])["files"], json!(["signing.key"]));
    assert_ne!(run(&cluster.worker("1").home, &["ratings", "show", "harlow.example"])["tier"], 1);
    let signer = |node: &Site| node.visitor.get("install").json()["signing_key"].take();
    assert_eq!(signer(&north), signer(&south));

    desk.write("bridge.md", BRIDGE);
    run(&desk, &["library", "add", "bridge.md"]);
    let case = north.operator().start(json!({"input": STEEL, "depth": "quick"}));
    let claim = south.operator().when(&case, "finished")["report"]["claims"][0].take();
    assert!(claim["verdict"] == "true" && claim["exhibits"].to_string().contains("bridge.md"), "{claim}");

    let saver = cluster.machine();
    saver.write("bridge.md", BRIDGE);
    run(&saver, &["check", STEEL, "--depth", "quick", "--evidence", "bridge.md", "--save", "case.json"]);
    assert_eq!(run(&saver, &["audit", "case.json"])["signer"], signer(&north));

    drop(worker);
    let _newcomer = cluster.worker("1");
    let case = north.operator().start(json!({"input": STEEL, "depth": "quick"}));
    let report = north.operator().when(&case, "finished")["report"].to_string();
    assert!(report.contains("bridge.md") && !report.contains("INDEX_REBUILT"), "{report}");

    let mut renewing = desk
        .assize(&["serve", "--listen", "0", "--new-key", "--config", "config.toml"])
        .command()
        .spawn()
        .unwrap();
    until(|| (south.operator().get("install").status == 401).then_some(()));
    renewing.kill().unwrap();
    renewing.wait().unwrap();
}

#[test]
fn a_set_up_that_cannot_work_is_refused_by_its_cause() {
    let Some(cluster) = Cluster::new("") else { return };
    let refusal = |home: &Home, config: &str, args: &[&str]| {
        home.write("config.toml", config);
        let run = home.run(&[args, &["--json", "--config", "config.toml"]].concat());
        run.json()["error_message"].as_str().unwrap().to_owned()
    };
    let (home, alone, serve) =
        (Home::new(), format!("database_url = '{}'", cluster.database), ["serve", "--listen", "0"]);
    // It stays bound and takes no connection, so the port is nobody else's.
    let mute = tokio::net::TcpSocket::new_v4().unwrap();
    mute.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    for (config, cause) in [
        (alone.clone(), "set temporal.url"),
        (cluster.config.replace(&alone, ""), "needs PostgreSQL"),
        (cluster.config.replace("http://", "grpc://"), "temporal.url is no address"),
        (cluster.config.replace("queue = 'test-", "queue = 'a "), "temporal.queue"),
        (format!("{}\nnamespace = 'absent'", cluster.config), "no namespace `absent`"),
        (
            cluster.config.replace(&cluster.temporal, &format!("http://{}", mute.local_addr().unwrap())),
            "cannot use Temporal",
        ),
    ] {
        let said = refusal(&home, &config, &["worker"]);
        assert!(said.contains(cause), "{said}");
    }

    let lone = Site::start(Home::new(), &alone);
    assert!(refusal(&home, &cluster.config, &["worker"]).contains("alone"));
    let signer = lone.visitor.get("install").json()["signing_key"].take();
    drop(lone);
    let node = cluster.node();
    assert_eq!(node.visitor.get("install").json()["signing_key"], signer);
    assert!(refusal(&home, &alone, &serve).contains("set temporal.url to share it"));
    home.write("../data/signing.key", "11".repeat(32));
    drop(node);
    for config in [&cluster.config, &alone] {
        assert!(refusal(&home, config, &serve).contains("is not the key"));
    }

    let (desk, copy) = (cluster.machine(), Home::new());
    desk.write("../data/signing.key", "11".repeat(32));
    desk.json(&["admin", "backup", "copy", "--config", "config.toml"]);
    copy.json(&["admin", "restore", desk.path("copy").to_str().unwrap()]);
    assert_eq!(Site::start(copy, "").visitor.get("install").json()["signing_key"], signer);
}
