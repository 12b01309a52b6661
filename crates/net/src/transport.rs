//! The connection pools, one for each route with and without TLS. Each is built on first use.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::OnceLock,
    time::Duration,
};

use assize_address::{is_global, is_localhost};
use reqwest::{
    NoProxy, Proxy,
    dns::{Addrs, Name, Resolve, Resolving},
    header::HeaderValue,
};
use url::Url;

use crate::{Error, Settings, guard::Route};

pub(crate) struct Transport {
    pub connect_timeout: Duration,
    user_agent: HeaderValue,
    proxy: Option<Proxy>,
    pools: [[OnceLock<Result<reqwest::Client, Error>>; 2]; 3],
}

impl Transport {
    pub fn new(settings: &Settings) -> assize_record::Result<Self> {
        let unusable = |message| assize_record::Error::config(message);
        let contact = settings.contact.as_ref().map(|contact| format!(" ({contact})")).unwrap_or_default();
        let user_agent = HeaderValue::from_str(&format!("Assize/{}{contact}", env!("CARGO_PKG_VERSION")))
            .map_err(|_| unusable("the `contact` setting must be one line, such as an e-mail address"))?;
        let proxy = settings.proxy.as_deref().map(Proxy::all).transpose();
        let proxy = proxy
            .map_err(|_| unusable("the `proxy` setting must be an address such as http://proxy:3128"))?;
        Ok(Self {
            connect_timeout: Duration::from_secs(settings.connect_timeout_seconds.map_or(10, u64::from)),
            user_agent,
            proxy: proxy
                .map(|proxy| proxy.no_proxy(settings.no_proxy.as_deref().and_then(NoProxy::from_string))),
            pools: Default::default(),
        })
    }

    pub fn pool(&self, route: Route, url: &Url) -> Result<&reqwest::Client, Error> {
        let tls = url.scheme() == "https" || route == Route::Proxied;
        let pool = self.pools[route as usize][usize::from(tls)].get_or_init(|| {
            // This fails only when a provider is installed already, which serves as well.
            #[allow(
                deprecated,
                reason = "ring lacks post-quantum key exchange, but builds far faster than aws-lc"
            )]
            let _ = rustls::crypto::ring::default_provider().install_default();
            // Plain HTTP to a local server neither waits for the system's certificates nor needs any.
            let builder = if tls { self.builder(route) } else { self.builder(route).tls_certs_only([]) };
            builder.build().map_err(|_| Error::Request {
                reason:
                    "the system's certificates cannot be read; install ca-certificates, or set SSL_CERT_FILE"
                        .into(),
            })
        });
        pool.as_ref().map_err(Clone::clone)
    }

    fn builder(&self, route: Route) -> reqwest::ClientBuilder {
        let builder = reqwest::Client::builder()
            .user_agent(self.user_agent.clone())
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(self.connect_timeout)
            .dns_resolver(Resolver { global_only: route == Route::Guarded })
            .no_proxy();
        match (&self.proxy, route) {
            (Some(proxy), Route::Proxied) => builder.proxy(proxy.clone()),
            _ => builder,
        }
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum ResolveError {
    #[error("the name leads to a non-global address")]
    NotPublic,
    #[error("the name was not found")]
    NotFound,
}

/// Checks answers inside the resolver, so that the address checked is the one connected to.
#[derive(Clone, Copy)]
struct Resolver {
    global_only: bool,
}

impl Resolver {
    async fn look_up(self, name: &str) -> Result<Vec<SocketAddr>, ResolveError> {
        // No name server gets a say in where `localhost` is: offline mode relies on it.
        let addresses: Vec<SocketAddr> = if is_localhost(name) {
            vec![(Ipv4Addr::LOCALHOST, 0).into(), (Ipv6Addr::LOCALHOST, 0).into()]
        } else {
            tokio::net::lookup_host((name, 0)).await.map_err(|_| ResolveError::NotFound)?.collect()
        };
        self.admit(addresses)
    }

    /// One non-global answer among global ones is enough to refuse, since any of them may be connected to.
    fn admit(self, addresses: Vec<SocketAddr>) -> Result<Vec<SocketAddr>, ResolveError> {
        if self.global_only && !addresses.iter().all(|address| is_global(address.ip())) {
            return Err(ResolveError::NotPublic);
        }
        Ok(addresses)
    }
}

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let resolver = *self;
        Box::pin(async move { Ok(Box::new(resolver.look_up(name.as_str()).await?.into_iter()) as Addrs) })
    }
}

#[cfg(test)]
mod tests {
    use tokio::net::TcpListener;

    use super::*;

    /// The address of a loopback server that answers with its name.
    async fn server(name: &'static str) -> Url {
        let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
        let port = listener.local_addr().expect("an address").port();
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(name)).into_future());
        Url::parse(&format!("http://localhost:{port}/")).expect("a valid address")
    }

    #[test]
    fn a_name_with_any_non_global_answer_is_refused() {
        let admits = |global_only, answers: &str| {
            let answers = answers.split(' ').map(|ip| SocketAddr::new(ip.parse().expect("an address"), 0));
            Resolver { global_only }.admit(answers.collect()).is_ok()
        };
        assert!(admits(true, "11.0.0.1 2a00::1") && admits(false, "10.0.0.1"));
        for answers in ["10.0.0.1", "11.0.0.1 127.0.0.1", "2a00::1 ::ffff:192.168.0.1", "fc00::1"] {
            assert!(!admits(true, answers), "{answers}");
        }
    }

    #[tokio::test]
    async fn each_pool_takes_its_own_route() {
        let url = server("target").await;
        let settings = Settings { proxy: Some(server("proxy").await.into()), ..Settings::default() };
        let transport = Transport::new(&settings).expect("valid settings");
        let get = async |route| {
            transport.pool(route, &url).expect("a pool").get(url.clone()).send().await?.text().await
        };
        assert_eq!(get(Route::Direct).await.expect("a reply"), "target");
        assert_eq!(get(Route::Proxied).await.expect("a reply"), "proxy");
        let refusal = get(Route::Guarded).await.expect_err("the name resolves to loopback");
        assert!(matches!(
            Error::from_transport(&refusal, String::new(), Duration::ZERO),
            Error::NotPublic { .. }
        ));
    }
}
