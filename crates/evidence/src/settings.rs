//! What the user may configure about evidence.

use assize_record::Tier;
use serde::Deserialize;

use crate::Ratings;

/// Which sources are asked, and how far they are trusted.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How Wikipedia is asked.
    pub wikipedia: WikipediaSettings,
    /// The tier of the user's own documents.
    pub library_tier: Tier,
    /// The user's ratings by domain. Each covers its subdomains and comes before any built-in rating.
    pub tiers: Ratings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            wikipedia: WikipediaSettings::default(),
            library_tier: Tier::REFERENCE,
            tiers: Ratings::default(),
        }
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
