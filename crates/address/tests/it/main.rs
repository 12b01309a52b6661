//! Addresses as people paste them.
#![allow(clippy::unwrap_used, reason = "a failed step fails the test")]

use assize_address::{canonical, parse, registrable, same_page, unwrapped};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

const PAGE: &str = "https://example.org/owl-news?id=7";
const ESCAPED: &str = "https%3A%2F%2Fexample.org%2Fowl-news%3Fid%3D7";

fn target(address: &str) -> String {
    unwrapped(&parse(address).unwrap()).into()
}

#[test]
fn a_wrapper_leads_to_its_target() {
    let news = [&[0x08, 0x13, 0x22, PAGE.len() as u8], PAGE.as_bytes(), &[0xd2, 0x01, 0x00]].concat();
    let nested = format!("https://l.facebook.com/l.php?u={ESCAPED}").replace('%', "%25");
    for wrapper in [
        format!("https://www.google.co.uk/url?sa=t&q=&url={ESCAPED}&usg=x"),
        format!("https://news.google.com/rss/articles/{}?oc=5", URL_SAFE_NO_PAD.encode(news)),
        "https://www.google.it/amp/s/example.org/owl-news?id=7".into(),
        "https://example-org.cdn.ampproject.org/c/s/example.org/owl-news?id=7".into(),
        format!("//duckduckgo.com/l/?uddg={ESCAPED}&rut=1"),
        format!("https://www.bing.com/ck/a?!&&p=1&u=a1{}&ntb=1", URL_SAFE_NO_PAD.encode(PAGE)),
        format!("https://r.search.yahoo.com/_ylt=A/RV=2/RU={ESCAPED}/RK=2"),
        format!("https://eur01.safelinks.protection.outlook.com/?url={nested}&data=1"),
        format!("https://out.reddit.com/t3_1?url={ESCAPED}"),
        format!("https://www.youtube.com/redirect?event=a&q={ESCAPED}"),
        format!("https://urldefense.com/v3/__{PAGE}__;!!a$"),
    ] {
        assert_eq!(target(&wrapper), PAGE, "{wrapper}");
    }
}

#[test]
fn what_only_looks_like_a_wrapper_stays() {
    for address in [
        format!("https://google.example.com/url?q={ESCAPED}"),
        format!("https://google.xyz/url?q={ESCAPED}"),
        format!("https://notfacebook.com/l.php?u={ESCAPED}"),
        format!("https://www.google.com/search?q={ESCAPED}"),
        format!("https://web.archive.org/web/2020/{PAGE}"),
        "https://www.google.com/url?q=file:///notes.txt".into(),
        "https://news.google.com/articles/CBMiBkFVX3lxTA".into(),
    ] {
        assert_eq!(target(&address), address);
    }
}

#[test]
fn one_page_has_one_key() {
    for spelling in [
        " HTTP://WWW.Example.org.:80/owl-news/?id=7#top",
        "example.org/owl%2Dnews?utm_source=a&id=7&fbclid=b&ref=home",
        "https://m.example.org/owl-news/amp/?id=7",
    ] {
        assert_eq!(canonical(spelling), PAGE, "{spelling}");
    }
    for (one, other) in [
        (PAGE, "https://web.archive.org/web/20200101000000id_/http:/www.example.org/owl-news/?id=7"),
        (PAGE, "https://archive.ph/2020.01.01-120000/example.org/owl-news?id=7"),
        (PAGE, "https://archive.is/https://example.org/owl-news?id=7"),
        ("https://youtu.be/abc?si=1", "https://m.youtube.com/watch?v=abc"),
        ("https://mobile.twitter.com/a/status/1?s=20", "x.com/a/status/1"),
        ("https://it.m.wikipedia.org/wiki/Città", "https://it.wikipedia.org/wiki/Citt%c3%a0"),
    ] {
        assert!(same_page(one, other), "{other}");
    }
    for (one, other) in [
        (PAGE, "https://example.org/owl-news?id=8"),
        (PAGE, "https://example.org:8080/owl-news?id=7"),
        (PAGE, "https://example.com/web/2020/https://example.org/owl-news?id=7"),
        ("example.org/?s=owl", "example.org/?s=hawk"),
        ("example.org/law?ref=1", "example.org/law?ref=2"),
        ("example.org/#/a", "example.org/#/b"),
        ("", ""),
    ] {
        assert!(!same_page(one, other), "{other}");
    }
}

#[test]
fn a_site_is_what_its_owner_registered() {
    for (address, site) in [
        ("https://news.bbc.co.uk/a", Some("bbc.co.uk")),
        ("https://www.gov.uk/a", Some("gov.uk")),
        ("https://web.archive.org/web/2020/https://it.wikipedia.org/a", Some("wikipedia.org")),
        ("https://archive.ph/AbCde", Some("archive.ph")),
        ("127.0.0.1:8080/a", Some("127.0.0.1")),
        ("mailto:owl@example.org", None),
        ("/home/owl/notes.txt", None),
        ("not an address", None),
    ] {
        assert_eq!(registrable(address).as_deref(), site, "{address}");
    }
}

#[test]
fn addresses_on_a_private_network_or_with_a_password_are_private() {
    let private = |host| assize_address::is_private(&parse(&format!("https://{host}/page")).unwrap());
    for host in ["wiki", "wiki.internal", "nas.local", "localhost", "10.0.0.1", "[::1]", "me:pw@example.org"]
    {
        assert!(private(host), "{host}");
    }
    assert!(!private("example.org") && !private("www.example.co.uk"));
}
