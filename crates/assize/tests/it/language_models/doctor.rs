//! `assize doctor` on providers in good and bad health.

use super::*;

#[test]
fn doctor_tells_a_good_provider_from_a_bad_key_and_a_dead_server() {
    let court = Court::new(|_| None);
    let locked = Server::start(|_| Say::Error(401, format!("Incorrect API key: {KEY}")));
    // It hangs up on every caller. A port that was merely free could be taken by another test.
    let dead = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = dead.local_addr().unwrap().to_string();
    std::thread::spawn(move || dead.incoming().for_each(drop));
    let doctor = |args: &[&str]| {
        let run = court.home.assize(&[&["doctor", "--config", "config.toml"], args].concat());
        run.env("OPENAI_API_KEY", KEY).env("OPENAI_BASE_URL", &locked.url).env("OLLAMA_HOST", &address).run()
    };

    let findings = doctor(&["--json"]).ok().json();
    let found = |area: &str, name: &str| {
        let check =
            findings["checks"].as_array().unwrap().iter().find(|c| c["area"] == area && c["name"] == name);
        let check = check.unwrap_or_else(|| panic!("no {name} in {findings}"));
        format!("{}: {}", check["state"].as_str().unwrap(), check["detail"].as_str().unwrap())
    };
    assert_eq!(findings["ok"], false);
    assert!(found("providers", "office").starts_with("ok: "));
    for (name, remedy) in [("openai", "OPENAI_API_KEY"), ("ollama", "")] {
        let line = found("providers", name);
        assert!(line.starts_with("broken: ") && line.contains(remedy), "{line}");
    }
    assert!(found("seats", "office:big").starts_with("ok: "));
    let seats = findings["checks"].as_array().unwrap().iter().filter(|check| check["area"] == "seats");
    assert!(seats.into_iter().all(|check| (check["state"] == "ok") == (check["name"] == "office:big")));

    let page = doctor(&[]).ok();
    assert!(page.stdout.contains("broken openai") && !format!("{page:?}{findings}").contains(KEY));
    assert_eq!(court.server.calls().len() + locked.calls().len(), 0);
}
