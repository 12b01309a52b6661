//! Who sent a request: their address behind any proxy, their key or sign-in, and the site that they came to.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use assize_record::ErrorCode;
use assize_service::{Caller, Service, accounts::Session};
use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::{HeaderMap, header, request::Parts},
};
use subtle::ConstantTimeEq;

use crate::{
    App, Origin, Settings, Shared,
    failure::{Failure, Reply},
    gate::is_from_another_site,
};

pub const OPERATOR_COOKIE: &str = "assize_operator";
pub const SESSION_COOKIE: &str = "assize_session";
/// It tells apart the browsers on one address, for the rate limit alone.
pub const BROWSER_COOKIE: &str = "assize_browser";

/// Whoever sent a request, whatever their `Authorization` header holds.
pub struct Sender {
    pub caller: Caller,
    pub browser: Option<String>,
    /// A bearer token that is neither the operator's key nor a person's.
    pub token: Option<String>,
    /// The origin that the request was sent to.
    pub origin: Option<Origin>,
    /// Whether the request came over HTTPS, so that a cookie can insist on it.
    pub is_secure: bool,
}

/// A sender with no token, or with one that says who they are.
pub struct Asker(pub Sender);

pub fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

pub fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let pairs = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    pairs.flat_map(|line| line.split(';')).find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

pub fn peer(parts: &Parts) -> IpAddr {
    let ConnectInfo(peer) = parts.extensions.get::<ConnectInfo<SocketAddr>>().expect("the listener adds it");
    peer.ip().to_canonical()
}

/// The nearest address that is not a proxy's. What lies beyond it, the client may have written itself.
fn client_address(peer: IpAddr, headers: &HeaderMap, settings: &Settings) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter().map(|line| line.to_str().unwrap_or_default());
    let mut hops = lines.flat_map(|line| line.split(',')).map(str::trim).rev();
    let mut address = peer;
    while settings.is_proxy(address) {
        let read = |hop: &str| hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|it| it.ip())).ok();
        let Some(further) = hops.next().and_then(read) else { break };
        address = further;
    }
    match address.to_canonical() {
        // One subscriber has at least a /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// The origin that a request was sent to, as far as it tells.
pub fn addressed(parts: &Parts, settings: &Settings) -> Option<Origin> {
    let host = text(&parts.headers, "host")?;
    let public =
        settings.public_url.as_ref().filter(|public| public.0.authority().eq_ignore_ascii_case(host));
    let forwarded = text(&parts.headers, "x-forwarded-proto").filter(|_| settings.is_proxy(peer(parts)));
    let scheme = if forwarded.is_some_and(|scheme| scheme.starts_with("https")) { "https" } else { "http" };
    public.cloned().or_else(|| format!("{scheme}://{host}").parse().ok())
}

impl Shared {
    /// Whether it is the operator's key, which another node of a cluster may have replaced.
    pub async fn is_key(&self, given: Option<&str>) -> Reply<bool> {
        let Some(given) = given else { return Ok(false) };
        let key =
            if self.service.is_clustered() { &self.service.operator_key(false).await? } else { &self.key };
        Ok(given.as_bytes().ct_eq(key.as_bytes()).into())
    }
}

impl FromRequestParts<App> for Sender {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        let (headers, settings) = (&parts.headers, &app.settings);
        let bearer = text(headers, "authorization")
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, token)| token.trim());
        let here = addressed(parts, settings);
        let site = settings.public_url.iter().chain(&here).find(|origin| origin.is_shareable());
        // A browser also sends its cookies from another port or a sibling domain, which `SameSite` takes for one site.
        let credential = |name| cookie(headers, name).filter(|_| !is_from_another_site(parts, settings));
        let bears_key = app.is_key(bearer).await?;
        let mut caller = Caller {
            is_operator: bears_key || app.is_key(credential(OPERATOR_COOKIE)).await?,
            agent: text(headers, "user-agent").unwrap_or_default().to_owned(),
            address: client_address(peer(parts), headers, settings).to_string(),
            site: site.map(Origin::to_string),
            ..Caller::default()
        };
        let (token, session) = (bearer.filter(|_| !bears_key), credential(SESSION_COOKIE));
        let personal = token.filter(|token| Service::is_personal_token(token));
        app.service.recognise(&mut caller, personal, session).await?;
        Ok(Self {
            caller,
            browser: cookie(headers, BROWSER_COOKIE).map(|name| name.chars().take(32).collect()),
            token: token.filter(|_| personal.is_none()).map(str::to_owned),
            is_secure: here.as_ref().is_some_and(|origin| origin.0.scheme() == "https"),
            origin: here,
        })
    }
}

impl FromRequestParts<App> for Asker {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        let sender = Sender::from_request_parts(parts, app).await?;
        match sender.token {
            Some(_) => Err(Failure::new(
                ErrorCode::Unauthorized,
                "That is not the operator's key, nor an API token. A visitor needs none.",
            )),
            None => Ok(Self(sender)),
        }
    }
}

impl Sender {
    /// A `Set-Cookie` header. With no `seconds`, the cookie goes when the browser closes.
    pub fn cookie(&self, name: &str, value: &str, seconds: Option<u32>) -> [(header::HeaderName, String); 1] {
        let age = seconds.map(|seconds| format!("; Max-Age={seconds}")).unwrap_or_default();
        let secure = if self.is_secure { "; Secure" } else { "" };
        [(header::SET_COOKIE, format!("{name}={value}; Path=/; HttpOnly; SameSite=Strict{age}{secure}"))]
    }

    pub fn session_cookie(&self, session: &Session) -> [(header::HeaderName, String); 1] {
        self.cookie(SESSION_COOKIE, &session.token, Some(session.seconds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_configured_proxy_is_believed_and_only_for_what_it_added() {
        let settings = Settings { proxies: vec!["10.0.0.0/8".parse().unwrap()], ..Settings::default() };
        for (peer, forwarded, client) in [
            ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
            ("10.0.0.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
            ("10.0.0.1", "203.0.113.9, 198.51.100.7:4711, 10.0.0.2", "198.51.100.7"),
            ("10.0.0.1", "203.0.113.9, unknown", "10.0.0.1"),
            ("::ffff:10.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ] {
            let headers =
                HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())]);
            assert_eq!(client_address(peer.parse().unwrap(), &headers, &settings).to_string(), client);
        }
    }
}
