//! The connection pools, one for each route. Each is built on first use, since that reads the system's certificates.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::OnceLock,
    time::Duration,
};

use assize_record::ErrorCode;
use reqwest::{
    NoProxy, Proxy,
    dns::{Addrs, Name, Resolve, Resolving},
    header::HeaderValue,
};

use crate::{
    Error, Settings,
    guard::{Route, is_global, is_localhost},
};

pub(crate) struct Transport {
    pub connect_timeout: Duration,
    user_agent: HeaderValue,
    proxy: Option<Proxy>,
    pools: [OnceLock<Result<reqwest::Client, Error>>; 3],
}

impl Transport {
    pub fn new(settings: &Settings) -> assize_record::Result<Self> {
        let unusable = |message| assize_record::Error::new(ErrorCode::Config, message);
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

    pub fn pool(&self, route: Route) -> Result<&reqwest::Client, Error> {
        let pool = self.pools[route as usize].get_or_init(|| {
            // This fails only when a provider is installed already, which serves as well.
            #[allow(
                deprecated,
                reason = "ring lacks post-quantum key exchange, but builds far faster than aws-lc"
            )]
            let _ = rustls::crypto::ring::default_provider().install_default();
            self.builder(route)
                .build()
                // A system with no certificates can still speak plain HTTP to a local server.
                .or_else(|_| self.builder(route).tls_certs_only([]).build())
                .map_err(|error| Error::Request {
                    reason: format!("the HTTP client did not start ({error})"),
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
    use super::*;

    #[tokio::test]
    async fn the_guarded_pool_refuses_a_name_that_resolves_to_loopback() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").expect("a free port");
        let address = format!("http://localhost:{}/", listener.local_addr().expect("an address").port());
        let transport = Transport::new(&Settings::default()).expect("valid settings");
        let error =
            transport.pool(Route::Guarded).expect("a pool").get(address).send().await.expect_err("a refusal");
        let error = Error::from_transport(&error, "name".into(), Duration::ZERO);
        assert_eq!(error, Error::NotPublic { host: "name".into() });
    }
}
