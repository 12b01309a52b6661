//! Getting into a class and out of it, and what its teacher sees.

use serde_json::json;

use super::{Class, call, seated, text};
use crate::serving::{people::PASSWORD, site};

#[test]
fn a_name_takes_nobodys_place_and_a_return_code_gives_it_back() {
    let site = site("");
    let (class, visitor) = (Class::on(&site), &site.visitor);
    let ada = class.join(visitor, " Ada\u{200b} ");
    for twin in ["Ada", "ADA", "Àda", "\u{410}d\u{430}"] {
        let refused = class.knock(visitor, twin);
        assert_eq!(refused.header("set-cookie"), None);
        assert!(refused.fails(409, "CONFLICT").contains("return code"));
    }
    class.knock(visitor, " ").fails(400, "VALIDATION_ERROR");
    assert_eq!(class.knock(&ada, "Someone else").is(200).json()["name"], "Ada");
    assert_eq!(ada.get(&class.path).is(200).json()["register"], json!(null));

    let (bo, letting_back) = (class.join(visitor, "Bo"), class.at(&format!("pupils/{}/return-code", ada.id)));
    bo.post(&letting_back, json!({})).is(403);
    bo.delete(&class.at(&format!("pupils/{}", ada.id))).is(403);
    let colleague = site.person("Mr Vale", &["teacher"]);
    colleague.post(&letting_back, json!({})).is(404);
    colleague.get(&class.at("results")).is(404);
    visitor.post("classes/rejoin", json!({"code": class.code})).is(404);

    class.teacher.send("PATCH", &class.path, json!({"is_open": false})).is(204);
    class.knock(visitor, "Cy").fails(403, "FORBIDDEN");
    let code = json!({"code": text(&class.teacher.post(&letting_back, json!({})).is(201).json()["code"]).to_lowercase()});
    let again = seated(visitor, visitor.post("classes/rejoin", code.clone()));
    assert_eq!(again.id, ada.id);
    assert_eq!(again.get(&class.path).is(200).json()["own_name"], "Ada");
    ada.get(&class.path).is(401);
    visitor.post("classes/rejoin", code).is(404);

    let place = class.at(&format!("pupils/{}", bo.id));
    class.teacher.send("PATCH", &place, json!({"name": "ada"})).is(409);
    class.teacher.send("PATCH", &place, json!({"name": "Bob"})).is(204);
    assert_eq!(class.names(), ["Ada", "Bob"]);
    class.teacher.delete(&place).is(204);
    assert_eq!(bo.get("me").json()["person"], json!(null));
    assert_eq!(class.names(), ["Ada"]);
}

#[test]
fn an_account_is_not_the_teachers_to_open_or_to_delete() {
    let site = site("");
    let (class, member) = (Class::on(&site), site.member("Dana"));
    class.knock(&class.teacher, "Myself").fails(400, "VALIDATION_ERROR");
    class.knock(&member, "Dana R").is(200);
    class.teacher.post(&class.at(&format!("pupils/{}/return-code", member.id)), json!({})).is(409);
    let pupil = class.join(&site.guest(), "Eli");

    class.teacher.post("me/deletion", json!({"confirm": true, "password": PASSWORD})).is(204);
    assert_eq!(member.get("classes").is(200).json(), json!({"classes": []}));
    assert_eq!(pupil.get("me").json()["person"], json!(null));
}

#[test]
fn wrong_codes_are_throttled_and_a_renewed_code_replaces_the_old() {
    let site = site("");
    let mut class = Class::on(&site);
    let ada = class.join(&site.visitor, "Ada");
    let renewed = class.teacher.post(&class.at("code"), json!({})).is(200).json();
    let clumsy = site.visitor.with("cookie", "assize_browser=clumsy");
    for _ in 0..10 {
        class.knock(&clumsy, "Bo").fails(404, "NOT_FOUND");
    }
    class.code = text(&renewed["register"]["code"]).into();
    assert!(class.knock(&clumsy, "Bo").is(429).header("retry-after").is_some());
    class.join(&site.visitor.with("cookie", "assize_browser=careful"), "Cy");
    ada.get(&class.path).is(200);

    // New cookies get round a browser's limit, and not its address's.
    let browser = |number: u32| site.visitor.with("cookie", &format!("assize_browser={number}"));
    let wrong = json!({"code": "AAAA-AAAA"});
    let misses = (0..400).take_while(|&at| browser(at).post("classes/rejoin", wrong.clone()).status == 404);
    assert_eq!(misses.count(), 290);
}

#[test]
fn results_of_a_set_are_exported_with_names_as_text() {
    let site = site("");
    let class = Class::on(&site);
    for (set, status) in [("sky", 204), ("sky", 204), ("community", 400), ("none", 404)] {
        class.teacher.open("PUT", &class.at(&format!("sets/{set}")), b"").is(status);
    }
    let [ada, _] = ["=1+1, \"Ada\"", "Zoë; B"].map(|name| class.join(&site.visitor, name));
    let set = ada.get("sets/sky").is(200).json();
    let (cases, title) = (set["cases"].as_array().unwrap().len(), text(&set["summary"]["title"]));
    let case = format!("sets/sky/cases/{}", text(&set["cases"][0]["id"]));
    ada.post(&format!("{case}/first-guess"), call("real", "low")).is(200);
    let played = ada.post(&format!("{case}/prediction"), call("fake", "high")).is(200).json();
    let is_right = played["award"]["is_right"] == true;
    assert_eq!(
        ada.get(&class.path).json()["sets"],
        json!([{"id": "sky", "title": title, "cases": cases, "played": 1}])
    );
    assert_eq!(site.visitor.get("leaderboard").is(200).json()["entries"], json!([]));

    let totals = class.teacher.get(&class.at("export/pupils")).is(200).text();
    let rows: Vec<&str> = totals.lines().skip(1).collect();
    let own = format!(r#""'=1+1, ""Ada""",{cases},1,{},1,{}"#, u8::from(!is_right), u8::from(is_right));
    assert_eq!(rows, [own, format!(r#""Zoë; B",{cases},0,0,0,0"#)]);
    let answers = class.teacher.get(&class.at("export/answers")).is(200).text();
    assert_eq!(answers.lines().count(), 1 + 2 * cases);
    let calls = if is_right { "real,low,wrong,fake,high,right" } else { "real,low,right,fake,high,wrong" };
    assert!(answers.lines().nth(1).unwrap().ends_with(calls), "{answers}");
    assert!(answers.lines().nth(2).unwrap().ends_with(",,,not_played,,,not_played"), "{answers}");
    ada.get(&class.at("export/answers")).is(403);
}
