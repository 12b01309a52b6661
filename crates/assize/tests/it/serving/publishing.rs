//! Published reports: their links, their previews, and taking them back.

use serde_json::{Value, json};

use super::{
    site,
    site::{Client, bare, pausing},
    stored,
};
use crate::samples::STEEL;

/// A finished case, its report's path under the API, and its publication.
fn published(who: &Client, request: Value) -> (String, String, Value) {
    let case = who.start(request);
    who.when(&case, "finished");
    let publication = who.post(&format!("{case}/publication"), json!({})).is(201).json();
    (case, format!("reports/{}", publication["id"].as_str().unwrap()), publication)
}

#[test]
fn a_report_follows_its_note_replays_its_case_and_is_withdrawn_by_its_token() {
    let site = site("");
    let guest = &site.visitor;
    let (case, report, publication) = published(guest, bare(STEEL));
    assert_eq!(guest.post(&format!("{case}/publication"), json!({})).json(), publication);
    guest.send("PATCH", &case, json!({"editor_note": " We asked\u{0} the council. "})).is(200);
    let shown = guest.get(&report).is(200).json();
    assert_eq!(json!([shown["editor_note"], shown["submission"]]), json!(["We asked the council.", STEEL]));
    assert!(guest.get(&format!("{report}/export/md")).is(200).text().contains("We asked the council"));
    let replay = guest.get(&format!("{report}/events")).json();
    assert_eq!(replay, json!(stored(guest.events(&case))));
    let token = publication["token"].as_str().unwrap();
    assert!([&case[6..], token].iter().all(|secret| !format!("{shown}{replay}").contains(secret)));
    guest.get(&format!("{report}/export/case")).fails(403, "FORBIDDEN");
    for (format, opening) in [("pdf", "%PDF"), ("png", "PNG"), ("html", "html")] {
        let file = guest.get(&format!("{report}/export/{format}")).is(200);
        assert!(file.header("content-type").unwrap().contains(format));
        assert!(file.text().chars().take(20).collect::<String>().contains(opening), "{format}");
    }

    guest.delete(&report).fails(401, "UNAUTHORIZED");
    guest.with("authorization", &format!("Bearer {}", &case[6..])).delete(&report).is(401);
    guest.with("authorization", &format!("Bearer {token}")).delete(&report).is(204);
    for gone in [&report, &format!("{report}/events"), publication["path"].as_str().unwrap()] {
        guest.get(gone).is(404);
    }
    assert_eq!(guest.get(&case).json()["publication"], Value::Null);
    let again = guest.post(&format!("{case}/publication"), json!({})).is(201).json();
    assert_ne!(again["id"], publication["id"]);
    site.operator().delete(&format!("reports/{}", again["id"].as_str().unwrap())).is(204);
}

#[test]
fn only_an_address_that_others_can_reach_is_offered() {
    let mut site = site("[server]\nproxies = ['127.0.0.1']\npublic_url = 'http://localhost:8080'");
    let (_, report, publication) = published(&site.visitor, bare(STEEL));
    let path = publication["path"].as_str().unwrap();
    assert_eq!(
        json!([publication["url"], site.visitor.get("install").json()["public_url"]]),
        json!([null, null])
    );
    let page = site.visitor.get(path).is(200).text();
    assert!(
        page.contains("og:title") && !page.contains("127.0.0.1") && !page.contains("localhost"),
        "{page}"
    );
    let proxied = site.visitor.with("host", "court.example").with("x-forwarded-proto", "https");
    assert_eq!(proxied.get(&report).json()["url"], format!("https://court.example{path}"));

    site.home.write("config.toml", "[server]\npublic_url = 'https://assize.example.org/'");
    site.crash();
    let page = site.visitor.get(path).text();
    assert!(
        page.contains(&format!(
            r#""og:image" content="https://assize.example.org/api/v1/{report}/export/png""#
        ))
    );
    assert!(page.contains(&format!(r#""og:url" content="https://assize.example.org{path}""#)), "{page}");
}

#[test]
fn markup_in_a_claim_stays_text_in_the_page_s_head() {
    let site = site("");
    let claim = r#"The sign on the bridge reads "></script></title><img src=x> in 40 languages."#;
    let (.., publication) =
        published(&site.visitor, json!({"claims": [claim], "evidence": [], "depth": "quick"}));
    let page = site.visitor.get(publication["path"].as_str().unwrap()).is(200).text();
    assert!(page.contains("&lt;img") && page.contains("ClaimReview") && !page.contains("<img"), "{page}");
    assert_eq!(page.matches("</script>").count(), page.matches("<script").count());
}

#[test]
fn a_long_submission_is_not_republished() {
    let site = site("");
    let text = format!("{STEEL} {}", "Quenzibar waved. ".repeat(150));
    let request = json!({"input": text, "claims": [STEEL], "evidence": [], "depth": "quick"});
    let (_, report, _) = published(&site.visitor, request);
    for route in ["", "/events"] {
        let public = site.visitor.get(&format!("{report}{route}")).is(200).text();
        assert!(public.contains(STEEL) && !public.contains("Quenzibar waved. Quenzibar"), "{public}");
    }
}

#[test]
fn a_visitor_publishes_neither_an_open_case_nor_evidence_of_their_own_nor_where_that_is_off() {
    let mut site = site("");
    let open = site.visitor.start(pausing(STEEL));
    site.visitor.post(&format!("{open}/publication"), json!({})).fails(409, "CONFLICT");
    let own = site.visitor.start(json!({"input": STEEL, "depth": "quick", "evidence": [STEEL]}));
    site.visitor.when(&own, "finished");
    assert!(
        site.visitor
            .post(&format!("{own}/publication"), json!({}))
            .fails(403, "FORBIDDEN")
            .contains("handed in")
    );

    site.home.write("config.toml", "[cases.visitors]\npublish = false\nsave = false");
    site.crash();
    let case = site.visitor.start(bare(STEEL));
    site.visitor.when(&case, "finished");
    site.visitor.post(&format!("{case}/publication"), json!({})).is(403);
    site.visitor.send("PATCH", &case, json!({"saved": true})).is(403);
    published(&site.operator(), bare(STEEL));
}
