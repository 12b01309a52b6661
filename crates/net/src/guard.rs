//! Which addresses a request may reach. Everything here is pure.

use assize_address::{is_global, is_loopback, literal};
use url::Url;

use crate::{Error, Settings};

/// Where an address came from. It holds for every redirect of the request too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Trust {
    /// From outside, such as a link in a text: it must lead to a global address.
    Public,
    /// From the user's settings or the program's defaults: it may be loopback or private.
    Configured,
}

/// The way that an admitted request takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Route {
    /// Through the resolver that refuses non-global answers.
    Guarded,
    Direct,
    Proxied,
}

/// Admits or refuses one hop. A name that passes here is checked again when it is resolved.
pub(crate) fn route(url: &Url, trust: Trust, settings: &Settings) -> Result<Route, Error> {
    if !matches!(url.scheme(), "http" | "https") {
        return Err(Error::Address { reason: "it must start with http:// or https://".into() });
    }
    let loopback = is_loopback(url);
    if settings.offline && !(trust == Trust::Configured && loopback) {
        return Err(Error::Offline { host: host_of(url) });
    }
    match trust {
        Trust::Configured if settings.proxy.is_some() && !loopback => Ok(Route::Proxied),
        Trust::Configured => Ok(Route::Direct),
        Trust::Public if settings.allow_private_addresses => Ok(Route::Direct),
        Trust::Public if loopback || literal(url).is_some_and(|ip| !is_global(ip)) => {
            Err(Error::NotPublic { host: host_of(url) })
        }
        Trust::Public => Ok(Route::Guarded),
    }
}

/// The host as messages and reports name it, with the port unless that is the scheme's own.
pub fn host_of(url: &Url) -> String {
    let host = url.host_str().unwrap_or_default();
    url.port().map_or_else(|| host.to_owned(), |port| format!("{host}:{port}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route_of(address: &str, trust: Trust, settings: &Settings) -> Result<Route, Error> {
        route(&Url::parse(address).expect("a valid address"), trust, settings)
    }

    #[test]
    fn public_requests_refuse_every_spelling_of_a_non_global_host() {
        let hosts = "localhost LOCALHOST. a.localhost 127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 0.0.0.0 10.1.2.3 \
            172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 192.0.2.1 198.19.0.1 224.0.0.1 \
            255.255.255.255 [::] [::1] [::10.0.0.1] [::ffff:10.0.0.1] [64:ff9b::7f00:1] [64:ff9b:1::1] [2002:c0a8:101::] \
            [2001::1] [2001:db8::1] [2a00::5efe:a00:1] [fc00::1] [fe80::1] [fec0::1] [ff02::1] example.org@10.0.0.1";
        for host in hosts.split_whitespace() {
            let route = route_of(&format!("http://{host}/"), Trust::Public, &Settings::default());
            assert!(matches!(route, Err(Error::NotPublic { .. })), "{host}: {route:?}");
        }
    }

    #[test]
    fn public_requests_admit_global_hosts() {
        let hosts = "example.org localhost.example.org 172.32.0.1 100.128.0.1 [2a00::1] [64:ff9b::b00:1] [::ffff:11.0.0.1]";
        for host in hosts.split_whitespace() {
            assert_eq!(
                route_of(&format!("https://{host}/"), Trust::Public, &Settings::default()),
                Ok(Route::Guarded)
            );
        }
    }

    #[test]
    fn offline_admits_only_configured_loopback() {
        let offline = Settings { offline: true, allow_private_addresses: true, ..Settings::default() };
        assert_eq!(route_of("http://[::1]:1/", Trust::Configured, &offline), Ok(Route::Direct));
        for (address, trust) in [
            ("http://127.0.0.1/", Trust::Public),
            ("http://10.0.0.1/", Trust::Configured),
            ("https://example.org/", Trust::Configured),
        ] {
            assert!(matches!(route_of(address, trust, &offline), Err(Error::Offline { .. })), "{address}");
        }
    }

    #[test]
    fn only_remote_configured_requests_use_the_proxy() {
        let settings = Settings { proxy: Some("http://proxy.invalid".into()), ..Settings::default() };
        assert_eq!(route_of("https://example.org/", Trust::Configured, &settings), Ok(Route::Proxied));
        assert_eq!(route_of("http://localhost/", Trust::Configured, &settings), Ok(Route::Direct));
        assert_eq!(route_of("https://example.org/", Trust::Public, &settings), Ok(Route::Guarded));
    }

    #[test]
    fn other_schemes_are_refused() {
        for address in ["file:///notes.txt", "ftp://example.org/", "data:text/plain,a"] {
            assert!(matches!(
                route_of(address, Trust::Configured, &Settings::default()),
                Err(Error::Address { .. })
            ));
        }
    }
}
