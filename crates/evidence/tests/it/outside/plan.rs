//! What is asked of whom, within which budget and deadline.

use assize_evidence::{Aim, Findings, Query, Service, Settings, Sources, Submitted};
use assize_record::{Language, Topic};
use tokio::net::TcpListener;

use super::{Server, about, failures, fetching_client, nothing, reply, results};
use crate::support::{client, codes, english, ids};

/// Every service but Kiwix, each finding nothing.
async fn everything() -> (Server, Sources) {
    let service = |path: &str| path.split('/').nth(1).unwrap().parse().unwrap();
    let server = Server::start(move |seen| reply(200, nothing(service(&seen.path)))).await;
    let services: Vec<_> =
        Service::ALL.iter().copied().filter(|service| *service != Service::Kiwix).collect();
    let sources = server.sources(&services);
    (server, sources)
}

fn asked(findings: &Findings) -> String {
    findings.searches.iter().map(|search| &*search.source).collect::<Vec<_>>().join(", ")
}

#[tokio::test]
async fn tiers_come_in_order_and_sources_that_do_not_fit_the_topic_are_skipped() {
    let (_server, sources) = everything().await;
    let official = "Wikipedia, SearXNG (official sites)";
    for (topic, rest) in [
        (
            Topic::Health,
            "NewsAPI, GDELT, SearXNG, Tavily, Brave Search, DuckDuckGo, Europe PMC, Semantic Scholar",
        ),
        (Topic::Science, "SearXNG, Tavily, Brave Search, DuckDuckGo, Semantic Scholar, Europe PMC, arXiv"),
        (
            Topic::Politics,
            "NewsAPI, GDELT, SearXNG, Tavily, Brave Search, DuckDuckGo, Bluesky, SearXNG (Reddit)",
        ),
    ] {
        let case = sources.for_case(Submitted::default());
        let first = case.fact_checks(&about(topic)).await.unwrap();
        assert_eq!(asked(&first), "Google Fact Check, SearXNG (fact-checkers)");
        let found = asked(&case.search(&about(topic)).await.unwrap());
        assert_eq!(found, format!("{official}, {rest}"));
    }
}

#[tokio::test]
async fn a_claim_has_twenty_searches_and_each_side_is_left_its_share() {
    let (_server, mut sources) = everything().await;
    let mut spent = [sources.fact_checks(&about(Topic::Health)).await.unwrap().searches.len(), 0, 0];
    for (side, aim) in [Aim::Neutral, Aim::Corroborate, Aim::Refute].into_iter().enumerate() {
        for round in 0..5 {
            let query = Query { aim, keywords: vec![format!("word{side}{round}")], ..about(Topic::Health) };
            let found = sources.search(&query).await.unwrap();
            assert!(
                found.warnings.is_empty(),
                "a spent budget is no reason for the starter notes: {found:?}"
            );
            spent[side] += found.searches.len();
            // Each search is made as if by another worker.
            let stored = serde_json::to_string(&sources.searched()).unwrap();
            sources = sources.for_case(Submitted::default());
            sources.resume(serde_json::from_str(&stored).unwrap());
        }
    }
    assert_eq!(spent, [14, 3, 3]);
    assert!(!sources.search(&english("Owls hunt at night")).await.unwrap().searches.is_empty());
    assert!(
        !sources
            .for_case(Submitted::default())
            .search(&about(Topic::Health))
            .await
            .unwrap()
            .searches
            .is_empty()
    );
}

#[tokio::test]
async fn the_sides_search_differently_in_the_language_of_the_claim() {
    let (server, sources) = everything().await;
    for aim in [Aim::Corroborate, Aim::Refute] {
        sources.search(&Query { aim, ..Query::new("Il faro è crollato", Language::IT) }).await.unwrap();
    }
    let web: Vec<_> = server.seen("/searxng").into_iter().map(|seen| seen.asked).collect();
    for words in [
        "q=faro crollato fonte originale;",
        "q=faro crollato falso smentita contesto;",
        "faro crollato (site:",
    ] {
        assert!(
            web.iter().any(|asked| asked.contains(words) && asked.contains("language=it")),
            "{words}: {web:?}"
        );
    }
    assert!(
        server.seen("/newsapi")[0].asked.contains("faro AND crollato AND (falso OR smentita OR contesto)")
    );
}

#[tokio::test]
async fn silent_sources_share_one_deadline_and_one_warning() {
    let server = Server::start(|_| results(&[("https://example.org/bridge", "It opened in 1932.")])).await;
    let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut settings = server.settings(&[Service::Gdelt, Service::Searxng, Service::Bluesky]);
    let url = Some(format!("http://{}", silent.local_addr().unwrap()));
    (settings.gdelt.url, settings.bluesky.url, settings.deadline_seconds) = (url.clone(), url, 2);
    let found = Sources::open(&settings, None, client()).search(&about(Topic::Politics)).await.unwrap();
    assert_eq!(ids(&found), ["https://example.org/bridge"]);
    let warnings: Vec<_> = found.warnings.iter().map(|warning| &*warning.message).collect();
    assert_eq!(warnings, ["GDELT and Bluesky could not be asked: no answer came in time."]);
}

#[tokio::test]
async fn a_source_that_keeps_failing_is_rested_and_the_reader_is_warned_once() {
    let server = Server::start(|_| reply(200, "<html>Maintenance</html>")).await;
    let sources = server.sources(&[Service::Gdelt]);
    let mut warnings = Vec::new();
    for claim in ["Owls hunt", "Bats hunt", "Cats hunt", "Dogs hunt"] {
        let found = sources.search(&english(claim)).await.unwrap();
        assert_eq!(failures(&found).len(), 1);
        warnings.extend(found.warnings);
    }
    assert_eq!(server.seen("/").len(), 2);
    assert_eq!(codes(&warnings).iter().filter(|code| **code == "SOURCE_UNAVAILABLE").count(), 1);
}

/// Nothing is searched here, so no default host is contacted.
#[test]
fn the_hosts_that_are_named_follow_the_keys_the_list_and_offline() {
    let hosts = |variables: &[(&str, &str)], net| {
        let var = |name: &str| {
            variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string())
        };
        Sources::open(&Settings::default().with_environment(&var).unwrap(), None, net).hosts().join(" ")
    };
    let usual = hosts(&[], fetching_client());
    assert!(
        usual.starts_with("wikipedia.org ") && usual.contains("api.tavily.com html.duckduckgo.com"),
        "{usual}"
    );
    let keyed = hosts(&[("BRAVE_API_KEY", "k")], fetching_client());
    assert_eq!(keyed, usual.replace("api.tavily.com html.duckduckgo.com", "api.search.brave.com"));
    assert_eq!(hosts(&[("ASSIZE_SOURCES", "Europe-PMC, library")], fetching_client()), "www.ebi.ac.uk");
    assert_eq!(hosts(&[("ASSIZE_SOURCES", "none")], fetching_client()), "");
    assert_eq!(hosts(&[("BRAVE_API_KEY", "k")], client()), "");
}
