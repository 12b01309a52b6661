//! The crate's front: the providers that are set up, and the calls that can be made to them.

use std::{fmt, sync::Arc, time::Duration};

use assize_net::Retry;
use serde::de::DeserializeOwned;

use crate::{
    Delta, Failure, FailureKind, ModelRef, Provider, Reply, Request, Schema, Settings, Tokens,
    advice::key_source,
    call::Call,
    catalog,
    endpoint::{Endpoint, built_in_names},
    listing,
};

/// The language-model providers. Clones are cheap and share their limits.
#[derive(Clone)]
pub struct Chat {
    shared: Arc<Shared>,
    net: assize_net::Client,
}

struct Shared {
    settings: Settings,
    endpoints: Vec<Endpoint>,
    retry: Retry,
}

impl Chat {
    /// Checks the settings. Nothing is contacted.
    pub fn new(settings: Settings, net: assize_net::Client) -> assize_record::Result<Self> {
        let mut endpoints = Vec::new();
        for (name, provider) in &settings.providers {
            endpoints.extend(Endpoint::new(name, provider, &settings)?);
        }
        endpoints.sort_by_key(|endpoint| {
            catalog::providers().iter().position(|known| endpoint.is(&known.name)).unwrap_or(usize::MAX)
        });
        let retry = Retry {
            times: settings.retries.unwrap_or(3),
            first_delay: Duration::from_millis(settings.retry_delay_ms.unwrap_or(1000)),
            max_delay: Duration::from_millis(settings.max_retry_delay_ms.unwrap_or(60_000)),
        };
        Ok(Self { shared: Arc::new(Shared { settings, endpoints, retry }), net })
    }

    /// The same providers through another client, such as a case's scoped one.
    #[must_use]
    pub fn with_net(&self, net: assize_net::Client) -> Self {
        Self { shared: self.shared.clone(), net }
    }

    /// The providers that are set up, in order of preference. Offline, only those on this machine.
    pub fn providers(&self) -> Vec<Provider> {
        let all = self.shared.endpoints.iter().map(|endpoint| &endpoint.provider);
        all.filter(|provider| provider.on_this_machine || !self.net.is_offline()).cloned().collect()
    }

    /// The named provider, or why it cannot be used and how to set it up.
    pub fn provider(&self, name: &str) -> Result<Provider, Failure> {
        Ok(self.endpoint(name)?.provider.clone())
    }

    /// A provider's models, never none: the strong one, then the light one, then those of other families.
    /// A configured strong model shuts out all defaults, since the user's server or key may have no others.
    pub async fn default_models(&self, provider: &str) -> Result<Vec<ModelRef>, Failure> {
        let endpoint = self.endpoint(provider)?;
        let settings = &endpoint.settings;
        let mut ids = match &settings.model {
            Some(model) => vec![model],
            None => {
                let ask = || listing::defaults(&self.net, endpoint, self.shared.retry);
                endpoint
                    .models
                    .get_or_try_init(ask)
                    .await
                    .map_err(|fault| endpoint.failure(&fault))?
                    .iter()
                    .collect()
            }
        };
        ids.splice(1..1, settings.light_model.iter());
        if !settings.other_models.is_empty() {
            ids.truncate(2);
        }
        let mut models = Vec::new();
        for model in ids.into_iter().chain(&settings.other_models).map(|id| ModelRef::new(provider, id)) {
            if !models.contains(&model) {
                models.push(model);
            }
        }
        Ok(models)
    }

    /// Asks a provider for its chat models, once and with no retry. No text of the user's is sent.
    pub async fn probe(&self, provider: &str) -> Result<Vec<String>, Failure> {
        let endpoint = self.endpoint(provider)?;
        listing::list(&self.net, endpoint, Retry::times(0)).await.map_err(|fault| endpoint.failure(&fault))
    }

    /// The price of the tokens in US dollars: 0 on this machine unless a price is configured, `None` when unknown.
    pub fn cost(&self, model: &ModelRef, tokens: Tokens) -> Option<f64> {
        let endpoint = self.shared.endpoints.iter().find(|endpoint| endpoint.is(&model.provider))?;
        let default =
            || endpoint.settings.model.as_ref().or(endpoint.models.get().and_then(|ids| ids.first()));
        let id = if model.model.is_empty() { default() } else { Some(&model.model) };
        let price = match id.and_then(|id| endpoint.settings.prices.get(id)) {
            Some(price) => price,
            None if endpoint.provider.on_this_machine => return Some(0.0),
            None => endpoint.built_in?.prices.get(id?)?,
        };
        Some((tokens.input as f64 * price.input + tokens.output as f64 * price.output) / 1e6)
    }

    /// Asks for text, which is streamed to `on_delta` if that is given.
    pub async fn ask(
        &self,
        model: &ModelRef,
        request: &Request,
        on_delta: Option<&(dyn Fn(Delta<'_>) + Send + Sync)>,
    ) -> Result<Reply, Failure> {
        self.call(model).await?.text(request, on_delta).await
    }

    /// Asks for JSON that fits the schema and the type. An answer that misses either gets one repair.
    pub async fn ask_json<T: DeserializeOwned>(
        &self,
        model: &ModelRef,
        request: &Request,
        schema: &Schema,
    ) -> Result<(T, Reply), Failure> {
        self.call(model).await?.json(request, schema).await
    }

    async fn call(&self, model: &ModelRef) -> Result<Call<'_>, Failure> {
        let id = match model.model.as_str() {
            "" => self.default_models(&model.provider).await?.swap_remove(0).model,
            id => id.to_owned(),
        };
        Ok(Call::new(&self.net, self.endpoint(&model.provider)?, self.shared.retry, id))
    }

    fn endpoint(&self, name: &str) -> Result<&Endpoint, Failure> {
        let Some(endpoint) = self.shared.endpoints.iter().find(|endpoint| endpoint.is(name)) else {
            let message = match catalog::provider(name) {
                Some(_) if name == "ollama" => {
                    "it is not set up; set OLLAMA_HOST, usually to localhost:11434".to_owned()
                }
                Some(_) => format!(
                    "it is not set up; set {}",
                    key_source(name, self.shared.settings.providers.get(name))
                ),
                None => format!(
                    "there is no such provider; configure its `base_url`, or use one of {}",
                    built_in_names()
                ),
            };
            return Err(Failure::new(name, FailureKind::NotSetUp, message));
        };
        if self.net.is_offline() && !endpoint.provider.on_this_machine {
            return Err(
                endpoint.failure(&assize_net::Error::Offline { host: endpoint.provider.host.clone() }.into())
            );
        }
        Ok(endpoint)
    }
}

impl fmt::Debug for Chat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Chat").field(&self.providers()).finish()
    }
}
