//! A service that runs until it is told to stop: what `serve` and `worker` have in common.

use std::{
    fs::{File, TryLockError},
    path::Path,
    sync::Arc,
};

use assize_evidence::Library;
use assize_infer::Models;
use assize_record::{Error, Result};
use assize_service::{Downloads, Duty, Parts, Service};
use assize_store::{Location, Store, Tenancy, Tenure};
use futures::future::OptionFuture;

use crate::{
    app::App,
    cluster::files,
    commands::{classroom, interrupted},
    telemetry::{self, Traces},
};

pub struct Running {
    pub service: Service,
    tenancy: Option<Tenancy>,
    traces: Option<Traces>,
    _folder: Option<File>,
}

impl Running {
    pub async fn start(app: &mut App, duty: Duty) -> Result<Self> {
        // The locks come first, so that a newer version never migrates the data under a lone server that runs.
        let (folder, database) = (app.make_data_dir()?, app.database().await?);
        let is_alone = matches!(duty, Duty::Alone);
        let locked = is_alone.then(|| lock(&folder)).transpose()?;
        let tenancy = match &database {
            Location::Postgres(address) => {
                Some(Tenancy::take(address, if is_alone { Tenure::Sole } else { Tenure::Joint }).await?)
            }
            Location::Sqlite(_) => None,
        };
        let library = Library::open_at(&database, &folder).await?;
        database.hide();
        // Connections of its own, so that no search of the library makes a request wait.
        let store = database.open().await?;
        if tenancy.is_some() {
            files::adopt(&store, &folder).await?;
            app.config.sources.tiers.load_imports(&folder)?;
        }
        let traces = telemetry::start(&app.config.telemetry, &app.net)?;
        let parts = parts(app, duty, library, store, &folder).await?;
        if app.config.cases.classroom {
            classroom::load_models(&parts.models, &app.console).await?;
        }
        Ok(Self { service: Service::start(parts).await?, tenancy, traces, _folder: locked })
    }

    /// Does `work`, unless the database is lost to another server first, and then closes everything.
    pub async fn see_through(mut self, work: impl Future<Output = Result<()>>) -> Result<()> {
        let lost = OptionFuture::from(self.tenancy.as_mut().map(Tenancy::lost));
        let outcome = tokio::select! {
            outcome = work => outcome,
            Some(error) = lost => Err(error),
        };
        self.service.close().await;
        if let Some(traces) = self.traces {
            traces.close().await;
        }
        outcome
    }
}

async fn parts(app: &mut App, duty: Duty, library: Library, store: Store, folder: &Path) -> Result<Parts> {
    let downloads = Downloads::default();
    let (progress, console) = (downloads.clone(), app.console.clone());
    let on_download = move |step| {
        progress.note(&step);
        console.download(step);
    };
    app.models = Models::new(app.config.models.clone(), app.net.clone(), Arc::new(on_download));
    let bench = app.bench().await?;
    bench.warnings().iter().for_each(|warning| app.console.warn(warning));
    Ok(Parts {
        settings: app.config.cases.clone(),
        accounts: app.config.accounts.clone(),
        stakes: app.config.stakes.clone(),
        court: app.config.court(),
        appeals: app.config.appeals.clone(),
        solana: app.config.solana.clone(),
        library: app.equip(library),
        models: app.models.clone(),
        reception: assize_reception::Reception { tell: Arc::new(|_| {}), ..app.reception()? },
        key: assize_export::Key::open(folder)?,
        duty,
        store,
        bench,
        downloads,
    })
}

/// Two servers on one folder would both resume its open cases.
fn lock(folder: &Path) -> Result<File> {
    let (path, name) = (folder.join("serve.lock"), folder.display());
    let unusable = |error| Error::io(format!("cannot lock {}: {error}", path.display()));
    let file = File::create(&path).map_err(unusable)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(error)) => Err(unusable(error)),
        Err(TryLockError::WouldBlock) => Err(Error::config(format!(
            "another `assize serve` is using {name}; stop it, or choose another folder with --data-dir"
        ))),
    }
}

/// Completes at Ctrl-C, or at the signal with which a service manager stops a process.
pub fn stop_signal() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate());
    async move {
        #[cfg(unix)]
        if let Ok(mut terminate) = terminate {
            return tokio::select! {
                _ = terminate.recv() => {}
                () = interrupted() => {}
            };
        }
        interrupted().await;
    }
}
