//! Why a service could not be asked, and how to read that from its reply.

use std::time::Duration;

use assize_net::{Error, Reply};
use assize_record::Language;
use serde_json::Value;

use super::Service;

/// A result, or why there is none.
pub(crate) type Answer<T> = Result<T, Failure>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Failure {
    /// With the wait that it asked for.
    RateLimited(Option<Duration>),
    /// Our own queue for it is too long.
    Busy,
    /// It will not serve this key or this caller. Holds the status and its explanation.
    Refused(u16, String),
    Status(u16, String),
    /// An error in a reply whose status was a success.
    Said(String),
    /// A test for humans.
    Blocked,
    Unreadable,
    Late,
    NoAddress,
    BadAddress,
    Net(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Busy { .. } => Self::Busy,
            Error::Timeout { .. } => Self::Late,
            Error::Lookup { .. } => Self::NoAddress,
            Error::Json { .. } => Self::Unreadable,
            other => Self::Net(other.to_string()),
        }
    }
}

impl Failure {
    /// Sorts a reply whose status is no success.
    pub fn of(reply: &Reply) -> Self {
        let body = reply.json().unwrap_or(Value::Null);
        let said = explanation(&body).unwrap_or_default();
        match reply.status {
            429 => Self::RateLimited(wait(reply)),
            // Google sends 400 for a bad key, and Brave 422.
            400 | 422 if ["api key", "token"].iter().any(|word| said.to_lowercase().contains(word)) => {
                Self::Refused(reply.status, said)
            }
            401..=403 | 426 | 432 | 433 => Self::Refused(reply.status, said),
            status => Self::Status(status, said),
        }
    }

    /// Whether the service turned this caller away, and did not just fail.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::RateLimited(_) | Self::Refused(..) | Self::Blocked)
    }

    /// The text in it that came from outside.
    pub fn outside_text(&mut self) -> Option<&mut String> {
        match self {
            Self::Refused(_, text) | Self::Status(_, text) | Self::Said(text) | Self::Net(text) => Some(text),
            _ => None,
        }
    }

    /// The cause and the way out. They complete "It could not be asked:".
    pub fn words(&self, service: Service, language: Language) -> String {
        let pick = |english: &str, italian: &str| language.pick(english, italian).to_owned();
        let status = |status: &u16, said: &str| match said {
            "" => format!("HTTP {status}"),
            said => format!("HTTP {status}: {said}"),
        };
        let cause = match self {
            Self::RateLimited(_) | Self::Busy => {
                pick("the rate limit was reached", "il limite di richieste è stato raggiunto")
            }
            Self::Refused(code, said) => {
                format!("{} ({})", pick("access was refused", "l'accesso è stato negato"), status(code, said))
            }
            Self::Status(code, said) => {
                format!(
                    "{} ({})",
                    pick("the reply was an error", "la risposta è un errore"),
                    status(code, said)
                )
            }
            Self::Said(said) => {
                format!("{} ({said})", pick("the reply was an error", "la risposta è un errore"))
            }
            Self::Blocked => pick("programs are being blocked", "i programmi vengono bloccati"),
            Self::Unreadable => pick(
                "the reply is not the API's, and may be a block page",
                "la risposta non è quella dell'API e potrebbe essere una pagina di blocco",
            ),
            Self::Late => pick("no answer came in time", "nessuna risposta è arrivata in tempo"),
            Self::NoAddress => pick(
                "the host was not found; check the network",
                "l'host non è stato trovato; controlla la rete",
            ),
            Self::BadAddress => {
                let cause = pick(
                    "its address is not a web address; check",
                    "il suo non è un indirizzo web; controlla",
                );
                format!("{cause} sources.{service}.url")
            }
            Self::Net(cause) => cause.clone(),
        };
        let way_out = match (service, self) {
            (Service::Wikipedia, Self::RateLimited(_)) => pick(
                "wait a minute, or set ASSIZE_CONTACT, which raises the limit",
                "attendi un minuto oppure imposta ASSIZE_CONTACT, che alza il limite",
            ),
            (Service::Searxng, Self::Refused(403, _)) => pick(
                "list json under search.formats in its settings",
                "aggiungi json a search.formats nelle sue impostazioni",
            ),
            (_, Self::Refused(..)) if !service.facts().key_variables.is_empty() => {
                format!("{} {}", pick("check", "controlla"), service.facts().key_variables[0])
            }
            _ => return cause,
        };
        format!("{cause}; {way_out}")
    }
}

/// The error that a JSON reply holds, if it holds one.
pub(crate) fn complaint(body: &Value) -> Option<Failure> {
    let holds = |name: &&str| match &body[*name] {
        Value::Null | Value::Bool(false) => false,
        Value::Array(errors) => !errors.is_empty(),
        _ => true,
    };
    let named = ["error", "errors", "errCode", "detail"].into_iter().find(holds);
    let named = named.or((body["status"] == "error").then_some("code"))?;
    Some(Failure::Said(explanation(body).unwrap_or_else(|| body[named].to_string())))
}

/// Each service keeps its explanation in a place of its own.
fn explanation(body: &Value) -> Option<String> {
    let places = "/error/message /error/info /error/detail /detail/error /errMsg /message /error /detail";
    places.split(' ').find_map(|place| body.pointer(place)?.as_str()).map(str::to_owned)
}

/// How long a reply asks its caller to stay away.
pub(super) fn wait(reply: &Reply) -> Option<Duration> {
    // Brave gives one figure for each of its limits. The longest of those that are used up counts.
    let figures = |name| Some(reply.header(name)?.split(',').map(|figure| figure.trim().parse::<u64>().ok()));
    let reset = || {
        let limits = figures("x-ratelimit-remaining")?.zip(figures("x-ratelimit-reset")?);
        limits.filter(|(left, _)| *left == Some(0)).filter_map(|(_, reset)| reset).max()
    };
    let seconds = || reset().or_else(|| reply.json::<Value>().ok()?["error"]["retry_after_seconds"].as_u64());
    reply.retry_after().or_else(|| seconds().map(Duration::from_secs))
}
