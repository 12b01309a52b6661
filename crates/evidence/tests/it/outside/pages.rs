//! The pages behind snippets, dead links, and the submission among the results.

use assize_evidence::{Findings, Service, Settings, Sources, Submitted, fetch};
use assize_net::{Client, Trust};
use assize_record::{Caution, Channel, Document, ErrorCode, Tier};
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde_json::json;

use super::{CLAIM, Seen, Server, fetching_client, reply, results};
use crate::support::{Shelf, client, codes, english, ids};

const SNIPPET: &str = "The Harlow Bridge opened in 1932 ... after four years of work.";
const STORY: &str = "The Harlow Bridge opened in 1932, after four years of work by three hundred riveters from the \
    valley. It carries the coast road over the river Tane on five steel arches, and has been repainted twice. \
    The council says that it will close for a month next spring, while engineers replace the bearings under the \
    northern span and lay a new surface for cyclists.";

fn page(head: &str, body: &str) -> Response {
    Html(format!("<html><head><title>The bridge</title>{head}</head><body><article><p>{body}</p></article></body></html>")).into_response()
}

fn site(seen: &Seen) -> Response {
    let review = json!({"@context": "https://schema.org", "@type": "ClaimReview", "claimReviewed": "The Harlow Bridge opened in 1975",
        "reviewRating": {"@type": "Rating", "alternateName": "False"}});
    match &*seen.path {
        "/story" | "/story/" => {
            page(r#"<meta property="article:published_time" content="2020-03-05">"#, STORY)
        }
        "/moved" => Redirect::permanent(&format!("{}/story", seen.origin.replace("127.0.0.1", "localhost")))
            .into_response(),
        "/wrapper" => page(r#"<meta http-equiv="refresh" content="0; url=/story">"#, "Redirecting"),
        "/check" => page(&format!(r#"<script type="application/ld+json">{review}</script>"#), STORY),
        "/home" => {
            page("", &"Welcome to our shop, which sells hats, gloves and scarves in all colours. ".repeat(6))
        }
        "/forbidden" => reply(403, ""),
        "/wayback/cdx/search/cdx" if seen.asked.contains("/dead;") => reply(
            200,
            json!([["timestamp", "original"], ["20200305000000", format!("{}/dead", seen.origin)]]),
        ),
        "/wayback/cdx/search/cdx" => reply(200, "[]"),
        path if path.starts_with("/wayback/web/20200305000000id_/") => page("", STORY),
        _ => reply(404, ""),
    }
}

/// A site whose search finds these of its own pages.
async fn finding(paths: &'static [&str]) -> (Server, Settings) {
    let server = Server::start(move |seen| {
        let urls: Vec<_> = paths.iter().map(|path| format!("{}{path}", seen.origin)).collect();
        let hits: Vec<_> =
            urls.iter().map(|url| (&**url, if url.ends_with("/hats") { "Hats." } else { SNIPPET })).collect();
        if seen.path == "/searxng/search" { results(&hits) } else { site(seen) }
    })
    .await;
    let settings = server.settings(&[Service::Searxng, Service::Wayback]);
    (server, settings)
}

async fn search(settings: &Settings, net: Client) -> Findings {
    Sources::open(settings, None, net).search(&english(CLAIM)).await.unwrap()
}

#[tokio::test]
async fn a_page_is_quoted_once_and_rated_by_the_address_that_served_it() {
    let (server, mut settings) = finding(&["/story?utm_source=feed", "/story/", "/story", "/wrapper"]).await;
    let found = search(&settings, fetching_client()).await;
    let [Document { source, text }] = &*found.documents else { panic!("{found:?}") };
    assert_eq!((&**text, &*source.cautions, source.date), (STORY, &[][..], "2020-03-05".parse().ok()));
    assert_eq!(server.seen("/wrapper").len(), 1);

    let (server, moved) = finding(&["/moved"]).await;
    settings = Settings { tiers: [("127.0.0.1".into(), Tier::OFFICIAL)].into_iter().collect(), ..moved };
    let found = search(&settings, fetching_client()).await;
    assert_eq!(ids(&found), [server.origin.replace("127.0.0.1", "localhost") + "/story"]);
    assert_eq!(found.documents[0].source.tier, Tier::UNKNOWN);
}

#[tokio::test]
async fn a_page_that_cannot_be_read_leaves_its_excerpt_and_a_dead_one_is_read_from_the_archive() {
    let (server, settings) = finding(&["/dead", "/gone", "/forbidden", "/home", "/hats", "/story"]).await;
    let found = search(&settings, fetching_client()).await;
    let read: Vec<_> =
        found.documents.iter().map(|document| (&*document.text, &*document.source.cautions)).collect();
    let excerpt = ("The Harlow Bridge opened in 1932 …", &[Caution::Excerpt][..]);
    assert_eq!(
        read,
        [(STORY, &[Caution::Archived][..]), excerpt, excerpt, excerpt, ("Hats.", excerpt.1), excerpt]
    );
    assert_eq!(ids(&found)[0], format!("{0}/wayback/web/20200305000000/{0}/dead", server.origin));
    assert!(
        server.seen("/hats").is_empty() && server.seen("/story").is_empty(),
        "four promising pages are read"
    );
    assert_eq!(server.seen("/wayback/cdx").len(), 2, "a site that refuses is not dead");

    let error =
        fetch(&client(), &settings, &format!("{}/gone", server.origin), Trust::Configured).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::NotFound);
}

#[tokio::test]
async fn a_result_cannot_lead_to_a_private_address() {
    let (server, settings) = finding(&["/story"]).await;
    let found = search(&settings, Client::new(Default::default()).unwrap()).await;
    assert_eq!(found.documents[0].source.cautions, [Caution::Excerpt]);
    assert!(server.seen("/story").is_empty() && server.seen("/wayback").is_empty());
}

#[tokio::test]
async fn a_pages_markup_makes_it_a_fact_check_and_its_date_can_rule_it_out() {
    let (_server, settings) = finding(&["/story", "/check"]).await;
    let query = assize_evidence::Query { as_of: "2020-03-04".parse().ok(), ..english(CLAIM) };
    let found = Sources::open(&settings, None, fetching_client()).fact_checks(&query).await.unwrap();
    let texts: Vec<_> = found.documents.iter().map(|document| &*document.text).collect();
    assert_eq!(
        texts,
        [format!("Claim reviewed: The Harlow Bridge opened in 1975\nRating: False\n\n{STORY}")]
    );
}

#[tokio::test]
async fn a_submission_is_no_evidence_for_itself_unless_it_was_given_as_that() {
    let (server, settings) = finding(&["/story"]).await;
    let copy = format!("By our reporter. {}", STORY.replace("twice", "three times"));
    let other = "The Harlow Bridge opened in 1932, after four years of work.";
    let shelf =
        Shelf::holding(&[json!({"id": "copy", "text": copy}), json!({"id": "other", "text": other})]).await;
    let sources = Sources::open(&settings, Some(shelf.library.clone()), fetching_client());
    let story = format!("{}/story", server.origin);
    for (url, text, kept) in [
        (None, STORY, vec!["other"]),
        (Some(format!("{story}/?utm_medium=x")), other, vec!["copy", "other"]),
        (None, other, vec!["copy", &*story, "other"]),
    ] {
        let found = sources
            .for_case(Submitted { url, text: Some(text.into()), aliases: Vec::new() })
            .search(&english(CLAIM))
            .await
            .unwrap();
        let mut found_ids = ids(&found);
        found_ids.sort();
        assert_eq!(found_ids, kept);
        assert_eq!(codes(&found.warnings).contains(&"SUBMISSION_LEFT_OUT"), kept.len() < 3);
    }
    let given = Sources::given(vec![Document::new(Channel::Given, "own", "", STORY)]);
    let case = given.for_case(Submitted { text: Some(STORY.into()), ..Submitted::default() });
    assert_eq!(ids(&case.search(&english(CLAIM)).await.unwrap()), ["own"]);
    assert!(case.fact_checks(&english(CLAIM)).await.unwrap().documents.is_empty());
}
