//! Which addresses a request may reach. Everything here is pure.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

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

/// Whether the address is on this machine, judged without a look-up.
pub fn is_loopback(url: &Url) -> bool {
    url.domain().is_some_and(is_localhost) || literal(url).is_some_and(|ip| ip.to_canonical().is_loopback())
}

/// The names that RFC 6761 reserves for loopback.
pub(crate) fn is_localhost(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
}

fn literal(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(ip) => Some(ip.into()),
        Host::Ipv6(ip) => Some(ip.into()),
        Host::Domain(_) => None,
    }
}

/// Whether the address belongs to the public internet.
pub fn is_global(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => is_global_v4(ip),
        IpAddr::V6(ip) => is_global_v6(ip),
    }
}

fn is_global_v4(ip: Ipv4Addr) -> bool {
    let reserved = matches!(
        ip.octets(),
        [0, ..] // this network
            | [100, 64..=127, ..] // carrier-grade NAT
            | [192, 0, 0, _] // protocol assignments
            | [192, 88, 99, _] // 6to4 relays
            | [198, 18..=19, ..] // benchmarks
            | [224..=255, ..] // multicast, future use and broadcast
    );
    !(reserved || ip.is_private() || ip.is_loopback() || ip.is_link_local() || ip.is_documentation())
}

fn is_global_v6(ip: Ipv6Addr) -> bool {
    let embedded = |high: u16, low: u16| is_global_v4((u32::from(high) << 16 | u32::from(low)).into());
    match ip.segments() {
        // IPv4-mapped, NAT64 and 6to4 addresses lead to the IPv4 address inside them.
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => embedded(high, low),
        // Protocol assignments (Teredo among them) and documentation.
        [0x2001, 0..=0x1ff | 0xdb8, ..] | [0x3fff, 0..=0xfff, ..] => false,
        // So does ISATAP, where the network offers it.
        [0x2000..=0x3fff, _, _, _, 0 | 0x200, 0x5efe, high, low] => embedded(high, low),
        [first, ..] => matches!(first, 0x2000..=0x3fff),
    }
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
            assert!(route_of(address, trust, &offline).is_err_and(|error| error.is_offline()), "{address}");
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
