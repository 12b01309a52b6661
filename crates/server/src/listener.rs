//! Connections: accepting them, and letting them finish at the end.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use assize_record::{Error, ErrorCode, Result};
use assize_service::Service;
use axum::{Extension, Router, extract::ConnectInfo, middleware};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower_layer::Layer;

use crate::{Asset, Origin, Settings, Shared, gate, limits::Limits, pages, routes};

/// How long a connection may take over a request's head, or stay idle. Proxies reuse theirs for a minute or more.
const HEAD_TIME: Duration = Duration::from_secs(130);
/// How long a client may take nothing of what is sent, while it is held in memory.
#[cfg(target_os = "linux")]
const STALL_TIME: Duration = Duration::from_secs(60);
/// How long requests under way may take once the server is stopping.
const GRACE: Duration = Duration::from_secs(5);
const UPLOADS_AT_ONCE: usize = 32;

/// A server that has its port and does not answer yet.
pub struct Server {
    listener: TcpListener,
    settings: Settings,
    assets: &'static [Asset],
}

impl Server {
    /// Takes the port.
    pub async fn bind(mut settings: Settings, assets: &'static [Asset]) -> Result<Self> {
        let wanted = settings.listen.0;
        let refused = |error| {
            let message =
                format!("cannot listen on {wanted} ({error}); choose another address with --listen");
            Error::new(ErrorCode::Config, message)
        };
        let listener = TcpListener::bind(wanted).await.map_err(refused)?;
        settings.listen.0 = listener.local_addr().map_err(refused)?;
        Ok(Self { listener, settings, assets })
    }

    /// Its address on this machine.
    pub fn url(&self) -> String {
        self.settings.listen.url()
    }

    /// Whether other machines can connect.
    pub fn is_exposed(&self) -> bool {
        !self.settings.listen.0.ip().is_loopback()
    }

    /// The address and port that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.settings.listen.0
    }

    /// Names the address by which others reach it.
    pub fn share_as(&mut self, origin: Origin) {
        self.settings.public_url = Some(origin);
    }

    /// The configured address to share, unless that is a loopback address.
    pub fn public_url(&self) -> Option<String> {
        self.settings.public_url.as_ref().filter(|origin| origin.is_shareable()).map(ToString::to_string)
    }

    /// Answers until `stop` completes. Then it ends the streams, and waits a little for other requests.
    /// A worker answers only those who watch over it.
    pub async fn run(self, service: Service, key: String, stop: impl Future<Output = ()>) {
        let Self { listener, settings, assets } = self;
        let (limits, uploads) = (Limits::new(&settings, &service), Semaphore::new(UPLOADS_AT_ONCE));
        let app = Arc::new(Shared { service, settings, assets, key, limits, uploads });
        let offered = match app.service.is_worker() {
            true => Router::from(routes::watching::all()),
            false => Router::from(routes::all()).merge(pages::routes()),
        };
        let router = offered
            .layer(middleware::from_fn_with_state(app.clone(), routes::classes::keep_out_stakes))
            .layer(middleware::from_fn_with_state(app.clone(), gate::pass))
            .layer(gate::cors(&app.settings))
            .layer(middleware::from_fn(routes::watching::count))
            .with_state(app.clone());

        let (connections, stopping, mut stop) =
            (TaskTracker::new(), CancellationToken::new(), std::pin::pin!(stop));
        let mut tidying = tokio::time::interval(Duration::from_secs(60));
        loop {
            tokio::select! {
                accepted = listener.accept() => match accepted {
                    Ok((stream, peer)) => drop(connections.spawn(answer(stream, peer, router.clone(), stopping.clone()))),
                    Err(error) => {
                        // Most likely the process is out of file descriptors, until a connection ends.
                        tracing::error!("cannot accept a connection: {error}");
                        tokio::time::sleep(Duration::from_millis(250)).await;
                    }
                },
                _ = tidying.tick() => app.limits.tidy(),
                () = &mut stop => break,
            }
        }
        tracing::info!("stopping; open cases go on at the next start");
        drop(listener);
        app.service.stop();
        stopping.cancel();
        connections.close();
        // Whoever is still sending or reading by then is cut off.
        let _ = tokio::time::timeout(GRACE, connections.wait()).await;
    }
}

async fn answer(stream: TcpStream, peer: SocketAddr, router: Router, stopping: CancellationToken) {
    // The connection works without these options, and if it breaks, that concerns its client alone.
    let _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(STALL_TIME));
    let routes = TowerToHyperService::new(Extension(ConnectInfo(peer)).layer(router));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIME)
        .serve_connection(TokioIo::new(stream), routes)
        .with_upgrades();
    let mut connection = std::pin::pin!(connection);
    if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
