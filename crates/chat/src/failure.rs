//! Why a call brought no answer.

use std::time::Duration;

use assize_record::ErrorCode;

use crate::Tokens;

/// A call that brought no usable answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{provider}: {message}")]
pub struct Failure {
    /// The provider's name.
    pub provider: String,
    /// The kind of cause.
    pub kind: FailureKind,
    /// The cause and the way out, on one line.
    pub message: String,
    /// What the attempts used all the same.
    pub tokens: Tokens,
    /// How often the model was asked to mend its JSON.
    pub repairs: u32,
}

/// The kinds of cause.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    /// The provider has no key or address, or no model to offer.
    NotSetUp,
    /// The provider is not on this machine, and the program is offline.
    Offline,
    /// The key is missing, wrong or not allowed.
    BadKey,
    /// The quota or credit is spent.
    Quota,
    /// There is no such model, or no such path at that address.
    UnknownModel,
    /// Too many requests.
    RateLimited,
    /// The server failed, or is overloaded.
    Server,
    /// No connection could be made.
    Unreachable,
    /// The reply took too long.
    Timeout,
    /// The prompt does not fit the model's context or the account's limits.
    TooLong,
    /// The server would not take the request.
    Rejected,
    /// The reply ended before its end marker.
    CutStream,
    /// The answer was cut at its token limit.
    Truncated,
    /// The model or a filter refused.
    Refused,
    /// The answer holds no text.
    Empty,
    /// The reply is not an answer in the provider's protocol.
    Malformed,
    /// The answer missed its schema.
    Schema,
}

impl Failure {
    /// Whether every later call to this model will fail too, until someone changes the set-up.
    pub fn is_permanent(&self) -> bool {
        use FailureKind::{BadKey, NotSetUp, Offline, Quota, UnknownModel};
        matches!(self.kind, NotSetUp | Offline | BadKey | Quota | UnknownModel)
    }

    pub(crate) fn new(provider: &str, kind: FailureKind, message: String) -> Self {
        Self { provider: provider.to_owned(), kind, message, tokens: Tokens::default(), repairs: 0 }
    }
}

impl From<Failure> for assize_record::Error {
    fn from(failure: Failure) -> Self {
        let code =
            if failure.kind == FailureKind::NotSetUp { ErrorCode::Config } else { ErrorCode::Provider };
        Self::new(code, failure.to_string())
    }
}

impl FailureKind {
    pub(crate) fn cause(self) -> &'static str {
        match self {
            Self::NotSetUp => "no model is available",
            Self::Offline => "the server is not on this machine",
            Self::BadKey => "the key was not accepted",
            Self::Quota => "the quota or credit is spent",
            Self::UnknownModel => "the model or path was not found",
            Self::RateLimited => "the rate limit was reached",
            Self::Server => "the server failed",
            Self::Unreachable => "the server cannot be reached",
            Self::Timeout => "no answer came in time",
            Self::TooLong => "the prompt is too long",
            Self::Rejected => "the request was rejected",
            Self::CutStream => "the reply ended before its end marker",
            Self::Truncated => "the answer was cut at its token limit",
            Self::Refused => "the model refused to answer",
            Self::Empty => "the answer was empty",
            Self::Malformed => "the reply was not a usable answer",
            Self::Schema => "the answer missed its schema",
        }
    }
}

/// The failure of one attempt. Its detail is a server's raw words, so it has no `Debug` and never leaves the crate.
pub(crate) struct Fault {
    pub kind: FailureKind,
    pub detail: String,
    /// Whether the same request may succeed later.
    pub passing: bool,
    /// The delay that the provider asked for.
    pub wait: Option<Duration>,
}

impl Fault {
    pub fn new(kind: FailureKind, detail: impl Into<String>) -> Self {
        use FailureKind::{CutStream, RateLimited, Server, Timeout};
        let passing = matches!(kind, RateLimited | Server | Timeout | CutStream);
        Self { kind, detail: detail.into(), passing, wait: None }
    }
}

impl From<assize_net::Error> for Fault {
    fn from(error: assize_net::Error) -> Self {
        use assize_net::Error;
        let kind = match error {
            Error::Offline { .. } => FailureKind::Offline,
            Error::Timeout { .. } => FailureKind::Timeout,
            Error::Broken { .. } => FailureKind::CutStream,
            Error::TooLarge { .. } | Error::Json { .. } => FailureKind::Malformed,
            // The key is the only header that a user writes.
            Error::Request { ref reason } if reason.contains("header") => FailureKind::BadKey,
            _ => FailureKind::Unreachable,
        };
        let mut fault = Self::new(kind, error.to_string());
        fault.passing |= matches!(error, Error::Connect { .. });
        fault
    }
}
