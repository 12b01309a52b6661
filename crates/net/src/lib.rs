//! The one HTTP client: guarded fetching, retries, rate limits and a cache.
//!
//! Every request states its [`Trust`]. Redirects are followed here and not by the HTTP library, so that each hop
//! passes the same checks as the first. A status outside 2xx is a reply, not an error.

mod cache;
mod client;
mod error;
mod exchange;
mod guard;
mod pace;
mod reply;
mod request;
mod retry;
mod transport;

pub use assize_address::{is_global, is_loopback};
pub use bytes::Bytes;
pub use client::{Client, Settings};
pub use error::Error;
pub use guard::{Trust, host_of};
pub use pace::Turns;
pub use reply::{Head, Reply, Stream};
pub use request::Request;
pub use retry::Retry;
pub use url::Url;
