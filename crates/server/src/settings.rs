//! What the operator may configure about HTTP.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    num::NonZeroU32,
    str::FromStr,
};

use ipnet::IpNet;
use serde::Deserialize;
use url::Url;

/// Where the server listens, whom it trusts, and its limits.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The address to listen on.
    pub listen: Listen,
    /// The address by which others reach it.
    pub public_url: Option<Origin>,
    /// The other sites whose pages may call the API.
    pub origins: Vec<Origin>,
    /// The proxies whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
    pub proxies: Vec<Network>,
    /// The new cases that one client may start in a minute.
    pub cases_per_minute: NonZeroU32,
    /// How many clients' worth the browsers on one address may use together.
    pub clients_per_address: NonZeroU32,
    /// The size of one uploaded file.
    pub upload_bytes: usize,
    /// How many event streams may be open. One address may have half of them.
    pub streams: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            listen: Listen((Ipv4Addr::LOCALHOST, 8080).into()),
            public_url: None,
            origins: Vec::new(),
            proxies: Vec::new(),
            cases_per_minute: const { NonZeroU32::new(30).expect("not zero") },
            clients_per_address: const { NonZeroU32::new(4).expect("not zero") },
            upload_bytes: 20 << 20,
            streams: 4000,
        }
    }
}

impl Settings {
    pub(crate) fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|network| network.0.contains(&address.to_canonical()))
    }
}

macro_rules! read_from_text {
    ($($name:ident),+) => {$(
        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }
    )+};
}
read_from_text!(Listen, Origin, Network);

/// An address and a port. A port alone is on loopback.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Listen(pub SocketAddr);

impl Listen {
    /// What a browser on this machine opens.
    pub fn url(self) -> String {
        match self.0 {
            address if address.ip().is_unspecified() => format!("http://localhost:{}", address.port()),
            address => format!("http://{address}"),
        }
    }
}

impl FromStr for Listen {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let given = text.trim().trim_start_matches("http://").trim_end_matches('/');
        let port = given.trim_start_matches("localhost").trim_start_matches(':').parse::<u16>();
        let address = port.map(|port| (Ipv4Addr::LOCALHOST, port).into()).or_else(|_| given.parse());
        address
            .map(Self)
            .map_err(|_| format!("`{text}` is no address such as 127.0.0.1:8080, 0.0.0.0:8080 or 8080"))
    }
}

/// A scheme, a host and a port, as a browser writes them.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Origin(pub(crate) Url);

impl Origin {
    /// Whether it leads anywhere but to the machine of whoever follows it.
    pub(crate) fn is_shareable(&self) -> bool {
        let is_unspecified =
            assize_address::literal(&self.0).is_some_and(|ip| ip.to_canonical().is_unspecified());
        !assize_address::is_loopback(&self.0) && !is_unspecified
    }
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_origin = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url.as_str() == format!("{}/", url.origin().ascii_serialization())
        };
        let url = Url::parse(text.trim()).ok().filter(is_origin);
        url.map(Self)
            .ok_or_else(|| "write an address with no path, such as https://assize.example.org".to_owned())
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.origin().ascii_serialization())
    }
}

/// One address, or a range of them.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Network(IpNet);

impl FromStr for Network {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let network = text.trim().parse::<IpAddr>().map(IpNet::from).or_else(|_| text.trim().parse());
        network
            .map(Self)
            .map_err(|_| format!("`{text}` is no address or range such as 127.0.0.1 or 10.0.0.0/8"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_alone_stays_on_this_machine() {
        for text in ["9000", ":9000", "localhost:9000", "http://127.0.0.1:9000/"] {
            assert_eq!(text.parse::<Listen>().unwrap().0.to_string(), "127.0.0.1:9000", "{text}");
        }
        assert_eq!("[::]:80".parse::<Listen>().unwrap().0.to_string(), "[::]:80");
        assert!("0.0.0.0".parse::<Listen>().is_err());
    }

    #[test]
    fn no_spelling_of_this_machine_is_shared() {
        let is_shareable =
            |host: &str| format!("http://{host}:8080").parse::<Origin>().unwrap().is_shareable();
        for host in ["localhost", "app.localhost", "127.0.0.1", "127.1", "[::1]", "0.0.0.0", "[::]"] {
            assert!(!is_shareable(host), "{host}");
        }
        assert!(is_shareable("192.168.1.20") && is_shareable("assize.example.org"));
        assert!("https://example.org/assize".parse::<Origin>().is_err());
    }
}
