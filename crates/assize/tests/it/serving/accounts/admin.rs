//! `assize admin`, and what an admin does over HTTP.

use serde_json::{Value, json};

use super::{me, publish};
use crate::{
    harness::Home,
    samples::{STEEL, each, items},
    serving::{
        people::PASSWORD,
        site,
        site::{Site, bare},
    },
};

fn reset_with(link: &Value) -> Value {
    json!({"code": link.as_str().unwrap().split_once('#').unwrap().1, "password": PASSWORD})
}

#[test]
fn the_first_admin_comes_from_the_command_line_and_chooses_their_own_password() {
    let home = Home::new();
    assert_eq!(home.json(&["admin", "list"]), json!([]));
    let made = home.json(&["admin", "add", "Ada"]);
    assert!(home.run(&["admin", "add", "ADA"]).exits(2).stderr.contains("taken"));
    assert!(home.run(&["admin", "grant", "Nobody", "admin"]).exits(2).stderr.contains("Nobody"));

    let site = Site::start(home, "");
    site.visitor.post("session", json!({"name": "Ada", "password": ""})).is(401);
    let request = reset_with(&made["url"]);
    let as_cookie =
        site.visitor.with("cookie", &format!("assize_session={}", request["code"].as_str().unwrap()));
    assert_eq!(me(&as_cookie), Value::Null);
    let ada = site.visitor.signed_in(site.visitor.post("password-reset", request.clone()).is(200));
    site.visitor.post("password-reset", request).fails(401, "UNAUTHORIZED");
    assert_eq!(me(&ada)["roles"], json!(["admin"]));
    assert_eq!(me(&site.member("Bruno"))["roles"], json!([]));
    assert!(site.home.run(&["admin", "list"]).ok().stdout.starts_with("Ada: admin\nBruno: member"));

    for change in [json!({"roles": []}), json!({"is_banned": true})] {
        ada.send("PATCH", &format!("admin/people/{}", ada.id), change).fails(409, "CONFLICT");
    }
    site.home.json(&["admin", "revoke", "ada", "admin"]);
    ada.get("admin/people").is(403);
}

#[test]
fn a_reset_locks_the_account_until_its_latest_link_is_used() {
    let site = site("");
    let (admin, ada) = (site.person("Admin", &["admin"]), site.member("Ada"));
    let [old, new] =
        [(); 2].map(|()| admin.post(&format!("admin/people/{}/reset", ada.id), json!({})).is(201).json());
    assert_eq!(me(&ada), Value::Null);
    site.visitor.post("session", json!({"name": "Ada", "password": PASSWORD})).is(401);
    site.visitor.post("password-reset", reset_with(&old["path"])).is(401);
    site.visitor.post("password-reset", reset_with(&new["path"])).is(200);
    assert_eq!(site.visitor.sign_in("Ada").id, ada.id);
}

#[test]
fn a_report_that_was_complained_of_is_hidden_everywhere_and_can_be_shown_again() {
    let site = site("");
    let (admin, ada, guest) = (site.person("Admin", &["admin"]), site.member("Ada"), site.guest());
    let (case, id) = publish(&ada, STEEL);
    for note in ["First", "It names\u{0} my neighbour."] {
        guest
            .post("complaints", json!({"kind": "report", "subject": id, "reason": "privacy", "note": note}))
            .is(204);
    }
    guest.post("complaints", json!({"kind": "report", "subject": ada.id, "reason": "spam"})).is(404);
    let queue = admin.get("admin/moderation").json();
    assert_eq!(json!([queue[0]["title"], queue[0]["author"]["person"]["name"]]), json!([STEEL, "Ada"]));
    assert_eq!(each(items(&queue[0]["complaints"]), "/note"), ["It names my neighbour."]);

    let statuses = || {
        let paths = ["", "/events", "/export/md"].map(|rest| format!("reports/{id}{rest}"));
        paths.iter().chain([&format!("/r/{id}")]).map(|path| guest.get(path).status).collect::<Vec<_>>()
    };
    let hide = |is_hidden: bool| {
        admin
            .post("admin/moderation", json!({"kind": "report", "subject": id, "is_hidden": is_hidden}))
            .is(204)
    };
    assert_eq!(statuses(), [200; 4]);
    hide(true);
    assert_eq!(statuses(), [404; 4]);
    assert_eq!(ada.get("me/reports").json()[0]["is_hidden"], true);
    assert!(ada.post(&format!("{case}/publication"), json!({})).fails(403, "FORBIDDEN").contains("hidden"));
    hide(false);
    assert_eq!(statuses(), [200; 4]);
    assert_eq!(admin.get("admin/moderation").json(), json!([]));
}

#[test]
fn a_hidden_name_still_signs_in_and_cannot_be_chosen_again() {
    let site = site("");
    let (admin, rude) = (site.person("Admin", &["admin"]), site.member("Rude Name"));
    admin.post("admin/moderation", json!({"kind": "name", "subject": rude.id, "is_hidden": true})).is(204);
    assert!(me(&site.visitor.sign_in("Rude Name"))["name"].as_str().unwrap().starts_with("Player "));
    rude.send("PATCH", "me", json!({"name": "rude_name"})).is(400);
    rude.send("PATCH", "me", json!({"name": "admin"})).is(409);
    assert_eq!(rude.send("PATCH", "me", json!({"name": "Kind Name"})).is(200).json()["name"], "Kind Name");
    assert_eq!(site.visitor.sign_in("Kind Name").get("me").json()["hidden_name"], Value::Null);
}

#[test]
fn somebody_banned_publishes_nothing_and_keeps_the_right_to_their_data() {
    let site = site("");
    let (admin, ada) = (site.person("Admin", &["admin"]), site.member("Ada"));
    let case = ada.start(bare(STEEL));
    ada.when(&case, "finished");
    let person = format!("admin/people/{}", ada.id);
    admin.send("PATCH", &person, json!({"is_banned": true, "ban_reason": "Spam"})).is(200);
    ada.post(&format!("{case}/publication"), json!({})).is(403);
    ada.post("accounts", json!({"name": "Ada Again", "password": PASSWORD})).is(403);
    let elsewhere = site.visitor.sign_in("Ada");
    assert_eq!(elsewhere.get("me").json()["ban_reason"], "Spam");
    elsewhere.get("me/export").is(200);
    admin.send("PATCH", &person, json!({"is_banned": false})).is(200);
    ada.post(&format!("{case}/publication"), json!({})).is(201);
}
