//! Ready searches. Each leads to a fixed site, and the claim's words are only ever its query.

use url::Url;

use crate::{Link, Platform};

pub fn page(label: &str, url: &str) -> Link {
    Link { label: label.to_owned(), url: url.to_owned() }
}

fn search(label: &str, base: &str, name: &str, query: &str) -> Link {
    let url = Url::parse_with_params(base, [(name, query)]).expect("the addresses in the source are valid");
    page(label, url.as_str())
}

pub fn web(label: &str, query: &str) -> Link {
    search(label, "https://www.google.com/search", "q", query)
}

pub fn within(label: &str, domain: &str, query: &str) -> Link {
    web(label, &format!("{query} site:{domain}"))
}

pub fn news(query: &str) -> Link {
    search("Google News", "https://news.google.com/search", "q", query)
}

pub fn pubmed(query: &str) -> Link {
    search("PubMed", "https://pubmed.ncbi.nlm.nih.gov/", "term", query)
}

pub fn scholar(query: &str) -> Link {
    search("Google Scholar", "https://scholar.google.com/scholar", "q", query)
}

pub fn registration(label: &str, domain: &str) -> Link {
    search(label, "https://lookup.icann.org/en/lookup", "name", domain)
}

pub fn on_platform(platform: Platform, query: &str) -> Option<Link> {
    let name = platform.as_str();
    Some(match platform {
        Platform::TikTok => search(name, "https://www.tiktok.com/search", "q", query),
        Platform::YouTube => search(name, "https://www.youtube.com/results", "search_query", query),
        Platform::X => search(name, "https://x.com/search", "q", query),
        // Its own search needs an account.
        Platform::Instagram => within(name, "instagram.com", query),
        Platform::Other => return None,
    })
}

/// A search of several sites at once.
pub fn among(label: &str, domains: &[&str], query: &str) -> Link {
    let sites: Vec<String> = domains.iter().map(|domain| format!("site:{domain}")).collect();
    web(label, &format!("{query} ({})", sites.join(" OR ")))
}
