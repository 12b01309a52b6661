//! Joining the other processes of an install: its settings, and the way to Temporal.

#[cfg(not(feature = "temporal"))]
mod absent;
pub mod files;

use std::fmt;

use assize_record::{Error, Result};
#[cfg(feature = "temporal")]
pub use assize_worker::Temporal;
use serde::Deserialize;

#[cfg(not(feature = "temporal"))]
pub use self::absent::Temporal;
use crate::app::App;

#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub url: Option<String>,
    pub namespace: String,
    pub queue: String,
    pub api_key: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { url: None, namespace: "default".into(), queue: "assize".into(), api_key: None }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("namespace", &self.namespace)
            .field("queue", &self.queue)
            .finish_non_exhaustive()
    }
}

impl App {
    /// The connection to Temporal, if the configuration names one.
    pub async fn temporal(&self) -> Result<Option<Temporal>> {
        let Settings { url: Some(url), namespace, queue, api_key } = &self.config.temporal else {
            return Ok(None);
        };
        let url = self.net.endpoint("temporal.url", url, "http://localhost:7233")?;
        if self.config.database_url.is_none() {
            return Err(Error::config(
                "temporal.url is set, and a cluster needs PostgreSQL; set database_url too, or unset temporal.url",
            ));
        }
        for (name, value) in [("namespace", namespace), ("queue", queue)] {
            if value.is_empty() || value.len() > 200 || !value.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(Error::config(format!(
                    "temporal.{name} must be 1 to 200 ASCII characters, with no space"
                )));
            }
        }
        Temporal::connect(url, namespace, queue, api_key.clone()).await.map(Some)
    }
}
