//! Errors and warnings as users and programs see them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ClaimId, named_enum};

named_enum! {
    /// The kind of a failure. Clients ignore codes that they do not know.
    ErrorCode {
        /// Bad usage, or input that is empty, binary or malformed.
        Validation = "VALIDATION_ERROR",
        /// A file or a document that is not there.
        NotFound = "NOT_FOUND",
        /// Input past a stated limit.
        TooLarge = "INPUT_TOO_LARGE",
        /// A language that no seat reads.
        Language = "LANGUAGE_ERROR",
        /// A text in which no claim can be found.
        Processing = "PROCESSING_ERROR",
        /// A setting that cannot be used.
        Config = "CONFIG_ERROR",
        /// The input came at a moment when the case cannot take it.
        Conflict = "CONFLICT",
        /// A key or a token that is wrong or missing.
        Unauthorized = "UNAUTHORIZED",
        /// Something that the caller may not do.
        Forbidden = "FORBIDDEN",
        /// Too many requests from one client.
        RateLimited = "RATE_LIMITED",
        /// The queue is full.
        Busy = "BUSY",
        /// A local model is missing or unreadable.
        Model = "MODEL_ERROR",
        /// A language-model provider failed.
        Provider = "PROVIDER_ERROR",
        /// A source could not be asked.
        Source = "SOURCE_ERROR",
        /// Too few jurors answered.
        Jury = "JURY_ERROR",
        /// The database or the index cannot be used.
        Storage = "STORAGE_ERROR",
        /// Reading or writing a file failed.
        Io = "IO_ERROR",
        /// The person stopped the job.
        Interrupted = "INTERRUPTED",
        /// A fault of Assize itself.
        Internal = "INTERNAL_ERROR",
    }
}

impl ErrorCode {
    /// Whether the cause lies in what the user gave, so that the same call will always fail.
    pub fn is_bad_input(self) -> bool {
        matches!(
            self,
            Self::Validation
                | Self::NotFound
                | Self::TooLarge
                | Self::Language
                | Self::Processing
                | Self::Config
        )
    }
}

/// A failure, in words that name the cause and the way out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, ToSchema)]
#[error("{message}")]
pub struct Error {
    /// Its kind.
    #[serde(rename = "error_code")]
    pub code: ErrorCode,
    /// The cause and the way out.
    #[serde(rename = "error_message")]
    pub message: String,
}

impl Error {
    /// An error of the given kind.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// Bad usage or input.
    pub fn validation(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Validation, message)
    }

    /// A setting that cannot be used.
    pub fn config(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Config, message)
    }

    /// Something that is not there.
    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::NotFound, message)
    }

    /// Input past a stated limit.
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::TooLarge, message)
    }

    /// Input that comes at the wrong moment.
    pub fn conflict(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Conflict, message)
    }

    /// A key or a token that is wrong or missing.
    pub fn unauthorized(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Unauthorized, message)
    }

    /// Something that the caller may not do.
    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Forbidden, message)
    }

    /// A file that could not be read or written.
    pub fn io(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Io, message)
    }

    /// A fault of Assize itself.
    pub fn internal(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Internal, message)
    }
}

/// A result whose error can be shown to a user as it is.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Something that the reader of a result should know, though the job went on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Warning {
    /// A stable name in upper case, such as `SOURCE_UNAVAILABLE`.
    pub code: String,
    /// What happened, and what can be done about it.
    pub message: String,
    /// The claim that it concerns, if only one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim_id: Option<ClaimId>,
}

impl Warning {
    /// A warning about the whole job.
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.to_owned(), message: message.into(), claim_id: None }
    }
}
