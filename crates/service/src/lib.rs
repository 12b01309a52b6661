//! Cases that outlive a request: their queue, their owners, and what is kept of them.
//!
//! The database is the truth. Whatever a case's owner is shown was committed first, so a killed process loses
//! only the stage that was under way. Logs name a case by an id of their own, and hold nobody's words.

pub mod accounts;
pub mod appeals;
mod caller;
mod cases;
mod chores;
pub mod classes;
mod cluster;
mod docket;
mod downloads;
mod edit;
mod events;
mod exhibits;
mod exports;
mod filing;
mod follower;
pub mod game;
mod hearing;
mod install;
mod journal;
mod pauses;
mod readings;
mod reports;
mod request;
mod secret;
pub mod sets;
mod settings;
mod sheets;
pub mod solana;
pub mod stakes;
mod state;
mod watching;

use std::{ops::Deref, sync::Arc, time::Duration};

use assize_evidence::{Library, Sources};
use assize_infer::Models;
use assize_reception::Reception;
use assize_record::Result;
use assize_seats::Bench;
use assize_store::Store;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use assize_store::is_disk_full;

pub use self::{
    caller::Caller,
    cases::{CaseChange, CaseSummary, CaseView},
    cluster::{Dispatcher, Duty, Hearing},
    downloads::Downloads,
    events::{CaseEvent, Frame},
    exhibits::ExhibitInContext,
    exports::{Export, ExportFormat},
    follower::Follower,
    install::Install,
    pauses::{InterventionRequest, PredictionRequest},
    readings::{ReadingRequest, TextReading, Upload},
    reports::{Publication, PublishedReport},
    request::CaseRequest,
    secret::fresh as fresh_secret,
    settings::Settings,
};
use self::{
    chores::Chores,
    cluster::{Relay, SharedPace},
    docket::Docket,
};

const LONGEST_SWEEP_SECONDS: u32 = 10;
/// How long work that was told to stop is waited for.
const GRACE: Duration = Duration::from_secs(3);

/// All that a service is built from.
pub struct Parts {
    /// What this process does for the install.
    pub duty: Duty,
    /// Its limits, and what visitors may do.
    pub settings: Settings,
    /// Who may sign up and in.
    pub accounts: accounts::Settings,
    /// The numbers of appeals, retrials and reviews.
    pub appeals: appeals::Settings,
    /// The rules of challenges, votes and markets.
    pub stakes: stakes::Settings,
    /// How a case is run where its request does not say.
    pub court: assize_court::Settings,
    /// Whether SOL can be staked, and where.
    pub solana: solana::Settings,
    /// The database.
    pub store: Store,
    /// The operator's library.
    pub library: Library,
    /// The seats.
    pub bench: Bench,
    /// The local models, which tell `downloads` of their progress.
    pub models: Models,
    /// How far the models have come.
    pub downloads: Downloads,
    /// Reads texts, links and files. Each case gets a copy with a client of its own.
    pub reception: Reception,
    /// Signs case files.
    pub key: assize_export::Key,
}

/// The running service. Clones are cheap.
#[derive(Clone)]
pub struct Service(Arc<Shared>);

#[doc(hidden)]
pub struct Shared {
    parts: Parts,
    /// The outside sources, whose health all cases share.
    sources: Sources,
    accounts: accounts::Accounts,
    has_ocr: bool,
    solana: Option<solana::Door>,
    docket: Arc<Docket>,
    /// In a cluster, the way to its other processes.
    relay: Option<Relay>,
    reading: Chores,
    rendering: Chores,
    stop: CancellationToken,
    tasks: TaskTracker,
}

impl Deref for Service {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Service {
    /// Fetches any model that is missing. Unless it is a worker, it forgets what has expired and resumes what was open.
    pub async fn start(parts: Parts) -> Result<Self> {
        parts.settings.check()?;
        parts.stakes.check()?;
        parts.appeals.check()?;
        let (reception, stop) = (&parts.reception, CancellationToken::new());
        let (is_alone, is_worker) =
            (matches!(parts.duty, Duty::Alone), matches!(parts.duty, Duty::Worker(_)));
        let (relay, posting) = (!is_alone).then(|| Relay::new(parts.store.clone())).unzip();
        let service = Self(Arc::new(Shared {
            sources: Sources::open(&reception.sources, None, reception.net.clone()),
            accounts: accounts::Accounts::new(&parts.accounts, &reception.net)?,
            has_ocr: reception.vision.is_some() || reception.settings.ocr.status().is_ok(),
            docket: Arc::new(Docket::new(parts.settings.clone(), stop.clone())),
            // A worker needs no treasury's key.
            solana: if is_worker { None } else { solana::Door::open(&parts).await? },
            relay,
            reading: Chores::new(4),
            rendering: Chores::new(2),
            tasks: TaskTracker::new(),
            stop,
            parts,
        }));
        let Parts { downloads, models, reception, store, .. } = &service.parts;
        service.until_stopped(downloads.begin(models.clone(), reception.net.is_offline()));
        if let Some(posting) = posting {
            reception.net.share_turns(SharedPace(store.clone()));
            service.until_stopped(posting);
            service.until_stopped(service.clone().keep_listening(store.bulletin().await?));
        }
        if !is_worker {
            service.desk().seed().await?;
            service.sweep().await?;
            service.tasks.spawn(service.clone().keep_sweeping());
            service.until_stopped(service.clone().keep_sol_books());
        }
        Ok(service)
    }

    fn until_stopped(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.stop.clone().run_until_cancelled_owned(work));
    }

    /// Stops every case where it stands, to be resumed at the next start. Their followers are let go.
    pub fn stop(&self) {
        self.stop.cancel();
    }

    /// Stops, waits a little for writes under way, and closes the database.
    pub async fn close(&self) {
        self.stop();
        self.tasks.close();
        let closing = async {
            self.tasks.wait().await;
            tokio::join!(self.parts.library.close(), self.parts.store.close());
        };
        // What is cut short here was never committed.
        let _ = tokio::time::timeout(GRACE, closing).await;
    }

    async fn keep_sweeping(self) {
        let every = Duration::from_secs(self.parts.settings.keep_seconds.min(LONGEST_SWEEP_SECONDS).into());
        while self.stop.run_until_cancelled(tokio::time::sleep(every)).await.is_some() {
            if let Err(error) = self.sweep().await {
                tracing::error!("{error}");
            }
        }
    }

    /// Any number of nodes may do this at once.
    async fn sweep(&self) -> Result<()> {
        for id in self.parts.store.sweep(state::now()).await? {
            tracing::info!(case = id, "expired");
            self.dismiss(&id);
        }
        self.sweep_sets().await?;
        self.desk().settle_due().await?;
        if self.is_clustered() {
            self.wake_the_overdue().await?
        } else {
            self.resume_hearings().await?
        }
        self.end_stale_class_trials().await?;
        self.sweep_accounts().await
    }

    /// What is open and not being heard was left by an earlier process, or could not write.
    async fn resume_hearings(&self) -> Result<()> {
        self.resume_retrials().await?;
        for id in self.parts.store.open_cases().await? {
            if let Some(entry) = self.docket.adopt(&id) {
                tracing::info!(case = id, "resumed");
                self.begin_hearing(entry, Hearing::Case(id), true);
            }
        }
        Ok(())
    }
}
