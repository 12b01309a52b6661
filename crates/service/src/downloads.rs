//! The first download of the local models, which cases wait for and visitors are shown.

use std::collections::BTreeMap;

use assize_infer::{Download, Models};
use assize_record::{Error, named_enum};
use serde::Serialize;
use tokio::sync::watch;
use utoipa::ToSchema;

named_enum! {
    /// Whether the local models are on this machine.
    ModelsState {
        Ready = "ready",
        Downloading = "downloading",
        /// Some are not, and the server is offline.
        Missing = "missing",
        Failed = "failed",
    }
}

/// How far the local models have come.
#[derive(Debug, Serialize, ToSchema)]
pub struct ModelsProgress {
    pub(crate) state: ModelsState,
    done_bytes: u64,
    total_bytes: u64,
    /// Why the download failed.
    #[schema(required)]
    error: Option<String>,
}

#[derive(Default)]
struct Progress {
    is_running: bool,
    /// The bytes on disk and in all, of each model that was missing at the start.
    wanted: BTreeMap<String, (u64, u64)>,
    error: Option<Error>,
}

/// Follows the download. Clones share it.
#[derive(Clone, Default)]
pub struct Downloads(watch::Sender<Progress>);

impl Downloads {
    /// Takes note of a step that the models report.
    pub fn note(&self, step: &Download) {
        let (Download::Started { model, .. }
        | Download::Advanced { model, .. }
        | Download::Finished { model }) = step;
        self.0.send_modify(|progress| {
            let Some((on_disk, total)) = progress.wanted.get_mut(model) else { return };
            (*on_disk, *total) = match *step {
                Download::Started { bytes, already, .. } => (already, bytes),
                Download::Advanced { done, .. } => (done, *total),
                Download::Finished { .. } => (*total, *total),
            };
        });
    }

    /// Notes what is missing now, and gives the work of fetching it.
    pub(crate) fn begin(&self, models: Models, is_offline: bool) -> impl Future<Output = ()> + use<> {
        let missing = models.list().into_iter().filter(|model| !model.present);
        let wanted: BTreeMap<_, _> =
            missing.map(|model| (model.name, (0, model.bytes.unwrap_or(0)))).collect();
        let names: Vec<String> = wanted.keys().filter(|_| !is_offline).cloned().collect();
        self.0.send_replace(Progress { is_running: !names.is_empty(), wanted, error: None });
        let progress = self.0.clone();
        async move {
            for name in names {
                if let Err(error) = models.fetch(&name).await {
                    tracing::error!("{error}");
                    progress.send_modify(|progress| progress.error = Some(error));
                    break;
                }
            }
            progress.send_modify(|progress| progress.is_running = false);
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.0.borrow().is_running
    }

    /// Waits until the download has ended, well or not. After a failure, each case tries for what it needs.
    pub(crate) async fn ended(&self) {
        // This holds a sender, so the channel cannot close.
        let _ = self.0.subscribe().wait_for(|progress| !progress.is_running).await;
    }

    pub(crate) fn progress(&self, models: &Models) -> ModelsProgress {
        let progress = self.0.borrow();
        let state = match &progress.error {
            _ if progress.is_running => ModelsState::Downloading,
            _ if progress.wanted.is_empty() || models.list().iter().all(|model| model.present) => {
                ModelsState::Ready
            }
            Some(_) => ModelsState::Failed,
            None => ModelsState::Missing,
        };
        ModelsProgress {
            state,
            done_bytes: progress.wanted.values().map(|(on_disk, _)| on_disk).sum(),
            total_bytes: progress.wanted.values().map(|(_, total)| total).sum(),
            error: progress.error.as_ref().filter(|_| state == ModelsState::Failed).map(Error::to_string),
        }
    }
}
