//! The services that may vouch for somebody.

use std::fmt;

use serde::Deserialize;
use url::Url;

/// An OpenID Connect provider.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OidcSettings {
    /// What the button that leads to it calls it. By default, its host.
    pub name: Option<String>,
    /// Its issuer, exactly as it writes it.
    pub issuer: String,
    /// What it knows this install by.
    pub client_id: String,
    /// A public client has none.
    pub client_secret: Option<String>,
}

impl fmt::Debug for OidcSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OidcSettings").field("issuer", &self.issuer).finish_non_exhaustive()
    }
}

/// A Supabase project that signs its tokens with a key pair.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SupabaseSettings {
    /// The project's address.
    pub url: Url,
}

/// A Firebase project.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FirebaseSettings {
    /// Its id.
    pub project: String,
    /// Where the signing keys are, as a JWKS. By default, at Google.
    pub keys_url: Option<Url>,
}
