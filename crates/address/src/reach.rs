//! Whether an address is on this machine, on a private network, or open to everyone.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

/// Whether the address is on this machine, judged without a look-up.
pub fn is_loopback(url: &Url) -> bool {
    url.domain().is_some_and(is_localhost) || literal(url).is_some_and(|ip| ip.to_canonical().is_loopback())
}

/// The names that RFC 6761 reserves for loopback.
pub fn is_localhost(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
}

/// The IP address that stands in place of a host's name.
pub fn literal(url: &Url) -> Option<IpAddr> {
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

/// Whether an address, by its looks, is not for the public, so that no outside service should be told of it.
pub fn is_private(url: &Url) -> bool {
    let is_inside = match url.host() {
        Some(Host::Ipv4(ip)) => !is_global(ip.into()),
        Some(Host::Ipv6(ip)) => !is_global(ip.into()),
        Some(Host::Domain(name)) => {
            psl::domain(name.as_bytes()).is_none_or(|domain| !domain.suffix().is_known())
        }
        None => true,
    };
    is_inside || is_loopback(url) || !url.username().is_empty() || url.password().is_some()
}
