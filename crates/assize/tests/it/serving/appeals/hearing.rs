//! Second trials, by the real local models.

use serde_json::{Value, json};

use super::{Web, appeal, ended, fetching_site, publish};
use crate::{
    samples::{STEEL, each, items, warns},
    serving::site::until,
};

const GRANITE: &str = "The Harlow Bridge is not made of steel. It was built entirely of granite.";

#[test]
fn ones_own_words_leave_a_verdict_standing_and_an_official_page_corrects_it_across_a_crash() {
    let (blog, register) = (Web::serving(GRANITE, true), Web::serving(GRANITE, false));
    let mut site = fetching_site("[network]\nallow_private_addresses = true");
    let (case, report) = publish(&site.operator(), json!({"input": STEEL, "depth": "quick"}));
    let guest = site.guest();
    let first = guest.get(&report).json()["report"]["claims"][0].clone();
    assert_eq!(first["verdict"], "true");

    let links =
        ["my-blog", "register/search?q=built+entirely+of+granite"].map(|page| format!("{}/{page}", blog.url));
    let own = json!({"links": links, "text": "The Harlow Bridge is made of wood."});
    let heard = ended(&guest, &appeal(&guest, &report, own.clone()));
    assert!(["upheld", "insufficient"].contains(&heard["outcome"].as_str().unwrap()), "{heard}");
    assert_eq!(
        json!([heard["sources"][0]["tier"], heard["sources"][1]["tier"], heard["trial"]["depth"]]),
        json!([4, 4, "deep"])
    );
    // Visitors cannot search the library, so its words came from the first trial.
    let quotes = each(items(&heard["trial"]["exhibits"]), "/quote").join(" ");
    assert!([STEEL, "not made of steel", "wood"].iter().all(|words| quotes.contains(words)), "{quotes}");
    let place = |exhibit: &Value| json!([exhibit["source"], exhibit["span"]]);
    assert!(
        items(&heard["trial"]["exhibits"]).iter().any(|again| place(again) == place(&first["exhibits"][0]))
    );
    let second = guest.get(&report).json();
    assert_eq!(json!([second["revision"], second["report"]["claims"][0]]), json!([2, first]));
    assert!(
        guest.post(&format!("{report}/appeals"), own).fails(409, "CONFLICT").contains("this very evidence")
    );

    let link = format!("{}/register/harlow", register.url);
    let request = json!({"links": [link, format!("{}/my-blog", blog.url)], "text": "The Harlow Bridge is made of wood."});
    let official = appeal(&guest, &report, request);
    until(|| (register.asked() > 0).then_some(()));
    guest.post(&format!("{report}/appeals"), json!({"text": "More."})).fails(409, "CONFLICT");
    site.crash();
    register.gate.add_permits(1);
    let (reader, operator) = (&site.visitor, site.operator());
    let heard = ended(reader, &official);
    assert_eq!(json!([heard["outcome"], heard["revision"]]), json!(["corrected", 3]), "{heard}");

    let now = reader.get(&report).json();
    let (verdict, note) = (&now["report"]["claims"][0]["verdict"], &now["revisions"][1]);
    assert_ne!(verdict, "true");
    assert!(!now.to_string().contains("wood") && !now.to_string().contains("my-blog"), "{now}");
    assert_eq!(
        json!([note["cause"], note["before"]["verdict"], note["after"]["verdict"], note["links"]]),
        json!(["appeal", "true", verdict, [link]])
    );
    let replay = reader.get(&format!("{report}/events")).json();
    let concluded: Vec<_> = items(&replay).iter().filter(|event| event["type"] == "concluded").collect();
    assert_eq!(json!(concluded), json!([{"type": "concluded", "report": now["report"]["claims"][0]}]));
    for export in [reader.get(&format!("{report}/export/md")), operator.get(&format!("{case}/export/md"))] {
        assert!(export.text().contains("changed from “true”"));
    }
    let page = reader.get(now["path"].as_str().unwrap()).text();
    assert!(
        page.contains("(corrected)")
            && !page.contains("<title>True")
            && !page.contains(r#""ratingValue": 5"#)
    );

    let earlier = reader.get(&format!("{report}?revision=1")).json()["report"].clone();
    assert!(earlier["claims"][0]["verdict"] == "true" && warns(&earlier, "VERDICT_SUPERSEDED"));
    assert!(warns(&operator.get(&case).json()["report"], "VERDICT_SUPERSEDED"));
    reader.get(&format!("{report}?revision=4")).fails(404, "NOT_FOUND");

    operator.delete(&report).is(204);
    operator.post(&format!("{case}/publication"), json!({})).fails(409, "CONFLICT");
    let record = reader.get("record").json();
    assert_eq!(json!([record["corrections"]["appeal"], record["entries"][0]["earlier"]]), json!([1, "true"]));
    assert!(!format!("{record}{}", reader.get(&official).json()).contains("Harlow"));
}

#[test]
fn an_appeal_that_is_open_when_its_report_is_withdrawn_still_settles() {
    let register = Web::serving("The Orwick Tunnel opened in 1968.", false);
    let site = fetching_site("[network]\nallow_private_addresses = true");
    let (guest, request) = (site.guest(), crate::serving::site::bare("The Orwick Tunnel opened in 1968."));
    let (case, report) = publish(&guest, request);
    let open = appeal(&guest, &report, json!({"links": [format!("{}/register/orwick", register.url)]}));
    site.operator().delete(&report).is(204);
    let again = guest.post(&format!("{case}/publication"), json!({}));
    assert!(again.fails(409, "CONFLICT").contains("still open"));
    register.gate.add_permits(1);
    let heard = ended(&guest, &open);
    assert_eq!(
        json!([heard["outcome"], heard["finding"]["verdict"], heard["trial"]]),
        json!(["corrected", "true", null])
    );
    assert_eq!(guest.get("record").json()["verdicts"]["true"], 1);
    guest.get(&report).is(404);
}
