//! The one reader of configuration. Flags beat the environment, which beats the file.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    str::FromStr,
};

use assize_record::{Error, Language, Personality, Result};
use assize_seats::Filler;
use assize_store::Address;
use serde::Deserialize;

use crate::args::{DepthChoice, Global};

const FORMAT: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// All settings, in the shape of the file.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// Read before the rest, by `refuse_newer`.
    #[serde(rename = "format")]
    _format: Option<std::num::NonZeroU32>,
    pub data_dir: Option<PathBuf>,
    pub database_url: Option<Address>,
    pub language: Option<Language>,
    pub depth: DepthChoice,
    pub claim_limit: Option<usize>,
    pub personalities: Personalities,
    pub network: assize_net::Settings,
    pub models: assize_infer::Settings,
    pub sources: assize_evidence::Settings,
    pub intake: assize_reception::Settings,
    pub seats: assize_seats::Settings,
    pub chat: assize_chat::Settings,
    pub accounts: assize_service::accounts::Settings,
    pub solana: assize_service::solana::Settings,
    pub server: assize_server::Settings,
    pub cases: assize_service::Settings,
    pub appeals: assize_service::appeals::Settings,
    pub stakes: assize_service::stakes::Settings,
    pub temporal: crate::cluster::Settings,
    pub telemetry: crate::telemetry::Settings,
    /// Moved into `chat` once read.
    providers: BTreeMap<String, assize_chat::ProviderSettings>,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Personalities {
    pub prosecution: Personality,
    #[serde(alias = "defense")]
    pub defence: Personality,
}

/// A variable's value. An empty one counts as unset.
fn var(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

fn parsed<T: FromStr<Err = String>>(name: &str) -> Result<Option<T>> {
    var(name)
        .map(|value| value.parse().map_err(|cause| Error::config(format!("{name}: {cause}"))))
        .transpose()
}

fn first_of(names: &[&str]) -> Option<String> {
    names.iter().find_map(|name| var(name))
}

/// Replaces a setting where a stronger source has a value.
fn prefer<T>(setting: &mut Option<T>, stronger: Option<impl Into<T>>) {
    if let Some(value) = stronger {
        *setting = Some(value.into());
    }
}

/// Otherwise a newer file would be refused for its first unknown key, as if that were a slip.
fn refuse_newer(text: &str, name: &str) -> Result<()> {
    match toml::from_str::<toml::Table>(text).ok().and_then(|file| file.get("format")?.as_integer()) {
        Some(format) if format > FORMAT => Err(Error::config(format!(
            "{name} is of format {format}, and this Assize reads {FORMAT}; upgrade Assize"
        ))),
        _ => Ok(()),
    }
}

impl Config {
    pub fn load(flags: &Global) -> Result<Self> {
        let usual =
            dirs::config_dir().map(|folder| folder.join("assize/config.toml")).filter(|path| path.is_file());
        let path = flags.config.clone().or_else(|| var("ASSIZE_CONFIG").map(PathBuf::from)).or(usual);
        let mut config = path.as_deref().map_or_else(|| Ok(Self::default()), Self::read)?;
        config.take_environment()?;
        prefer(&mut config.data_dir, flags.data_dir.clone());
        prefer(&mut config.language, flags.lang);
        config.network.offline |= flags.offline;
        if let Some(filler) =
            flags.seats.clone().map_or_else(|| parsed("ASSIZE_SEATS"), |filler| Ok(Some(filler)))?
        {
            let assize_seats::Settings { fallback, max_tokens, max_seconds, deep_calls, .. } = config.seats;
            config.seats = assize_seats::Settings {
                all: filler,
                fallback,
                max_tokens,
                max_seconds,
                deep_calls,
                ..Default::default()
            };
        }
        config.set_up_providers();
        if config.claim_limit == Some(0) {
            return Err(Error::config("claim_limit is 0, so nothing would be tried; set it to 1 or more"));
        }
        Ok(config)
    }

    fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = assize_documents::read_file(path, MAX_BYTES)?;
        if bytes.trim_ascii().is_empty() {
            return Ok(Self::default());
        }
        let text = assize_documents::decode(&bytes, &name)?;
        refuse_newer(&text, &name)?;
        // The parser's own message quotes the line, which may hold a key.
        let mut config: Self = toml::from_str(&text).map_err(|error| {
            let line = error
                .span()
                .and_then(|span| text.get(..span.start))
                .map_or(1, |before| before.split('\n').count());
            let cause =
                error.message().split_once("string \"").map_or(error.message().to_owned(), |(kind, rest)| {
                    format!("{kind}a text{}", rest.rsplit_once('"').map_or("", |(_, expected)| expected))
                });
            let cause = ["usize", "u64", "u32", "u16", "u8"].iter().fold(cause, |cause, kind| {
                cause
                    .replace(&format!("expected {kind}"), "expected a whole number, without quotes")
                    .replace(&format!("a nonzero {kind}"), "a whole number from 1")
            });
            let cause = cause.replace("expected f64", "expected a number, without quotes");
            Error::config(format!("{name}, line {line}: {cause}"))
        })?;
        let beside = path.parent().unwrap_or(Path::new(""));
        let key_file = &mut config.solana.treasury_key_file;
        for folder in
            [&mut config.data_dir, &mut config.models.folder, &mut config.models.cache_dir, key_file]
                .into_iter()
                .flatten()
        {
            let from_home =
                folder.strip_prefix("~").ok().zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
            *folder = from_home.unwrap_or_else(|| beside.join(&*folder));
        }
        Ok(config)
    }

    fn take_environment(&mut self) -> Result<()> {
        prefer(&mut self.data_dir, var("ASSIZE_DATA_DIR"));
        prefer(&mut self.database_url, parsed::<Address>("ASSIZE_DATABASE_URL")?);
        prefer(&mut self.temporal.url, var("ASSIZE_TEMPORAL_URL"));
        prefer(&mut self.temporal.api_key, var("ASSIZE_TEMPORAL_API_KEY"));
        prefer(&mut self.language, parsed::<Language>("ASSIZE_LANG")?);
        self.depth = parsed("ASSIZE_DEPTH")?.unwrap_or(self.depth);

        self.server.listen = parsed("ASSIZE_LISTEN")?.unwrap_or(self.server.listen);
        prefer(&mut self.server.public_url, parsed::<assize_server::Origin>("ASSIZE_PUBLIC_URL")?);
        if let Some(oidc) = &mut self.accounts.oidc {
            prefer(&mut oidc.client_secret, var("ASSIZE_OIDC_CLIENT_SECRET"));
        }

        self.telemetry.log = parsed("ASSIZE_LOG")?.unwrap_or(self.telemetry.log);
        prefer(&mut self.telemetry.traces_url, var("ASSIZE_TRACES_URL"));
        prefer(&mut self.solana.rpc_url, var("ASSIZE_SOLANA_RPC_URL"));

        let network = &mut self.network;
        if let Some(value) = var("ASSIZE_OFFLINE") {
            network.offline = !["0", "false", "no", "off"].contains(&&*value.trim().to_lowercase());
        }
        prefer(&mut network.contact, var("ASSIZE_CONTACT"));
        prefer(&mut network.proxy, first_of(&["HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"]));
        prefer(&mut network.no_proxy, first_of(&["NO_PROXY", "no_proxy"]));
        self.sources = std::mem::take(&mut self.sources).with_environment(&var)?;
        self.intake = std::mem::take(&mut self.intake).with_environment(&var);

        let models = &mut self.models;
        let under = |name, rest| var(name).map(|folder| Path::new(&folder).join(rest));
        prefer(&mut models.folder, var("ASSIZE_MODELS_DIR"));
        prefer(
            &mut models.cache_dir,
            var("HF_HUB_CACHE").map(PathBuf::from).or_else(|| under("HF_HOME", "hub")),
        );
        models.cache_dir = models.cache_dir.take().or_else(|| under("XDG_CACHE_HOME", "huggingface/hub"));
        prefer(&mut models.hub_url, var("HF_ENDPOINT"));
        prefer(&mut models.hub_token, var("HF_TOKEN"));
        Ok(())
    }

    fn set_up_providers(&mut self) {
        self.chat.providers.append(&mut self.providers);
        if self.seats.all == Filler::Local {
            self.intake.vision_model = None;
        }
        if self.seats.all == Filler::Local && self.seats.named().next().is_none() {
            // No key is even read.
            self.chat = assize_chat::Settings::default();
            return;
        }
        // Ollama needs no key, so naming it is enough set-up.
        if self.seats.named().any(|model| model.provider == "ollama") {
            self.chat.providers.entry("ollama".into()).or_default();
        }
        self.chat = std::mem::take(&mut self.chat).with_environment(&var);
    }

    /// How a case is run where nothing else is asked for.
    pub fn court(&self) -> assize_court::Settings {
        let defaults = assize_court::Settings::default();
        assize_court::Settings {
            depth: self.depth.0,
            claim_limit: self.claim_limit.unwrap_or(defaults.claim_limit),
            prosecution: self.personalities.prosecution,
            defence: self.personalities.defence,
            ..defaults
        }
    }

    pub fn data_dir(&self) -> Result<PathBuf> {
        let usual = || dirs::data_dir().map(|folder| folder.join("assize"));
        self.data_dir
            .clone()
            .or_else(usual)
            .ok_or_else(|| Error::config("there is no home folder; name one with --data-dir"))
    }
}
