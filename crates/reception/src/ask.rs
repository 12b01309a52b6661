//! Asking a service for JSON, and telling apart the ways in which that fails.

use std::{fmt, time::Duration};

use assize_evidence::ServiceSettings;
use assize_net::{Request, Trust};
use assize_text::{clip, one_line};
use serde_json::Value;
use url::Url;

const TIMEOUT: Duration = Duration::from_secs(15);

/// Why a service gave no answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Trouble {
    /// A status other than success, and the JSON that came with it, if any did.
    Status(u16, Value),
    /// Success by its status, but not what the service is known to send.
    Unreadable,
    /// No reply, or no request.
    Unasked(String),
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(429, _) => f.write_str("it limits requests (HTTP 429); try again later"),
            Self::Status(status, _) => write!(f, "it answered with HTTP {status}"),
            Self::Unreadable => f.write_str("its answer is not the one expected"),
            Self::Unasked(cause) => f.write_str(cause),
        }
    }
}

/// A service's address. A configured origin keeps the usual path.
pub(crate) fn endpoint(service: &ServiceSettings, usual: &str) -> Result<Url, Trouble> {
    if !service.enabled {
        return Err(Trouble::Unasked("it is switched off in the settings".into()));
    }
    let parse = |address| {
        assize_address::parse(address)
            .ok_or_else(|| Trouble::Unasked("its address in the settings is no web address".into()))
    };
    let mut url = parse(service.url.as_deref().unwrap_or(usual))?;
    if url.path() == "/" {
        url.set_path(parse(usual)?.path());
    }
    Ok(url)
}

/// The JSON object with which a request is answered.
pub(crate) async fn json(request: Request) -> Result<Value, Trouble> {
    let reply = request.timeout(TIMEOUT).send().await.map_err(|error| Trouble::Unasked(error.to_string()))?;
    let body: Value = reply.json().unwrap_or_default();
    if !reply.is_success() {
        return Err(Trouble::Status(reply.status, body));
    }
    Some(body).filter(Value::is_object).ok_or(Trouble::Unreadable)
}

/// The trust for an address to which a trusted one pointed.
pub(crate) fn onward(from: &Url, trust: Trust, to: &Url) -> Trust {
    if from.origin() == to.origin() { trust } else { Trust::Public }
}

/// A member's text as a short line, unless it is blank.
pub(crate) fn label(member: &Value) -> Option<String> {
    Some(clip(&one_line(member.as_str()?), 200)).filter(|label| !label.is_empty())
}

/// A member's text, if it is a whole `http(s)` address.
pub(crate) fn link(member: &Value) -> Option<Url> {
    assize_address::absolute(member.as_str()?)
}

/// A member's items. Anything but a list has none.
pub(crate) fn items(member: &Value) -> impl Iterator<Item = &Value> {
    member.as_array().into_iter().flatten()
}
