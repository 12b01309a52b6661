//! Whether the service can hear cases, and how many it has.

use std::time::Duration;

use assize_observe::Load;
use assize_record::{Error, ErrorCode, Result};
use futures::future::OptionFuture;
use tokio::time::timeout;

use crate::{Duty, Service, downloads::ModelsState};

const PATIENCE: Duration = Duration::from_secs(3);

impl Service {
    /// Refuses while a new case would have to wait for more than a worker. Anybody may read the cause.
    pub async fn check_ready(&self) -> Result<()> {
        let dispatching = OptionFuture::from(match &self.parts.duty {
            Duty::Node(it) | Duty::Worker(it) => Some(timeout(PATIENCE, it.check())),
            Duty::Alone => None,
        });
        let (asked, dispatching) = tokio::join!(timeout(PATIENCE, self.parts.store.case("")), dispatching);
        let cause = match self.parts.downloads.progress(&self.parts.models).state {
            _ if self.stop.is_cancelled() => "The server is stopping.",
            _ if !matches!(asked, Ok(Ok(_))) => "The database does not answer.",
            _ if !matches!(dispatching, None | Some(Ok(Ok(())))) => "Temporal does not answer.",
            ModelsState::Downloading => "The local models are being downloaded.",
            ModelsState::Failed => "The local models could not be downloaded. The server's log says why.",
            // Offline, the operator has chosen which models there are.
            ModelsState::Ready | ModelsState::Missing => return Ok(()),
        };
        Err(Error::new(ErrorCode::Busy, cause))
    }

    /// Does what would hold up a worker's first case: it brings the library's index up to date, and waits until the
    /// download of the local models has ended. It fails if either did.
    pub async fn prepare_to_work(&self) -> Result<()> {
        for warning in self.parts.library.refresh().await? {
            tracing::info!("{}", warning.message);
        }
        self.parts.downloads.ended().await;
        match self.parts.downloads.progress(&self.parts.models).state {
            ModelsState::Failed => {
                let message = "the local models could not be downloaded, so this worker would fail every case; run \
                               `assize models fetch`";
                return Err(Error::new(ErrorCode::Model, message));
            }
            ModelsState::Missing => {
                tracing::warn!("some local models are missing; a case that needs one fails here")
            }
            ModelsState::Ready | ModelsState::Downloading => {}
        }
        Ok(())
    }

    /// Its open cases. A node gives those of its whole cluster.
    pub async fn load(&self) -> Result<Load> {
        if self.dispatcher().is_some() { self.load_of_install().await } else { Ok(self.docket.load()) }
    }
}
