//! Temporal around the service: each hearing is a workflow, whose one activity takes it to its next pause.
//!
//! Temporal's history outlives a case's purge, so only ids, waits and error codes enter it.

mod connection;
mod work;
mod workflow;

pub use connection::Temporal;
