//! A page's site: its rating, and its age by RDAP.

use assize_net::Client;
use assize_reception::{Input, Reception, rdap};
use assize_record::Language;
use jiff::civil::date;
use serde_json::json;

use crate::support::{Server, codes};

fn page(canonical: &str) -> String {
    format!(
        "<html><head><link rel=\"canonical\" href=\"{canonical}\"></head><body><p>The ferry sank.</p></body></html>"
    )
}

#[tokio::test]
async fn a_registry_gives_a_day_or_none_and_a_failure_is_neither() {
    let server = Server::start().await;
    let services = json!([[["uk"], [server.origin]], [["org", "co.uk"], [format!("{}/v1", server.origin)]]]);
    server.answer("/rdap/dns.json", 200, json!({"services": services}).to_string());
    let reception = server.reception();
    let registered = async |domain, status, body: &str| {
        server.answer("/v1/domain/example.co.uk", status, body);
        rdap::registered(&reception.net, &reception.settings.rdap, domain).await
    };
    let events = r#"{"events": [{"eventAction": "last changed", "eventDate": "2024-01-01T00:00:00Z"},
                                {"eventAction": "registration", "eventDate": "2004-08-30T22:55:00+00:00"}]}"#;
    assert_eq!(registered("example.co.uk", 200, events).await, Ok(Some(date(2004, 8, 30))));
    assert_eq!(registered("example.it", 200, events).await, Ok(None));
    assert_eq!(registered("example.co.uk", 200, r#"{"events": []}"#).await, Ok(None));
    assert_eq!(registered("example.co.uk", 404, "").await, Ok(None));
    for (status, cause) in [(500, "HTTP 500"), (429, "limits requests"), (200, "not the one expected")] {
        assert!(registered("example.co.uk", status, "<html>").await.unwrap_err().message.contains(cause));
    }
}

#[tokio::test]
async fn only_a_domain_known_to_be_young_gets_a_warning() {
    let server = Server::start().await;
    let mut read = server.read(&server.answer("/a", 200, page(""))).await.unwrap();
    server.reception().date_site(&mut read).await;
    assert_eq!((server.asked().len(), codes(&read)), (1, vec![]));
    for (registered, age, is_young) in [
        (date(2021, 3, 1), Some(2), true),
        (date(2020, 3, 3), Some(365), false),
        (date(2031, 1, 1), None, false),
    ] {
        let mut dated = read.clone();
        dated.date_domain(registered, date(2021, 3, 3));
        assert_eq!(codes(&dated) == ["YOUNG_DOMAIN"], is_young);
        assert_eq!(dated.provenance.site.unwrap().age_days, age);
    }
}

#[tokio::test]
async fn a_public_sites_age_or_the_failure_to_ask_it_is_recorded() {
    let server = Server::start().await;
    let online = Reception { net: Client::new(Default::default()).unwrap(), ..server.reception() };
    let mut read = server.read(&server.answer("/a", 200, page(""))).await.unwrap();
    online.date_site(&mut read).await;
    assert_eq!(server.asked().len(), 1, "a private address is told to nobody");

    read.provenance.url = Some("https://news.example.org/a".into());
    read.provenance.site.as_mut().unwrap().domain = "example.org".into();
    server.answer("/rdap/dns.json", 200, json!({"services": [[["org"], [server.origin]]]}).to_string());
    let record = r#"{"events": [{"eventAction": "registration", "eventDate": "2004-08-30T00:00:00Z"}]}"#;
    for (status, registered) in [(200, Some(date(2004, 8, 30))), (503, None)] {
        server.answer("/domain/example.org", status, record);
        let mut dated = read.clone();
        online.date_site(&mut dated).await;
        assert!(codes(&dated).is_empty());
        let site = dated.provenance.site.unwrap();
        assert_eq!((site.registered, site.age_failure.is_some()), (registered, registered.is_none()));
    }
}

#[tokio::test]
async fn a_page_may_name_only_its_own_site_as_its_other_address() {
    let server = Server::start().await;
    let (own, foreign) =
        (format!("{}/story", server.origin), "https://example.org/its-fact-check".to_owned());
    for (canonical, is_alias) in [(own, true), (foreign, false)] {
        let read = server.read(&server.answer("/a", 200, page(&canonical))).await.unwrap();
        assert_eq!(read.aliases.contains(&canonical), is_alias);
    }
}

#[tokio::test]
async fn a_saved_page_gets_its_sites_warnings_but_not_its_rating() {
    let reception = Server::start().await.reception();
    for (canonical, code, italian) in [
        ("https://www.lercio.it/a", "SATIRE_SITE", "pubblica satira"),
        ("https://reuters.com.example.org/a", "LOOK_ALIKE_SITE", "somiglia a reuters.com"),
    ] {
        let read = reception.read(Input::Bytes(page(canonical).into(), "a".into())).await.unwrap();
        let warning = read.warnings(Language::IT).remove(0);
        assert!(warning.code == code && warning.message.contains(italian), "{warning:?}");
        assert_eq!(read.provenance.site, None);
    }
}

#[tokio::test]
async fn an_error_that_is_served_as_a_success_is_no_text_to_check() {
    let server = Server::start().await;
    for body in [r#"{"error": {"code": 403}}"#, "Rate limit exceeded. Try again later.", "error code: 1020"] {
        let error = server.read(&server.answer("/a", 200, body)).await.unwrap_err();
        assert!(error.message.contains("an error in place of the page"), "{error}");
    }
    for body in ["Forbidden books sold well in 1920.", r#"{"text": "Owls hunt.", "message": "ok"}"#] {
        assert!(server.read(&server.answer("/a", 200, body)).await.is_ok(), "{body}");
    }
}
