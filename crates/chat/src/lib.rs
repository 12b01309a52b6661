//! Language-model providers, over three wire protocols: Gemini, Anthropic Messages and OpenAI Chat Completions.
//!
//! A [`Reply`] is always a finished answer: anything cut, refused or empty is a [`Failure`]. Keys travel in headers
//! only, and are removed from whatever a server says before it is passed on.

mod advice;
mod answer;
mod attempt;
mod call;
mod catalog;
mod chat;
mod diagnosis;
mod endpoint;
mod failure;
mod listing;
mod message;
mod model;
mod plan;
mod protocol;
mod redact;
mod schema;
mod settings;
pub mod shape;
mod sse;
mod writer;

pub use chat::Chat;
pub use endpoint::Provider;
pub use failure::{Failure, FailureKind};
pub use message::{Delta, Image, Reply, Request, Tokens, estimate_tokens};
pub use model::ModelRef;
pub use protocol::Protocol;
pub use schema::Schema;
pub use settings::{Price, ProviderSettings, Settings};
pub use writer::{Writer, fenced};
