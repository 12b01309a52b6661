//! `assize serve`: the web app and the HTTP API.

use std::{
    fs::{File, TryLockError},
    path::Path,
    sync::Arc,
};

use assize_evidence::Library;
use assize_infer::Models;
use assize_record::{Error, ErrorCode, Result};
use assize_render::Tone;
use assize_server::{Asset, Listen, NO_APP, Origin, Server};
use assize_service::{Downloads, Parts, Service};
use assize_store::{Location, Tenancy};
use futures::future::OptionFuture;
use serde_json::json;

use super::{classroom, interrupted};
use crate::{app::App, console::Console, telemetry};

const APP: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

#[derive(Debug, clap::Args)]
pub struct ServeArgs {
    /// The address to listen on, or only a port. By default, 127.0.0.1:8080 [env: ASSIZE_LISTEN]
    #[arg(long, value_name = "ADDR")]
    listen: Option<Listen>,
    /// The address by which others reach this server, such as https://assize.example.org [env: ASSIZE_PUBLIC_URL]
    #[arg(long, value_name = "URL")]
    public_url: Option<Origin>,
    /// Let visitors' cases search your library, and quote from it
    #[arg(long)]
    share_library: bool,
    /// Serve a class: listen on the local network, load the models first, and turn off publishing, markets and stakes
    #[arg(long)]
    classroom: bool,
    /// Replace the private link, which signs out every browser
    #[arg(long)]
    new_key: bool,
}

pub async fn run(mut app: App, args: &ServeArgs) -> Result<()> {
    let mut settings = app.config.server.clone();
    let usual = if args.classroom { classroom::listen(settings.listen) } else { settings.listen };
    settings.listen = args.listen.unwrap_or(usual);
    settings.public_url = args.public_url.clone().or(settings.public_url);
    app.config.cases.visitors.library |= args.share_library;
    app.config.cases.classroom = args.classroom;
    let mut server = Server::bind(settings, APP).await?;

    // The locks come first, so that a newer version never migrates the data under a server that runs.
    let (folder, database) = (app.make_data_dir()?, app.database().await?);
    let _alone = lock(&folder)?;
    let mut tenancy = match &database {
        Location::Postgres(address) => Some(Tenancy::take(address).await?),
        Location::Sqlite(_) => None,
    };
    let library = Library::open_at(&database, &folder).await?;
    database.hide();
    let traces = telemetry::start(&app.config.telemetry, &app.net)?;
    let parts = parts(&mut app, library, &database, &folder).await?;
    if args.classroom {
        classroom::load_models(&parts.models, &app.console).await?;
    }
    let service = Service::start(parts).await?;
    let key = service.operator_key(args.new_key).await?;
    if args.new_key {
        service.unseat_teacher().await?;
    }

    let stop = stop_signal();
    if args.classroom {
        classroom::open(&app.console, &mut server, &key)?;
    } else {
        announce(&app.console, &server, &key)?;
    }
    if APP.is_empty() {
        app.console.note(NO_APP);
    }
    let lost = OptionFuture::from(tenancy.as_mut().map(Tenancy::lost));
    let outcome = tokio::select! {
        () = server.run(service.clone(), key, stop) => Ok(()),
        Some(error) = lost => Err(error),
    };
    service.close().await;
    if let Some(traces) = traces {
        traces.close().await;
    }
    outcome
}

fn announce(console: &Console, server: &Server, key: &str) -> Result<()> {
    let (url, shared) = (server.url(), server.public_url());
    let private = format!("{}/operator/{key}", shared.as_ref().unwrap_or(&url));
    console.result(&json!({"url": url, "public_url": shared, "operator_url": private}), |page| {
        page.line(0, Tone::Strong, &format!("Assize is listening on {url}"));
        if let Some(shared) = &shared {
            page.line(0, Tone::Plain, &format!("Its public address is {shared}"));
        } else if server.is_exposed() {
            let notice = "Other machines can connect, at this machine's address. Name it with --public-url, so that \
                          the links that you share lead there.";
            page.line(0, Tone::Plain, notice);
        }
        page.gap().line(
            0,
            Tone::Quiet,
            "This private link signs you in as the operator. Keep it to yourself:",
        );
    })?;
    if !console.json {
        // A page would break a long link across lines.
        console.print(format_args!("{private}\n\n"))?;
    }
    Ok(())
}

async fn parts(app: &mut App, library: Library, database: &Location, folder: &Path) -> Result<Parts> {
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
        // Connections of its own, so that no search of the library makes a request wait.
        store: database.open().await?,
        library: app.equip(library),
        models: app.models.clone(),
        reception: assize_reception::Reception { tell: Arc::new(|_| {}), ..app.reception()? },
        key: assize_export::Key::open(folder)?,
        bench,
        downloads,
    })
}

/// Two servers on one folder would both resume its open cases.
fn lock(folder: &Path) -> Result<File> {
    let (path, name) = (folder.join("serve.lock"), folder.display());
    let unusable = |error| Error::new(ErrorCode::Io, format!("cannot lock {}: {error}", path.display()));
    let file = File::create(&path).map_err(unusable)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(error)) => Err(unusable(error)),
        Err(TryLockError::WouldBlock) => Err(Error::new(
            ErrorCode::Config,
            format!(
                "another `assize serve` is using {name}; stop it, or choose another folder with --data-dir"
            ),
        )),
    }
}

/// Completes at Ctrl-C, or at the signal with which a service manager stops a process.
fn stop_signal() -> impl Future<Output = ()> {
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
