//! Taking work from the task queue.

use std::{convert::Infallible, time::Duration};

use assize_record::Result;
use assize_service::{Dispatcher, Service};
use temporalio_sdk::{
    Runtime, Worker, WorkerOptions,
    runtime::{
        RuntimeOptions,
        worker_tuner::{FixedSizeSlotSupplier, TunerHolder},
    },
};

use crate::{
    Temporal,
    workflow::{Court, HEARTBEAT, HearingWorkflow},
};

/// For tasks that only decide what comes next, which take no time.
const OTHER_SLOTS: usize = 32;
const BETWEEN_CHECKS: Duration = Duration::from_secs(15);

impl Temporal {
    /// Hears up to `slots` cases at once until `stop` completes. Then it hands back the cases that it has.
    pub async fn work(&self, service: Service, slots: usize, stop: impl Future<Output = ()>) -> Result<()> {
        let tuner = TunerHolder::builder()
            .activity_task_slot_supplier(FixedSizeSlotSupplier::new(slots))
            .workflow_task_slot_supplier(FixedSizeSlotSupplier::new(OTHER_SLOTS))
            .local_activity_task_slot_supplier(FixedSizeSlotSupplier::new(OTHER_SLOTS))
            .nexus_task_slot_supplier(FixedSizeSlotSupplier::new(OTHER_SLOTS))
            .build();
        let options = WorkerOptions::new(&self.queue)
            .register_activities(Court(service.clone()))
            .register_workflow::<HearingWorkflow>()
            .map_err(|error| self.failed(&error))?
            .tuner(tuner)
            // Histories are short, and a workflow that no worker keeps in memory waits for no dead one.
            .max_cached_workflows(0)
            .max_heartbeat_throttle_interval(HEARTBEAT)
            .build();
        let runtime =
            Runtime::from_current_tokio(RuntimeOptions::default()).map_err(|error| self.failed(&error))?;
        let mut worker =
            Worker::new(&runtime, self.client.clone(), options).map_err(|error| self.failed(&error))?;
        let take_no_more = worker.shutdown_handle();
        let mut working = std::pin::pin!(worker.run());
        tokio::select! {
            ended = &mut working => return ended.map_err(|error| self.failed(&error)),
            never = self.log_absences() => match never {},
            () = stop => take_no_more(),
        }
        service.stop();
        // Where Temporal does not answer, it finds out by the silence.
        tokio::time::timeout(Self::PATIENCE, working)
            .await
            .unwrap_or(Ok(()))
            .map_err(|error| self.failed(&error))
    }

    /// The library waits for Temporal without a word.
    async fn log_absences(&self) -> Infallible {
        let mut was_away = false;
        loop {
            tokio::time::sleep(BETWEEN_CHECKS).await;
            let failure = self.check().await.err();
            match (&failure, was_away) {
                (Some(error), false) => tracing::error!("{error}"),
                (None, true) => tracing::info!("Temporal answers again"),
                _ => {}
            }
            was_away = failure.is_some();
        }
    }
}
