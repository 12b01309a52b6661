//! Sending spans to a collector, as OTLP over HTTP.

use std::{
    fmt,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use assize_net::{Client, Retry, Trust, Url};
use assize_record::{Error, Result};
use async_trait::async_trait;
use opentelemetry::{KeyValue, trace::TracerProvider};
use opentelemetry_http::{Bytes, HttpClient, HttpError, Request, Response};
use opentelemetry_otlp::{SpanExporter, WithExportConfig, WithHttpConfig};
use opentelemetry_sdk::{
    Resource,
    trace::{Sampler, SdkTracerProvider},
};
use tokio::runtime::Handle;
use tracing::{Level, Subscriber};
use tracing_subscriber::{Layer, filter::Targets, registry::LookupSpan};

use super::Settings;

const SEND_TIME: Duration = Duration::from_secs(10);
/// How long a server that stops waits for its last spans to leave.
const GRACE: Duration = Duration::from_secs(3);

/// Spans wait in a bounded queue for a thread of their own, so no collector can hold up a case.
pub struct Traces(SdkTracerProvider);

/// A collector's origin alone stands for its usual path.
fn address(url: &str, net: &Client) -> Result<Url> {
    let mut url = net.endpoint("telemetry.traces_url", url, "http://localhost:4318")?;
    if url.path() == "/" {
        url.set_path("/v1/traces");
    }
    Ok(url)
}

impl Traces {
    /// Checks the settings. Nothing is contacted.
    pub(super) fn open(url: &str, settings: &Settings, net: &Client) -> Result<Self> {
        if settings.trace_percent > 100 {
            return Err(Error::config("telemetry.trace_percent must be from 0 to 100"));
        }
        let courier = Courier { net: net.scoped(), runtime: Handle::current(), is_failing: false.into() };
        let exporter = SpanExporter::builder()
            .with_http()
            .with_endpoint(address(url, net)?)
            .with_headers(settings.trace_headers.clone().into_iter().collect())
            .with_http_client(courier)
            .build()
            // Its message may quote the address.
            .map_err(|_| {
                Error::config("traces cannot be set up; check [telemetry] and any OTEL_ variable")
            })?;
        let version = KeyValue::new("service.version", env!("CARGO_PKG_VERSION"));
        let share = Sampler::TraceIdRatioBased(f64::from(settings.trace_percent) / 100.0);
        let provider = SdkTracerProvider::builder()
            .with_resource(Resource::builder().with_service_name("assize").with_attribute(version).build())
            .with_sampler(Sampler::ParentBased(Box::new(share)))
            .with_batch_exporter(exporter);
        Ok(Self(provider.build()))
    }

    /// It sees the steps' spans, and no line of the log.
    pub(super) fn layer<S: Subscriber + for<'a> LookupSpan<'a>>(&self) -> impl Layer<S> + use<S> {
        tracing_opentelemetry::layer()
            .with_tracer(self.0.tracer("assize"))
            .with_location(false)
            .with_threads(false)
            .with_target(false)
            .with_tracked_inactivity(false)
            .with_filter(Targets::new().with_target(assize_observe::SPANS, Level::DEBUG))
    }

    /// Sends what is still queued.
    pub async fn close(self) {
        // A collector that does not take them has been logged, and there is nothing else to do about it.
        let _ = tokio::task::spawn_blocking(move || self.0.shutdown_with_timeout(GRACE)).await;
    }
}

/// Takes the exporter's requests through the one HTTP client, from a thread that has no runtime.
struct Courier {
    net: Client,
    runtime: Handle,
    is_failing: AtomicBool,
}

impl fmt::Debug for Courier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Courier").finish_non_exhaustive()
    }
}

impl Courier {
    /// Logs only the first failure in a row.
    fn note(&self, failure: Option<String>) {
        match (self.is_failing.swap(failure.is_some(), Ordering::Relaxed), failure) {
            (false, Some(cause)) => tracing::warn!("traces are being lost: {cause}"),
            (true, None) => tracing::info!("traces arrive again"),
            _ => {}
        }
    }
}

#[async_trait]
impl HttpClient for Courier {
    async fn send_bytes(&self, request: Request<Bytes>) -> Result<Response<Bytes>, HttpError> {
        let (head, body) = request.into_parts();
        let mut post = self.net.post(head.uri.to_string(), Trust::Configured);
        for (name, value) in head.headers.iter().filter(|(name, _)| *name != "content-type") {
            post = post.header(name.as_str(), value.to_str()?);
        }
        let post = post.body("application/x-protobuf", body).no_redirects().timeout(SEND_TIME);
        let reply = self.runtime.spawn(post.retry(Retry::times(0)).send()).await?;
        self.note(match &reply {
            Ok(reply) => (!reply.is_success()).then(|| format!("the collector answers {}", reply.status)),
            Err(error) => Some(error.to_string()),
        });
        Ok(Response::builder().status(reply?.status).body(Bytes::new())?)
    }
}
