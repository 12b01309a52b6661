//! The connection to Temporal, and waking a hearing through it.

use std::time::Duration;

use assize_record::{Error, ErrorCode, Result};
use assize_service::{Dispatcher, Hearing};
use async_trait::async_trait;
use temporalio_client::{
    Client, ClientOptions, ConnectionOptions, NamespacedClient, TlsOptions, WorkflowStartOptions,
    tonic::{Code, IntoRequest},
};
use temporalio_common::protos::temporal::api::workflowservice::v1::DescribeNamespaceRequest;
use url::Url;

use crate::workflow::HearingWorkflow;

/// A Temporal namespace, and one install's task queue in it.
pub struct Temporal {
    pub(crate) client: Client,
    pub(crate) queue: String,
    /// What a message calls it.
    name: String,
}

impl Temporal {
    pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

    /// Connects, with TLS if the address is `https`, and checks that the namespace is there.
    pub async fn connect(url: Url, namespace: &str, queue: &str, api_key: Option<String>) -> Result<Self> {
        let name = url.origin().ascii_serialization();
        let tls = (url.scheme() == "https").then(TlsOptions::default);
        let options = ConnectionOptions::new(url)
            .identity(format!("assize-{}", std::process::id()))
            .maybe_tls_options(tls)
            .maybe_api_key(api_key)
            .build();
        let connecting = Client::connect(options, ClientOptions::new(namespace).build());
        let client = match tokio::time::timeout(Self::PATIENCE, connecting).await {
            Ok(connected) => connected.map_err(|error| unusable(&name, &error))?,
            Err(late) => return Err(unusable(&name, &late)),
        };
        let temporal = Self { client, queue: queue.to_owned(), name };
        temporal.check().await.map(|()| temporal)
    }

    pub(crate) fn failed(&self, error: &dyn std::error::Error) -> Error {
        unusable(&self.name, error)
    }
}

#[async_trait]
impl Dispatcher for Temporal {
    async fn wake(&self, hearing: &Hearing) -> Result<()> {
        let options = WorkflowStartOptions::new(&self.queue, format!("{}/{hearing}", self.queue)).build();
        let (workflow, signal) = (HearingWorkflow::run, HearingWorkflow::wake);
        let woken =
            self.client.signal_with_start_workflow(workflow, hearing.to_string(), signal, (), options).await;
        woken.map(drop).map_err(|error| self.failed(&error))
    }

    async fn check(&self) -> Result<()> {
        let namespace = self.client.namespace();
        let request = DescribeNamespaceRequest { namespace: namespace.clone(), ..Default::default() };
        match self.client.connection().workflow_service().describe_namespace(request.into_request()).await {
            Ok(_) => Ok(()),
            Err(status) if status.code() == Code::NotFound => Err(Error::new(
                ErrorCode::Config,
                format!(
                    "Temporal at {} has no namespace `{namespace}`; create it, or set temporal.namespace",
                    self.name
                ),
            )),
            Err(status) => Err(self.failed(&status)),
        }
    }
}

/// The innermost error names the cause; those around it only say where it arose.
fn unusable(name: &str, mut error: &dyn std::error::Error) -> Error {
    while let Some(cause) = error.source() {
        error = cause;
    }
    let message =
        format!("cannot use Temporal at {name} ({error}); check that it is running, and temporal.url");
    Error::new(ErrorCode::Source, message)
}
