//! What the user may configure about evidence.

use std::fmt;

use assize_record::{Error, Result, Tier};
use serde::Deserialize;

use crate::{Ratings, Service};

/// Which sources are asked, and how far they are trusted.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The only outside services that may be asked. The library is always searched.
    pub only: Option<Vec<Service>>,
    /// The outside searches made for one claim, by the investigator and both sides together.
    pub searches_per_claim: usize,
    /// How many of the pages that one search finds are fetched.
    pub pages_per_search: usize,
    /// The time that the services have to answer one search, all tiers together.
    pub deadline_seconds: u32,
    /// The tier of the user's own documents.
    pub library_tier: Tier,
    /// The user's ratings by domain. Each covers its subdomains and comes before any built-in rating.
    pub tiers: Ratings,
    /// Google Fact Check Tools.
    pub google_fact_check: ServiceSettings,
    /// Wikipedia.
    pub wikipedia: WikipediaSettings,
    /// The user's kiwix-serve.
    pub kiwix: ServiceSettings,
    /// NewsAPI.
    pub newsapi: ServiceSettings,
    /// GDELT's index of news.
    pub gdelt: ServiceSettings,
    /// The user's SearXNG.
    pub searxng: ServiceSettings,
    /// Brave Search.
    pub brave: ServiceSettings,
    /// Tavily, which has a trial mode without a key.
    pub tavily: ServiceSettings,
    /// DuckDuckGo's plain pages.
    pub duckduckgo: ServiceSettings,
    /// Bluesky's search of posts.
    pub bluesky: ServiceSettings,
    /// Europe PMC.
    pub europe_pmc: ServiceSettings,
    /// Semantic Scholar.
    pub semantic_scholar: ServiceSettings,
    /// arXiv.
    pub arxiv: ServiceSettings,
    /// Crossref, which knows of retractions.
    pub crossref: ServiceSettings,
    /// The Wayback Machine, for dead links.
    pub wayback: ServiceSettings,
}

impl Default for Settings {
    fn default() -> Self {
        let usual = ServiceSettings::default;
        Self {
            only: None,
            searches_per_claim: 20,
            pages_per_search: 4,
            deadline_seconds: 20,
            library_tier: Tier::REFERENCE,
            tiers: Ratings::default(),
            google_fact_check: usual(),
            wikipedia: WikipediaSettings::default(),
            kiwix: usual(),
            newsapi: usual(),
            gdelt: usual(),
            searxng: usual(),
            brave: usual(),
            tavily: usual(),
            duckduckgo: usual(),
            bluesky: usual(),
            europe_pmc: usual(),
            semantic_scholar: usual(),
            arxiv: usual(),
            crossref: usual(),
            wayback: usual(),
        }
    }
}

/// Pairs each service with its field, borrowed as `$borrow` says. Wikipedia's has a type of its own.
macro_rules! field_of {
    ($settings:ident, $service:ident, $($borrow:tt)+) => {
        Some(match $service {
            Service::Wikipedia => return None,
            Service::GoogleFactCheck => $($borrow)+ $settings.google_fact_check,
            Service::Kiwix => $($borrow)+ $settings.kiwix,
            Service::NewsApi => $($borrow)+ $settings.newsapi,
            Service::Gdelt => $($borrow)+ $settings.gdelt,
            Service::Searxng => $($borrow)+ $settings.searxng,
            Service::Brave => $($borrow)+ $settings.brave,
            Service::Tavily => $($borrow)+ $settings.tavily,
            Service::DuckDuckGo => $($borrow)+ $settings.duckduckgo,
            Service::Bluesky => $($borrow)+ $settings.bluesky,
            Service::EuropePmc => $($borrow)+ $settings.europe_pmc,
            Service::SemanticScholar => $($borrow)+ $settings.semantic_scholar,
            Service::Arxiv => $($borrow)+ $settings.arxiv,
            Service::Crossref => $($borrow)+ $settings.crossref,
            Service::Wayback => $($borrow)+ $settings.wayback,
        })
    };
}

impl Settings {
    /// Lets variables replace what the file says: `ASSIZE_SOURCES`, and each service's address and key.
    pub fn with_environment(mut self, var: &dyn Fn(&str) -> Option<String>) -> Result<Self> {
        if let Some(list) = var("ASSIZE_SOURCES") {
            let names = list.split([',', ';', ' ']).map(str::trim).filter(|name| !name.is_empty());
            let outside = names.filter(|name| !["library", "none"].contains(&&*name.to_lowercase()));
            let only = outside.map(str::parse).collect::<Result<_, String>>();
            let unknown = |cause| Error::config(format!("ASSIZE_SOURCES: {cause}, library"));
            self.only = Some(only.map_err(unknown)?);
        }
        for &service in Service::ALL {
            let first = |names: &[&str]| names.iter().find_map(|name| var(name));
            let url = var(&service.url_variable()).or_else(|| first(service.facts().url_variables));
            if let Some(own) = self.field_mut(service) {
                own.url = url.or(own.url.take());
                own.key = first(service.facts().key_variables).or(own.key.take());
            } else if let Some(url) = url {
                self.wikipedia.url = url;
            }
        }
        Ok(self)
    }

    /// What is set for a service. A blank counts as unset.
    pub(crate) fn of(&self, service: Service) -> ServiceSettings {
        let wikipedia = &self.wikipedia;
        let own = self.field(service).cloned().unwrap_or_else(|| ServiceSettings {
            enabled: wikipedia.enabled,
            url: Some(wikipedia.url.clone()),
            key: None,
        });
        let set = |value: Option<String>| Some(value?.trim().to_owned()).filter(|value| !value.is_empty());
        ServiceSettings { enabled: own.enabled, url: set(own.url), key: set(own.key) }
    }

    fn field(&self, service: Service) -> Option<&ServiceSettings> {
        field_of!(self, service, &)
    }

    fn field_mut(&mut self, service: Service) -> Option<&mut ServiceSettings> {
        field_of!(self, service, &mut)
    }
}

/// How one outside service is asked.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServiceSettings {
    /// Whether it is asked at all.
    pub enabled: bool,
    /// Its origin or the address of its API, where that is not the usual one.
    #[serde(alias = "base_url")]
    pub url: Option<String>,
    /// Its key. It travels in a header, never in an address.
    #[serde(alias = "api_key")]
    pub key: Option<String>,
}

impl Default for ServiceSettings {
    fn default() -> Self {
        Self { enabled: true, url: None, key: None }
    }
}

impl fmt::Debug for ServiceSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An address can hold a password.
        let (url, key) = (self.url.is_some(), self.key.is_some());
        write!(f, "ServiceSettings {{ enabled: {}, has_url: {url}, has_key: {key} }}", self.enabled)
    }
}

/// How Wikipedia is asked.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WikipediaSettings {
    /// Whether it is asked at all.
    pub enabled: bool,
    /// The address of the API, or its bare origin. `{lang}` stands for the edition's language.
    pub url: String,
    /// How many articles are read for one query, each at the cost of a request.
    pub pages: usize,
    /// The time that one request may take.
    pub timeout_seconds: u32,
}

impl Default for WikipediaSettings {
    fn default() -> Self {
        let url = "https://{lang}.wikipedia.org/w/api.php".into();
        Self { enabled: true, url, pages: 3, timeout_seconds: 10 }
    }
}
