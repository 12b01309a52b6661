//! The verification kit: how to check a claim oneself.

mod kit;
mod request;

use assize_chat::Writer;
use assize_record::{Error, ErrorCode, Result};
use jiff::civil::Date;
pub use kit::{Action, ClaimForm, ClaimType, Evidence, Kit, Link, RedFlag, RiskLevel, Test, TestKind};
pub use request::{MAX_CHARS, Platform, Request};

/// The kit for a request. With a `writer`, a language model words it.
pub async fn make(_request: &Request, _today: Date, _writer: Option<&Writer>) -> Result<Kit> {
    Err(Error::new(ErrorCode::Processing, "This claim cannot be processed."))
}
