//! SOL where it is off or misconfigured. Its transactions run in `web/e2e/solana`, where LiteSVM is at hand.

use serde_json::json;

use super::site;
use crate::harness::Home;

#[test]
fn it_is_off_unless_a_key_is_named_and_every_route_says_so() {
    for config in ["", "[solana]\nenabled = false\ntreasury_key_file = 'key.json'"] {
        let site = site(config);
        let offer = site.visitor.get("solana").is(200).json();
        assert_eq!((&offer["enabled"], &offer["cluster"]), (&json!(false), &json!("devnet")));
        let ada = site.member("Ada");
        let challenge =
            json!({"report_id": "r", "claim_id": "C1", "stake": 1, "sources": [], "explanation": ""});
        for response in [
            ada.post("solana/nonces", json!({"address": "x"})),
            ada.post("solana/session", json!({"nonce": "x", "signature": "x"})),
            ada.post("solana/stakes", challenge),
            ada.get("solana/wallet"),
        ] {
            assert!(response.fails(404, "NOT_FOUND").starts_with("SOL is off"));
        }
    }
}

#[test]
fn a_setting_that_cannot_work_stops_the_server_and_quotes_no_secret() {
    let home = Home::new();
    home.write("damaged.json", "[173, 173, SECRET]");
    for (setting, cause) in [
        ("enabled = true", "needs solana.treasury_key_file"),
        ("treasury_key_file = 'SECRET'", "names no small file"),
        ("treasury_key_file = 'damaged.json'", "holds no Solana key pair"),
    ] {
        home.write("config.toml", format!("[solana]\nrpc_url = 'http://127.0.0.1:1/SECRET'\n{setting}"));
        let message = home.run(&["serve", "--listen", "0", "--config", "config.toml"]).exits(2).stderr;
        let cause = if cfg!(feature = "solana") { cause } else { "--features solana" };
        assert!(message.contains(cause) && !message.contains("SECRET"), "{message}");
    }
}
