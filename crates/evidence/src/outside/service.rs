//! The outside services: their usual addresses, variables and rate limits.

use assize_record::named_enum;

named_enum! {
    /// A service outside the library, under the name that the settings give it.
    Service {
        GoogleFactCheck = "google_fact_check",
        Wikipedia = "wikipedia",
        Kiwix = "kiwix",
        NewsApi = "newsapi",
        Gdelt = "gdelt",
        Searxng = "searxng",
        Brave = "brave",
        Tavily = "tavily",
        DuckDuckGo = "duckduckgo",
        Bluesky = "bluesky",
        EuropePmc = "europe_pmc",
        SemanticScholar = "semantic_scholar",
        Arxiv = "arxiv",
        Crossref = "crossref",
        Wayback = "wayback",
    }
}

/// What is known of a service before any setting is read.
#[derive(Default)]
pub(crate) struct Facts {
    /// As a reader knows it.
    pub name: &'static str,
    /// `None` for one that users run themselves.
    pub origin: Option<&'static str>,
    /// The least time between two requests.
    pub interval_ms: u64,
    pub needs_key: bool,
    pub key_variables: &'static [&'static str],
    /// Those that other programs read too.
    pub url_variables: &'static [&'static str],
}

impl Service {
    /// Its name as a reader knows it.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// The variable that sets its address.
    pub(crate) fn url_variable(self) -> String {
        format!("ASSIZE_{}_URL", self.as_str().to_uppercase())
    }

    pub(crate) fn facts(self) -> Facts {
        let open =
            |name, origin, interval_ms| Facts { name, origin: Some(origin), interval_ms, ..Facts::default() };
        let keyed = |facts, key_variables| Facts { needs_key: true, key_variables, ..facts };
        let own = |name, url_variables| Facts { name, url_variables, interval_ms: 100, ..Facts::default() };
        match self {
            Self::GoogleFactCheck => keyed(
                open("Google Fact Check", "https://factchecktools.googleapis.com", 200),
                &["GOOGLE_FACTCHECK_API_KEY", "GOOGLE_FACT_CHECK_API_KEY"],
            ),
            // Under the 200 requests a minute that a client with a contact address is allowed.
            Self::Wikipedia => open("Wikipedia", "https://{lang}.wikipedia.org", 300),
            Self::Kiwix => own("Kiwix", &["KIWIX_URL", "KIWIX_SERVE_URL"]),
            Self::NewsApi => keyed(
                open("NewsAPI", "https://newsapi.org", 500),
                &["NEWSAPI_KEY", "NEWS_API_KEY", "NEWSAPI_API_KEY"],
            ),
            Self::Gdelt => open("GDELT", "https://api.gdeltproject.org", 5000),
            Self::Searxng => own("SearXNG", &["SEARXNG_URL", "SEARXNG_BASE_URL"]),
            Self::Brave => keyed(
                open("Brave Search", "https://api.search.brave.com", 1000),
                &["BRAVE_API_KEY", "BRAVE_SEARCH_API_KEY"],
            ),
            Self::Tavily => {
                Facts { key_variables: &["TAVILY_API_KEY"], ..open("Tavily", "https://api.tavily.com", 600) }
            }
            Self::DuckDuckGo => open("DuckDuckGo", "https://html.duckduckgo.com", 2000),
            Self::Bluesky => open("Bluesky", "https://public.api.bsky.app", 200),
            Self::EuropePmc => open("Europe PMC", "https://www.ebi.ac.uk", 200),
            Self::SemanticScholar => Facts {
                key_variables: &["SEMANTIC_SCHOLAR_API_KEY", "S2_API_KEY"],
                ..open("Semantic Scholar", "https://api.semanticscholar.org", 1000)
            },
            Self::Arxiv => open("arXiv", "https://export.arxiv.org", 3000),
            Self::Crossref => open("Crossref", "https://api.crossref.org", 200),
            Self::Wayback => open("Wayback Machine", "https://web.archive.org", 1000),
        }
    }
}
