//! Why a request brought no reply. A message names the host, never a path, query, user name or header value.

use std::{io, time::Duration};

use assize_record::ErrorCode;

use crate::transport::ResolveError;

/// A request that brought no reply, or a reply that could not be read to its end.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Error {
    #[error("{host} was not contacted, because Assize is offline")]
    Offline { host: String },
    #[error("{host} is not a public address; set `allow_private_addresses` to fetch from it")]
    NotPublic { host: String },
    #[error("the address cannot be used: {reason}")]
    Address { reason: String },
    #[error("the request cannot be sent: {reason}")]
    Request { reason: String },
    #[error("the address of {host} could not be found; check the name and the network")]
    Lookup { host: String },
    #[error("connection refused by {host}")]
    Refused { host: String },
    #[error("cannot connect to {host}: {reason}")]
    Connect { host: String, reason: String },
    #[error("no secure connection to {host}: {reason}")]
    Tls { host: String, reason: String },
    #[error("{host} timed out after {after:?}")]
    Timeout { host: String, after: Duration },
    #[error("too many requests to {host} are already waiting for their turn")]
    Busy { host: String },
    #[error("the reply from {host} broke off or is not valid HTTP")]
    Broken { host: String },
    #[error("the reply from {host} is larger than the limit of {limit} bytes")]
    TooLarge { host: String, limit: u64 },
    #[error("{host} redirects {reason}")]
    Redirect { host: String, reason: &'static str },
    #[error("the reply from {host} is not the JSON that was expected")]
    Json { host: String },
}

impl Error {
    /// Sorts a failure of the HTTP library, whose own message holds the whole address and so is never shown.
    pub(crate) fn from_transport(error: &reqwest::Error, host: String, connect_limit: Duration) -> Self {
        if error.is_timeout() {
            return Self::Timeout { host, after: connect_limit };
        }
        if !error.is_connect() {
            return Self::Broken { host };
        }
        let mut reason = "the connection failed".to_owned();
        let mut cause = std::error::Error::source(error);
        while let Some(inner) = cause {
            match inner.downcast_ref() {
                Some(ResolveError::NotPublic) => return Self::NotPublic { host },
                Some(ResolveError::NotFound) => return Self::Lookup { host },
                None => {}
            }
            if let Some(tls) = inner.downcast_ref::<rustls::Error>() {
                return Self::Tls { host, reason: tls.to_string() };
            }
            reason = inner.to_string();
            cause = match inner.downcast_ref::<io::Error>() {
                Some(io) if io.kind() == io::ErrorKind::ConnectionRefused => return Self::Refused { host },
                // `source` of an I/O error skips the error that it wraps.
                Some(io) => io.get_ref().map(|wrapped| wrapped as _),
                None => inner.source(),
            };
        }
        Self::Connect { host, reason }
    }
}

impl From<Error> for assize_record::Error {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::NotPublic { .. } | Error::Address { .. } | Error::Request { .. } => ErrorCode::Validation,
            Error::TooLarge { .. } => ErrorCode::TooLarge,
            _ => ErrorCode::Source,
        };
        Self::new(code, error.to_string())
    }
}
