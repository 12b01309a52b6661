//! Walks the OpenAPI document that the server gives, and tries every route in it as every kind of caller.

use serde_json::{Value, json};

use super::PUBLIC;
use crate::{
    samples::STEEL,
    serving::{
        site,
        site::{Client, Response, Site, pausing},
    },
};

/// It has the form of an id, and is nobody's.
const NO_ID: &str = "AAAAAAAAAAAAAAAAAAAAAAAA";

struct Route {
    method: String,
    path: String,
    /// The role or kind of person that it asks for.
    access: Option<String>,
}

impl Route {
    fn name(&self) -> String {
        format!("{} {}", self.method, self.path)
    }

    fn call(&self, who: &Client, id: &str, body: &Value) -> Response {
        let filled = self.path.split('/').map(|part| match part {
            "{format}" => "md",
            part if part.starts_with('{') => id,
            part => part,
        });
        who.send(&self.method, &filled.collect::<Vec<_>>().join("/"), body.clone())
    }
}

fn routes(site: &Site) -> Vec<Route> {
    let document = site.visitor.get("openapi.json").json();
    let mut routes = Vec::new();
    for (path, operations) in document["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let access = operation["security"][0]["bearer"][0].as_str().map(str::to_owned);
            routes.push(Route { method: method.to_uppercase(), path: path.clone(), access });
        }
    }
    routes
}

#[test]
fn every_route_refuses_those_who_may_not_use_it() {
    let site = site("[server]\ncases_per_minute = 10000");
    let banned = site.person("Banned", &["admin"]);
    site.home.json(&["admin", "ban", "Banned"]);
    let gone = site.member("Gone");
    gone.delete("session").is(204);
    let member = site.member("Member");
    let token = member.post("me/tokens", json!({"name": "walk"})).json();
    let token = site.visitor.with("authorization", &format!("Bearer {}", token["token"].as_str().unwrap()));
    let teacher = site.person("Teacher", &["teacher"]);
    let code = teacher.post("classes", json!({"name": "Year 9"})).is(201).json()["register"]["code"].take();
    let joined = site.visitor.post("classes/join", json!({"code": code, "name": "Pupil"}));
    let callers = [
        ("a visitor", site.visitor.clone(), ""),
        ("the operator", site.operator(), ""),
        ("somebody signed out", gone.client, ""),
        ("a banned admin", banned.client, "person"),
        ("a guest", site.guest().client, "person player"),
        ("a pupil", site.visitor.with("cookie", &joined.cookie()), "person player"),
        ("a member's token", token, "person player member"),
        ("a teacher", teacher.client, "person player member teacher"),
        ("a reviewer", site.person("Reviewer", &["reviewer"]).client, "person player member reviewer"),
        ("an admin", site.person("Admin", &["admin"]).client, "person player member teacher reviewer admin"),
    ];

    let (routes, mut faults) = (routes(&site), Vec::new());
    for route in &routes {
        let (name, is_listed) = (route.name(), PUBLIC.contains(&route.name().as_str()));
        let Some(access) = &route.access else {
            if !is_listed {
                faults.push(format!("{name} names no access in `security`, and is not in PUBLIC"));
            } else if route.call(&site.visitor, NO_ID, &json!({})).status == 401 {
                faults.push(format!("{name} is in PUBLIC, and refuses a visitor"));
            }
            continue;
        };
        if is_listed {
            faults.push(format!("{name} asks for a {access}, and is in PUBLIC"));
        }
        let mut is_open_to_somebody = false;
        for (who, client, has) in &callers {
            let status = route.call(client, NO_ID, &json!({})).status;
            let is_allowed = has.split(' ').any(|had| had == access);
            is_open_to_somebody |= is_allowed;
            let is_right = match is_allowed {
                // A route may have conditions of its own, so 403 can be right too.
                true => status != 401 && status != 500,
                false => status == if has.is_empty() { 401 } else { 403 },
            };
            if !is_right {
                faults.push(format!("{name} asks for a {access}, and gives {who} {status}"));
            }
        }
        if !is_open_to_somebody {
            faults.push(format!("{name} asks for a {access}, which nobody can be"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(routes.iter().filter(|route| route.access.is_some()).count() >= 20);
}

#[test]
fn no_route_answers_another_site_s_page() {
    let site = site("");
    let admin = site.person("Admin", &["admin"]);
    let foreign = admin.with("origin", "https://elsewhere.example");
    for route in routes(&site) {
        assert_eq!(route.call(&foreign, NO_ID, &json!({})).status, 403, "{}", route.name());
        if route.method != "GET" {
            let unnamed = admin.with("sec-fetch-site", "same-site");
            assert_eq!(route.call(&unnamed, NO_ID, &json!({})).status, 403, "{}", route.name());
        }
    }
}

#[test]
fn no_route_opens_a_member_s_case_to_anybody_else() {
    let site = site("[server]\ncases_per_minute = 10000");
    let owner = site.member("Owner");
    let case = owner.start(pausing(STEEL));
    owner.when(&case, "awaiting_prediction");
    let others = [site.visitor.clone(), site.operator(), site.person("Admin", &["admin"]).client];
    let bodies = [json!({}), json!({"kind": "pass"}), json!({"verdict": "real", "confidence": "low"})];
    for route in routes(&site).iter().filter(|route| route.path.starts_with("/api/v1/cases/{id}")) {
        for (other, body) in others.iter().flat_map(|other| bodies.iter().map(move |body| (other, body))) {
            let [real, made_up] = [&case[6..], NO_ID].map(|id| route.call(other, id, body).status);
            assert!(real >= 400 && real == made_up, "{} gives {real} and {made_up}", route.name());
        }
    }
    owner.when(&case, "awaiting_prediction");
}
