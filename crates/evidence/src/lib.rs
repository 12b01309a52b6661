//! Where evidence comes from: the library, outside services, documents given for one case, and the starter notes.
//!
//! [`Sources`] answers a [`Query`] with documents, and [`passages`] cuts them into quotations. A source that
//! could not be asked is reported as that, never as having found nothing, and no query is written to disk.

mod fetch;
mod given;
mod library;
mod notes;
mod notices;
mod outside;
mod passages;
mod query;
mod rating;
mod settings;
mod sources;
mod submitted;
mod terms;
mod wikipedia;

pub use assize_address as address;
pub use fetch::{Fetched, fetch, is_private};
pub use given::{given, supplied};
pub use library::{
    Added, Embedded, Hit, Library, Listed, Progress, Rebuilt, Removed, TRIAL_BACKLOG, words_alone,
};
pub use notes::starter_notes;
pub use outside::{Service, Status, image_fact_checks, statuses};
pub use passages::{in_context, passages};
pub use query::{Aim, Findings, Query};
pub use rating::{Basis, Imported, Rating, Ratings};
pub use settings::{ServiceSettings, Settings, WikipediaSettings};
pub use sources::{Searched, Sources};
pub use submitted::Submitted;
