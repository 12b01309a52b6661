//! Which providers are set up, and how patiently they are called.

use std::{collections::BTreeMap, fmt};

use serde::Deserialize;

use crate::{Protocol, catalog};

/// The providers, and the rules for calling them.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// By a built-in provider's name, or by any other name with a `base_url`.
    pub providers: BTreeMap<String, ProviderSettings>,
    /// How often a passing failure is retried; 3 unless set.
    pub retries: Option<u32>,
    /// The first wait before a retry, which then doubles; 1,000 unless set.
    pub retry_delay_ms: Option<u64>,
    /// The longest wait; 60,000 unless set. A provider that asks for more has failed.
    pub max_retry_delay_ms: Option<u64>,
    /// The limit on one attempt; 120 unless set, or 600 for a self-hosted server.
    pub timeout_seconds: Option<f64>,
    /// The limit on a silence in a stream; 60 unless set, or none for a self-hosted server.
    pub idle_timeout_seconds: Option<f64>,
}

/// One provider. A key or an address alone is enough.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProviderSettings {
    /// The key itself.
    pub api_key: Option<String>,
    /// The variable that holds the key, read in place of the provider's usual one.
    pub api_key_env: Option<String>,
    /// The address, in place of the provider's own.
    pub base_url: Option<String>,
    /// The wire protocol; OpenAI's for a provider that is not built in.
    pub protocol: Option<Protocol>,
    /// Bedrock's region; `us-east-1` unless set.
    pub region: Option<String>,
    /// The strong model.
    pub model: Option<String>,
    /// The cheap model.
    pub light_model: Option<String>,
    /// Further models, for a mixed jury.
    pub other_models: Vec<String>,
    /// How many tokens a prompt and its answer may fill together.
    pub context_tokens: Option<usize>,
    /// Sent only when set, since current models reject it.
    pub temperature: Option<f64>,
    /// The provider's own word for an effort, or `default` to send none.
    pub reasoning_effort: Option<String>,
    /// Room for reasoning on top of the answer; 4,096 for a model that reasons, unless set.
    pub reasoning_tokens: Option<u32>,
    /// Calls in flight at once; 8 unless set, or 2 for Ollama.
    pub max_concurrent: Option<usize>,
    /// Prices by model id, which beat the built-in ones.
    pub prices: BTreeMap<String, Price>,
}

/// US dollars for a million tokens.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    /// Tokens read.
    pub input: f64,
    /// Tokens written, reasoning included.
    pub output: f64,
}

impl fmt::Debug for ProviderSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An address can hold a secret too.
        f.debug_struct("ProviderSettings")
            .field("has_key", &self.api_key.is_some())
            .field("has_address", &self.base_url.is_some())
            .field("model", &self.model)
            .field("light_model", &self.light_model)
            .finish_non_exhaustive()
    }
}

impl Settings {
    /// Lays the providers' usual variables over these settings. An empty variable counts as unset.
    #[must_use]
    pub fn with_environment(mut self, var: &dyn Fn(&str) -> Option<String>) -> Self {
        let var = |name: &str| filled(var(name).as_deref());
        let mut names: Vec<String> = catalog::providers().iter().map(|known| known.name.clone()).collect();
        names.extend(self.providers.keys().filter(|name| catalog::provider(name).is_none()).cloned());
        for name in names {
            let mut provider = self.providers.get(&name).cloned().unwrap_or_default();
            provider.read_environment(&name, &var);
            // A stray region or model variable sets up nothing, except for Ollama, which needs no key.
            let named = provider.api_key.is_some()
                || provider.base_url.is_some()
                || (name == "ollama" && provider.model.is_some());
            if named || self.providers.contains_key(&name) {
                self.providers.insert(name, provider);
            }
        }
        self
    }
}

impl ProviderSettings {
    fn read_environment(&mut self, name: &str, var: &dyn Fn(&str) -> Option<String>) {
        let built_in = catalog::provider(name);
        let first = |names: &[String]| names.iter().find_map(|name| var(name));
        let own = |suffix| var(&variable(name, suffix));
        // No key is looked up by a name that the user chose: a provider called `google` must not get Gemini's.
        let key = match &self.api_key_env {
            Some(name) => var(name),
            None => built_in.and_then(|known| first(&known.key_variables)),
        };
        overlay(&mut self.api_key, key);
        overlay(&mut self.base_url, own("BASE_URL").or_else(|| first(&built_in?.address_variables)));
        overlay(&mut self.model, own("MODEL"));
        overlay(&mut self.light_model, own("LIGHT_MODEL"));
        match name {
            "bedrock" => overlay(&mut self.region, var("AWS_REGION").or_else(|| var("AWS_DEFAULT_REGION"))),
            "ollama" => {
                let length = var("OLLAMA_CONTEXT_LENGTH").and_then(|tokens| tokens.parse().ok());
                overlay(&mut self.context_tokens, length.filter(|tokens| *tokens > 0));
            }
            _ => {}
        }
    }
}

fn overlay<T>(setting: &mut Option<T>, value: Option<T>) {
    *setting = value.or(setting.take());
}

/// The name of a provider's variable, such as `GROQ_MODEL`.
pub(crate) fn variable(provider: &str, suffix: &str) -> String {
    format!("{}_{suffix}", provider.to_uppercase().replace(['-', '.'], "_"))
}

/// The value without surrounding space, unless that leaves nothing.
pub(crate) fn filled(value: Option<&str>) -> Option<String> {
    value.map(str::trim).filter(|value| !value.is_empty()).map(str::to_owned)
}
