//! The workflow and its activity. Their names and the order of their steps are in the histories of running
//! workflows, so a change to either needs `ctx.patched`.

use std::{sync::Arc, time::Duration};

use assize_record::Error;
use assize_service::Service;
use temporalio_common::{Priority, RetryPolicy};
use temporalio_macros::{activities, workflow, workflow_methods};
use temporalio_sdk::{
    ActivityOptions, ApplicationFailure, CancellableFuture, ContinueAsNewOptions, SyncWorkflowContext,
    WorkflowContext, WorkflowResult,
    activities::{ActivityContext, ActivityError},
    workflows::select,
};

/// A worker that is silent for this long is taken for dead.
const HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(15);
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(3);
const LONGEST_SHIFT: Duration = Duration::from_secs(24 * 3600);
const LONGEST_BACKOFF: Duration = Duration::from_secs(30);
/// Above Temporal's default of 3, for those who have waited in line once already.
const RETURNING_PRIORITY: u32 = 2;

#[workflow]
#[derive(Default)]
pub(crate) struct HearingWorkflow {
    is_woken: bool,
}

#[workflow_methods]
impl HearingWorkflow {
    #[run(name = "hearing")]
    pub(crate) async fn run(ctx: &mut WorkflowContext<Self>, hearing: String) -> WorkflowResult<()> {
        let mut is_returning = false;
        loop {
            // Whatever woke it was stored first, so the activity will see it.
            ctx.state_mut(|state| state.is_woken = false);
            let advanced = ctx.execute_activity(Court::advance, hearing.clone(), options(is_returning));
            let Some(milliseconds) = advanced.await? else { return Ok(()) };
            if milliseconds > 0 {
                let mut deadline = std::pin::pin!(ctx.timer(Duration::from_millis(milliseconds)));
                select! {
                    _ = deadline => {}
                    woken = ctx.wait_condition(|state: &Self| state.is_woken) => {
                        deadline.cancel();
                        woken?;
                    }
                }
            }
            if ctx.continue_as_new_suggested() {
                ctx.continue_as_new(hearing.clone(), ContinueAsNewOptions::default())?;
            }
            is_returning = true;
        }
    }

    #[signal(name = "wake")]
    pub(crate) fn wake(&mut self, _ctx: &mut SyncWorkflowContext<Self>) {
        self.is_woken = true;
    }
}

/// It is retried without end. The service counts the attempts, and fails a case that gets no further.
fn options(is_returning: bool) -> ActivityOptions {
    ActivityOptions::with_start_to_close_timeout(LONGEST_SHIFT)
        .heartbeat_timeout(HEARTBEAT_TIMEOUT)
        .retry_policy(RetryPolicy::builder().maximum_interval(LONGEST_BACKOFF).build())
        .priority(Priority::builder().maybe_priority_key(is_returning.then_some(RETURNING_PRIORITY)).build())
        // An eager start would jump the queue.
        .do_not_eagerly_execute(true)
        .build()
}

pub(crate) struct Court(pub Service);

#[activities]
impl Court {
    /// Gives the milliseconds until the pause's deadline, or nothing once the hearing has ended.
    #[activity(name = "advance")]
    pub(crate) async fn advance(
        self: Arc<Self>,
        ctx: ActivityContext,
        hearing: String,
    ) -> Result<Option<u64>, ActivityError> {
        let beating = async {
            while ctx.record_heartbeat(()).await.is_ok() {
                tokio::time::sleep(HEARTBEAT).await;
            }
        };
        tokio::select! {
            left = self.0.hear_to_pause(hearing.parse().map_err(only_its_code)?, ctx.info().attempt > 1) => {
                Ok(left.map_err(only_its_code)?.map(|left| left.as_millis().try_into().unwrap_or(u64::MAX)))
            }
            () = ctx.cancelled() => Err(ActivityError::cancelled()),
            () = beating => Err(ActivityError::cancelled()),
        }
    }
}

fn only_its_code(error: Error) -> ApplicationFailure {
    ApplicationFailure::new(error.code.as_str())
}
