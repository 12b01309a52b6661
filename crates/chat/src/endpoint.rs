//! A provider's settings, checked and completed with the defaults.

use std::time::Duration;

use assize_net::{Trust, Url};
use assize_record::{Error, Result};
use tokio::sync::{OnceCell, Semaphore};

use crate::{
    Protocol, ProviderSettings, Settings,
    catalog::{self, BuiltIn},
    model::is_provider_name,
    plan::Lessons,
    settings::{filled, variable},
};

const OLLAMA_PORT: u16 = 11434;

/// A provider that is set up.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Provider {
    /// Its name in the settings.
    pub name: String,
    /// The host that gets the text.
    pub host: String,
    /// Whether that host is this machine.
    pub on_this_machine: bool,
    /// How many tokens a prompt and its answer may fill together.
    pub context_tokens: usize,
    /// The wire protocol.
    pub protocol: Protocol,
    /// How many calls it gets at once.
    pub max_concurrent: usize,
}

pub(crate) struct Endpoint {
    pub provider: Provider,
    pub settings: ProviderSettings,
    pub built_in: Option<&'static BuiltIn>,
    /// Whether the address is a built-in provider's own, so that its habits are known.
    pub official: bool,
    pub timeout: Duration,
    pub idle_timeout: Duration,
    pub slots: Semaphore,
    pub models: OnceCell<Vec<String>>,
    pub lessons: Lessons,
    pub base: Url,
}

impl Endpoint {
    /// `None` for a hosted provider that has neither key nor address.
    pub fn new(name: &str, settings: &ProviderSettings, all: &Settings) -> Result<Option<Self>> {
        let unusable = |problem: &str| Error::config(format!("provider {name:?}: {problem}"));
        let mut settings = settings.clone();
        for text in
            [&mut settings.api_key, &mut settings.base_url, &mut settings.model, &mut settings.light_model]
        {
            *text = filled(text.as_deref());
        }
        check(name, &settings).map_err(unusable)?;
        let built_in = catalog::provider(name);
        let region = settings.region.as_deref().unwrap_or("us-east-1");
        let own = built_in.map(|known| known.base_url.replace("{region}", region));
        let Some(address) = settings.base_url.as_ref().or(own.as_ref()) else {
            return Err(unusable(&format!(
                "it needs a `base_url`, since it is none of {}",
                built_in_names()
            )));
        };
        if settings.base_url.is_none() && settings.api_key.is_none() && name != "ollama" {
            return Ok(None);
        }
        let base = parse_address(name, address).ok_or_else(|| {
            let variable =
                if name == "ollama" { "OLLAMA_HOST".to_owned() } else { variable(name, "BASE_URL") };
            unusable(&format!(
                "`base_url` (or {variable}) must be an address such as http://localhost:8080/v1"
            ))
        })?;
        let official = own.and_then(|own| Url::parse(&own).ok()).is_some_and(|own| own.host() == base.host());
        let on_this_machine = assize_net::is_loopback(&base);
        let ollama = name == "ollama" || base.port() == Some(OLLAMA_PORT);
        let default_context = match built_in {
            _ if ollama => catalog::provider("ollama"),
            // Anything may answer at an address that is given as OpenAI's.
            Some(_) if name == "openai" && !official => None,
            known => known,
        };
        let max_concurrent = settings.max_concurrent.unwrap_or(if ollama { 2 } else { 8 });
        let provider = Provider {
            name: name.to_owned(),
            host: assize_net::host_of(&base),
            on_this_machine,
            context_tokens: settings
                .context_tokens
                .or(default_context.map(|known| known.context_tokens))
                .unwrap_or(8192),
            protocol: settings.protocol.or(built_in.map(|known| known.protocol)).unwrap_or(Protocol::OpenAi),
            max_concurrent,
        };
        // On a CPU, minutes can pass before the first word.
        let self_hosted = on_this_machine || ollama;
        let timeout = duration(
            "timeout_seconds",
            all.timeout_seconds.unwrap_or(if self_hosted { 600.0 } else { 120.0 }),
        )?;
        let idle_timeout = match all.idle_timeout_seconds {
            None if self_hosted => timeout,
            seconds => duration("idle_timeout_seconds", seconds.unwrap_or(60.0))?,
        };
        let slots = Semaphore::new(max_concurrent.min(Semaphore::MAX_PERMITS));
        let (models, lessons) = Default::default();
        Ok(Some(Self {
            provider,
            settings,
            built_in,
            official,
            timeout,
            idle_timeout,
            slots,
            models,
            lessons,
            base,
        }))
    }

    pub fn is(&self, name: &str) -> bool {
        self.provider.name == name
    }

    pub fn key(&self) -> Option<&str> {
        self.settings.api_key.as_deref()
    }

    /// The address of a path, given in segments, below the base and the protocol's version.
    pub fn url(&self, path: &[&str]) -> Url {
        let mut url = self.base.clone();
        let versioned = matches!(url.path().trim_end_matches('/').rsplit('/').next(), Some("v1" | "v1beta"));
        let version: &[&str] = match self.provider.protocol {
            _ if versioned => &[],
            Protocol::Gemini => &["v1beta"],
            Protocol::Anthropic => &["v1"],
            Protocol::OpenAi if self.is("ollama") => &["v1"],
            // Groq's own clients take the bare host as their base.
            Protocol::OpenAi if self.is("groq") && url.path() == "/" => &["openai", "v1"],
            Protocol::OpenAi => &[],
        };
        url.path_segments_mut()
            .expect("an HTTP address has a path")
            .pop_if_empty()
            .extend(version)
            .extend(path);
        url
    }

    pub fn get(&self, net: &assize_net::Client, url: Url) -> assize_net::Request {
        self.signed(net.get(url, Trust::Configured))
    }

    pub fn post(&self, net: &assize_net::Client, url: Url) -> assize_net::Request {
        self.signed(net.post(url, Trust::Configured))
    }

    fn signed(&self, mut request: assize_net::Request) -> assize_net::Request {
        if self.provider.protocol == Protocol::Anthropic {
            // The newer version is known only to the newest models, and to few compatible servers.
            request = request.header("anthropic-version", "2023-06-01");
        }
        match (self.key(), self.provider.protocol) {
            (None, _) => request,
            (Some(key), Protocol::Gemini) => request.header("x-goog-api-key", key),
            (Some(key), Protocol::Anthropic) if !self.is("bedrock") => request.header("x-api-key", key),
            (Some(key), _) => request.bearer(key),
        }
    }
}

pub(crate) fn built_in_names() -> String {
    catalog::providers().iter().map(|known| known.name.as_str()).collect::<Vec<_>>().join(", ")
}

fn check(name: &str, settings: &ProviderSettings) -> Result<(), &'static str> {
    let mut numbers =
        settings.prices.values().flat_map(|price| [price.input, price.output]).chain(settings.temperature);
    if !is_provider_name(name) {
        Err("a name may hold only letters, digits, `-`, `_` and `.`")
    } else if settings
        .region
        .iter()
        .any(|region| !region.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'))
    {
        Err("`region` (or AWS_REGION) must be a name such as eu-west-1")
    } else if settings.max_concurrent == Some(0) || settings.context_tokens == Some(0) {
        Err("`max_concurrent` and `context_tokens` must be at least 1")
    } else if numbers.any(|number| !number.is_finite() || number < 0.0) {
        Err("prices and `temperature` must be 0 or more")
    } else {
        Ok(())
    }
}

fn duration(name: &str, seconds: f64) -> Result<Duration> {
    let duration = Duration::try_from_secs_f64(seconds).ok().filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| Error::config(format!("`{name}` must be a number above 0")))
}

fn parse_address(name: &str, address: &str) -> Option<Url> {
    // OLLAMA_HOST is often a bare host or port, or the address that the server listens on.
    let mut url = if name == "ollama" && !address.contains("://") {
        let host = if address.starts_with(':') { "127.0.0.1" } else { "" };
        let mut url = Url::parse(&format!("http://{host}{address}")).ok()?;
        if url.port().is_none() && !address.ends_with(":80") {
            url.set_port(Some(OLLAMA_PORT)).ok()?;
        }
        url
    } else {
        Url::parse(address).ok()?
    };
    if matches!(url.host_str(), Some("0.0.0.0" | "[::]")) {
        url.set_host(Some("localhost")).ok()?;
    }
    matches!(url.scheme(), "http" | "https").then_some(url)
}
