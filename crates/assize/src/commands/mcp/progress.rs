//! What a call is busy with, told to a client that asked for progress.

use std::{convert::Infallible, sync::OnceLock, time::Duration};

use assize_court::Event;
use assize_engine::Watcher;
use assize_record::{ClaimId, Language};
use async_trait::async_trait;
use indicatif::DecimalBytes;
use rmcp::{RoleServer, model::ProgressNotificationParam, service::RequestContext};
use tokio::sync::watch;

use crate::{commands::case, console::Console};

/// A client may give up on a call that has been silent for long, so a stage is repeated this often.
const HEARTBEAT: Duration = Duration::from_secs(5);

#[derive(Default, Clone, Copy)]
struct Stage {
    claim: Option<ClaimId>,
    doing: Option<&'static str>,
}

#[derive(Default)]
pub struct Progress {
    stage: watch::Sender<Stage>,
    /// That of the case, once it is open.
    language: OnceLock<Language>,
}

impl Progress {
    pub fn set(&self, doing: &'static str) {
        self.stage.send_modify(|stage| stage.doing = Some(doing));
    }

    /// Tells of each stage until it is dropped. How many there will be is not known ahead.
    pub async fn report(&self, context: &RequestContext<RoleServer>, console: &Console) -> Infallible {
        let Some(token) = context.meta.get_progress_token() else { return std::future::pending().await };
        let (mut stages, mut count) = (self.stage.subscribe(), 0.0);
        loop {
            let Stage { claim, doing } = *stages.borrow_and_update();
            let doing = doing.unwrap_or("Starting");
            let message = match (console.downloading(), claim) {
                (Some((done, all)), _) => {
                    format!("Downloading a model, once: {} of {}", DecimalBytes(done), DecimalBytes(all))
                }
                (None, Some(claim)) => format!("{claim}: {doing}"),
                (None, None) => doing.to_owned(),
            };
            count += 1.0;
            // A client that has gone away needs no news.
            let news = ProgressNotificationParam::new(token.clone(), count).with_message(message);
            let _ = context.peer.notify_progress(news).await;
            let _ = tokio::time::timeout(HEARTBEAT, stages.changed()).await;
        }
    }
}

#[async_trait]
impl Watcher for Progress {
    async fn event(&self, event: &Event) {
        match event {
            Event::Opened { opening } => {
                self.language.get_or_init(|| opening.settings.language);
            }
            Event::TrialOpened { claim, .. } => self.stage.send_modify(|stage| stage.claim = Some(claim.id)),
            Event::Called { tasks } => {
                if let Some(doing) = case::business(tasks, self.language.get().copied().unwrap_or_default()) {
                    self.set(doing);
                }
            }
            _ => {}
        }
    }
}
