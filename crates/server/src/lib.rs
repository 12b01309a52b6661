//! HTTP and event streams, and nothing else: a handler unpacks a request, asks the service, and packs its answer.

mod access;
mod asker;
mod assets;
mod body;
mod failure;
mod gate;
mod limits;
mod listener;
mod openapi;
mod pages;
mod routes;
mod settings;

use std::sync::Arc;

use assize_service::Service;
use tokio::sync::Semaphore;

pub use self::{
    assets::Asset,
    listener::Server,
    openapi::openapi,
    pages::NO_APP,
    settings::{Listen, Origin, Settings},
};

/// What every handler shares.
struct Shared {
    service: Service,
    settings: Settings,
    assets: &'static [Asset],
    /// The operator's.
    key: String,
    limits: limits::Limits,
    /// Bounds the files that are in memory at once.
    uploads: Semaphore,
}

type App = Arc<Shared>;
