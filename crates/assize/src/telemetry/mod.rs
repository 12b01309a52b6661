//! Where a server's log and its traces go.

mod traces;

use std::{collections::BTreeMap, fmt};

use assize_record::{Result, named_enum};
use serde::Deserialize;
use tracing::Level;
use tracing_subscriber::{Layer, filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

pub use self::traces::Traces;

named_enum! {
    /// How the log is written.
    #[derive(Default)]
    LogFormat {
        /// Lines for people.
        #[default]
        Text = "text",
        /// One object on each line.
        Json = "json",
    }
}

#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub log: LogFormat,
    pub traces_url: Option<String>,
    trace_headers: BTreeMap<String, String>,
    trace_percent: u8,
    trace_text: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let (log, trace_headers) = Default::default();
        Self { log, traces_url: None, trace_headers, trace_percent: 100, trace_text: false }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The address and the headers can hold keys.
        f.debug_struct("Settings").field("log", &self.log).finish_non_exhaustive()
    }
}

/// Starts the log, and traces if they have an address. Libraries' own lines and the message of a panic may quote a
/// case, so neither is logged.
pub fn start(settings: &Settings, net: &assize_net::Client) -> Result<Option<Traces>> {
    let traces = settings.traces_url.as_deref().map(|url| Traces::open(url, settings, net)).transpose()?;
    let lines =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false).with_ansi(false);
    let lines = match settings.log {
        LogFormat::Text => lines.boxed(),
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry()
        .with(lines.with_filter(Targets::new().with_target("assize", Level::INFO)))
        .with(traces.as_ref().map(Traces::layer))
        .init();
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(
            "a fault in Assize at {}",
            panic.location().map(ToString::to_string).unwrap_or_default()
        );
    }));
    if traces.is_some() && settings.trace_text {
        assize_observe::include_text();
        tracing::warn!("traces hold what people submit, because telemetry.trace_text is set");
    }
    Ok(traces)
}
