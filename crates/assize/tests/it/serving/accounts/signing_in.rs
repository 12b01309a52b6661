//! Signing up, in and out; tokens; throttles; and other sites' pages.

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, client::IntoClientRequest};

use super::{me, publish, with_token};
use crate::{
    samples::{STEEL, each, items},
    serving::{
        people::PASSWORD,
        site,
        site::{Client, bare, until},
    },
};

fn try_password(who: &Client, name: &str, password: &str) -> u16 {
    who.post("session", json!({"name": name, "password": password})).status
}

#[test]
fn a_guest_who_signs_up_stays_the_same_person_under_a_new_cookie() {
    let site = site("");
    assert_eq!(me(&site.visitor), Value::Null);
    let guest = site.guest();
    assert_eq!(guest.post("guests", json!({})).json()["person"]["id"], guest.id);
    let response =
        guest.post("accounts", json!({"name": "  Ada\u{200b} Rossi ", "password": PASSWORD})).is(201);
    assert!(response.header("set-cookie").unwrap().contains("HttpOnly; SameSite=Strict"));
    let ada = guest.signed_in(response);
    let person = me(&ada);
    assert_eq!(
        json!([person["id"], person["name"], person["kind"]]),
        json!([guest.id, "Ada Rossi", "member"])
    );
    assert_eq!(me(&guest), Value::Null);

    for (name, password, status) in
        [("\u{410}DA rossi", PASSWORD, 409), ("?", PASSWORD, 400), ("Bruno", "1234567890", 400)]
    {
        site.visitor.post("accounts", json!({"name": name, "password": password})).is(status);
    }
    assert_eq!(site.visitor.sign_in("ada rossi").id, ada.id);
    let refusal = |name| site.visitor.post("session", json!({"name": name, "password": "no"})).is(401).text();
    assert_eq!(refusal("Ada Rossi"), refusal("Nobody"));
}

#[test]
fn a_guest_who_signs_in_brings_what_they_have_and_one_who_signs_out_is_deleted() {
    let site = site("[cases]\nkeep_seconds = 2");
    let (ada, guest, leaver) = (site.member("Ada"), site.guest(), site.guest());
    let (_, report) = publish(&guest, STEEL);
    assert_eq!(guest.sign_in("Ada").id, ada.id);
    assert_eq!(each(items(&ada.get("me/reports").json()), "/id"), [&report]);
    assert_eq!(me(&guest), Value::Null);

    let admin = site.person("Admin", &["admin"]);
    let is_there = |id: &str| !items(&admin.get(&format!("admin/people?search={id}")).json()).is_empty();
    let stranded = site.guest();
    assert!(is_there(&leaver.id) && is_there(&stranded.id));
    leaver.delete("session").is(204);
    // A banned account takes nothing in.
    site.home.json(&["admin", "ban", "Ada"]);
    stranded.sign_in("Ada");
    until(|| (!is_there(&leaver.id) && !is_there(&stranded.id)).then_some(()));
}

#[test]
fn sign_ins_and_tokens_are_revoked_and_none_is_stored() {
    let mut site = site("");
    let ada = site.member("Ada");
    let phone = site.visitor.with("user-agent", "Mozilla/5.0 (Android 15) Firefox/140.0");
    let response = phone.post("session", json!({"name": "Ada", "password": PASSWORD}));
    let cookie = response.cookie();
    let phone = phone.signed_in(response);
    let made = ada.post("me/tokens", json!({"name": "Newsroom script"})).is(201).json();
    let script = with_token(&ada, &made);
    assert_eq!(me(&script)["id"], ada.id);
    script.post("me/tokens", json!({"name": "Another"})).is(403);
    script.post("me/deletion", json!({"confirm": true, "password": PASSWORD})).is(403);
    assert!(site.holds("Newsroom script"));
    for secret in [PASSWORD, cookie.split_once('=').unwrap().1, &made["token"].as_str().unwrap()[7..]] {
        assert!(!site.holds(secret), "{secret}");
    }

    let sessions = ada.get("me/sessions").json();
    let other = items(&sessions).iter().find(|it| it["is_current"] == false).unwrap();
    assert_eq!(other["name"], "Firefox · Android");
    let path = format!("me/sessions/{}", other["id"].as_str().unwrap());
    site.member("Bruno").delete(&path).is(404);
    ada.delete(&path).is(204);
    assert_eq!(me(&phone), Value::Null);
    ada.delete(&format!("me/tokens/{}", made["id"].as_str().unwrap())).is(204);
    script.get("me").fails(401, "UNAUTHORIZED");

    let (laptop, new) = (site.visitor.sign_in("Ada"), "quince harbour drum");
    let script = with_token(&ada, &ada.post("me/tokens", json!({"name": "Again"})).json());
    ada.post("me/password", json!({"current_password": "a guess", "password": new})).is(403);
    ada.post("me/password", json!({"current_password": PASSWORD, "password": new})).is(204);
    assert_eq!(json!([me(&ada)["id"], me(&laptop), script.get("me").status]), json!([ada.id, null, 401]));
    site.crash();
    assert_eq!([PASSWORD, new].map(|password| try_password(&site.visitor, "Ada", password)), [401, 200]);
}

#[test]
fn guessing_is_throttled_across_a_restart_and_the_rest_of_the_class_goes_on() {
    let mut site = site("[server]\nproxies = ['127.0.0.1']\n[accounts]\nfailures_per_name = 3");
    let names: Vec<String> = (1..=30).map(|number| format!("Pupil {number}")).collect();
    std::thread::scope(|class| {
        for name in &names {
            class.spawn(|| site.guest().sign_up(name));
        }
    });
    let mut statuses: Vec<u16> = std::thread::scope(|scope| {
        let guess = || scope.spawn(|| try_password(&site.visitor, "pupil 1", "a guess"));
        [(); 6].map(|()| guess()).map(|guess| guess.join().unwrap()).into()
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [401, 401, 401, 429, 429, 429]);

    site.crash();
    let refusal = site.visitor.post("session", json!({"name": "Pupil 1", "password": PASSWORD})).is(429);
    assert!(refusal.header("retry-after").unwrap().parse::<u32>().unwrap() > 60);
    // A right password uses up no try.
    for _ in 0..4 {
        site.visitor.sign_in("Pupil 2");
    }
    site.visitor.with("x-forwarded-for", "192.0.2.7").sign_in("Pupil 1");
}

#[test]
fn an_address_makes_only_so_many_people_and_sign_up_can_be_closed() {
    let site = site("[accounts]\nnew_per_address = 2\nsign_up = false");
    assert_eq!([(); 3].map(|()| site.visitor.post("guests", json!({})).status), [201, 201, 429]);
    site.visitor.post("accounts", json!({"name": "Ada", "password": PASSWORD})).fails(403, "FORBIDDEN");
}

#[test]
fn another_site_s_page_never_acts_with_the_cookie_even_over_a_socket() {
    let site = site("[server]\norigins = ['https://partner.example']");
    let response = site.visitor.post("accounts", json!({"name": "Ada", "password": PASSWORD}));
    let cookie = response.cookie();
    let ada = site.visitor.signed_in(response);
    let partner = ada.with("origin", "https://partner.example");
    assert_eq!(me(&partner), Value::Null);
    let made = ada.post("me/tokens", json!({"name": "Partner"})).json();
    assert_eq!(me(&with_token(&partner, &made))["id"], ada.id);

    let case = ada.start(bare(STEEL));
    let opens = |origin: &str| {
        let mut request = format!("ws://{}/api/v1/{case}/socket", ada.address).into_client_request().unwrap();
        request.headers_mut().insert("cookie", cookie.parse().unwrap());
        request.headers_mut().insert("origin", origin.parse().unwrap());
        tungstenite::connect(request).is_ok()
    };
    let own = format!("http://{}", ada.address);
    let origins = [&own, "https://partner.example", "https://elsewhere.example", "http://127.0.0.1", "null"];
    assert_eq!(origins.map(opens), [true, false, false, false, false]);
}
